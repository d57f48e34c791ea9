"""The compiled forms of the operations in `sim.kernel`, and of a call through an address."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.errors import TypingError
from numba.extending import lower_builtin, overload, type_callable

from .. import kernel
from ..structs import fields_of, size_of
from . import calls
from .types import BYTE, POINTER, WORD, NumbersType, RecordsType, StructType, make_records

Emit = Callable[[Any, Any, Any, Any], Any]


def _primitive(function: Callable[..., Any], returns: Callable[..., Any]) -> Callable[[Emit], Emit]:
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


def _writes(target: Any) -> Any:
    if not (target.mutable if isinstance(target, types.Array) else not target.readonly):
        raise TypingError(f"{target} cannot be written to")
    return types.none


def _span(context: Any, builder: Any, thing: Any, value: Any) -> tuple[Any, Any]:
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
@_primitive(kernel.wrapping_add, lambda left, right: types.int64)
def _wrapping_add(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return builder.add(*arguments)


@_primitive(kernel.wrapping_multiply, lambda left, right: types.int64)
def _wrapping_multiply(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return builder.mul(*arguments)


@_primitive(kernel.lowest_bit, lambda bits: types.int64)
def _lowest_bit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return builder.cttz(arguments[0], cgutils.true_bit)


@_primitive(kernel.clear, lambda target: _writes(target))
def _clear(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
    cgutils.memset(builder, *_span(context, builder, signature.args[0], arguments[0]), 0)


@_primitive(kernel.assign, lambda target, source: _writes(target))
def _assign(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
    target, _ = _span(context, builder, signature.args[0], arguments[0])
    source, size = _span(context, builder, signature.args[1], arguments[1])
    cgutils.raw_memmove(builder, target, source, size, 1)


@_primitive(kernel.add_fields, lambda target, left, right: _writes(target))
def _add_fields(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
    words = [builder.bitcast(pointer, WORD.as_pointer()) for pointer in arguments]
    for index in range(size_of(signature.args[0].layout) // 8):
        target, left, right = (builder.gep(pointer, [WORD(index)]) for pointer in words)
        builder.store(builder.add(builder.load(left), builder.load(right)), target)


@_primitive(kernel.put, lambda target, values: _writes(target))
def _put(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
    fields = fields_of(signature.args[0].layout).values()
    word = WORD(0)
    for field, value, given in zip(
        fields, cgutils.unpack_tuple(builder, arguments[1]), signature.args[1], strict=True
    ):
        bits = builder.and_(
            context.cast(builder, value, given, types.int64), WORD(256**field.dtype.itemsize - 1)
        )
        word = builder.or_(word, builder.shl(bits, WORD(8 * field.offset)))
    builder.store(word, builder.bitcast(arguments[0], WORD.as_pointer()))


@_primitive(kernel.as_view, lambda record, layout: StructType(layout.layout, True, record.checked))
def _as_view(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return arguments[0]


@_primitive(
    kernel.leading, lambda records, count: RecordsType(StructType(records.item.layout, True, records.checked))
)
def _leading(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return builder.insert_value(arguments[0], arguments[1], 1)


@_primitive(kernel.scratch, lambda layout: StructType(layout.layout))
def _scratch(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    size = size_of(signature.return_type.layout)
    with builder.goto_entry_block():
        slot = builder.alloca(ir.ArrayType(BYTE, size))
        slot.align = 8
    pointer = builder.bitcast(slot, POINTER)
    cgutils.memset(builder, pointer, WORD(size), 0)
    return pointer


@_primitive(kernel.address_of, lambda thing: types.int64)
def _address_of(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return builder.ptrtoint(_span(context, builder, signature.args[0], arguments[0])[0], WORD)


@_primitive(kernel.struct_at, lambda address, layout: StructType(layout.layout))
def _struct_at(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return builder.inttoptr(arguments[0], POINTER)


@_primitive(kernel.records_at, lambda address, layout, count: RecordsType(StructType(layout.layout)))
def _records_at(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return make_records(builder, builder.inttoptr(arguments[0], POINTER), arguments[2])


@_primitive(calls.call, lambda address, arguments: types.int64)
def _call(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    given = list(signature.args[1])
    function_type = context.call_conv.get_function_type(types.int64, given)
    function = builder.inttoptr(arguments[0], function_type.as_pointer())
    values = cgutils.unpack_tuple(builder, arguments[1])
    status, result = context.call_conv.call_function(builder, function, types.int64, given, values)
    return builder.select(status.is_error, WORD(calls.RAISED), result)
