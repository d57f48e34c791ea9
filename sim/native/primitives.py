"""The compiled forms of the operations in `sim.kernel`, and of a call through an address."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.errors import TypingError
from numba.extending import lower_builtin, overload, type_callable

from ..kernels import kernel
from ..kernels.structs import Field, UnclearedList, fields_of, size_of
from . import calls
from .loader import host
from .types import BYTE, POINTER, WORD, NumbersType, RecordsType, StructType, make_records

Emit = Callable[[Any, Any, Any, Any], Any]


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


@primitive(kernel.clear, lambda target: writes(target))
def _clear(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
    cgutils.memset(builder, *_extent(context, builder, signature.args[0], arguments[0]), 0)


@primitive(kernel.assign, lambda target, source: writes(target))
def _assign(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
    target, _ = _extent(context, builder, signature.args[0], arguments[0])
    source, size = _extent(context, builder, signature.args[1], arguments[1])
    cgutils.raw_memmove(builder, target, source, size, 1)


@primitive(kernel.add_fields, lambda target, left, right: writes(target))
def _add_fields(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
    words = [builder.bitcast(pointer, WORD.as_pointer()) for pointer in arguments]
    for index in range(size_of(signature.args[0].layout) // 8):
        target, left, right = (builder.gep(pointer, [WORD(index)]) for pointer in words)
        builder.store(builder.add(builder.load(left), builder.load(right)), target)


def _packed(context: Any, builder: Any, fields: list[Field], given: Any, values: Any) -> Any:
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
    word = _packed(context, builder, fields, signature.args[1], arguments[1])
    builder.store(word, builder.bitcast(arguments[0], WORD.as_pointer()))


def _load_vector(context: Any, builder: Any, numbers: Any, value: Any) -> tuple[Any, Any]:
    """An unchecked row of whole numbers as a vector, and where it lies."""
    if not isinstance(numbers, NumbersType):
        raise TypingError("vector operations are for the engine's own arrays")
    vector = ir.VectorType(ir.IntType(8 * numbers.item.itemsize), numbers.shape[0])
    pointer = builder.bitcast(value, vector.as_pointer())
    return builder.load(pointer, align=1), pointer


def lanes_of(builder: Any, vector: Any, picks: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.VectorType(ir.IntType(32), len(picks))(picks))


def repeated(builder: Any, value: Any, lanes: int) -> Any:
    single = builder.insert_element(ir.VectorType(value.type, 1)(ir.Undefined), value, WORD(0))
    return lanes_of(builder, single, [0] * lanes)


def _call_intrinsic(builder: Any, name: str, arguments: list[Any]) -> Any:
    kind = ir.FunctionType(arguments[0].type, [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), arguments)


def _compressed(builder: Any, vector: Any, wanted: Any) -> Any:
    """Eight lanes that begin with the wanted ones.

    LLVM's own `compress` is slow on most x86 processors, where one shuffle from a table does the same.
    """
    lanes, width = vector.type.count, vector.type.element.width
    eight = lanes_of(builder, vector, [lane % lanes for lane in range(8)])
    if width != 16 or "+ssse3" not in host()[2]:
        flags = builder.bitcast(builder.trunc(wanted, BYTE), ir.VectorType(ir.IntType(1), 8))
        name = f"llvm.experimental.vector.compress.v8i{width}"
        return _call_intrinsic(builder, name, [eight, flags, eight.type(ir.Undefined)])
    row = ir.VectorType(BYTE, 16)
    if (table := builder.module.globals.get(name := f"byte_orders.{lanes}")) is None:
        kept = ([byte for byte in range(2 * lanes) if bits >> byte // 2 & 1] for bits in range(2**lanes))
        orders = [row((order + [0] * 16)[:16]) for order in kept]
        table = cgutils.global_constant(builder, name, ir.ArrayType(row, len(orders))(orders))
    order = builder.load(builder.gep(table, [WORD(0), wanted]))
    shuffled = _call_intrinsic(builder, "llvm.x86.ssse3.pshuf.b.128", [builder.bitcast(eight, row), order])
    return builder.bitcast(shuffled, eight.type)


@primitive(kernel.put_each, lambda records, count, values, lasts, wanted: writes(records) and types.int64)
def _put_each(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    records, count, values, lasts, wanted = arguments
    *fields, last = fields_of(signature.args[0].item.layout).values()
    lasts, _ = _load_vector(context, builder, signature.args[3], lasts)
    words, wanted = ir.VectorType(WORD, 8), builder.and_(wanted, WORD(2**lasts.type.count - 1))
    kept = builder.shl(builder.zext(_compressed(builder, lasts, wanted), words), words([8 * last.offset] * 8))
    common = repeated(builder, _packed(context, builder, fields, signature.args[2], values), 8)
    end = builder.gep(builder.bitcast(builder.extract_value(records, 0), WORD.as_pointer()), [count])
    builder.store(builder.or_(kept, common), builder.bitcast(end, words.as_pointer()), align=1)
    return builder.add(count, builder.ctpop(wanted))


@primitive(kernel.add_counts, lambda target, counts, times: writes(target))
def _add_counts(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
    have, pointer = _load_vector(context, builder, signature.args[0], arguments[0])
    counts, _ = _load_vector(context, builder, signature.args[1], arguments[1])
    times = repeated(builder, builder.trunc(arguments[2], have.type.element), have.type.count)
    builder.store(builder.add(have, builder.mul(builder.sext(counts, have.type), times)), pointer, align=1)


@primitive(kernel.any_outside, lambda numbers, lows, highs: types.boolean)
def _any_outside(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    numbers, lows, highs = (
        _load_vector(context, builder, *pair)[0] for pair in zip(signature.args, arguments, strict=True)
    )
    flags = builder.or_(builder.icmp_signed("<", numbers, lows), builder.icmp_signed(">", numbers, highs))
    bits = builder.bitcast(flags, ir.IntType(numbers.type.count))
    return builder.icmp_unsigned("!=", bits, bits.type(0))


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


@primitive(calls.call, lambda address, arguments: types.int64)
def _call(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    given = list(signature.args[1])
    function_type = context.call_conv.get_function_type(types.int64, given)
    function = builder.inttoptr(arguments[0], function_type.as_pointer())
    values = cgutils.unpack_tuple(builder, arguments[1])
    status, result = context.call_conv.call_function(builder, function, types.int64, given, values)
    return builder.select(status.is_error, WORD(calls.RAISED), result)
