"""Makes an entry point of a function in a game's file, and keeps it in the compile cache."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from types import CodeType
from typing import Any

from ..native.cache import kept
from ..native.calls import Argument, Entry
from ..native.fingerprint import fingerprint
from .signing import Signer

Wrap = Callable[[Callable[..., Any]], Callable[..., int]]  # gives the kernel that the engine calls


class _ExactSigner(Signer):
    """A stored run's signature leaves out parts of the bytecode that machine code depends on."""

    def _parts(self, value: Any) -> Iterator[Any]:
        if isinstance(value, CodeType):
            yield from (
                value.co_code,
                value.co_consts,
                value.co_names,
                value.co_varnames,
                value.co_exceptiontable,
            )
        else:
            yield from super()._parts(value)


@cache
def _helpers() -> str:
    """A signature knows our own functions only by name, but their bodies go into the machine code too."""
    sources = sorted(Path(__file__).parents[1].glob("*/*.py"))
    return hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()


def _any_function() -> None:
    pass


def kept_entry(
    function: Callable[..., Any],
    wrap: Wrap,
    arguments: tuple[Argument, ...],
    title: str,
    strict: bool = False,
) -> Entry:
    """It raises whatever numba does, if the frozen function does not compile."""

    def compile_it() -> Any:
        from .compiling import compile_users

        return compile_users(function, wrap, arguments, keep=True, strict=strict)

    signed = _ExactSigner(function.__module__ or "", {}).digest(function)
    return kept(
        repr((signed, fingerprint(wrap(_any_function)), strict, _helpers())), arguments, title, compile_it
    )
