"""Gives a kernel's entry point: from memory, from the user's cache folder, or by compiling it.

numba's own cache misses a change in a called function, and needs most of a second to open. Here a file is
named by a hash of all that its code depends on, is written whole or not at all, and carries a checksum.
"""

from __future__ import annotations

import contextlib
import hashlib
import json
import logging
import os
import sys
import threading
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path

from ..files import write_whole
from .calls import Argument, Entry, interpreted
from .fingerprint import describe, fingerprint
from .loader import ObjectCode, host, load

log = logging.getLogger("meeplecarlo.compile")
_UNUSED_SECONDS = 90 * 24 * 3600
_loaded: dict[str, Entry] = {}
_last_title = [""]
_lock = threading.RLock()


def jit_is_off() -> bool:
    return os.environ.get("NUMBA_DISABLE_JIT", "0") not in ("", "0")


def cache_folder() -> Path:
    from platformdirs import user_cache_path

    return Path(os.environ.get("MEEPLECARLO_CACHE") or user_cache_path("meeplecarlo", appauthor=False))


@cache
def _toolchain() -> str:
    """The compiler and the machine. llvmlite's version stands for numba's, which is slow to read."""
    import llvmlite

    here = Path(__file__).parent
    sources = ("types.py", "primitives.py", "vectors.py", "pieces.py", "compiler.py", "loader.py", "calls.py")
    digest = hashlib.sha256(b"".join((here / source).read_bytes() for source in sources))
    return repr((digest.hexdigest(), llvmlite.__version__, sys.implementation.cache_tag, host()))


def _read(path: Path) -> ObjectCode | None:
    try:
        checksum, _, body = path.read_bytes().partition(b"\n")
    except OSError:
        return None
    if checksum != hashlib.sha256(path.name.encode() + body).hexdigest().encode():
        return None
    with contextlib.suppress(OSError):
        path.touch()
    needs, _, code = body.partition(b"\n")
    return ObjectCode(code, tuple(json.loads(needs)))


def _write(path: Path, compiled: ObjectCode) -> None:
    body = json.dumps(compiled.needs).encode() + b"\n" + compiled.code
    checksum = hashlib.sha256(path.name.encode() + body).hexdigest().encode()
    # A cache that cannot be written only costs the next run its compile.
    with contextlib.suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        write_whole({path: checksum + b"\n" + body})
        for old in path.parent.glob("*.kernel"):
            if old.stat().st_mtime < time.time() - _UNUSED_SECONDS:
                old.unlink()


def entry_point(function: Callable[..., int], arguments: tuple[Argument, ...], title: str) -> Entry:
    """The kernel as fast, unchecked machine code; as plain Python if `NUMBA_DISABLE_JIT` is set."""
    if jit_is_off():
        return interpreted(function, arguments)
    shapes = [(describe(argument.layout), argument.many) for argument in arguments]
    key = hashlib.sha256(repr((fingerprint(function), shapes, _toolchain())).encode()).hexdigest()[:32]
    with _lock:
        if key not in _loaded:
            path = cache_folder() / f"{key}.kernel"
            if (compiled := _read(path)) is None:
                if title != _last_title[0]:  # a library of tips is one piece of news
                    log.info("Compiling %s (first use only)", title)
                _last_title[0] = title
                from .compiler import compile_object

                compiled = compile_object(function, arguments)
                _write(path, compiled)
            _loaded[key] = load(compiled)
        return _loaded[key]
