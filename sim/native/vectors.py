"""The compiled forms of `kernels.vectors`. LLVM fits their vectors to whatever the processor has."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, Final

from llvmlite import ir
from numba import types
from numba.core import cgutils

from ..kernels import vectors
from ..kernels.vectors import LANES
from .lanes import added_up
from .loader import host
from .primitives import primitive, repeated, writes
from .types import WORD

_FLOAT: Final = ir.FloatType()
_SUMS_AT_ONCE: Final = 6 * LANES  # all that AVX2's registers hold beside an input and a product


def _vector_at(builder: Any, row: Any, first: int, lanes: int = LANES) -> Any:
    return builder.bitcast(builder.gep(row, [WORD(first)]), ir.VectorType(_FLOAT, lanes).as_pointer())


def _load(builder: Any, row: Any, first: int, lanes: int = LANES) -> Any:
    return builder.load(_vector_at(builder, row, first, lanes), align=4)


def _rows(builder: Any, arguments: Any) -> list[Any]:
    return [builder.bitcast(argument, _FLOAT.as_pointer()) for argument in arguments]


def _nonzero_bits(builder: Any, inputs: Any, first: int, end: int) -> Any:
    bits = WORD(0)
    for at in range(first, end, LANES):
        # A last part that is short is read with some of the one before it, if there is one.
        lanes = min(LANES, end)
        known = max(at + lanes - end, 0)
        values = _load(builder, inputs, at - known, lanes)
        flags = builder.bitcast(builder.fcmp_unordered("!=", values, values.type(None)), ir.IntType(lanes))
        flags = builder.lshr(builder.zext(flags, WORD), WORD(known))
        bits = builder.or_(bits, builder.shl(flags, WORD(at - first)))
    return bits


def _each_nonzero(
    builder: Any, inputs: Any, matrix: Any, shape: tuple[int, int]
) -> Iterator[tuple[Any, Any]]:
    """Emits loops, whose body is the caller's, over each input that is not 0 and its row of the matrix."""
    for first in range(0, shape[0], WORD.width):
        bits = _nonzero_bits(builder, inputs, first, min(first + WORD.width, shape[0]))
        left = cgutils.alloca_once_value(builder, bits)
        with cgutils.for_range(builder, builder.ctpop(bits)):
            pending = builder.load(left)
            builder.store(builder.and_(pending, builder.sub(pending, WORD(1))), left)
            index = builder.add(builder.cttz(pending, cgutils.true_bit), WORD(first))
            value = repeated(builder, builder.load(builder.gep(inputs, [index])), LANES)
            yield value, builder.gep(matrix, [builder.mul(index, WORD(shape[1]))])


def _last_number(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return repeated(builder, context.cast(builder, arguments[-1], signature.args[-1], types.float32), LANES)


def _add_product(builder: Any, total: Any, left: Any, right: Any) -> None:
    builder.store(builder.fadd(builder.load(total, align=4), builder.fmul(left, right)), total, align=4)


@primitive(vectors.apply_layer, lambda target, start, inputs, weights, floor: writes(target))
def _apply_layer(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
    target, start, inputs, weights = _rows(builder, arguments[:4])
    floor, shape = _last_number(context, builder, signature, arguments), signature.args[3].shape
    step = _SUMS_AT_ONCE * (2 if "+avx512f" in host()[2] else 1)
    for first in range(0, shape[1], step):
        places = range(first, min(first + step, shape[1]), LANES)
        sums = {at: cgutils.alloca_once_value(builder, _load(builder, start, at)) for at in places}
        for value, row in _each_nonzero(builder, inputs, weights, shape):
            for at, total in sums.items():
                _add_product(builder, total, value, _load(builder, row, at))
        for at, total in sums.items():
            value = builder.load(total)
            value = builder.select(builder.fcmp_ordered(">", value, floor), value, floor)
            builder.store(value, _vector_at(builder, target, at), align=4)


@primitive(vectors.dot, lambda left, right: types.float64)
def _dot(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    left, right = _rows(builder, arguments)
    sums, *products = (
        builder.fmul(_load(builder, left, at), _load(builder, right, at))
        for at in range(0, signature.args[0].shape[0], LANES)
    )
    for product in products:
        sums = builder.fadd(sums, product)
    return added_up(builder, sums)


@primitive(vectors.add_multiple, lambda target, source, factor: writes(target))
def _add_multiple(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
    target, source = _rows(builder, arguments[:2])
    factor = _last_number(context, builder, signature, arguments)
    for at in range(0, signature.args[0].shape[0], LANES):
        _add_product(builder, _vector_at(builder, target, at), factor, _load(builder, source, at))


@primitive(vectors.add_outer, lambda target, left, right: writes(target))
def _add_outer(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
    (target, left, right), shape = _rows(builder, arguments), signature.args[0].shape
    parts = {at: _load(builder, right, at) for at in range(0, shape[1], LANES)}
    for value, row in _each_nonzero(builder, left, target, shape):
        for at, part in parts.items():
            _add_product(builder, _vector_at(builder, row, at), value, part)


@primitive(vectors.pass_back, lambda target, slopes, units, factor: writes(target))
def _pass_back(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
    target, slopes, units = _rows(builder, arguments[:3])
    factor = _last_number(context, builder, signature, arguments)
    for at in range(0, signature.args[0].shape[0], LANES):
        active = builder.fcmp_ordered(">", _load(builder, units, at), zero := factor.type(None))
        passed = builder.select(active, builder.fmul(factor, _load(builder, slopes, at)), zero)
        builder.store(passed, _vector_at(builder, target, at), align=4)
