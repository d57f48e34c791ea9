"""A numba pipeline that stops at LLVM's intermediate code.

numba links, optimises and assembles each function with all that it calls, so a kernel deep in the rules is
worked on again for every caller above it. Only an entry point ever runs, so that is done once, for it.
"""

from __future__ import annotations

import weakref
from typing import Any

import llvmlite.binding as llvm
from numba.core.codegen import JITCodeLibrary, RuntimeLinker
from numba.core.compiler import Compiler


class _NoEngine:
    def set_env(self, name: str, environment: Any) -> None:
        """Kernels hold no Python objects, and `relocation.py` sees to those of users' code."""


def _relink(module: Any, old: llvm.Linkage, new: llvm.Linkage) -> Any:
    for function in module.functions:
        if not function.is_declaration and function.linkage == old:
            function.linkage = new
    return module


class Piece(JITCodeLibrary):
    """One function's code, and a list of the libraries that it calls."""

    codegen = _NoEngine()

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def finalize(self) -> None:
        # Two pieces may each hold a copy of one of numba's helpers.
        _relink(self._final_module, llvm.Linkage.external, llvm.Linkage.weak_odr)
        self._finalized = True
        defined = (each.name for each in self._final_module.functions if not each.is_declaration)
        _defining.update(dict.fromkeys((RuntimeLinker.PREFIX + name for name in defined), self))

    def _get_module_for_linking(self) -> Any:
        """For a caller that numba compiles in its usual way."""
        return _relink(linked(self), llvm.Linkage.weak_odr, llvm.Linkage.linkonce_odr)


# A recursive call goes through a variable that is named for the function, and lists no library.
_defining: weakref.WeakValueDictionary[str, Piece] = weakref.WeakValueDictionary()


def linked(top: Piece) -> Any:
    """A new module of the piece and all under it."""
    pieces = [top]
    others: list[Any] = []
    for piece in pieces:
        recursive = (_defining.get(each.name) for each in piece._final_module.global_variables)
        for called in [*piece._linking_libraries, *filter(None, recursive)]:
            found = pieces if isinstance(called, Piece) else others
            if called not in found:
                found.append(called)
    module = top._final_module.clone()
    for piece in pieces[1:]:
        module.link_in(piece._final_module, preserve=True)
    # These come last, since LLVM takes from them only what is already called.
    for library in others:
        module.link_in(library._get_module_for_linking(), preserve=True)
    return module


class PiecePipeline(Compiler):
    def compile_extra(self, function: Any) -> Any:
        self.state.library = Piece(self.state.targetctx.codegen(), function.__qualname__)
        return super().compile_extra(function)


AS_PIECE = {"pipeline_class": PiecePipeline}
NO_WRAPPERS = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}
