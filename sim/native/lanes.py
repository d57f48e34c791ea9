"""The compiled forms of `kernels.lanes`. NumPy is asked for each result's type, so that the two agree."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any, Final

import numpy as np
from llvmlite import ir
from numba import from_dtype, types
from numba.core import cgutils
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin, models, register_model

from ..kernels import lanes
from .primitives import lanes_of, primitive, repeated, writes
from .types import WORD, NumbersType

# LLVM's instruction for whole numbers and flags, and that for fractions.
_ARITHMETIC: Final = {
    operator.add: ("add", "fadd"),
    operator.sub: ("sub", "fsub"),
    operator.mul: ("mul", "fmul"),
    operator.truediv: ("", "fdiv"),
    operator.and_: ("and_", ""),
    operator.or_: ("or_", ""),
    operator.rshift: ("ashr", ""),
}
_COMPARISONS: Final = {
    operator.lt: "<",
    operator.le: "<=",
    operator.eq: "==",
    operator.ne: "!=",
    operator.ge: ">=",
    operator.gt: ">",
}


class LanesType(types.Type):
    def __init__(self, item: np.dtype[Any], count: int) -> None:
        self.item, self.count = item, count
        super().__init__(f"{count} lanes of {item}")

    @property
    def vector(self) -> Any:
        fraction = ir.DoubleType() if self.item.itemsize == 8 else ir.FloatType()
        kinds = {"b": ir.IntType(1), "i": ir.IntType(8 * self.item.itemsize), "f": fraction}
        return ir.VectorType(kinds[self.item.kind], self.count)


@register_model(LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: LanesType) -> None:
        super().__init__(manager, kind, kind.vector)


def _result(function: Callable[..., Any], *given: Any) -> LanesType | None:
    counts = {each.count for each in given if isinstance(each, LanesType)}
    kinds = LanesType | types.Number | types.Boolean
    if len(counts) != 1 or not all(isinstance(each, kinds) for each in given):
        return None
    return LanesType(function(*map(_sample, given)).dtype, *counts)


def _sample(kind: Any) -> Any:
    """Python's own numbers, unlike NumPy's, take the width of the lanes that they meet."""
    if isinstance(kind, LanesType):
        return np.ones(1, kind.item)
    return True if isinstance(kind, types.Boolean) else 1 if isinstance(kind, types.Integer) else 1.0


def _converted(context: Any, builder: Any, value: Any, given: Any, wanted: Any) -> Any:
    if not isinstance(wanted, LanesType):
        return context.cast(builder, value, given, wanted)
    if not isinstance(given, LanesType):
        return repeated(builder, context.cast(builder, value, given, from_dtype(wanted.item)), wanted.count)
    if given == wanted:
        return value
    widens = wanted.item.itemsize > given.item.itemsize
    instruction = {
        "bi": builder.zext,
        "bf": builder.uitofp,
        "if": builder.sitofp,
        "ii": builder.sext if widens else builder.trunc,
        "ff": builder.fpext if widens else builder.fptrunc,
    }[given.item.kind + wanted.item.kind]
    return instruction(value, wanted.vector)


def _operate(function: Callable[..., Any], context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    common: Any = signature.return_type if function in _ARITHMETIC else _result(operator.add, *signature.args)
    left, right = (
        _converted(context, builder, *pair, common) for pair in zip(arguments, signature.args, strict=True)
    )
    has_fractions = common.item.kind == "f"
    if function in _ARITHMETIC:
        return getattr(builder, _ARITHMETIC[function][has_fractions])(left, right)
    compare = builder.fcmp_ordered if has_fractions else builder.icmp_signed
    return compare(_COMPARISONS[function], left, right)


def _type_as_numpy(function: Callable[..., Any]) -> None:
    @infer_global(function)
    class Typing(AbstractTemplate):
        def generic(self, arguments: Any, keywords: Any) -> Any:
            result = _result(function, *arguments)
            return result and result(*arguments)


def _register(function: Callable[..., Any]) -> None:
    _type_as_numpy(function)
    for pair in ((LanesType, LanesType), (LanesType, types.Any), (types.Any, LanesType)):
        lower_builtin(function, *pair)(lambda *lowering: _operate(function, *lowering))


for _function in (*_ARITHMETIC, *_COMPARISONS):
    _register(_function)
_type_as_numpy(abs)


def call_llvm(builder: Any, name: str, result: Any, *arguments: Any) -> Any:
    kind = ir.FunctionType(result, [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, f"llvm.{name}"), arguments)


def call_for_vector(builder: Any, name: str, result: Any, vector: Any, *more: Any) -> Any:
    """A function that LLVM has for each type of vector."""
    kind = f"v{vector.type.count}{vector.type.element.intrinsic_name}"
    return call_llvm(builder, f"{name}.{kind}", result, vector, *more)


@lower_builtin(abs, LanesType)
def _absolute(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    if signature.return_type.item.kind == "f":
        return call_for_vector(builder, "fabs", arguments[0].type, arguments[0])
    return call_for_vector(builder, "abs", arguments[0].type, arguments[0], cgutils.false_bit)


@primitive(lanes.roots, lambda fractions: fractions)
def _roots(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return call_for_vector(builder, "sqrt", arguments[0].type, arguments[0])


def _lanes_type(row: Any, first: Any = None, count: Any = None) -> LanesType | None:
    if isinstance(row, NumbersType) and (count is None or isinstance(count, types.IntegerLiteral)):
        return LanesType(row.item, count.literal_value if count else row.shape[0])
    return None


def _pointer(builder: Any, kind: LanesType, row: Any, first: Any) -> Any:
    entry = builder.gep(builder.bitcast(row, kind.vector.element.as_pointer()), [first])
    return builder.bitcast(entry, kind.vector.as_pointer())


@primitive(lanes.lanes, _lanes_type)
def _lanes(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    first, kind = arguments[1] if len(arguments) > 1 else WORD(0), signature.return_type
    stored = LanesType(np.dtype(np.int8), kind.count) if kind.item.kind == "b" else kind
    values = builder.load(_pointer(builder, stored, arguments[0], first), align=1)
    return values if stored == kind else builder.icmp_unsigned("!=", values, values.type(None))


def _ascending_type(first: Any, count: Any) -> LanesType | None:
    is_constant = isinstance(count, types.IntegerLiteral)
    return LanesType(np.dtype(np.int16), count.literal_value) if is_constant else None


@primitive(lanes.ascending, _ascending_type)
def _ascending(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    kind = signature.return_type
    first = _converted(context, builder, arguments[0], types.int64, kind)
    return builder.add(first, kind.vector(list(range(kind.count))))


@primitive(lanes.store, lambda row, first, values: writes(row))
def _store(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
    (row, first, values), given = arguments, signature.args[2]
    kind = LanesType(signature.args[0].item, given.count)
    values = _converted(context, builder, values, given, kind)
    builder.store(values, _pointer(builder, kind, row, first), align=1)


def _where_type(flags: Any, chosen: Any, other: Any) -> Any:
    if isinstance(flags, LanesType):
        return _result(np.where, flags, chosen, other)
    return types.float64 if types.float64 in (chosen, other) else types.int64


@primitive(lanes.where, _where_type)
def _where(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    pairs = zip(arguments[1:], signature.args[1:], strict=True)
    chosen, other = (_converted(context, builder, *pair, signature.return_type) for pair in pairs)
    return builder.select(arguments[0], chosen, other)


@primitive(lanes.bits_of, lambda flags: types.int64)
def _bits_of(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return builder.zext(builder.bitcast(arguments[0], ir.IntType(signature.args[0].count)), WORD)


def _reduced(builder: Any, way: str, numbers: Any) -> Any:
    return builder.sext(call_for_vector(builder, f"vector.reduce.{way}", numbers.type.element, numbers), WORD)


@primitive(lanes.union_of, lambda numbers: types.int64)
def _union_of(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return _reduced(builder, "or", arguments[0])


@primitive(lanes.least_of, lambda numbers: types.int64)
def _least_of(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return _reduced(builder, "smin", arguments[0])


def added_up(builder: Any, sums: Any) -> Any:
    while half := sums.type.count // 2:
        sums = builder.fadd(*(lanes_of(builder, sums, list(range(at, at + half))) for at in (0, half)))
    total = builder.extract_element(sums, WORD(0))
    return builder.fpext(total, ir.DoubleType())


@primitive(lanes.sum_of, lambda fractions: types.float64)
def _sum_of(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return added_up(builder, arguments[0])
