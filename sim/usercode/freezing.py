"""Copies a user's function with all that it names, so that it means the same later and on another machine."""

from __future__ import annotations

import ast
import builtins
import copy
import dis
import linecache
import sys
import sysconfig
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from itertools import pairwise
from pathlib import Path
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any, Final

import numpy as np

from ..native.fingerprint import code_objects

_PACKAGE: Final = __name__.partition(".")[0]
_COPY: Final = " (copy)"  # under its own name, cloudpickle would send a module by reference
_lock = threading.RLock()


def names_in(code: CodeType) -> list[str]:
    """The globals and attributes that the code names."""
    return list(dict.fromkeys(name for part in code_objects(code) for name in part.co_names))


def globals_in(code: CodeType) -> list[str]:
    steps = (step for part in code_objects(code) for step in dis.get_instructions(part))
    return list(dict.fromkeys(step.argval for step in steps if step.opname in ("LOAD_GLOBAL", "LOAD_NAME")))


def used_whole(code: CodeType) -> set[str]:
    """The names whose values it uses otherwise than by a dot, as in `getattr(helpers, name)`."""
    steps = (step for part in code_objects(code) for step in dis.get_instructions(part))
    return {
        step.argval
        for step, then in pairwise(step for step in steps if step.opname != "EXTENDED_ARG")
        if step.opname in ("LOAD_GLOBAL", "LOAD_DEREF", "LOAD_ATTR")
        and then.opname not in ("LOAD_ATTR", "LOAD_METHOD")
    }


@cache
def is_installed(file: str) -> bool:
    folders = [sysconfig.get_path(kind) for kind in ("stdlib", "platstdlib")]
    path = Path(file)
    return bool({"site-packages", "dist-packages"} & {*path.parts}) or any(map(path.is_relative_to, folders))


def is_library(thing: Any, home: str = "") -> bool:
    """Whether a function, class or module is installed code, and not of the user's package `home`."""
    name = (thing.__name__ if isinstance(thing, ModuleType) else thing.__module__) or ""
    package = name.partition(".")[0]
    if package == _PACKAGE:
        return isinstance(thing, ModuleType) or not name.startswith(f"{_PACKAGE}.tests.")
    if package in (home, "__main__") or name.endswith(_COPY):
        return False
    if isinstance(thing, FunctionType):
        file = thing.__code__.co_filename
        return file.startswith("<frozen") or is_installed(file)
    module = thing if isinstance(thing, ModuleType) else sys.modules.get(name)
    file = vars(module).get("__file__") or "" if module else ""
    if file.endswith(".py") and module is thing:  # a user's may have the name of a standard one
        return is_installed(file)
    return package in sys.stdlib_module_names or is_installed(file)


def without_numba(value: Any) -> Any:
    """The function under `numba.njit`, which would neither check its indexes nor take a view from Python."""
    return getattr(value, "py_func", value) if type(value).__module__.startswith("numba.") else value


def _set_further_down(function: FunctionType) -> set[str]:
    """Names that its file or cell first sets below it. A cell that is run again finds their old values."""
    code = function.__code__
    try:
        statements = ast.parse("".join(linecache.getlines(code.co_filename))).body
    except (SyntaxError, ValueError):
        return set()
    above: set[str] = set()
    below: set[str] = set()
    for statement in statements:
        names = below if statement.lineno > code.co_firstlineno else above
        if isinstance(statement, ast.FunctionDef | ast.ClassDef):
            names.add(statement.name)
        else:
            stored = (node for node in ast.walk(statement) if isinstance(node, ast.Name))
            names.update(node.id for node in stored if isinstance(node.ctx, ast.Store))
    return below - above


