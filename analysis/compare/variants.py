"""The matches of a comparison: a baseline, and changes laid over it."""

from __future__ import annotations

import json
import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from pathlib import Path
from typing import Any, Final

from ...sim.engine.game import all_games
from ...sim.engine.policy import Policy
from ...sim.errors import InputError
from ...sim.names import choose, fold, match as known_name, quoted
from ...sim.play.match import Match
from ..inputs import PathLike, format_value, resolve_settings
from ..inputs.arguments import fill_seats, named_policies, read_count
from ..inputs.conform import shown
from ..inputs.lineup import read_change, read_policy, told_apart, write_policy
from ..inputs.policy_files import is_shipped
from ..inputs.vary import MAX_VARIANTS, Axis
from ..runs.manifest import describe_policy

BASELINE: Final = "baseline"
Choice = tuple[str, str | Policy]  # a key and one of its values


@dataclass(frozen=True)
class Variant:
    """A named match. The first policy of its line-up is the subject."""

    name: str
    match: Match

    @cached_property
    def identity(self) -> Any:
        """Variants of one comparison that are equal in this play the very same games."""
        match = self.match
        seats = tuple((policy.label, _behaviour(match, policy)) for policy in match.lineup)
        return match.settings.model_dump_json(), match.seed, match.rotations, seats


def _behaviour(match: Match, policy: Policy) -> Any:
    def code(policy: Policy) -> Any:
        used = sorted((key, value) for key, value in policy.changes.items() if isinstance(value, Policy))
        return policy.strategy, *(code(inner) for _, inner in used if not is_shipped(inner))

    described = json.dumps(describe_policy(match.game, policy))
    return code(policy), json.dumps(json.loads(described, parse_int=float))  # a default of 1 is 1.0


def firsts_of(variants: Sequence[Variant]) -> list[int]:
    """For each, the number of the first that plays the very same games."""
    identities = [variant.identity for variant in variants]
    return [identities.index(identity) for identity in identities]


def folder_name(number: int) -> str:
    return f"variant-{number}" if number else BASELINE


def read_sources(variant: PathLike | Sequence[PathLike] | None) -> Sequence[PathLike]:
    if variant is None:
        return ()
    return [variant] if isinstance(variant, str) or not isinstance(variant, Sequence) else variant


def variants_of(
    baseline: Match, axes: Sequence[Axis] = (), sources: Sequence[PathLike] = ()
) -> list[Variant]:
    """The baseline, then each preset or rules file, then the grid."""
    if len(sources) > MAX_VARIANTS:
        raise InputError(f"{len(sources)} variants are too many. The limit is {MAX_VARIANTS}.")
    apart = baseline.fixed_seats and any(_about_subject(axis.key) for axis in axes)
    first = _with_own_row(baseline) if apart else baseline
    found = [Variant(BASELINE, first), *(_from_source(first, source) for source in sources)]
    for values in product(*(axis.values for axis in axes)) if axes else ():
        found.append(_from_choices(baseline, list(zip((axis.key for axis in axes), values, strict=True))))
    return _named_apart(found)


def usual_variants(baseline: Match) -> tuple[list[Variant], list[str]]:
    """The game's presets and its other player counts; and why any of them is left out."""
    found, left_out = [Variant(BASELINE, baseline)], []
    counts = range(baseline.settings.min_players, baseline.settings.max_players + 1)
    for each in (*baseline.game.presets, *counts):
        try:
            if isinstance(each, str):
                variant = _from_source(baseline, each)
            else:
                variant = _from_choices(baseline, [("players", str(each))])
        except InputError as error:
            left_out.append(f"Left out: {error}")
            continue
        if variant.identity != found[0].identity:
            found.append(variant)
    return found, left_out


def _named_apart(variants: list[Variant]) -> list[Variant]:
    named: dict[str, Variant] = {}
    for variant in variants:
        name, count = variant.name, 1
        while name in named:
            count += 1
            name = f"{variant.name} ({count})"
        named[name] = replace(variant, name=name)
    return list(named.values())


