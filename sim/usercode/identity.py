"""Finds all that the machine code of a user's function depends on.

A stored run's signature (`signing.py`) may overlook a library or a deep call. This overlooks nothing: where
it meets a thing that it cannot see into, it says so, and the code is not kept.
"""

from __future__ import annotations

import hashlib
import struct
import sys
from collections.abc import Callable
from contextlib import suppress
from enum import Enum, EnumType
from functools import partial
from types import BuiltinFunctionType, CodeType, EllipsisType, FunctionType, ModuleType
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from ..kernels.structs import Layout
from ..native.fingerprint import describe, fingerprint, is_kernel
from .freezing import globals_in, is_library, names_in, used_whole

_LARGEST_CONSTANT: Final = 10**6  # bytes; numba reads a larger array where it lies
# The cache's key has their versions, or their sources.
_VERSIONED: Final = {*sys.stdlib_module_names, "numpy", "numba", __name__.partition(".")[0]}
_CODE_PARTS: Final = (
    *("co_code", "co_consts", "co_exceptiontable", "co_flags"),
    *("co_names", "co_varnames", "co_freevars", "co_cellvars"),
    *("co_argcount", "co_posonlyargcount", "co_kwonlyargcount"),
)


def _package(name: object) -> str:
    return str(name).partition(".")[0]


class Identity:
    """Of a frozen function. It ignores comments, line numbers and where files lie."""

    def __init__(self, function: Any) -> None:
        self.home = _package(function.__module__ or "")
        self.arrays: list[NDArray[Any]] = []  # their numbers are no part of the code, which reads them there
        self.numbers: dict[int, NDArray[Any]] = {}  # each list of numbers as an array, by the list's id
        self._functions: list[FunctionType] = [function]
        self._is_whole = True
        parts = [self._function(each) for each in self._functions]  # which grow meanwhile
        self.digest = hashlib.sha256(ascii(parts).encode()).hexdigest() if self._is_whole else None

    def _function(self, function: FunctionType) -> Any:
        code, space = function.__code__, function.__globals__
        named = {name: space[name] for name in globals_in(code) if name in space}
        enclosed = {}
        for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
            with suppress(ValueError):
                enclosed[name] = cell.cell_contents
        for name in used_whole(code):  # whoever is handed a module may read any name of it
            module = (named | enclosed).get(name)
            self._is_whole &= not isinstance(module, ModuleType) or self._is_versioned(module)
        parts = (code, function.__defaults__, function.__kwdefaults__, named, enclosed)
        return self._value(parts, names_in(code))

    def _array(self, array: NDArray[Any]) -> Any:
        form = (repr(array.dtype), array.shape, array.strides, array.flags.aligned)
        if array.nbytes <= _LARGEST_CONSTANT and array.flags.forc:
            return form, hashlib.sha256(array.tobytes()).digest()
        # numba knows it only by its address, so those that share one must share one again.
        self.arrays.append(array)
        return form, [each.ctypes.data for each in self.arrays].index(array.ctypes.data)

    def _is_numbers(self, items: list[Any]) -> bool:
        if id(items) not in self.numbers:
            with suppress(ValueError):
                if (numbers := np.array(items)).dtype.kind in "bif":
                    self.numbers[id(items)] = numbers
        return id(items) in self.numbers

    def _value(self, value: Any, names: list[str], within: tuple[int, ...] = ()) -> Any:
        if id(value) in within:
            return "again", within.index(id(value))
        inner = partial(self._value, names=names, within=(*within, id(value)))
        try:
            return type(value).__name__, self._content(value, inner, names)
        except Exception:  # looking runs the code of others, as in a module that imports lazily
            self._is_whole = False
            return None

    def _content(self, value: Any, inner: Callable[[Any], Any], names: list[str]) -> Any:
        match value:
            case Enum():
                return value.name, inner(type(value))
            case np.generic() if not value.dtype.hasobject:
                return repr(value.dtype), value.tobytes()
            case np.ndarray() if not value.dtype.hasobject:
                return self._array(value)
            case float() | complex():
                return struct.pack("dd", value.real, value.imag)
            case int() | str() | bytes() | range() | np.dtype() | EllipsisType() | None:
                return repr(value)
            case list() if type(value) is list and self._is_numbers(value):
                return self._array(self.numbers[id(value)])
            case tuple() | list():
                return getattr(value, "_fields", None), [*map(inner, value)]
            case frozenset() | set():  # a loop takes them in this order, but that of texts is left to chance
                return sorted(value) if all(isinstance(each, str) for each in value) else [*map(inner, value)]
            case dict():
                return [*map(inner, value.items())]
            case slice():
                return inner((value.start, value.stop, value.step))
            case CodeType():
                return [inner(getattr(value, part)) for part in _CODE_PARTS]
            case Layout():
                return describe(value)
            case EnumType():
                members: Any = value.__members__
                return issubclass(value, int), [(name, inner(each.value)) for name, each in members.items()]
            case type() if issubclass(value, tuple) and hasattr(value, "_fields"):
                return value.__name__, value._fields, inner(value.__new__.__defaults__)
            case type() if issubclass(value, BaseException):
                return value.__module__, value.__name__
            case FunctionType() if is_kernel(value):
                return fingerprint(value)
            case FunctionType() if not is_library(value, self.home):
                if value not in self._functions:
                    self._functions.append(value)
                return self._functions.index(value)
            case ModuleType() if self._is_versioned(value):
                return value.__name__
            case ModuleType():
                return [(name, inner(getattr(value, name))) for name in names if hasattr(value, name)]
        return self._name(value)

    def _is_versioned(self, module: ModuleType) -> bool:
        """numba's is looked into, since `objmode` calls any Python."""
        return _package(module.__name__) in _VERSIONED - {"numba"} and is_library(module, self.home)

    def _name(self, value: Any) -> Any:
        """Of what numba translates itself. A library's own compiled code may be older than its source."""
        kind = type(value)
        if kind.__module__.startswith("numba.core.types"):
            return repr(value)
        if isinstance(value, FunctionType | type):
            is_known = is_library(value, self.home) and _package(value.__module__) in _VERSIONED
        elif isinstance(value, BuiltinFunctionType):
            is_known = (
                isinstance(value.__self__, ModuleType | None) and _package(value.__module__) in _VERSIONED
            )
        else:
            name = getattr(value, "__name__", "")
            is_known = _package(kind.__module__) == "numpy" and vars(np).get(name) is value
        self._is_whole &= is_known
        return (getattr(value, "__module__", ""), value.__name__) if is_known else None
