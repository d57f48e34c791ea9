"""Flat records, declared as classes, that plain Python and compiled kernels read and write alike.

A subclass appends its fields to those of its base. So a view is simply the leading bytes of a state,
and the hidden fields have no name in it. From Python every read gives a plain `int`, `float` or `bool`,
and an index or value out of range raises; compiled kernels check neither.
"""

from __future__ import annotations

import ctypes
import math
import struct
from collections.abc import Iterator
from typing import Any, ClassVar, Generic, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

Bytes = NDArray[np.uint8]
T = TypeVar("T")
S = TypeVar("S", bound="Struct")
_WORD = 8
# A struct is iterated by its kernel `_after`, from one cursor to the next: 0 is the first, and the last. The
# bits of a cursor from this one up are an item.
ITEM_SHIFT = 16


class Field:
    """One member of a struct. A field with a `doc` is public; one without is internal."""

    dtype: np.dtype[Any]
    name: str
    offset: int
    length = ""  # the owner's field that counts the entries in use, if one does

    def __init__(self, doc: str = "") -> None:
        self.doc = doc

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def bytes_in(self, record: Struct) -> Bytes:
        return record._bytes[self.offset : self.offset + self.dtype.itemsize]


class Scalar(Field, Generic[T]):
    _codec: ClassVar[struct.Struct]

    def __init_subclass__(cls, code: str) -> None:
        cls._codec = struct.Struct("=" + code)
        cls.dtype = np.dtype(code)

    def __get__(self, record: Struct, owner: type | None = None) -> T:
        value: T = self._codec.unpack_from(record._memory, self.offset)[0]
        return value

    def __set__(self, record: Struct, value: T) -> None:
        self._codec.pack_into(record._memory, self.offset, value)


class Bool(Scalar[bool], code="?"): ...


class Int8(Scalar[int], code="b"): ...


class Int16(Scalar[int], code="h"): ...


class Int32(Scalar[int], code="i"): ...


class Int(Scalar[int], code="q"): ...


class Float(Scalar[float], code="d"): ...


class Float32(Scalar[float], code="f"): ...


class Numbers(np.ndarray[Any, Any]):
    """An array whose entries come out as Python numbers, so that arithmetic on them cannot overflow."""

    def __getitem__(self, index: Any) -> Any:
        # Compiled rules do not count from the end, so a state must not either.
        if type(index) is int:
            if index < 0 and self.flags.writeable:
                raise IndexError(f"index {index} is negative")
            if self.ndim == 1:
                return self.item(index)
        found = super().__getitem__(index)
        return found.item() if isinstance(found, np.generic) else found

    def __iter__(self) -> Iterator[Any]:
        return (self[index] for index in range(len(self)))

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        return array.item() if return_scalar else array


class Array(Field):
    """A block of numbers of fixed shape."""

    def __init__(self, item: type[Scalar[Any]], *shape: int, doc: str = "") -> None:
        super().__init__(doc)
        self.item, self.shape = item.dtype, shape
        self.dtype = np.dtype((self.item, shape))

    def __get__(self, record: Struct, owner: type | None = None) -> Numbers:
        numbers = self.bytes_in(record).view(self.item).reshape(self.shape).view(Numbers)
        record.__dict__[self.name] = numbers
        return numbers


class Cells(Numbers):
    """Numbers in a game's file, where no index counts from the end: one step off a grid is a slip."""

    def _checked(self, index: Any) -> Any:
        for step in () if self.flags.owndata else index if isinstance(index, tuple) else (index,):
            if isinstance(step, int | np.integer) and step < 0:
                raise IndexError(f"the index {step} is negative, and a field does not count from its end")
        return index

    def __getitem__(self, index: Any) -> Any:
        found = np.ndarray.__getitem__(self, self._checked(index))
        return found.item() if isinstance(found, np.generic) else found

    def __setitem__(self, index: Any, value: Any) -> None:
        np.ndarray.__setitem__(self, self._checked(index), value)

    def __repr__(self) -> str:
        """NumPy's own printing counts from the end."""
        return str(self.tolist())

    __str__ = __repr__


class Rows(Array):
    """An array for users' code. With `length`, the owner's field of that name counts the rows in use."""

    def __init__(self, item: type[Scalar[Any]], *shape: int, length: str = "", doc: str = "") -> None:
        super().__init__(item, *shape, doc=doc)
        self.length = length

    def __get__(self, record: Struct, owner: type | None = None) -> Numbers:
        numbers = self.bytes_in(record).view(self.item).reshape(self.shape).view(Cells)
        used: Numbers = numbers[: getattr(record, self.length)] if self.length else numbers
        return used


class Nested(Field, Generic[S]):
    """A struct within a struct."""

    def __init__(self, layout: type[S], doc: str = "") -> None:
        super().__init__(doc)
        self.layout, self.dtype = layout, layout._dtype

    def __get__(self, record: Struct, owner: type | None = None) -> S:
        nested = record.__dict__[self.name] = self.layout(self.bytes_in(record))
        return nested


class List(Field, Generic[S]):
    """Room for `capacity` structs, of which the owner's field named by `length` counts those in use."""

    def __init__(self, layout: type[S], capacity: int, *, length: str, doc: str = "") -> None:
        super().__init__(doc)
        self.layout, self.length = layout, length
        self.dtype = np.dtype((layout._dtype, (capacity,)))

    def __get__(self, record: Struct, owner: type | None = None) -> Records[S]:
        records = _CountedRecords(self.layout, self.bytes_in(record), record, self.length)
        record.__dict__[self.name] = records
        return records


