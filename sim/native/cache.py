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
from contextvars import ContextVar
from functools import cache
from pathlib import Path

from ..files import write_whole
from .calls import Argument, Entry, interpreted
from .fingerprint import describe, fingerprint
from .loader import ObjectCode, host, load
from .symbols import Arrays, numba_folder

log = logging.getLogger("meeplecarlo.compile")
_UNUSED_SECONDS = 90 * 24 * 3600
_loaded: dict[str, Entry] = {}
_last_title = [""]
_lock = threading.RLock()
_only_loading = ContextVar("only_loading", default=False)


class Lack(BaseException):
    """An entry point that is not in the cache. An `Exception` would pass for a failed compile."""

    def __init__(self, key: str, title: str) -> None:
        self.key, self.title = key, title


def jit_is_off() -> bool:
    return os.environ.get("NUMBA_DISABLE_JIT", "0") not in ("", "0")


def cache_folder() -> Path:
    from platformdirs import user_cache_path

    return Path(os.environ.get("MEEPLECARLO_CACHE") or user_cache_path("meeplecarlo", appauthor=False))


@cache
def _toolchain() -> str:
    """The compiler and the machine. Importing numba, or asking pip, for its version would be slow."""
    import llvmlite
    import numpy

    sources = [*sorted(Path(__file__).parent.glob("*.py")), numba_folder() / "_version.py"]
    digest = hashlib.sha256(b"".join(source.read_bytes() for source in sources))
    versions = llvmlite.__version__, numpy.__version__, sys.implementation.cache_tag
    return repr((digest.hexdigest(), versions, host()))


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
    if not can_write():
        return
    with contextlib.suppress(OSError):
        write_whole({path: checksum + b"\n" + body})
        for old in path.parent.glob("*.kernel"):
            if old.stat().st_mtime < time.time() - _UNUSED_SECONDS:
                old.unlink()


def can_write() -> bool:
    with contextlib.suppress(OSError):
        cache_folder().mkdir(parents=True, exist_ok=True, mode=0o700)
        return os.access(cache_folder(), os.W_OK)
    return False


def announce(title: str) -> None:
    if title != _last_title[0]:  # a library of tips is one piece of news
        log.info("Compiling %s (first use only)", title)
    _last_title[0] = title


def lacking(get_entry: Callable[[], object]) -> Lack | None:
    """What the function would have to compile. It loads what it can."""
    token = _only_loading.set(True)
    try:
        get_entry()
    except Lack as lack:
        return lack
    finally:
        _only_loading.reset(token)
    return None


def kept(
    code: str | None,
    arguments: tuple[Argument, ...],
    title: str,
    compile_it: Callable[[], ObjectCode],
    arrays: Arrays = (),
) -> Entry:
    """The entry point whose `code` is described by this text, or by None if no text can.

    It reads `arrays` where they lie, so the text need not have their numbers.
    """
    shapes = [(describe(argument.layout), argument.many) for argument in arguments]
    key = hashlib.sha256(repr((code, shapes, _toolchain())).encode()).hexdigest()[:32]
    with _lock:
        if key in _loaded:
            return _loaded[key]
        path = cache_folder() / f"{key}.kernel"
        if code is None or (compiled := _read(path)) is None:
            if _only_loading.get():
                raise Lack(key if code else title, title)
            announce(title)
            compiled = compile_it()
            if compiled.holds is None:
                _write(path, compiled)
            else:
                log.info("That cannot be cached, so every run compiles it. docs/runs.md says why.")
        entry = load(compiled, arrays)
        if compiled.holds is None and not arrays:
            _loaded[key] = entry
        return entry


def entry_point(function: Callable[..., int], arguments: tuple[Argument, ...], title: str) -> Entry:
    """The kernel as fast, unchecked machine code; as plain Python if `NUMBA_DISABLE_JIT` is set."""
    if jit_is_off():
        return interpreted(function, arguments)

    def compile_it() -> ObjectCode:
        from .compiler import compile_object

        return compile_object(function, arguments)

    return kept(fingerprint(function), arguments, title, compile_it)
