"""The house rules that a game offers to the search for a fix."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Lever:
    """One house rule. Levers that share a setting are alternatives.

    Its cost is how much it disturbs play: 0.5 is hardly noticed, 1 is a rule to remember once in a game,
    2 one that players feel to be artificial, and 3 one that changes every turn.
    """

    settings: Mapping[str, Any] = field(compare=False)  # by dotted key
    text: str  # for the rulebook
    cost: float
    # Where a family is too large to race whole: what this one shares with others, whose effects add up.
    parts: tuple[str, ...] = ()
    neighbours: Callable[[], Iterable[Lever]] = field(default=tuple, compare=False)  # on its dials

    @property
    def terms(self) -> tuple[str, ...]:
        return self.parts or (self.text,)
