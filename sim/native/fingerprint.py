"""Finds all that a kernel's machine code depends on, so that only what changed is compiled again."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Iterator
from enum import EnumType
from functools import lru_cache
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from ..kernels.structs import Field, Layout, List, Nested, Struct, fields_of, methods_of


def is_kernel(value: object) -> bool:
    return isinstance(value, FunctionType) and "kernel" in vars(value)


def references(function: Callable[..., Any]) -> Iterator[Any]:
    """The defaults, globals and enclosed variables that a function names, and its modules' members."""
    names = [name for code in code_objects(function.__code__) for name in code.co_names]
    pending = [function.__globals__[name] for name in names if name in function.__globals__]
    pending += [cell.cell_contents for cell in function.__closure__ or ()]
    pending += function.__defaults__ or ()
    opened = set()
    for value in pending:
        if not isinstance(value, ModuleType):
            yield value
        elif value not in opened:
            opened.add(value)
            pending += [vars(value)[name] for name in names if name in vars(value)]


def kernels_under(function: Callable[..., Any]) -> list[Callable[..., Any]]:
    """The function and every kernel that it can reach, in a fixed order."""
    found = [function]
    for caller in found:
        found += [
            value for value in dict.fromkeys(filter(is_kernel, references(caller))) if value not in found
        ]
    return found


def _describe_field(field: Field) -> tuple[Any, ...]:
    content = describe(field.layout) if isinstance(field, List | Nested) else field.dtype.base.str
    return (
        field.name,
        type(field).__name__,
        field.offset,
        field.dtype.shape,
        content,
        field.length,
        bool(field.doc),  # users' code may set no other
    )


@lru_cache(maxsize=1024)
def _describe_layout(layout: type[Struct]) -> str:
    methods = [(name, fingerprint(method)) for name, method in methods_of(layout).items()]
    return repr([*map(_describe_field, fields_of(layout).values()), *methods])


def describe(value: Any) -> str:
    """A constant, as text that is the same in every process."""
    match value:
        case Layout():
            return _describe_layout(value)
        case EnumType():
            return repr(list(value))
        case np.ndarray():
            return f"{value.dtype}{value.tolist()}"
        case tuple():
            return repr([describe(item) for item in value])
        case frozenset():
            return repr(sorted(describe(item) for item in value))
        case CodeType():
            return repr((value.co_code, value.co_names, value.co_argcount, describe(value.co_consts)))
        case _ if callable(value):
            return f"{getattr(value, '__module__', '')}.{getattr(value, '__qualname__', type(value))}"
        case _:
            return repr(value)


def fingerprint(function: Callable[..., Any]) -> str:
    digest = hashlib.sha256()
    for reached in kernels_under(function):
        parts = [reached.__code__, vars(reached).get("kernel"), *references(reached)]
        digest.update(describe(tuple(parts)).encode())
    return digest.hexdigest()


def code_objects(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from code_objects(constant)
