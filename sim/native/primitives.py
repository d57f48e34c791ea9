"""The compiled forms of the operations in `sim.kernel`, and of a call through an address."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.errors import TypingError
from numba.extending import lower_builtin, overload, type_callable
from numba.np.arrayobj import populate_array

from ..kernels import kernel
from ..kernels.structs import Field, UnclearedList, fields_of, size_of
from . import calls
from .types import BYTE, POINTER, WORD, NumbersType, RecordsType, StructType, make_records, struct_type

Emit = Callable[[Any, Any, Any, Any], Any]
_PART: Final = ir.VectorType(WORD, 4)


def primitive(function: Callable[..., Any], returns: Callable[..., Any]) -> Callable[[Emit], Emit]:
    """Register how a function is typed, and the decorated function as what emits its code in place."""

    def register(emit: Emit) -> Emit:
        def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            arguments = [
                context.cast(builder, value, given, types.int64)
                if isinstance(given, types.Integer)
                else value
                for value, given in zip(arguments, signature.args, strict=True)
            ]
            result = emit(context, builder, signature, arguments)
            return context.get_dummy_value() if result is None else result

        type_callable(function)(lambda context: returns)
        lower_builtin(function, types.VarArg(types.Any))(lower)
        return emit

    return register


def writes(target: Any) -> Any:
    if not (target.mutable if isinstance(target, types.Array) else not target.readonly):
        raise TypingError(f"{target} cannot be written to")
    return types.none


def _extent(context: Any, builder: Any, thing: Any, value: Any) -> tuple[Any, Any]:
    """Where a struct, row or array starts, and its size in bytes."""
    if isinstance(thing, StructType):
        return value, WORD(size_of(thing.layout))
    if isinstance(thing, NumbersType):
        return value, WORD(thing.size)
    if isinstance(thing, RecordsType):
        data, count = cgutils.unpack_tuple(builder, value, 2)
        return data, builder.mul(count, WORD(size_of(thing.item.layout)))
    array = context.make_array(thing)(context, builder, value)
    return builder.bitcast(array.data, POINTER), builder.mul(array.nitems, array.itemsize)


@overload(kernel.tell, strict=False, jit_options={"forceinline": True})
def _tell(*arguments: Any) -> Any:
    return lambda event, first=0, second=0, third=0: None


# numba's own signed arithmetic promises LLVM that it never overflows.
@primitive(kernel.wrapping_add, lambda left, right: types.int64)
def _wrapping_add(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return builder.add(*arguments)


@primitive(kernel.wrapping_multiply, lambda left, right: types.int64)
def _wrapping_multiply(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return builder.mul(*arguments)


@primitive(kernel.lowest_bit, lambda bits: types.int64)
def _lowest_bit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return builder.cttz(arguments[0], cgutils.true_bit)


@primitive(kernel.bit_count, lambda bits: types.int64)
def _bit_count(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return builder.ctpop(arguments[0])


def _parts(builder: Any, start: Any, size: Any) -> list[Any]:
    """Memory of a middling size as vectors, of which the last overlaps; else none.

    For such a size LLVM would call the C library, which takes longer than the work.
    """
    if not (isinstance(size, ir.Constant) and 128 < size.constant <= 512):
        return []
    firsts = [*range(0, size.constant - 32, 32), size.constant - 32]
    return [builder.bitcast(builder.gep(start, [WORD(at)]), _PART.as_pointer()) for at in firsts]


@primitive(kernel.clear, lambda target: writes(target))
def _clear(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
    cgutils.memset(builder, *_extent(context, builder, signature.args[0], arguments[0]), 0)


@primitive(kernel.assign, lambda target, source: writes(target))
def _assign(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
    target, _ = _extent(context, builder, signature.args[0], arguments[0])
    source, size = _extent(context, builder, signature.args[1], arguments[1])
    values = [builder.load(part, align=1) for part in _parts(builder, source, size)]
    for part, value in zip(_parts(builder, target, size), values, strict=True):
        builder.store(value, part, align=1)
    if not values:
        cgutils.raw_memmove(builder, target, source, size, 1)


@primitive(kernel.add_fields, lambda target, left, right: writes(target))
def _add_fields(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
    words = [builder.bitcast(pointer, WORD.as_pointer()) for pointer in arguments]
    for index in range(size_of(signature.args[0].layout) // 8):
        target, left, right = (builder.gep(pointer, [WORD(index)]) for pointer in words)
        builder.store(builder.add(builder.load(left), builder.load(right)), target)


def packed(context: Any, builder: Any, fields: list[Field], given: Any, values: Any) -> Any:
    """The word that holds these values in these fields."""
    word = WORD(0)
    for field, value, kind in zip(fields, cgutils.unpack_tuple(builder, values), given, strict=True):
        mask = WORD(256**field.dtype.itemsize - 1)
        bits = builder.and_(context.cast(builder, value, kind, types.int64), mask)
        word = builder.or_(word, builder.shl(bits, WORD(8 * field.offset)))
    return word


@primitive(kernel.put, lambda target, values: writes(target))
def _put(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
    fields = list(fields_of(signature.args[0].layout).values())
    word = packed(context, builder, fields, signature.args[1], arguments[1])
    builder.store(word, builder.bitcast(arguments[0], WORD.as_pointer()))


def lanes_of(builder: Any, vector: Any, picks: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.VectorType(ir.IntType(32), len(picks))(picks))


def repeated(builder: Any, value: Any, lanes: int) -> Any:
    single = builder.insert_element(ir.VectorType(value.type, 1)(ir.Undefined), value, WORD(0))
    return lanes_of(builder, single, [0] * lanes)


@primitive(kernel.span, lambda records, first, count: records)
def _span(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    offset = builder.mul(arguments[1], WORD(size_of(signature.return_type.item.layout)))
    return make_records(builder, builder.gep(builder.extract_value(arguments[0], 0), [offset]), arguments[2])


@primitive(kernel.as_view, lambda record, layout: StructType(layout.layout, True, record.checked))
def _as_view(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return arguments[0]


@primitive(
    kernel.leading, lambda records, count: RecordsType(StructType(records.item.layout, True, records.checked))
)
def _leading(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return builder.insert_value(arguments[0], arguments[1], 1)


@primitive(kernel.scratch, lambda layout: StructType(layout.layout))
def _scratch(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    size = size_of(signature.return_type.layout)
    with builder.goto_entry_block():
        slot = builder.alloca(ir.ArrayType(BYTE, size))
        slot.align = 8
    pointer = builder.bitcast(slot, POINTER)
    fields = fields_of(signature.return_type.layout).values()
    skipped = [(field.offset, field.dtype.itemsize) for field in fields if isinstance(field, UnclearedList)]
    start = 0
    for end, length in [*skipped, (size, 0)]:
        cgutils.memset(builder, builder.gep(pointer, [WORD(start)]), WORD(end - start), 0)
        start = end + length
    return pointer


@primitive(kernel.address_of, lambda thing: types.int64)
def _address_of(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return builder.ptrtoint(_extent(context, builder, signature.args[0], arguments[0])[0], WORD)


@primitive(kernel.struct_at, lambda address, layout: StructType(layout.layout))
def _struct_at(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return builder.inttoptr(arguments[0], POINTER)


@primitive(kernel.records_at, lambda address, layout, count: RecordsType(StructType(layout.layout)))
def _records_at(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return make_records(builder, builder.inttoptr(arguments[0], POINTER), arguments[2])


@primitive(kernel.address_if, lambda thing, layout: types.int64)
def _address_if(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    thing, wanted = signature.args
    is_one = isinstance(thing, StructType) and thing.layout is wanted.layout
    return builder.ptrtoint(arguments[0], WORD) if is_one else WORD(0)


def _shown(layout: Any) -> StructType:
    return struct_type(layout.layout, readonly=True, checked=True)


primitive(kernel.shown_at, lambda address, layout: _shown(layout))(_struct_at)
primitive(kernel.shown_row_at, lambda address, layout, count: RecordsType(_shown(layout)))(_records_at)


@primitive(kernel.floats_at, lambda address, count: types.float64[::1])
def _floats_at(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    array = context.make_array(signature.return_type)(context, builder)
    data = builder.inttoptr(arguments[0], array.data.type)
    populate_array(array, data, shape=[arguments[1]], strides=[WORD(8)], itemsize=WORD(8), meminfo=None)
    return array._getvalue()


@primitive(calls.call, lambda address, arguments: types.int64)
def _call(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    given = list(signature.args[1])
    function_type = context.call_conv.get_function_type(types.int64, given)
    function = builder.inttoptr(arguments[0], function_type.as_pointer())
    values = cgutils.unpack_tuple(builder, arguments[1])
    status, result = context.call_conv.call_function(builder, function, types.int64, given, values)
    return builder.select(status.is_error, WORD(calls.RAISED), result)
