"""Makes an entry point of a user's function, and keeps it in the compile cache."""

from __future__ import annotations

import hashlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from ..native.cache import kept
from ..native.calls import Argument, Entry
from ..native.fingerprint import fingerprint
from ..native.loader import ObjectCode
from .identity import Identity

Wrap = Callable[[Callable[..., Any]], Callable[..., int]]  # gives the kernel that the engine calls


@cache
def _helpers() -> str:
    """An identity knows our own modules only by name, but their helpers go into the machine code too."""
    sim = Path(__file__).parents[1]
    sources = sorted([*sim.parent.glob("*.py"), *sim.rglob("*.py")])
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
    identity = Identity(function)

    def compile_it() -> ObjectCode:
        from .compiling import compile_users

        return compile_users(function, identity, wrap, arguments, strict)

    code = identity.digest and repr((identity.digest, fingerprint(wrap(_any_function)), strict, _helpers()))
    return kept(code, arguments, title, compile_it, identity.arrays)
