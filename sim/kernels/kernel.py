"""What kernels are written with.

A kernel is a plain function over structs and numbers. Called from Python it runs as Python, with every
index checked; reached from a compiled entry point it is compiled. The operations below have no spelling in
numba's subset of Python, so each is given here for Python and in `native/` for the compiler.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from contextvars import ContextVar
from enum import IntEnum
from numbers import Integral, Real
from typing import Any, TypeVar

import numpy as np

from .structs import Numbers, Records, S, Struct, bytes_at, bytes_of, fields_of, read_only, size_of

F = TypeVar("F", bound=Callable[..., Any])
Memory = TypeVar("Memory", bound=Struct | Records[Any] | Numbers)

listener: ContextVar[Callable[..., None] | None] = ContextVar("listener", default=None)


def kernel(function: F) -> F:
    """Mark a function as one that compiled code may call. It must not allocate."""
    vars(function)["kernel"] = {"forceinline": False}
    return function


def inline(function: F) -> F:
    """A kernel that is always copied into its callers: for the small and the hot."""
    vars(function)["kernel"] = {"forceinline": True}
    return function


def tell(event: IntEnum, first: int = 0, second: int = 0, third: int = 0) -> None:
    """Report an event to whoever narrates the game. It compiles to nothing."""
    if (hear := listener.get()) is not None:
        hear(event, first, second, third)


def _wrap(number: int) -> int:
    return (number + 2**63) % 2**64 - 2**63


def wrapping_add(left: int, right: int) -> int:
    return _wrap(left + right)


def wrapping_multiply(left: int, right: int) -> int:
    return _wrap(left * right)


def lowest_bit(bits: int) -> int:
    """The position of the lowest bit that is set. There must be one."""
    return (bits & -bits).bit_length() - 1


def bit_count(bits: int) -> int:
    """Of a number that is not negative."""
    return bits.bit_count()


def _memory(thing: Struct | Records[Any] | Numbers) -> np.ndarray[Any, Any]:
    return thing if isinstance(thing, np.ndarray) else bytes_of(thing)


def clear(target: Struct | Records[Any] | Numbers) -> None:
    """Set every byte to zero."""
    _memory(target)[...] = 0


def assign(target: Memory, source: Memory) -> None:
    """Copy all of `source` over the start of `target`."""
    copied = _memory(source)
    _memory(target)[: len(copied)] = copied


def add_fields(target: S, left: S, right: S) -> None:
    """Add two structs field by field, a machine word at a time. No field may be negative or overflow."""
    words = [bytes_of(record).view(np.int64) for record in (left, right, target)]
    np.add(words[0], words[1], out=words[2])


def put(target: Struct, values: tuple[int, ...]) -> None:
    """Set all the fields of a one-word struct, in their order, with a single store."""
    field: Any
    for field, value in zip(fields_of(type(target)).values(), values, strict=True):
        field.__set__(target, value)


def as_view(record: Struct, layout: type[S]) -> S:
    """The leading fields of a struct, read-only."""
    return layout(read_only(bytes_of(record)[: size_of(layout)]))


def span(records: Records[S], first: int, count: int) -> Records[S]:
    """`count` of a row of structs, from `first` on."""
    size = size_of(records._layout)
    if not 0 <= first <= first + count <= len(records):
        raise IndexError(f"{count} from {first} is out of range for a list of {len(records)}")
    return Records(records._layout, records._bytes[first * size : (first + count) * size])


def leading(records: Records[S], count: int) -> Records[S]:
    """The first `count` of a row of structs, read-only."""
    return Records(records._layout, read_only(records._bytes[: count * size_of(records._layout)]))


def scratch(layout: type[S]) -> S:
    """A struct on the stack, zeroed but for any `UnclearedList`. It must not outlive its kernel."""
    return layout()


def address_of(thing: Struct | Records[Any]) -> int:
    return thing._bytes.ctypes.data


def struct_at(address: int, layout: type[S]) -> S:
    return layout(bytes_at(address, size_of(layout)))


def records_at(address: int, layout: type[S], count: int) -> Records[S]:
    return Records(layout, bytes_at(address, size_of(layout) * count))


def address_if(thing: Any, layout: type[Struct]) -> int:
    """Its address if it is such a struct, and else 0: users' code may hand over anything."""
    return address_of(thing) if type(thing) is layout else 0


def shown_at(address: int, layout: type[S]) -> S:
    """For users' code: read-only, and checked. So is the next. Python gets a copy, which it may keep."""
    return layout(np.frombuffer(bytes_at(address, size_of(layout)).tobytes(), np.uint8))


def shown_row_at(address: int, layout: type[S], count: int) -> Records[S]:
    return Records(layout, np.frombuffer(bytes_at(address, size_of(layout) * count).tobytes(), np.uint8))


def floats_at(address: int, count: int) -> np.ndarray[Any, Any]:
    """For users' code: an array of NumPy's own."""
    return bytes_at(address, 8 * count).view(np.float64)


def as_score(value: Any) -> float:
    """A number as a float, and anything else as NaN."""
    return float(value) if isinstance(value, Real | np.bool_) else math.nan


def as_index(value: Any) -> int:
    """A whole number as it is, and anything else as -1."""
    return int(value) if isinstance(value, Integral) and not isinstance(value, bool) else -1
