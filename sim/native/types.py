"""Teaches numba the structs of `sim.structs`.

A struct is a bare pointer and a row of structs is a pointer and a length, so nothing is reference-counted
and every whole number is read as 64 bits. Two flags travel with the type:

- `readonly`: a write is refused when it is compiled.
- `checked`: indexes are checked, and arrays are NumPy's own. Users' code is compiled this way.
"""

from __future__ import annotations

import difflib
import math
import operator
from typing import Any

import numpy as np
from llvmlite import ir
from numba import from_dtype, types
from numba.core import cgutils
from numba.core.errors import TypingError
from numba.core.imputils import (
    RefType,
    iternext_impl,
    lower_builtin,
    lower_getattr_generic,
    lower_setattr_generic as lower_setattr,
)
from numba.core.typing.templates import AbstractTemplate, AttributeTemplate, infer_getattr, infer_global
from numba.extending import models, register_model, typeof_impl
from numba.np.arrayobj import populate_array

from ..kernels.structs import (
    Array,
    Layout,
    List,
    Nested,
    Struct,
    fields_of,
    methods_of,
    public_names,
    size_of,
)

BYTE, WORD = ir.IntType(8), ir.IntType(64)
POINTER = BYTE.as_pointer()


def _name(layout: type[Struct], readonly: bool, checked: bool) -> str:
    return f"{'read-only ' * readonly}{'unchecked ' * (not checked)}{layout.__name__}"


class StructType(types.Type):
    def __init__(self, layout: type[Struct], readonly: bool = False, checked: bool = False) -> None:
        self.layout, self.readonly, self.checked = layout, readonly, checked
        super().__init__(_name(layout, readonly, checked))

    @property
    def key(self) -> Any:
        return self.layout, self.readonly, self.checked


class CollectionType(StructType, types.IterableType):
    """A struct with methods, which `methods.py` compiles."""

    @property
    def iterator_type(self) -> CollectionIterator:
        return CollectionIterator(self)


class CollectionIterator(types.SimpleIteratorType):
    def __init__(self, collection: CollectionType) -> None:
        self.collection = collection
        super().__init__(f"iterator over {collection}", types.int64)

    @property
    def key(self) -> Any:
        return self.collection


def struct_type(layout: type[Struct], readonly: bool, checked: bool) -> StructType:
    return (CollectionType if methods_of(layout) else StructType)(layout, readonly, checked)


class RecordsType(types.IterableType):
    def __init__(self, item: StructType) -> None:
        self.item, self.readonly, self.checked = item, item.readonly, item.checked
        super().__init__(f"list of {item}")

    @property
    def key(self) -> Any:
        return self.item

    @property
    def iterator_type(self) -> RecordsIterator:
        return RecordsIterator(self)


class RecordsIterator(types.SimpleIteratorType):
    def __init__(self, records: RecordsType) -> None:
        self.records = records
        super().__init__(f"iterator over {records}", records.item)

    @property
    def key(self) -> Any:
        return self.records


class NumbersType(types.Type):
    """An unchecked array. Its shape is part of its type, and an index never counts from the end."""

    def __init__(self, item: np.dtype[Any], shape: tuple[int, ...], readonly: bool) -> None:
        self.item, self.shape, self.readonly = item, shape, readonly
        self.size = math.prod(shape) * item.itemsize
        super().__init__(f"{'read-only ' * readonly}{item}{list(shape)}")


class LayoutType(types.Dummy):
    def __init__(self, layout: type[Struct]) -> None:
        self.layout = layout
        super().__init__(f"class {layout.__name__}")

    @property
    def key(self) -> Any:
        return self.layout


typeof_impl.register(Layout)(lambda layout, context: LayoutType(layout))
for pointer_type in (StructType, CollectionType, NumbersType, LayoutType):
    register_model(pointer_type)(models.OpaqueModel)


@register_model(RecordsType)
class _RecordsModel(models.StructModel):
    def __init__(self, manager: Any, records: RecordsType) -> None:
        super().__init__(manager, records, [("data", types.voidptr), ("count", types.int64)])


@register_model(RecordsIterator)
class _IteratorModel(models.StructModel):
    def __init__(self, manager: Any, iterator: RecordsIterator) -> None:
        members = [("records", iterator.records), ("index", types.EphemeralPointer(types.int64))]
        super().__init__(manager, iterator, members)