def _from_source(baseline: Match, source: PathLike) -> Variant:
    if not isinstance(source, str | os.PathLike):
        raise InputError(f"a variant is a preset's name or a rules file, not {shown(source)}.")
    game, text = baseline.game, os.fspath(source)
    is_word = isinstance(source, str) and not set(text) & set("./\\")
    if is_word and (known_name(text, game.presets) or not os.path.exists(text)):  # noqa: PTH110 (never raises)
        name = choose(text, game.presets, f"{game.title} preset or file")
        settings = resolve_settings(game, base=baseline.settings, preset=name)
    else:
        name = Path(text).stem
        settings = resolve_settings(game, base=baseline.settings, rules=text, others=all_games())
    try:
        settings.check_players(baseline.players)
    except InputError as error:
        raise InputError(f"variant {quoted(name)}: {error}") from None
    return Variant(name, replace(baseline, settings=settings))


def _about_subject(key: str) -> bool:
    return fold(key.partition(".")[0]) == "policy"


def _text(value: str | Policy) -> str:
    return write_policy(value) if isinstance(value, Policy) else value


def _from_choices(baseline: Match, choices: list[Choice]) -> Variant:
    name = ", ".join(f"{key}={value.label if isinstance(value, Policy) else value}" for key, value in choices)
    players = [value for key, value in choices if fold(key) == "players"]
    of_subject = [(key, value) for key, value in choices if _about_subject(key)]
    changes = [
        f"{key}={setting_text(value)}"
        for key, value in choices
        if fold(key) != "players" and not _about_subject(key)
    ]
    settings = baseline.settings
    if changes:
        settings = resolve_settings(
            baseline.game, base=settings, changes=changes, others=all_games(), option="--vary"
        )
    try:
        count = read_count(players[0], "the number of players") if players else baseline.players
        settings.check_players(count)
        subject, *field = fill_seats(named_policies(baseline), count)
        if of_subject:
            subject = _seated(baseline, _changed(baseline, of_subject), field)
    except InputError as error:
        raise InputError(f"variant {quoted(name)}: {error}") from None
    match = replace(baseline, settings=settings, lineup=(subject, *field))
    return Variant(name, _with_own_row(match) if of_subject and match.fixed_seats else match)


def setting_text(value: str | Policy) -> str:
    """Text from a Python list is one value, though it hold commas."""
    text = _text(value)
    return format_value(text) if "," in text and text.lstrip()[:1].isalnum() else text


def _changed(baseline: Match, choices: list[Choice]) -> Policy:
    """The subject: another policy first, if one is named, and then its parameters."""
    game, subject = baseline.game, baseline.lineup[0]
    for key, value in sorted(choices, key=lambda choice: "." in choice[0]):
        _, dot, parameter = key.partition(".")
        if not dot:
            subject = read_policy(game, value)
            continue
        name, read = read_change(game, subject, f"{parameter}={_text(value)}", None, 0)
        subject = subject.with_params(**{name: read})
    return subject


def _seated(baseline: Match, subject: Policy, field: list[Policy]) -> Policy:
    """A subject that plays as one at the table does is that one. Any other has a label of its own."""
    for other in (baseline.lineup[0], *field):
        same_name = subject.given_label in (None, other.given_label)
        if same_name and _behaviour(baseline, other) == _behaviour(baseline, subject):
            return other
    return told_apart([*field, subject])[-1]


def _with_own_row(match: Match) -> Match:
    """In fixed seats the subject is seat 1, and must not be averaged with its like in other seats."""
    subject, *field = match.lineup
    if subject.label in {policy.label for policy in field}:
        subject = replace(subject, given_label=f"{subject.label} (seat 1)")
    return replace(match, lineup=(subject, *field))


def vary_words(axes: Sequence[Axis], sources: Sequence[PathLike] = ()) -> list[str]:
    texts = (f"{axis.key}={('..' if axis.is_range else ',').join(map(_text, axis.values))}" for axis in axes)
    files = [word for source in sources for word in ("--variant", os.fspath(source))]
    return files + [word for text in texts for word in ("--vary", text)]
