"""Runs a user's Python file, and again only when it has changed."""

from __future__ import annotations

import importlib
import linecache
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any

from ..errors import InputError
from ..names import printable
from ..reading import read_text, user_path

_MODULE_NAME = "_policy_file"  # signatures hold it


@dataclass(frozen=True, eq=False)
class Script:
    file: Path
    source: str
    siblings: dict[Path, bytes | None]  # the files beside it that it imported, as they were
    names: dict[str, Any]


_scripts: dict[Path, Script] = {}
_running: set[Path] = set()
lock = threading.RLock()


def run_script(path: str | Path) -> Script:
    source, file = read_text(path), user_path(path).resolve()
    with lock:
        known = _scripts.get(file)
        if (
            not known
            or known.source != source
            or any(_contents(f) != was for f, was in known.siblings.items())
        ):
            known = _scripts[file] = _run(file, source, printable(str(path)))
        return known


def was_run(path: Path) -> bool:
    return path.resolve() in _scripts


def _contents(file: Path) -> bytes | None:
    with suppress(OSError):
        return file.read_bytes()
    return None


def _run(file: Path, source: str, shown: str) -> Script:
    if file in _running:
        raise InputError(
            "the file names itself while it is loaded. Give a policy of its own without quotes, and put "
            'what plays its own game under `if __name__ == "__main__":`'
        )
    module = ModuleType(_MODULE_NAME)
    module.__file__ = str(file)
    linecache.checkcache()
    linecache.cache[str(file)] = (len(source), None, source.splitlines(keepends=True), str(file))
    _running.add(file)
    try:
        # What the file prints must not spoil `--json`.
        with _as_script(module, file.parent) as siblings, redirect_stdout(sys.stderr):
            exec(compile(source, str(file), "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        raise InputError(_explain(error, file, shown)) from error
    finally:
        _running.remove(file)
    return Script(file, source, {sibling: _contents(sibling) for sibling in siblings}, vars(module))


@contextmanager
def _as_script(module: ModuleType, folder: Path) -> Iterator[list[Path]]:
    """Let the module import the files beside it, and then forget them: another folder may use their names."""
    before, usual, outer = set(sys.modules), sys.dont_write_bytecode, sys.modules.get(_MODULE_NAME)
    siblings: list[Path] = []
    sys.path.insert(0, str(folder))
    sys.modules[_MODULE_NAME] = module
    sys.dont_write_bytecode = True  # cached bytecode misses an edit made within the same second
    importlib.invalidate_caches()
    try:
        yield siblings
    finally:
        sys.dont_write_bytecode = usual
        with suppress(ValueError):
            sys.path.remove(str(folder))
        sys.modules.pop(_MODULE_NAME, None)
        if outer:  # a file of policies that names a game's
            sys.modules[_MODULE_NAME] = outer
        for name in set(sys.modules) - before:
            package = name.partition(".")[0]
            file = Path(getattr(sys.modules[name], "__dict__", {}).get("__file__") or "")
            if package not in before and (
                file == folder / f"{package}.py" or folder / package in file.parents
            ):
                siblings.append(file)
                del sys.modules[name]


def _explain(error: BaseException, file: Path, shown: str) -> str:
    """One message, placed at the last line of the user's own that ran."""
    places = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno))
        reason = f"this is not valid Python: {error.msg}"
    elif isinstance(error, SystemExit):
        reason = 'the file exits when it is loaded. Put that under `if __name__ == "__main__":`'
    else:
        reason = str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
    own = [(Path(name), line) for name, line in places if Path(name).parent == file.parent]
    place, line = own[-1] if own else (file, None)
    where = shown if place == file else printable(str(Path(shown).with_name(place.name)))
    reason = printable(" ".join(reason.split())[:500])
    return f"{where}{f', line {line}' if line else ''}: {reason}{'' if reason.endswith(('.', '?')) else '.'}"
