"""The compiled form of `put_each`, which gathers the lanes that are wanted into words."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, Final

from llvmlite import ir
from numba import types
from numba.core import cgutils

from ..kernels import lanes
from ..kernels.structs import fields_of
from .lanes import call_for_vector, call_llvm
from .loader import host
from .primitives import lanes_of, packed, primitive, repeated, writes
from .types import BYTE, WORD

_ROW: Final = 64  # bytes of the table for each set of wanted lanes


def _orders(builder: Any, count: int, offset: int) -> Any:
    """For each set of lanes, the byte of them that each byte of the words takes."""
    if (table := builder.module.globals.get(name := f"byte_orders.{count}.{offset}")) is None:
        orders = bytearray([0x80] * (_ROW << count))  # which selects a zero
        for bits in range(1 << count):
            for word, lane in enumerate(lane for lane in range(count) if bits >> lane & 1):
                first = _ROW * bits + 8 * word + offset
                orders[first : first + 2] = 2 * lane, 2 * lane + 1
        table = cgutils.global_constant(builder, name, ir.ArrayType(BYTE, len(orders))(orders))
        table.align = _ROW
    return table


def _shuffled(builder: Any, eight: Any, count: int, wanted: Any, offset: int) -> Iterator[Any]:
    """Vectors of words with the wanted lanes at this byte, by one of x86's shuffles each."""
    row = builder.gep(_orders(builder, count, offset), [WORD(0), builder.mul(wanted, WORD(_ROW))])
    given, first = builder.bitcast(eight, ir.VectorType(BYTE, 16)), 0
    while first < 8 * count:
        is_wide = "+avx2" in host()[2] and first + 32 <= 8 * count
        size, shuffle = (32, "x86.avx2.pshuf.b") if is_wide else (16, "x86.ssse3.pshuf.b.128")
        source = lanes_of(builder, given, [byte % 16 for byte in range(size)])
        order = builder.load(builder.bitcast(builder.gep(row, [WORD(first)]), source.type.as_pointer()))
        words = call_llvm(builder, shuffle, source.type, source, order)
        yield builder.bitcast(words, ir.VectorType(WORD, size // 8))
        first += size


def _compressed(builder: Any, eight: Any, count: int, wanted: Any, offset: int) -> Iterator[Any]:
    """The same by LLVM's own `compress`, which is slow on most x86 processors."""
    flags = builder.bitcast(builder.trunc(wanted, BYTE), ir.VectorType(ir.IntType(1), 8))
    name, words = "experimental.vector.compress", ir.VectorType(WORD, 8)
    kept = call_for_vector(builder, name, eight.type, eight, flags, eight.type(ir.Undefined))
    yield builder.shl(builder.zext(kept, words), words([8 * offset] * 8))


@primitive(lanes.put_each, lambda records, count, values, lasts, wanted: writes(records) and types.int64)
def _put_each(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    records, count, values, lasts, wanted = arguments
    *fields, last = fields_of(signature.args[0].item.layout).values()
    size, gather = lasts.type.count, _shuffled if "+ssse3" in host()[2] else _compressed
    wanted = builder.and_(wanted, WORD(2**size - 1))
    picks = ir.VectorType(ir.IntType(32), 8)([min(lane, size) for lane in range(8)])
    eight = builder.shuffle_vector(lasts, lasts.type(ir.Undefined), picks)
    common = packed(context, builder, fields, signature.args[2], values)
    end = builder.gep(builder.bitcast(builder.extract_value(records, 0), WORD.as_pointer()), [count])
    for part in list(gather(builder, eight, size, wanted, last.offset)):
        words = builder.or_(part, repeated(builder, common, part.type.count))
        builder.store(words, builder.bitcast(end, part.type.as_pointer()), align=1)
        end = builder.gep(end, [WORD(part.type.count)])
    return builder.add(count, builder.ctpop(wanted))
