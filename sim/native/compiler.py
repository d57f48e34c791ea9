"""Compiles kernels with numba. Importing this is slow, so it waits until the cache has missed."""

from __future__ import annotations

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import llvmlite.binding as llvm
import numba
from numba import types
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target
from numba.core.typing.templates import builtin_registry
from numba.extending import overload

from ..kernels.structs import List, Nested, Struct, fields_of, methods_of
from . import lanes, methods, primitives, shuffles, vectors  # noqa: F401 (they register themselves with numba)
from .calls import Argument
from .fingerprint import kernels_under
from .loader import ENTRY_NAME, ObjectCode, target_machine
from .pieces import AS_PIECE, NO_WRAPPERS, linked
from .relocation import OF_THIS_PROCESS, relocate
from .symbols import Arrays
from .types import RecordsType, struct_type

# Without numba's runtime nothing is reference-counted, and the code needs nothing of numba's to run.
_FAST = {"_nrt": False, "error_model": "numpy", "boundscheck": False}
_CHECKED = {"_nrt": True, "error_model": "python", "boundscheck": True}
_registered: set[Callable[..., Any]] = set()


def _is_checked(argument: Any) -> bool:
    return isinstance(argument, types.Array) or getattr(argument, "checked", False)


def _register(function: Callable[..., Any], options: dict[str, Any], checked: bool) -> None:
    def implementation(*arguments: Any, **keywords: Any) -> Any:
        return function if any(map(_is_checked, [*arguments, *keywords.values()])) == checked else None

    options = options | NO_WRAPPERS | AS_PIECE | vars(function).get("kernel", {})
    overload(function, jit_options=options, strict=False)(implementation)


def register_kernels(function: Callable[..., Any]) -> None:
    """Let compiled code call the function and the kernels under it: checked if its arguments are."""
    for reached in kernels_under(function):
        if reached not in _registered:
            _registered.add(reached)
            _register(reached, _FAST, checked=False)
            _register(reached, _CHECKED, checked=True)


def _register_methods(layout: type[Struct]) -> None:
    for method in methods_of(layout).values():
        register_kernels(method)
    for field in fields_of(layout).values():
        if isinstance(field, List | Nested):
            _register_methods(field.layout)


@contextmanager
def _no_collections() -> Iterator[None]:
    """numba makes millions of objects that stay alive, and looking through them takes a tenth of its time."""
    with global_compiler_lock:
        was_on = gc.isenabled()
        gc.disable()
        try:
            yield
        finally:
            if was_on:
                gc.enable()


def _compile(function: Callable[..., int], arguments: tuple[Argument, ...], checked: bool) -> Any:
    register_kernels(function)
    for argument in arguments if checked else ():
        _register_methods(argument.layout)
    structs = [struct_type(argument.layout, argument.readonly, checked) for argument in arguments]
    given = [RecordsType(item) if each.many else item for item, each in zip(structs, arguments, strict=True)]
    dispatcher = numba.njit(types.int64(*given), **_CHECKED if checked else _FAST, **AS_PIECE, **NO_WRAPPERS)
    with _no_collections():
        return dispatcher(function).overloads[tuple(given)]


def _used_others_overloads() -> bool:
    """Whether anybody else's extension of numba has been compiled. Code may use one without naming it."""
    used = {
        str(template._overload_func.__module__).partition(".")[0]
        for template in builtin_registry.functions
        if hasattr(template, "_overload_func") and any(code for code, _ in template._impl_cache.values())
    }
    return bool(used - {"numba", "None", __name__.partition(".")[0]})  # numba makes some with `exec`


def compile_checked(
    function: Callable[..., int], arguments: tuple[Argument, ...], arrays: Arrays = (), keep: bool = True
) -> ObjectCode:
    """With bounds checks and all that numba offers. `arrays` are those that it will be loaded with."""
    result = _compile(function, arguments, checked=True)
    module, entry = linked(result.library), result.fndesc.llvm_func_name
    prints = any(each.name.startswith("PySys_") for each in module.functions)
    keep = keep and not prints and not _used_others_overloads()
    alive = relocate(module, arrays, calls_python=not keep)
    compiled = _object_of(_optimised(_without_needless_counting(module, entry), entry))
    if keep and not any(name.startswith(OF_THIS_PROCESS) for name in compiled.needs):
        return compiled
    return replace(compiled, holds=(result, alive))


def _without_needless_counting(module: Any, entry: str) -> Any:
    """numba's own two rounds, each of which ends by cancelling the counts of references that it can."""
    for function in module.functions:
        if not (function.is_declaration or function.name == entry or function.name.startswith("NRT_")):
            function.linkage = "internal"
    for options in ({"opt": 0, "cost": "cheap"}, {}):  # without the first, some policies are a tenth slower
        passes, builder = cpu_target.target_context.codegen()._module_pass_manager(**options)
        passes.run(module, builder)
    return module


def _optimised(module: Any, entry: str) -> Any:
    """It exports nothing but the entry, so that LLVM may inline and reshape freely."""
    for symbol in [*module.functions, *module.global_variables]:
        if symbol.name == entry:
            symbol.name, symbol.linkage = ENTRY_NAME, "external"
        elif not symbol.is_declaration:
            symbol.linkage = "internal"
    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    # Loops here run a few times each: unrolled or vectorised, they only mispredict more.
    tuning.loop_unrolling = tuning.loop_vectorization = tuning.loop_interleaving = False
    builder = llvm.create_pass_builder(target_machine(), tuning)
    builder.getModulePassManager().run(module, builder)
    return module


def optimised_module(function: Callable[..., int], arguments: tuple[Argument, ...]) -> Any:
    result = _compile(function, arguments, checked=False)
    return _optimised(linked(result.library), result.fndesc.llvm_func_name)


def _object_of(module: Any) -> ObjectCode:
    outside = [
        symbol.name for symbol in [*module.functions, *module.global_variables] if symbol.is_declaration
    ]
    needs = tuple(name for name in outside if not name.startswith("llvm."))
    return ObjectCode(target_machine().emit_object(module), needs)


def compile_object(function: Callable[..., int], arguments: tuple[Argument, ...]) -> ObjectCode:
    return _object_of(optimised_module(function, arguments))
