"""Policies as people write them: `name`, `bots.py:name` or another file, then any `:key=value`."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from ...sim.engine.game import Game
from ...sim.engine.policy import Policy, Strategy, built_in_policy
from ...sim.errors import InputError
from ...sim.learning.learned import Learned, trained_policy
from ...sim.learning.trained import read_trained, trained_bytes
from ...sim.names import match, quoted
from ...sim.policies.playbook import Book, book_of
from ...sim.reading import user_path
from .numbers import read_number
from .playbook_files import TIP, is_playbook, read_playbook
from .policy_files import is_shipped, load_policy, origin_of
from .toml import parse_document, read_document
from .trained_files import label_of, load_trained
from .tuned_files import as_read, read_tuned, values_as_read
from .values import format_toml, split_outside_brackets

PolicyLike = str | Policy
# A path may hold colons or equals signs. With both, it is a policy's name and its `:key=value`.
_FILE = re.compile(
    r"((?:(?:[a-z]:[\\/])?[^:]*?|[^=]*?)\.(py|toml|npz))\s*(?::(.*))?", re.IGNORECASE | re.DOTALL
)
_DEEPEST = 8


def read_policy(game: Game, written: PolicyLike, folder: Path | None = None, depth: int = 0) -> Policy:
    """One policy. A relative path is taken from `folder`, if that is given."""
    if isinstance(written, Policy):
        return _for_game(game, written)
    if isinstance(getattr(written, "policy", None), Policy):
        raise InputError(f"a {type(written).__name__} is a result, and not a policy. Give its .policy.")
    if not isinstance(written, str | Path):
        hint = "Decorate it with @heuristic or @policy." if callable(written) else "Give a name or a Policy."
        raise InputError(f"{getattr(written, '__name__', repr(written))} is not a policy. {hint}")
    if depth > _DEEPEST:
        raise InputError(f"policies are nested more than {_DEEPEST} deep at {quoted(str(written))}.")
    text = str(written).strip()
    if text[:1] + text[-1:] == "[]" and len(split_outside_brackets(text, ":")) == 1:
        return read_policy(game, text[1:-1], folder, depth + 1)
    if file := _FILE.fullmatch(text):
        parts = split_outside_brackets(file[3], ":") if file[3] else []
        path = (folder or Path()) / user_path(file[1])
        if file[2].lower() == "toml":
            document, named = (
                read_document(path),
                partial(read_policy, game, folder=path.parent, depth=depth + 1),
            )
            read = read_playbook if is_playbook(document) else read_tuned
            policy = as_read(path, read(game, document, path, named))
        elif file[2].lower() == "npz":
            policy = load_trained(game, path)
        else:
            name = parts.pop(0) if parts and "=" not in parts[0] else None
            policy = _for_game(game, load_policy(path, name))
    else:
        name, *parts = split_outside_brackets(text, ":")
        policy = built_in_policy(game, name)
    changes: dict[str, Any] = {}
    for key, value in (read_change(game, policy, part, folder, depth) for part in parts):
        if changes.setdefault(match(key, changes) or key, value) != value:
            raise InputError(f"policy {quoted(policy.label)}: {quoted(key)} is set twice. Keep one.")
    return policy.with_params(**changes)


def _for_game(game: Game, policy: Policy) -> Policy:
    if policy.game != game.name:
        raise InputError(f"the policy {quoted(policy.name)} plays {policy.game}, not {game.name}.")
    changes = {key: _for_game(game, v) if isinstance(v, Policy) else v for key, v in policy.changes.items()}
    strategy = _for_this_version(game, policy.strategy)
    return (
        policy
        if (strategy, changes) == (policy.strategy, policy.changes)
        else replace(policy, strategy=strategy, changes=changes)
    )


@lru_cache(maxsize=64)
def _with_others_renewed(game: Game, strategy: Strategy) -> Strategy:
    """The same one each time, so that its seats are one entrant."""

    def renewed(other: Any) -> Any:
        return _for_game(game, other) if isinstance(other, Policy) else other

    uses, fallback = {name: renewed(each) for name, each in strategy.uses.items()}, renewed(strategy.fallback)
    is_same = (uses, fallback) == (strategy.uses, strategy.fallback)
    return strategy if is_same else replace(strategy, uses=uses, fallback=fallback)


def _for_this_version(game: Game, strategy: Strategy) -> Strategy:
    """In a notebook a policy may outlive an edit of its game's file, and our own code knows one layout."""
    if not game.source or getattr(strategy, "rules", None) is game:
        return strategy
    if strategy.is_users:
        return _with_others_renewed(game, strategy)
    if isinstance(strategy, Learned):
        return trained_policy(
            game, read_trained(game, trained_bytes(strategy.rules, strategy.trained()))
        ).strategy
    if isinstance(strategy, Book):
        return book_of(game, strategy.tips).strategy
    return game.policies[strategy.name].strategy if strategy.name in game.policies else strategy


