"""The numba pipeline for users' code: every index is checked, and nothing read-only is written."""

from __future__ import annotations

import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import product
from types import FunctionType
from typing import Any, Final

import numba
import numpy as np
from numba import types
from numba.core import config, inline_closurecall, ir
from numba.core.compiler import DefaultPassBuilder
from numba.core.compiler_lock import global_compiler_lock
from numba.core.compiler_machinery import AnalysisPass, register_pass
from numba.core.errors import TypingError
from numba.core.typed_passes import NativeLowering, NopythonTypeInference
from numba.extending import overload

from ..kernels.kernel import as_index, as_score
from ..kernels.structs import public_names
from .pieces import NO_WRAPPERS, PiecePipeline
from .safeguards import Outermost, Safeguarded
from .strict import Origins, Strict, strict_objection
from .types import StructType

_OPTIONS: Final = {"error_model": "python", "boundscheck": True, **NO_WRAPPERS}
_CHANGE_FIRST_ARGUMENT: Final = (np.random.shuffle, np.fill_diagonal, np.put, np.putmask, np.copyto)
_FORGET_READ_ONLY: Final = (np.ascontiguousarray, np.asfortranarray, np.nditer)
_CHANGING_METHODS: Final = ("sort", "fill", "itemset", "put")
_READ_ONLY: Final = "this changes a read-only array"


def _unwrapped(value: Any) -> Any:
    return value.type if isinstance(value, types.Optional) else value


@overload(as_index, jit_options={"forceinline": True}, strict=False)
def _as_index(value: Any) -> Any:
    if isinstance(_unwrapped(value), types.Integer):
        return lambda value: -1 if value is None else np.int64(value + 0)
    return lambda value: -1


@overload(as_score, jit_options={"forceinline": True}, strict=False)
def _as_score(value: Any) -> Any:
    if isinstance(_unwrapped(value), types.Integer | types.Float | types.Boolean):
        return lambda value: np.nan if value is None else value * 1.0
    return lambda value: np.nan


def _is_read_only(given: Any) -> bool:
    given = getattr(_unwrapped(given), "array_type", _unwrapped(given))  # of `array.flat`
    return isinstance(given, types.Array) and not given.mutable


def _objection(statement: Any, typemap: Any) -> str | None:
    """Why a statement may not stand. numba lets several ways of writing ignore that an array is read-only."""
    if isinstance(statement, ir.SetItem | ir.StaticSetItem):
        return _READ_ONLY if _is_read_only(typemap[statement.target.name]) else None
    if isinstance(statement, ir.SetAttr):
        owner = _unwrapped(typemap[statement.target.name])
        is_closed = isinstance(owner, StructType) and (
            owner.readonly or statement.attr not in public_names(owner.layout)
        )
        return f'"{statement.attr}" is read-only' if is_closed else None
    value = getattr(statement, "value", None)
    if not isinstance(value, ir.Expr):
        return None
    if value.op == "inplace_binop":
        return _READ_ONLY if _is_read_only(typemap[value.lhs.name]) else None
    if value.op == "getattr" and value.attr in _CHANGING_METHODS:
        return _READ_ONLY if _is_read_only(typemap[value.value.name]) else None
    if value.op != "call":
        return None
    called = getattr(typemap[value.func.name], "typing_key", None)
    owner = getattr(called, "__self__", None)
    if "random" in (type(owner).__module__ + "." + (getattr(called, "__module__", "") or "")).split("."):
        return "this draws from a stream of chance that the seed does not fix"
    written = [argument for keyword, argument in value.kws if keyword == "out"]
    if isinstance(called, np.ufunc):
        written += value.args[called.nin :]
    elif any(called is function for function in (*_CHANGE_FIRST_ARGUMENT, *_FORGET_READ_ONLY)):
        written += value.args[:1]
    elif called is np.clip or called is np.round or called is np.dot:
        written += value.args[3 if called is np.clip else 2 :]
    return _READ_ONLY if any(_is_read_only(typemap[argument.name]) for argument in written) else None


