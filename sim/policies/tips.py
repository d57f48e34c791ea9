"""A tip is a heuristic whose docstring is one sentence. It keeps the options that score most."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from types import ModuleType
from typing import Any, Final

from ..engine.game import Game
from ..engine.policy import Param, Policy, built_in
from ..engine.registry import extra
from ..errors import InputError
from ..names import quoted, suggestion

MOST_WORDS: Final = 20
_LARGEST: Final = 1_000
_BLANK: Final = re.compile(r"\{(\w+)(?: (\w+))?\}")  # {cards}, or with its noun {cards card}


@dataclass(frozen=True, eq=False)
class Tips:
    """A game's library. A stored playbook names its tips, so none may ever go or play differently."""

    library: Mapping[str, Policy] = field(default_factory=dict)
    # The headings of a card, with their kinds of decision. By default there is one for each kind.
    moments: Mapping[str, Sequence[str]] = field(default_factory=dict)
    terms: Mapping[str, str] = field(default_factory=dict)  # a card explains each pattern that its tips hold
    pictured: frozenset[str] = frozenset()  # the tips that are about places
    obvious: Sequence[str] = ()  # those that people follow untold, so that a picture shows something else
    most: int = 7  # tips on a card
    games: int = 1_000_000  # in a search

    def headings(self, game: Game) -> Mapping[str, Sequence[str]]:
        return self.moments or {
            f"At a decision of the kind {quoted(kind)}": [kind] for kind in game.decisions
        }


def number(default: int, least: int = 1) -> Param:
    return Param(default, least, _LARGEST, whole=True)


def tip(game: str, *handles: str, **numbers: Param) -> Callable[[Callable[..., Any]], Policy]:
    """Declare a tip of the library, which takes `(view, option, n)` and reads its numbers from `n`."""
    return built_in(game, scores=True, handles=handles, params=numbers, fallback="random")


def library_of(*modules: ModuleType) -> dict[str, Policy]:
    return {
        each.name: each for module in modules for each in vars(module).values() if isinstance(each, Policy)
    }


def kinds_of(game: Game, tip: Policy) -> Sequence[str]:
    return tip.strategy.handles or game.decisions


def headings_of(game: Game, tip: Policy) -> list[str]:
    headings = extra(game, Tips).headings(game)
    return [heading for heading, kinds in headings.items() if {*kinds} & {*kinds_of(game, tip)}]


def sentence(tip: Policy) -> str:
    """Its docstring, with its own numbers in the blanks."""
    numbers = tip.params

    def filled(blank: re.Match[str]) -> str:
        name, noun = blank.groups()
        if name not in numbers:
            hint = suggestion(name, numbers) if numbers else "It has no params."
            raise InputError(f"the sentence of {quoted(tip.name)} names {quoted(name)}. {hint}")
        return f"{numbers[name]:.12g}" + (f" {noun}{'s' * (numbers[name] != 1)}" if noun else "")

    return _BLANK.sub(filled, tip.strategy.doc)


def checked_tip(tip: Policy) -> Policy:
    """A user's heuristic, if a person could read from its sentence what it does."""
    name, strategy = quoted(tip.name), tip.strategy
    if not strategy.scores:
        raise InputError(f"{name} cannot be a tip, which scores each option. Write it with @mc.heuristic.")
    if others := [key for key in tip.changes if key not in strategy.params]:
        raise InputError(f"the tip {name} takes only its own numbers, and not {quoted(others[0])}.")
    if not 1 <= (words := len(sentence(tip).split())) <= MOST_WORDS:
        raise InputError(
            f"the docstring of a tip is its sentence, of 1 to {MOST_WORDS} words. That of {name} has {words}."
        )
    named = {blank[1] for blank in _BLANK.finditer(strategy.doc)}
    if unsaid := [key for key in strategy.params if key not in named]:
        raise InputError(f"the sentence of {name} must say each of its numbers. Put {{{unsaid[0]}}} in it.")
    return tip