class UnclearedList(List[S]):
    """A long list that `scratch` spends no time on zeroing. Write each entry before reading it."""


class Layout(type):
    """The type of struct classes, by which the compiler knows one that is passed as an argument."""


class Struct(metaclass=Layout):
    _fields: ClassVar[dict[str, Field]] = {}
    _dtype: ClassVar[np.dtype[Any]] = np.dtype([])
    _bytes: Bytes
    _memory: memoryview  # the same, since NumPy is slow to hand it out

    def __init_subclass__(cls) -> None:
        own = {name: field for name, field in vars(cls).items() if isinstance(field, Field)}
        end = cls._dtype.itemsize
        for field in own.values():
            field.offset = _round_up(end, min(field.dtype.base.itemsize, _WORD) or 1)
            end = field.offset + field.dtype.itemsize
        cls._fields = cls._fields | own
        cls._dtype = np.dtype(
            {
                "names": list(cls._fields),
                "formats": [field.dtype for field in cls._fields.values()],
                "offsets": [field.offset for field in cls._fields.values()],
                "itemsize": _round_up(end, _WORD),
            }
        )

    def __init__(self, memory: Bytes | None = None) -> None:
        memory = allocate(self._dtype.itemsize) if memory is None else memory
        self.__dict__.update(_bytes=memory, _memory=memory.data)

    def __setattr__(self, name: str, value: Any) -> None:
        if self._memory.readonly:
            raise AttributeError(f'"{name}" is read-only')
        if not isinstance(field := self._fields.get(name), Scalar):
            raise AttributeError(f'{type(self).__name__} has no number called "{name}"')
        field.__set__(self, value)

    def __reduce__(self) -> tuple[type[Self], tuple[Bytes]]:
        return type(self), (self._bytes.copy(),)

    def __repr__(self) -> str:
        shown = (name for name, field in self._fields.items() if isinstance(field, Scalar))
        return f"{type(self).__name__}({', '.join(f'{name}={getattr(self, name)}' for name in shown)})"


class Records(Generic[S]):
    """A row of structs."""

    def __init__(self, layout: type[S], memory: Bytes) -> None:
        self._layout, self._bytes = layout, memory
        self._made: dict[int, S] = {}

    def __len__(self) -> int:
        return len(self._bytes) // size_of(self._layout)

    def __getitem__(self, index: int) -> S:
        if not 0 <= index < len(self):
            raise IndexError(f"index {index} is out of range for a list of {len(self)}")
        if index not in self._made:
            size = size_of(self._layout)
            self._made[index] = self._layout(self._bytes[index * size : (index + 1) * size])
        return self._made[index]

    def __iter__(self) -> Iterator[S]:
        return (self[index] for index in range(len(self)))

    def __repr__(self) -> str:
        return repr(list(self))


class _CountedRecords(Records[S]):
    def __init__(self, layout: type[S], memory: Bytes, owner: Struct, length: str) -> None:
        super().__init__(layout, memory)
        # A twin of the owner, which itself holds this list: a cycle would wait for the garbage collector.
        self._owner, self._length = type(owner)(owner._bytes), length

    def __len__(self) -> int:
        length: int = getattr(self._owner, self._length)
        return length


def _round_up(number: int, unit: int) -> int:
    return math.ceil(number / unit) * unit


def allocate(size: int) -> Bytes:
    """Zeroed bytes on cache lines of their own, so that two threads never contend for one."""
    line = 128
    block = np.zeros(size + 2 * line, np.uint8)
    start = -block.ctypes.data % line
    return block[start : start + size]


def new_records(layout: type[S], count: int) -> Records[S]:
    return Records(layout, allocate(size_of(layout) * count))


def fields_of(layout: type[Struct]) -> dict[str, Field]:
    return layout._fields


def methods_of(layout: type[Struct]) -> dict[str, Any]:
    """Those that are kernels."""
    members = {name: each for base in reversed(layout.__mro__) for name, each in vars(base).items()}
    return {name: each for name, each in members.items() if "kernel" in getattr(each, "__dict__", ())}


def public_names(layout: type[Struct]) -> list[str]:
    """Of its documented fields and its methods."""
    names = [*(name for name, field in layout._fields.items() if field.doc), *methods_of(layout)]
    return [name for name in names if not name.startswith("_")]


def size_of(layout: type[Struct]) -> int:
    return layout._dtype.itemsize


def bytes_of(thing: Struct | Records[Any]) -> Bytes:
    """The memory in use, shared and not copied."""
    if isinstance(thing, Records):
        return thing._bytes[: len(thing) * size_of(thing._layout)]
    return thing._bytes


def bytes_at(address: int, size: int) -> Bytes:
    return np.frombuffer(memoryview((ctypes.c_uint8 * size).from_address(address)), np.uint8)


def read_only(memory: Bytes) -> Bytes:
    guarded = memory.view()
    guarded.flags.writeable = False
    return guarded


def as_array(records: Records[Any]) -> NDArray[np.void]:
    """The same memory as a NumPy structured array."""
    return np.frombuffer(bytes_of(records), records._layout._dtype)


def arrays_of(record: Struct) -> dict[str, NDArray[Any]]:
    """All its numbers, shared and not copied, under dotted names."""

    def leaves(part: NDArray[Any], name: str) -> Iterator[tuple[str, NDArray[Any]]]:
        for inner in part.dtype.names or ():
            yield from leaves(part[inner], f"{name}.{inner}".lstrip("."))
        if part.dtype.names is None:
            yield name, part

    return dict(leaves(np.frombuffer(record._bytes, record._dtype), ""))