def make_records(builder: Any, data: Any, count: Any) -> Any:
    return cgutils.make_anonymous_struct(builder, [data, count])


def _offset(builder: Any, pointer: Any, count: Any, size: int = 1) -> Any:
    count = WORD(count) if isinstance(count, int) else count
    return builder.gep(pointer, [builder.mul(count, WORD(size))], inbounds=True)


def _widened(dtype: np.dtype[Any]) -> Any:
    return {"b": types.boolean, "i": types.int64, "f": types.float64}[dtype.kind]


def _typed(context: Any, builder: Any, pointer: Any, dtype: np.dtype[Any]) -> Any:
    return builder.bitcast(pointer, context.get_data_type(from_dtype(dtype)).as_pointer())


def _load(context: Any, builder: Any, pointer: Any, dtype: np.dtype[Any]) -> Any:
    value = context.unpack_value(builder, from_dtype(dtype), _typed(context, builder, pointer, dtype))
    return context.cast(builder, value, from_dtype(dtype), _widened(dtype))


def _store(context: Any, builder: Any, pointer: Any, dtype: np.dtype[Any], value: Any, given: Any) -> None:
    value = context.cast(builder, value, given, from_dtype(dtype))
    context.pack_value(builder, from_dtype(dtype), value, _typed(context, builder, pointer, dtype))


def no_such_field(layout: type[Struct], name: str) -> str:
    public = public_names(layout) or list(fields_of(layout))
    near = difflib.get_close_matches(name, public, 1)
    hint = f'Did you mean "{near[0]}"?' if near else f"It has: {', '.join(public) or 'none'}."
    return f'{layout.__name__} has no field "{name}". {hint}'


def _field_type(owner: StructType, name: str) -> Any:
    match field := fields_of(owner.layout).get(name):
        case None:
            raise TypingError(no_such_field(owner.layout, name))
        case Nested():
            return struct_type(field.layout, owner.readonly, owner.checked)
        case List():
            return RecordsType(struct_type(field.layout, owner.readonly, owner.checked))
        case Array() if owner.checked:
            return types.Array(from_dtype(field.item), len(field.shape), "C", readonly=owner.readonly)
        case Array():
            return NumbersType(field.item, field.shape, owner.readonly)
        case _:
            return _widened(field.dtype)


@infer_getattr
class _Fields(AttributeTemplate):
    key = StructType

    def generic_resolve(self, owner: StructType, name: str) -> Any:
        return _field_type(owner, name)


@lower_getattr_generic(StructType)
def _get_field(context: Any, builder: Any, owner: StructType, record: Any, name: str) -> Any:
    fields = fields_of(owner.layout)
    field = fields[name]
    pointer = _offset(builder, record, field.offset)
    if length := fields.get(field.length):
        count = _load(context, builder, _offset(builder, record, length.offset), length.dtype)
    match field:
        case List():
            return make_records(builder, pointer, count)
        case Array() if owner.checked:
            array = context.make_array(_field_type(owner, name))(context, builder)
            populate_array(
                array,
                data=builder.bitcast(pointer, array.data.type),
                shape=[count if length else WORD(field.shape[0]), *map(WORD, field.shape[1:])],
                strides=[WORD(stride) for stride in np.empty(field.shape, field.item).strides],
                itemsize=WORD(field.item.itemsize),
                meminfo=None,
            )
            return array._getvalue()
        case Array() | Nested():
            return pointer
        case _:
            return _load(context, builder, pointer, field.dtype)


@lower_setattr(StructType)
def _set_field(context: Any, builder: Any, signature: Any, arguments: Any, name: str) -> None:
    owner, given = signature.args
    if owner.readonly:
        raise TypingError(f'"{name}" is read-only: a policy may not change what it is shown.')
    field = fields_of(owner.layout)[name]
    _store(context, builder, _offset(builder, arguments[0], field.offset), field.dtype, arguments[1], given)