def read_change(game: Game, policy: Policy, part: str, folder: Path | None, depth: int) -> tuple[str, Any]:
    key, equals, value = (piece.strip() for piece in part.replace("\uff1d", "=").partition("="))
    if not equals or match(key, ["self"]):
        raise InputError(
            f"policy {quoted(policy.label)}: expected KEY=VALUE after a colon, not {quoted(part)}."
        )
    if match(key, policy.strategy.uses):
        inner = value[1:-1] if value.startswith("[") and value.endswith("]") else value
        return key, read_policy(game, inner, folder, depth + 1)
    if value[:1] in ('"', "'") and value[-1:] == value[0]:
        value = str(parse_document(f"value = {value}", f"policy {quoted(policy.label)}").data["value"])
    number = None if match(key, ["label"]) else read_number(value)
    return key, value if number is None else number


def read_policies(game: Game, written: PolicyLike | Sequence[PolicyLike]) -> list[Policy]:
    """Several, as a list or with commas between. Those that differ are given labels that differ."""
    if isinstance(written, str):
        written = split_outside_brackets(written, ",")
    policies = [read_policy(game, one) for one in (written if isinstance(written, Sequence) else [written])]
    if not policies:
        raise InputError("name at least one policy.")
    return told_apart(policies)


def _identity(policy: Policy) -> Any:
    changes = {
        key: _identity(value) if isinstance(value, Policy) else value for key, value in policy.changes.items()
    }
    return policy.strategy, policy.label, tuple(sorted(changes.items()))


def told_apart(policies: Sequence[Policy]) -> list[Policy]:
    """The same policies, with a number after the label of any that would share another's row by mistake."""
    labelled: dict[Any, Policy] = {}
    for policy in policies:
        if _identity(policy) not in labelled:
            taken, label, count = {other.label for other in labelled.values()}, policy.label, 1
            while label in taken:
                count += 1
                label = f"{policy.label} ({count})"
            labelled[_identity(policy)] = policy if count == 1 else replace(policy, given_label=label)
    return [labelled[_identity(policy)] for policy in policies]


def address_of(policy: Policy, folder: Path | None = None) -> str:
    """Its name, after its file if it is a user's: as seen from the folder, if one is given."""
    if (origin := origin_of(policy)) is None:
        return policy.name if is_shipped(policy) else f"<{policy.name}>"
    source, name = origin[0], f":{origin[1]}" * bool(origin[1])
    if folder is None:
        return f"{source}{name}"
    with suppress(ValueError):  # on another drive
        source = Path(os.path.relpath(source, folder.resolve()))
    return f"{source.as_posix()}{name}"


def tip_row(tip: Policy, folder: Path | None = None) -> dict[str, Any]:
    """A tip as a playbook file lists it."""
    return {TIP: address_of(tip, folder), **tip.params}


def write_policy(policy: Policy) -> str:
    """The text that `read_policy` reads back. A notebook's policy is `<name>`, which nothing reads."""
    changes, label = dict(policy.changes), policy.given_label
    parts = [policy.written or address_of(policy)]
    if in_file := values_as_read.get(parts[0]):
        changes = {key: value for key, value in changes.items() if in_file.changes.get(key) != value}
        label = None if label == in_file.given_label else label
    elif parts[0].lower().endswith(".npz") and isinstance(policy.strategy, Learned):
        label = None if label == label_of(policy.strategy.rules, Path(parts[0])) else label
    for key, value in sorted(changes.items()):
        parts.append(f"{key}=[{write_policy(value)}]" if isinstance(value, Policy) else f"{key}={value!r}")
    if label:
        parts.append(f"label={label if re.fullmatch(r'[-A-Za-z0-9_]+', label) else format_toml(label)}")
    text = ":".join(parts)
    return f"[{text}]" if len(split_outside_brackets(text, ",")) > 1 else text