class _Freezer:
    def __init__(self, function: FunctionType, copy_data: bool) -> None:
        self._home = (function.__module__ or "").partition(".")[0]
        self._function, self._copy_data = function, copy_data
        self._globals, self._not_yet = function.__globals__, _set_further_down(function)
        self._functions: dict[FunctionType, FunctionType] = {}
        self._modules: dict[ModuleType, ModuleType] = {}
        self._namespaces: dict[int, dict[str, Any]] = {}
        self._opened: set[tuple[ModuleType, str]] = set()
        self._cells: dict[int, CellType] = {}
        self._waiting: list[Callable[[], None]] = []
        self._whole_names = {""}  # what has no name, as in a tuple, cannot be followed by a dot
        self._whole_modules: list[ModuleType] = []
        self._twins: list[FunctionType] = []
        self.containers: list[Any] = []

    def finish(self) -> None:
        self._not_yet = set()
        waiting, self._waiting = self._waiting, []
        for take in waiting:
            take()
        if self._whole_modules and not self._copy_data:
            self._take_the_rest()

    def _take_the_rest(self) -> None:
        """Of modules in which any name may be looked up. It is kept apart, so that no signature holds it."""
        rest, names = _Freezer(self._function, False), [n for f in self._twins for n in names_in(f.__code__)]
        rest._not_yet, rest._whole_modules, rest._twins = set(), self._whole_modules, self._twins
        for module in self._whole_modules:  # which grows meanwhile
            whole = rest._module(module, [*vars(module), *names])
            if module in self._modules:
                vars(self._modules[module])["__getattr__"] = partial(getattr, whole)

    def files(self) -> list[tuple[FunctionType, str]]:
        return [(twin, twin.__code__.co_filename) for twin in self._twins]

    def value(self, value: Any, names: list[str], name: str = "") -> Any:
        value = without_numba(value)
        if isinstance(value, FunctionType) and not is_library(value, self._home):
            return self.function(value)
        if isinstance(value, ModuleType) and not is_library(value, self._home):
            if name in self._whole_names and value not in self._whole_modules:
                self._whole_modules.append(value)
            return self._module(value, names)
        if type(value) is tuple:
            return tuple(self.value(item, names) for item in value)
        if self._copy_data and isinstance(value, np.ndarray | list):
            with suppress(TypeError):  # what cannot be copied does not compile either, which is reported then
                return copy.deepcopy(value)
        if isinstance(value, dict | list | set):
            self.containers.append(value)
        return value

    def _module(self, module: ModuleType, names: list[str]) -> ModuleType:
        twin = self._modules.setdefault(module, ModuleType(module.__name__ + _COPY))
        for name in names:
            if name in vars(module) and not name.startswith("__"):
                if (module, name) not in self._opened:
                    self._opened.add((module, name))
                    setattr(twin, name, self.value(vars(module)[name], names, name))
                elif isinstance(inner := vars(module)[name], ModuleType) and inner.__name__.startswith(
                    module.__name__ + "."
                ):
                    self.value(inner, names, name)
        return twin

    def function(self, function: FunctionType) -> FunctionType:
        if function in self._functions:
            return self._functions[function]
        code, source = function.__code__, function.__globals__
        names = names_in(code)
        namespace = self._namespaces.setdefault(
            id(source), {"__name__": source.get("__name__"), "__builtins__": builtins}
        )
        cells = {id(cell): cell for cell in function.__closure__ or ()}
        closure = tuple(self._cells.setdefault(key, CellType()) for key in cells)
        twin = self._functions[function] = FunctionType(code, namespace, function.__name__, None, closure)
        self._twins.append(twin)
        self._whole_names |= used_whole(code)
        twin.__defaults__ = self.value(function.__defaults__, names)
        twin.__kwdefaults__, twin.__doc__ = function.__kwdefaults__, function.__doc__
        for name in globals_in(code):
            self._take_global(source, namespace, name, names)
        for name, cell, target in zip(code.co_freevars, cells.values(), closure, strict=True):
            self._take_cell(cell, target, name, names)
        return twin

    def _take_global(
        self, source: dict[str, Any], target: dict[str, Any], name: str, names: list[str]
    ) -> None:
        if name not in source or (source is self._globals and name in self._not_yet):
            self._waiting.append(partial(self._take_global, source, target, name, names))
        elif name not in target or isinstance(source[name], ModuleType):  # of a module, other members
            target[name] = self.value(source[name], names, name)

    def _take_cell(self, source: CellType, target: CellType, name: str, names: list[str]) -> None:
        try:
            contents = source.cell_contents
        except ValueError:
            self._waiting.append(partial(self._take_cell, source, target, name, names))
        else:
            target.cell_contents = self.value(contents, names, name)


def freeze(function: FunctionType, *, copy_data: bool) -> FunctionType:
    """A copy that keeps today's globals and helpers. Names not yet defined wait for `settled`."""
    freezer = _Freezer(function, copy_data)
    twin = freezer.function(function)
    vars(twin)["freezer"] = freezer
    return twin


def settled(function: Callable[..., Any]) -> Callable[..., Any]:
    """The frozen function, having taken the names that were defined after it."""
    with _lock:
        if freezer := vars(function).pop("freezer", None):
            freezer.finish()
            vars(function)["files"] = freezer.files()
            # What is empty before the first game is a cache, and no part of what the function is.
            vars(function)["caches"] = [each for each in freezer.containers if not each]
    return function


def _placed_in(file: str, code: CodeType) -> CodeType:
    constants = (_placed_in(file, each) if isinstance(each, CodeType) else each for each in code.co_consts)
    return code.replace(co_filename=file, co_consts=tuple(constants))


def restore_files(function: Callable[..., Any]) -> None:
    """cloudpickle drops the name of a function's file, which the message for a fault needs."""
    for twin, file in vars(function).get("files", ()):
        twin.__code__ = _placed_in(file, twin.__code__)
