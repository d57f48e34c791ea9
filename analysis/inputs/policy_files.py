"""Loads a user's policies from a Python file."""

from __future__ import annotations

import importlib
import linecache
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from types import ModuleType
from weakref import WeakKeyDictionary

from ...sim.engine.policy import Policy, Strategy
from ...sim.errors import InputError
from ...sim.learning.learned import TRAINED, Learned
from ...sim.names import match, printable, quoted, suggestion
from ...sim.policies.playbook import Book
from ...sim.reading import read_text, user_path
from ...sim.usercode.freezing import settled

_MODULE_NAME = "_policy_file"


@dataclass(frozen=True)
class _Loaded:
    source: str
    siblings: dict[Path, bytes | None]  # the files beside it that it imported, as they were
    policies: dict[str, Policy]


_loaded: dict[Path, _Loaded] = {}
_origins: WeakKeyDictionary[Strategy, tuple[Path, str]] = WeakKeyDictionary()
_lock = threading.RLock()


def is_shipped(policy: Policy) -> bool:
    """A trained policy and a playbook run built-in code too, but with a user's weights or tips."""
    if isinstance(policy.strategy, Book):
        return policy.strategy.is_shipped
    return policy.strategy.built_in and policy.name != TRAINED


def origin_of(policy: Policy) -> tuple[Path, str] | None:
    """The file and the name that load a user's policy. One made in a notebook has none."""
    if isinstance(policy.strategy, Learned | Book) and policy.strategy.file:
        return policy.strategy.file, ""
    if policy.strategy.built_in:
        return None
    defined_in = Path(policy.strategy.function.__code__.co_filename)
    is_script = defined_in.suffix == ".py" and defined_in.is_file()
    return _origins.get(policy.strategy, (defined_in.resolve(), policy.name) if is_script else None)


def load_policy(path: str | Path, name: str | None = None) -> Policy:
    """The policy of this name in a file; with no name, the file's only one."""
    policies, shown = load_policies(path), printable(str(path))
    if name is None:
        if len(policies) > 1:
            raise InputError(
                f"{shown} has several policies: {', '.join(policies)}. "
                f"Name one, as in {shown}:{next(iter(policies))}."
            )
        return next(iter(policies.values()))
    if (found := match(name, policies)) is None:
        raise InputError(f"{shown} has no policy called {quoted(name)}. {suggestion(name, policies)}")
    return policies[found]


def load_policies(path: str | Path) -> dict[str, Policy]:
    """Every policy that a file defines, by name. The file is run again only if it has changed."""
    source, file = read_text(path), user_path(path).resolve()
    with _lock:
        known = _loaded.get(file)
        if (
            not known
            or known.source != source
            or any(_contents(f) != was for f, was in known.siblings.items())
        ):
            known = _loaded[file] = _run(file, source, printable(str(path)))
        for name, policy in known.policies.items():
            _origins.setdefault(policy.strategy, (file, name))
    if not known.policies:
        raise InputError(
            f"{printable(str(path))} has no policy. Put @mc.heuristic(GAME) or @mc.policy(GAME) above a "
            'function; "meeplecarlo new-policy GAME" writes an example.'
        )
    return {name: replace(policy, written=f"{path}:{name}") for name, policy in known.policies.items()}


def _contents(file: Path) -> bytes | None:
    with suppress(OSError):
        return file.read_bytes()
    return None


def _run(file: Path, source: str, shown: str) -> _Loaded:
    module = ModuleType(_MODULE_NAME)
    module.__file__ = str(file)
    linecache.checkcache()
    linecache.cache[str(file)] = (len(source), None, source.splitlines(keepends=True), str(file))
    try:
        # What the file prints must not spoil `--json`.
        with _as_script(module, file.parent) as siblings, redirect_stdout(sys.stderr):
            exec(compile(source, str(file), "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        raise InputError(_explain(error, file, shown)) from error
    found = {name: value for name, value in vars(module).items() if isinstance(value, Policy)}
    policies = {name: _named(policy, name) for name, policy in found.items()}
    return _Loaded(source, {sibling: _contents(sibling) for sibling in siblings}, policies)


def _named(policy: Policy, name: str) -> Policy:
    """Policies that one function makes would otherwise share its name, and so a row of the results."""
    settled(policy.strategy.function)
    if policy.name == name or policy.changes or policy.strategy.built_in:
        return policy
    return replace(policy, strategy=replace(policy.strategy, name=name))


@contextmanager
def _as_script(module: ModuleType, folder: Path) -> Iterator[list[Path]]:
    """Let the module import the files beside it, and then forget them: another folder may use their names."""
    before, usual = set(sys.modules), sys.dont_write_bytecode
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
