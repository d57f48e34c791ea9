"""Compiles a user's function, and the plain functions that it calls, with every index checked."""

from __future__ import annotations

import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from types import CellType, FunctionType, ModuleType
from typing import Any, Final

import numba
import numpy as np
from numba import types
from numba.core import config, inline_closurecall, ir
from numba.core.compiler import CompilerBase, DefaultPassBuilder
from numba.core.compiler_lock import global_compiler_lock
from numba.core.compiler_machinery import AnalysisPass, register_pass
from numba.core.errors import TypingError
from numba.core.typed_passes import NopythonTypeInference
from numba.extending import overload

from ..policies.choosers import as_index, as_score
from ..usercode.freezing import globals_in, is_library, names_in
from .compiler import NO_WRAPPERS, register_kernels
from .fingerprint import is_kernel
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
        return f'"{statement.attr}" is read-only' if isinstance(owner, StructType) else None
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
        for block in state.func_ir.blocks.values():
            for statement in block.body:
                if objection := _objection(statement, state.typemap):
                    raise TypingError(objection, loc=statement.loc)
        return False


def _last_place(error: Exception, function: FunctionType) -> Any:
    """The statement that numba was working on."""
    place = ir.Loc(function.__code__.co_filename, function.__code__.co_firstlineno)
    for frame, _ in traceback.walk_tb(error.__traceback__):
        for name in ("self", "constraint", "inst", "stmt"):
            found = getattr(frame.f_locals.get(name), "__dict__", {}).get("loc")
            place = found if isinstance(found, ir.Loc) and found.filename == place.filename else place
    return place


class _Pipeline(CompilerBase):
    def compile_extra(self, function: FunctionType) -> Any:
        # To fill `np.array([... for ...])` in place, numba needs an iterator of one of its own kinds.
        usual, inline_closurecall.enable_inline_arraycall = inline_closurecall.enable_inline_arraycall, False
        try:
            return super().compile_extra(function)
        except Exception as error:
            if 'File "' in str(error):
                raise
            raise TypingError(str(error), loc=_last_place(error, function)) from error
        finally:
            inline_closurecall.enable_inline_arraycall = usual

    def define_pipelines(self) -> list[Any]:
        passes = DefaultPassBuilder.define_nopython_pipeline(self.state)
        passes.add_pass_after(_Vet, NopythonTypeInference)
        passes.finalize()
        return [passes]


class _Jitter:
    """Rebuilds a frozen function so that each plain function that it names is a compiled one."""

    def __init__(self, home: str) -> None:
        self._home = home
        self._jitted: dict[FunctionType, Any] = {}

    def value(self, value: Any, names: list[str], modules: tuple[ModuleType, ...] = ()) -> Any:
        if is_kernel(value):
            register_kernels(value)
        elif isinstance(value, FunctionType) and not is_library(value, self._home):
            return self.function(value)
        elif isinstance(value, ModuleType) and value not in modules:
            return self._module(value, names, (*modules, value))
        elif type(value) is tuple:
            return tuple(self.value(item, names) for item in value)
        elif type(value) is list:  # numba takes no list as a constant
            with suppress(ValueError):
                if (numbers := np.array(value)).dtype.kind in "bif":
                    return numbers
            return tuple(self.value(item, names) for item in value)
        return value

    def _module(self, module: ModuleType, names: list[str], modules: tuple[ModuleType, ...]) -> ModuleType:
        is_ours = module.__name__.partition(".")[0] == __name__.partition(".")[0]
        if is_library(module, self._home) and not is_ours:
            return module
        twin = ModuleType(module.__name__)
        for name in names:
            if hasattr(module, name):
                setattr(twin, name, self.value(getattr(module, name), names, modules))
        return module if is_ours else twin

    def function(self, function: FunctionType, **options: Any) -> Any:
        if function not in self._jitted:
            code, names = function.__code__, names_in(function.__code__)
            closure = tuple(CellType() for _ in code.co_freevars)
            # With no `__name__` among its globals, numba does not try to import the function's module.
            twin = FunctionType(code, {}, function.__name__, function.__defaults__, closure)
            twin.__kwdefaults__ = function.__kwdefaults__
            self._jitted[function] = numba.njit(pipeline_class=_Pipeline, **_OPTIONS, **options)(twin)
            for name in globals_in(code):
                if name in function.__globals__:
                    twin.__globals__[name] = self.value(function.__globals__[name], names)
            for source, target in zip(function.__closure__ or (), closure, strict=True):
                with suppress(ValueError):
                    target.cell_contents = self.value(source.cell_contents, names)
        return self._jitted[function]


@contextmanager
def for_short_loops() -> Iterator[None]:
    """A policy's loops run a few times each, and numba's most aggressive level makes them a tenth slower."""
    with global_compiler_lock:
        usual = config.OPT, config.LOOP_VECTORIZE
        config.OPT, config.LOOP_VECTORIZE = type(config.OPT)(2), False
        try:
            yield
        finally:
            config.OPT, config.LOOP_VECTORIZE = usual


def jitted(function: Any) -> Callable[..., Any]:
    """A frozen function as compiled code can call it. Nothing is compiled until then."""
    compiled: Callable[..., Any] = _Jitter((function.__module__ or "").partition(".")[0]).function(
        function, forceinline=True
    )
    return compiled
