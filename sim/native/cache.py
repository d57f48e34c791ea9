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
    digest = hashlib.sha256(b"".join(source.read_bytes() for source in sorted(here.glob("*.py"))))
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


def kept(
    code: str, arguments: tuple[Argument, ...], title: str, compile_it: Callable[[], ObjectCode | Entry]
) -> Entry:
    """The entry point whose `code` is described by this text. An `Entry` is kept for this process only."""
    shapes = [(describe(argument.layout), argument.many) for argument in arguments]
    key = hashlib.sha256(repr((code, shapes, _toolchain())).encode()).hexdigest()[:32]
    with _lock:
        if key not in _loaded:
            path = cache_folder() / f"{key}.kernel"
            compiled: ObjectCode | Entry | None = _read(path)
            if compiled is None:
                if title != _last_title[0]:  # a library of tips is one piece of news
                    log.info("Compiling %s (first use only)", title)
                _last_title[0] = title
                if isinstance(compiled := compile_it(), ObjectCode):
                    _write(path, compiled)
            assert compiled
            _loaded[key] = load(compiled) if isinstance(compiled, ObjectCode) else compiled
        return _loaded[key]


def entry_point(function: Callable[..., int], arguments: tuple[Argument, ...], title: str) -> Entry:
    """The kernel as fast, unchecked machine code; as plain Python if `NUMBA_DISABLE_JIT` is set."""
    if jit_is_off():
        return interpreted(function, arguments)

    def compile_it() -> ObjectCode:
        from .compiler import compile_object

        return compile_object(function, arguments)

    return kept(fingerprint(function), arguments, title, compile_it)
