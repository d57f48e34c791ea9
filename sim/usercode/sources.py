"""A function's source as plain data, which unlike its bytecode is the same under every Python."""

from __future__ import annotations

import ast
import linecache
import warnings
from functools import lru_cache
from types import CodeType
from typing import Any, Final

from ..native.fingerprint import code_objects

_UNSIGNED: Final = ("annotation", "returns", "type_comment", "kind", "ctx")


class StaleSource(Exception):
    """A file is no longer what a function was compiled from."""


def _is_idle(node: Any) -> bool:
    """Such as a docstring."""
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _plain(node: Any) -> Any:
    if isinstance(node, list):
        return [_plain(item) for item in node if not _is_idle(item)]
    if isinstance(node, ast.JoinedStr):  # some Pythons pad it with empty texts
        return "f", _plain([part for part in node.values if getattr(part, "value", None) != ""])
    if not isinstance(node, ast.AST):
        return node
    # Each Python adds fields, which are empty in code that an earlier one can run.
    parts = [pair for pair in ast.iter_fields(node) if pair[0] not in _UNSIGNED and pair[1] not in (None, [])]
    return type(node).__name__, [(name, _plain(part)) for name, part in parts]


@lru_cache(maxsize=16)
def _parsed(text: str) -> tuple[ast.Module, set[CodeType]]:
    with warnings.catch_warnings(action="ignore"):
        tree = ast.parse(text)
        units = [tree, *(ast.Module([each], []) for each in tree.body)]  # a notebook compiles them one by one
        compiled = [compile(unit, "", "exec", dont_inherit=True) for unit in units]
    return tree, {code for unit in compiled for code in code_objects(unit)}


def _end(code: CodeType) -> tuple[int, int]:
    return max((line or 0, column or 0) for _, line, _, column in code.co_positions())


def source_of(code: CodeType) -> str | None:
    """None if it never had any."""
    linecache.checkcache(code.co_filename)
    if not (text := "".join(linecache.getlines(code.co_filename))):
        return None
    try:
        tree, codes = _parsed(text)
    except (SyntaxError, ValueError):
        raise StaleSource from None
    if code not in codes:
        raise StaleSource
    on_its_line = [
        _plain([node.args, node.body])
        for node in ast.walk(tree)
        if isinstance(node, ast.FunctionDef | ast.Lambda)
        and min(each.lineno for each in (node, *getattr(node, "decorator_list", ()))) == code.co_firstlineno
    ]
    alike = (
        each for each in codes if (each.co_name, each.co_firstlineno) == (code.co_name, code.co_firstlineno)
    )
    return ascii([on_its_line, sorted(set(map(_end, alike))).index(_end(code))]) if on_its_line else None