@register_pass(mutates_CFG=False, analysis_only=True)
class _Vet(AnalysisPass):
    _name = "meeplecarlo_vet"

    def __init__(self) -> None:
        super().__init__()

    def run_pass(self, state: Any) -> bool:
        checks = [_objection]
        if "strict" in vars(state.func_id.func):
            checks.append(partial(strict_objection, origins=Origins(state.func_ir.blocks)))
        for block in state.func_ir.blocks.values():
            for statement, check in product(block.body, checks):
                if objection := check(statement, state.typemap):
                    raise TypingError(objection, loc=statement.loc)
        return False


@register_pass(mutates_CFG=True, analysis_only=False)
class _Lowering(NativeLowering):
    _name = "meeplecarlo_lowering"

    def run_pass(self, state: Any) -> Any:
        marks = vars(state.func_id.func)
        usual = Outermost if "outermost" in marks else Safeguarded
        self._lower = type(usual.__name__, (Strict, usual), {}) if "strict" in marks else usual
        return super().run_pass(state)

    @property
    def lowering_class(self) -> type[Safeguarded]:
        return self._lower


def _placed(error: Exception, function: FunctionType) -> Exception:
    """The error, with the statement that numba was working on, and the global if it could not type one."""
    text, place = str(error), ir.Loc(function.__code__.co_filename, function.__code__.co_firstlineno)
    for frame, _ in traceback.walk_tb(error.__traceback__):
        for name in ("self", "constraint", "inst", "stmt"):
            found = getattr(frame.f_locals.get(name), "__dict__", {}).get("loc")
            place = found if isinstance(found, ir.Loc) and found.filename == place.filename else place
        if frame.f_code.co_name == "typeof_global" and not isinstance(error, TypingError):
            text = f"Untyped global name '{frame.f_locals['gvar'].name}'"
    placed: Exception = TypingError(text, loc=place)
    return placed


class _Pipeline(PiecePipeline):
    def compile_extra(self, function: FunctionType) -> Any:
        # To fill `np.array([... for ...])` in place, numba needs an iterator of one of its own kinds.
        usual, inline_closurecall.enable_inline_arraycall = inline_closurecall.enable_inline_arraycall, False
        try:
            return super().compile_extra(function)
        except Exception as error:
            if 'File "' in str(error):
                raise
            raise _placed(error, function) from error
        finally:
            inline_closurecall.enable_inline_arraycall = usual

    def define_pipelines(self) -> list[Any]:
        passes = DefaultPassBuilder.define_nopython_pipeline(self.state)
        passes.add_pass_after(_Vet, NopythonTypeInference)
        passes.passes = [(_Lowering if each is NativeLowering else each, doc) for each, doc in passes.passes]
        passes.finalize()
        return [passes]


@contextmanager
def users_settings() -> Iterator[None]:
    """numba's settings for users' code, whatever the environment asks for."""
    with global_compiler_lock:
        config.reload_config()  # or a changed environment would undo these when the compiler starts
        usual = config.OPT, config.LOOP_VECTORIZE, config.BOUNDSCHECK
        # A policy's loops run a few times each, and numba's most aggressive level makes them a tenth slower.
        config.OPT, config.LOOP_VECTORIZE, config.BOUNDSCHECK = type(config.OPT)(2), False, None
        types.Boolean.bitwidth = 8  # without it, numba fails on a record's field that is a row of bools
        try:
            yield
        finally:
            config.OPT, config.LOOP_VECTORIZE, config.BOUNDSCHECK = usual
            del types.Boolean.bitwidth


def checked_function(function: FunctionType, outermost: bool, strict: bool) -> Any:
    """The function as compiled code can call it. Only the engine may call an outermost one."""
    vars(function).update({mark: True for mark, on in (("outermost", outermost), ("strict", strict)) if on})
    options = _OPTIONS | {"forceinline": True} if outermost else _OPTIONS
    return numba.njit(pipeline_class=_Pipeline, **options)(function)
