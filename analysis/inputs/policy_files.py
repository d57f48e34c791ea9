"""Loads a user's policies from a Python file."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from weakref import WeakKeyDictionary

from ...sim.engine.game import find_game
from ...sim.engine.policy import Policy, Strategy
from ...sim.errors import InputError
from ...sim.learning.learned import TRAINED, Learned
from ...sim.names import match, printable, quoted, suggestion
from ...sim.policies.playbook import Book
from ...sim.usercode.freezing import settled
from ...sim.usercode.scripts import Script, lock, run_script

_loaded: WeakKeyDictionary[Script, dict[str, Policy]] = WeakKeyDictionary()
_origins: WeakKeyDictionary[Strategy, tuple[Path, str]] = WeakKeyDictionary()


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
    with lock:
        if (script := run_script(path)) not in _loaded:
            _loaded[script] = _policies_in(script)
        policies = _loaded[script]
        for name, policy in policies.items():
            _origins.setdefault(policy.strategy, (script.file, name))
    if not policies:
        raise InputError(
            f"{printable(str(path))} has no policy. Put @mc.heuristic(GAME) or @mc.policy(GAME) above a "
            'function; "meeplecarlo new-policy GAME" writes an example.'
        )
    return {name: replace(policy, written=f"{path}:{name}") for name, policy in policies.items()}


def _policies_in(script: Script) -> dict[str, Policy]:
    """A game's own, if it is a game's file. Those that another file imports from one are left out."""
    found = {name: value for name, value in script.names.items() if isinstance(value, Policy)}
    homes = {each.strategy.function.__code__.co_filename for each in found.values() if not each.game}
    if str(script.file) in homes:
        return {name: each for name, each in find_game(script.file).policies.items() if name in found}
    return {name: _named(policy, name) for name, policy in found.items() if policy.game}


def _named(policy: Policy, name: str) -> Policy:
    """Policies that one function makes would otherwise share its name, and so a row of the results."""
    settled(policy.strategy.function)
    if policy.name == name or policy.changes or policy.strategy.built_in:
        return policy
    return replace(policy, strategy=replace(policy.strategy, name=name))
