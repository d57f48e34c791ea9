"""Compiles a user's function, and the plain functions that it calls. Importing this is slow."""

from __future__ import annotations

import warnings
from collections.abc import Callable
from contextlib import suppress
from types import CellType, FunctionType, ModuleType
from typing import Any

from ..native.calls import Argument
from ..native.checked import checked_function, users_settings
from ..native.compiler import compile_checked, register_kernels
from ..native.fingerprint import is_kernel
from ..native.loader import ObjectCode
from ..native.strict import WasList
from .freezing import globals_in, is_library, names_in
from .identity import Identity


class _Jitter:
    """Rebuilds a frozen function so that each plain function that it names is a compiled one."""

    def __init__(self, identity: Identity, strict: bool) -> None:
        self._home, self._numbers, self._strict = identity.home, identity.numbers, strict
        self._jitted: dict[tuple[FunctionType, bool], Any] = {}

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
            if (numbers := self._numbers.get(id(value))) is not None:
                return numbers.view(WasList) if self._strict else numbers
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

    def function(self, function: FunctionType, outermost: bool = False) -> Any:
        if (function, outermost) not in self._jitted:
            code, names = function.__code__, names_in(function.__code__)
            closure = tuple(CellType() for _ in code.co_freevars)
            # With no `__name__` among its globals, numba does not try to import the function's module.
            twin = FunctionType(code, {}, function.__name__, function.__defaults__, closure)
            twin.__kwdefaults__ = function.__kwdefaults__
            self._jitted[function, outermost] = checked_function(twin, outermost, self._strict)
            for name in globals_in(code):
                if name in function.__globals__:
                    twin.__globals__[name] = self.value(function.__globals__[name], names)
            for source, target in zip(function.__closure__ or (), closure, strict=True):
                with suppress(ValueError):
                    target.cell_contents = self.value(source.cell_contents, names)
        return self._jitted[function, outermost]


def compile_users(
    function: Any,
    identity: Identity,
    wrap: Callable[[Any], Any],
    arguments: tuple[Argument, ...],
    strict: bool,
) -> ObjectCode:
    """A frozen function, in the kernel that `wrap` puts around it."""
    with users_settings(), warnings.catch_warnings(action="ignore"):
        outer = wrap(_Jitter(identity, strict).function(function, outermost=True))
        return compile_checked(outer, arguments, identity.arrays, keep=identity.digest is not None)