def _index_type(container: Any, index: Any) -> Any:
    """Whole numbers, widened: one for a row of structs, at most one an axis for an array."""
    if isinstance(index, types.Integer | types.Boolean):
        return types.int64
    is_tuple = isinstance(container, NumbersType) and isinstance(index, types.BaseTuple)
    if is_tuple and len(index) <= len(container.shape) and all(isinstance(i, types.Integer) for i in index):
        return types.UniTuple(types.int64, len(index))
    return None


def _entry_type(numbers: NumbersType, index: Any) -> Any:
    rest = numbers.shape[len(index) if isinstance(index, types.BaseTuple) else 1 :]
    return NumbersType(numbers.item, rest, numbers.readonly) if rest else _widened(numbers.item)


@infer_global(operator.getitem)
class _GetItem(AbstractTemplate):
    def generic(self, arguments: Any, keywords: Any) -> Any:
        container, index = arguments
        if not isinstance(container, RecordsType | NumbersType) or not (
            index := _index_type(container, index)
        ):
            return None
        found = container.item if isinstance(container, RecordsType) else _entry_type(container, index)
        return found(container, index)


@infer_global(operator.setitem)
class _SetItem(AbstractTemplate):
    def generic(self, arguments: Any, keywords: Any) -> Any:
        numbers, index, _ = arguments
        if not isinstance(numbers, NumbersType) or numbers.readonly:
            return None
        if (index := _index_type(numbers, index)) and not isinstance(
            _entry_type(numbers, index), NumbersType
        ):
            return types.none(numbers, index, _widened(numbers.item))
        return None


@infer_global(len)
class _Length(AbstractTemplate):
    def generic(self, arguments: Any, keywords: Any) -> Any:
        return types.int64(*arguments) if isinstance(arguments[0], RecordsType | NumbersType) else None


def _entry(builder: Any, signature: Any, arguments: Any) -> Any:
    numbers, (pointer, index) = signature.args[0], arguments[:2]
    is_tuple = isinstance(signature.args[1], types.BaseTuple)
    for axis, step in enumerate(cgutils.unpack_tuple(builder, index) if is_tuple else [index]):
        pointer = _offset(
            builder, pointer, step, math.prod(numbers.shape[axis + 1 :]) * numbers.item.itemsize
        )
    return pointer


@lower_builtin(operator.getitem, NumbersType, types.Any)
def _get_number(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    pointer = _entry(builder, signature, arguments)
    if isinstance(signature.return_type, NumbersType):
        return pointer
    return _load(context, builder, pointer, signature.args[0].item)


@lower_builtin(operator.setitem, NumbersType, types.Any, types.Any)
def _set_number(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    numbers, _, given = signature.args
    _store(context, builder, _entry(builder, signature, arguments), numbers.item, arguments[2], given)
    return context.get_dummy_value()


@lower_builtin(operator.getitem, RecordsType, types.Integer)
def _get_record(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    (data, count), index = cgutils.unpack_tuple(builder, arguments[0], 2), arguments[1]
    if signature.args[0].checked:
        with cgutils.if_unlikely(builder, builder.icmp_unsigned(">=", index, count)):
            context.call_conv.return_user_exc(builder, IndexError, ("index is out of range",))
    return _offset(builder, data, index, size_of(signature.return_type.layout))


@lower_builtin(len, RecordsType)
def _count_records(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return builder.extract_value(arguments[0], 1)


@lower_builtin(len, NumbersType)
def _count_numbers(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return WORD(signature.args[0].shape[0])


@lower_builtin("getiter", RecordsType)
def _iterate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    iterator = context.make_helper(builder, signature.return_type)
    iterator.records, iterator.index = arguments[0], cgutils.alloca_once_value(builder, WORD(0))
    return iterator._getvalue()


@lower_builtin("iternext", RecordsIterator)
@iternext_impl(RefType.UNTRACKED)
def _next_record(context: Any, builder: Any, signature: Any, arguments: Any, result: Any) -> None:
    iterator = context.make_helper(builder, signature.args[0], arguments[0])
    (data, count), index = cgutils.unpack_tuple(builder, iterator.records, 2), builder.load(iterator.index)
    has_more = builder.icmp_signed("<", index, count)
    result.set_valid(has_more)
    with builder.if_then(has_more):
        result.yield_(_offset(builder, data, index, size_of(signature.args[0].yield_type.layout)))
        builder.store(builder.add(index, WORD(1)), iterator.index)
