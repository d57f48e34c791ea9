"""Further checks for a game's rules. A policy's slip only plays badly, but theirs spoils every figure."""

from __future__ import annotations

import operator
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, Final

import numpy as np
from numba import types
from numba.core import cgutils, ir
from numba.core.analysis import compute_cfg_from_blocks
from numba.core.lowering import Lower

from ..kernels.structs import Scalar, fields_of
from .calls import ENDLESS
from .types import WORD, StructType

MOST_ROUNDS: Final = 10_000_000  # of the `while` loops in one call of a function
_PARTS: Final = ("getitem", "static_getitem", "getattr", "getiter", "iternext", "pair_first", "exhaust_iter")
_VIEWS: Final = ("ravel", "reshape")
_FRACTION: Final = "this stores a fraction"


def _is_fraction(kind: Any) -> bool:
    return isinstance(getattr(kind, "dtype", kind), types.Float)


def _holds_wholes(kind: Any) -> bool:
    return isinstance(kind, types.Array) and isinstance(kind.dtype, types.Integer)


class WasList(np.ndarray[Any, Any]):
    """A global list, as the array that compiled code is given in its place."""


class Origins:
    """Where the arrays of one function come from."""

    def __init__(self, blocks: Any) -> None:
        self._values = defaultdict(list)
        for block in blocks.values():
            for statement in block.find_insts(ir.Assign):
                self._values[statement.target.name].append(statement.value)

    def _source(self, value: Any) -> Any:
        """What the value is a part or a view of."""
        operation = getattr(value, "op", None)
        if operation == "call":
            methods = self._values[value.func.name]
            return (
                value.func
                if any(getattr(each, "op", "") == "getattr" and each.attr in _VIEWS for each in methods)
                else value
            )
        return value.value if operation in _PARTS else value

    def of(self, name: str, seen: tuple[str, ...] = ()) -> Iterator[Any]:
        for value in () if name in seen else self._values[name]:
            source = self._source(value)
            yield from self.of(source.name, (*seen, name)) if isinstance(source, ir.Var) else [source]


def _bad_store(statement: Any, typemap: Any) -> str | None:
    """numba would drop a fraction, or all but the first of an array, without a word."""
    if isinstance(statement, ir.SetItem | ir.StaticSetItem):
        is_lossy = _holds_wholes(typemap[statement.target.name]) and _is_fraction(
            typemap[statement.value.name]
        )
        return _FRACTION if is_lossy else None
    if isinstance(statement, ir.SetAttr) and isinstance(owner := typemap[statement.target.name], StructType):
        if not isinstance(fields_of(owner.layout)[statement.attr], Scalar):
            return f'"{statement.attr}" is no single number'
        if isinstance(given := typemap[statement.value.name], types.Array):
            return "Cannot cast an array to int64"
        return _FRACTION if _is_fraction(given) else None
    return None


def _bad_operation(value: Any, typemap: Any, origins: Origins) -> str | None:
    if value.op == "getattr" and value.attr == "flat":
        return "the indexes of flat are not checked"
    if value.op not in ("binop", "inplace_binop") or value.fn is operator.contains:
        return None
    arrays = [each.name for each in (value.lhs, value.rhs) if isinstance(typemap[each.name], types.Array)]
    constants = (
        each for name in arrays for each in origins.of(name) if isinstance(each, ir.Global | ir.FreeVar)
    )
    if any(isinstance(each.value, WasList) for each in constants):
        return "this reckons with a global list"
    is_lossy = value.fn is operator.itruediv or _is_fraction(typemap[value.rhs.name])
    return (
        _FRACTION
        if value.op == "inplace_binop" and _holds_wholes(typemap[value.lhs.name]) and is_lossy
        else None
    )


def strict_objection(statement: Any, typemap: Any, origins: Origins) -> str | None:
    """Why a statement may not stand."""
    if isinstance(statement, ir.Assign) and isinstance(statement.value, ir.Expr):
        return _bad_operation(statement.value, typemap, origins)
    return _bad_store(statement, typemap)


class Strict(Lower):  # type: ignore[misc]
    """Stops a `while` that never ends, and a negative index into a field."""

    def pre_lower(self) -> None:
        super().pre_lower()
        self._rounds = cgutils.alloca_once_value(self.builder, WORD(0))
        headers = (self.blocks[label] for label in compute_cfg_from_blocks(self.blocks).loops())
        self._whiles = [block for block in headers if not any(block.find_exprs("iternext"))]
        self._origins = Origins(self.blocks)

    def pre_block(self, block: Any) -> None:
        super().pre_block(block)
        if any(block is header for header in self._whiles):
            builder = self.builder
            builder.store(rounds := builder.add(builder.load(self._rounds), WORD(1)), self._rounds)
            with cgutils.if_unlikely(builder, builder.icmp_signed(">", rounds, WORD(MOST_ROUNDS))):
                self.call_conv._return_errcode_raw(builder, cgutils.int32_t(ENDLESS))

    def _refuse_negative(self, array: Any, index: Any) -> None:
        if index is None or not isinstance(self.typeof(array.name), types.Array):
            return
        if not any(isinstance(origin, ir.Arg) for origin in self._origins.of(array.name)):
            return
        builder, kind, value = self.builder, self.typeof(index.name), self.loadvar(index.name)
        is_tuple = isinstance(kind, types.BaseTuple)
        steps = zip(kind, cgutils.unpack_tuple(builder, value), strict=True) if is_tuple else [(kind, value)]
        for step_kind, step in steps:
            if isinstance(step_kind, types.Integer) and step_kind.signed:
                with cgutils.if_unlikely(builder, builder.icmp_signed("<", step, step.type(0))):
                    self.return_exception(IndexError)

    def lower_inst(self, statement: Any) -> Any:
        value = getattr(statement, "value", None)
        if isinstance(statement, ir.SetItem):
            self._refuse_negative(statement.target, statement.index)
        elif isinstance(statement, ir.StaticSetItem):
            self._refuse_negative(statement.target, statement.index_var)
        elif isinstance(value, ir.Expr) and value.op in ("getitem", "static_getitem"):
            self._refuse_negative(value.value, value.index if value.op == "getitem" else value.index_var)
        return super().lower_inst(statement)
