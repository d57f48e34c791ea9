"""Further checks for a game's rules. A policy's slip only plays badly, but theirs spoils every figure."""

from __future__ import annotations

from collections import defaultdict
from typing import Any, Final

from numba import types
from numba.core import cgutils, ir
from numba.core.analysis import compute_cfg_from_blocks
from numba.core.lowering import Lower

from ..kernels.structs import Scalar, fields_of
from .types import WORD, StructType

MOST_ROUNDS: Final = 10_000_000  # of the `while` loops in one call of a function
_FRACTION: Final = "this stores a fraction"


def _is_fraction(kind: Any) -> bool:
    return isinstance(getattr(kind, "dtype", kind), types.Float)


def _holds_wholes(kind: Any) -> bool:
    return isinstance(kind, types.Array) and isinstance(kind.dtype, types.Integer)


def bad_store(statement: Any, typemap: Any) -> str | None:
    """Why a statement may not stand. numba would drop a fraction without a word."""
    if isinstance(statement, ir.SetItem | ir.StaticSetItem):
        is_lossy = _holds_wholes(typemap[statement.target.name]) and _is_fraction(
            typemap[statement.value.name]
        )
        return _FRACTION if is_lossy else None
    if isinstance(statement, ir.SetAttr) and isinstance(owner := typemap[statement.target.name], StructType):
        if not isinstance(fields_of(owner.layout)[statement.attr], Scalar):
            return f'"{statement.attr}" is no single number'
        if isinstance(given := typemap[statement.value.name], types.Array):
            return "Cannot cast an array to int64"  # in numba's words, though it would take the first entry
        return _FRACTION if _is_fraction(given) else None
    value = getattr(statement, "value", None)
    if isinstance(value, ir.Expr) and value.op == "inplace_binop" and _holds_wholes(typemap[value.lhs.name]):
        divides = value.immutable_fn.__name__ == "truediv"
        return _FRACTION if divides or _is_fraction(typemap[value.rhs.name]) else None
    return None


class Strict(Lower):  # type: ignore[misc]
    """Stops a `while` that never ends, and a negative index into a field."""

    def pre_lower(self) -> None:
        super().pre_lower()
        self._rounds = cgutils.alloca_once_value(self.builder, WORD(0))
        headers = (self.blocks[label] for label in compute_cfg_from_blocks(self.blocks).loops())
        self._whiles = [block for block in headers if not any(block.find_exprs("iternext"))]
        self._values = defaultdict(list)
        for block in self.blocks.values():
            for statement in block.find_insts(ir.Assign):
                self._values[statement.target.name].append(statement.value)

    def pre_block(self, block: Any) -> None:
        super().pre_block(block)
        if any(block is header for header in self._whiles):
            builder = self.builder
            builder.store(rounds := builder.add(builder.load(self._rounds), WORD(1)), self._rounds)
            with cgutils.if_unlikely(builder, builder.icmp_signed(">", rounds, WORD(MOST_ROUNDS))):
                self.return_exception(RuntimeError)

    def _may_be_field(self, name: str, seen: tuple[str, ...] = ()) -> bool:
        """Unless it is a global table, or an array that the function made."""
        for value in () if name in seen else self._values[name]:
            operation = getattr(value, "op", None)
            source = value.value if operation in ("getitem", "static_getitem") else value
            if isinstance(source, ir.Var):
                if self._may_be_field(source.name, (*seen, name)):
                    return True
            elif isinstance(value, ir.Arg) or operation in ("getattr", "pair_first"):
                return True
        return False

    def _refuse_negative(self, array: Any, index: Any) -> None:
        if index is None or not isinstance(self.typeof(array.name), types.Array):
            return
        if not self._may_be_field(array.name):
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
