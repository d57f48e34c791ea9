"""The figures by which one form of a game is set against another, and how each is written."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache
from typing import Final

from ...sim.engine.game import Game
from ...sim.engine.registry import extra
from .. import phrases
from ..statistics.estimate import Estimate

SEAT_GAP: Final = "seat_gap"
SKILL: Final = "skill_edge"


@dataclass(frozen=True)
class Figure:
    words: str  # a noun phrase, without its article
    unit: str = ""  # "%" for a share, and " points" for a difference of shares

    @property
    def scale(self) -> int:
        return 100 if self.unit else 1

    def said(self, value: Estimate) -> str:
        return phrases.with_interval(value, self.scale, unit=self.unit)

    def change_said(self, change: Estimate) -> str:
        return phrases.with_interval(change, self.scale, True, " points" * bool(self.unit))


@cache
def measures_of(game: Game) -> dict[str, Figure]:
    from ..simulate.measures import GameMeasures

    return {
        "length": Figure(f"length in {game.length_counter}"),
        "winning_score": Figure("winning score"),
        "margin": Figure("winning margin"),
        "ties": Figure("share of games with level top scores", "%"),
        "shared_wins": Figure("share of games with several winners", "%"),
        "lead_changes": Figure("number of lead changes"),
        "comeback": Figure("winner's greatest deficit"),
        "halftime_leader_wins": Figure("half-time leader's win share", "%"),
        SKILL: Figure("edge of skill", " points"),
        **{name: Figure(part.words, "%") for name, part in extra(game, GameMeasures).shares.items()},
    }


@cache
def figures_of(game: Game) -> dict[str, Figure]:
    counters = {name: Figure(f"counter {name}") for name in game.counter_docs}
    counters[game.length_counter] = Figure(f"number of {game.length_counter}")
    return {SEAT_GAP: Figure("seat gap", " points"), **counters, **measures_of(game)}
