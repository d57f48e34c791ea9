"""How many games a report plays. The sizes never depend on a clock, so a seed always gives one report."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Final

from ...sim.engine.game import Game
from ...sim.names import choose

# How a report's games are divided.
SHARES: Final = {
    "seats": 0.09,
    "counts": 0.10,
    "skills": 0.05,
    "details": 0.03,
    "tournament": 0.21,
    "worth": 0.30,
    "ladder": 0.03,
    "claims": 0.07,
    "checks": 0.12,
}


@dataclass(frozen=True)
class Effort:
    name: str
    size: float  # its games in all, as a multiple of the game's `usual_games`
    most_places: float  # a map of worth with more places than this is left out
    other_settings: bool
    search_games: int = 0  # of one search seat at a table of the default policy
    search_playouts: int | None = None

    def games(self, game: Game, part: str, among: int = 1) -> int:
        """A round number for each of the `among` matches of one part of the report."""
        games = max(1, int(game.usual_games * self.size * SHARES[part] / max(among, 1)))
        return round(games, 2 - len(str(games)))


EFFORTS: Final = {
    effort.name: effort
    for effort in (
        Effort("quick", 0.35, most_places=0, other_settings=False),
        Effort("standard", 1.7, most_places=32, other_settings=True),
        Effort("thorough", 8, most_places=math.inf, other_settings=True, search_games=480),
    )
}


def read_effort(effort: str | Effort | None) -> Effort:
    if isinstance(effort, Effort):
        return effort
    return EFFORTS[choose("standard" if effort is None else str(effort), list(EFFORTS), "effort")]
