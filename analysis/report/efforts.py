"""How many games a report plays. The sizes never depend on a clock, so a seed always gives one report."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Final

from ...sim.engine.game import Game
from ...sim.learning.generic_features import features_of
from ...sim.names import choose

# The games of each part, as a share of an effort's size. Those of `master` cost about four times as much.
SHARES: Final = {
    "seats": 0.09,
    "counts": 0.07,
    "careless": 0.025,
    "details": 0.02,
    "tournament": 0.10,
    "worth": 0.15,
    "ladder": 0.015,
    "claims": 0.08,
    "checks": 0.06,
    "advice": 0.036,
    "tips": 0.10,
    "fix": 0.024,  # its proof; the search plays about twenty times that
    "practice": 0.025,
    "strong seats": 0.03,
    "strong details": 0.012,
    "strong advice": 0.018,
    "strong tips": 0.016,
    "challenges": 0.016,
    "best response": 0.02,
    "slow": 0.0015,  # each challenge in which a slow policy plays, in a game with no `master`
    "playbook": 0.3,  # the search for tips, in a game that ships no list
}
_TRAINING: Final = 0.45  # of the network of a game with no `master`, as a share of a usual `train`
_ROUGH_FIX: Final = 1.7  # a search needs more than its share of few games to tell the levers apart


def _rounded(games: float) -> int:
    whole = max(1, int(games))
    return round(whole, 2 - len(str(whole)))


@dataclass(frozen=True)
class Effort:
    name: str
    size: float  # as a multiple of the game's `usual_games`
    most_places: float  # a map of worth with more places than this is left out
    other_settings: bool  # without them it is marked as rough
    search_games: int = 0  # of one search seat at a table of the default policy
    search_playouts: int | None = None

    @property
    def is_rough(self) -> bool:
        return not self.other_settings

    @property
    def trains_response(self) -> bool:
        """Against `master`. Like `search`, it tells nothing unless it has long."""
        return self.search_games > 0

    def games(self, game: Game, part: str, among: int = 1) -> int:
        """A round number for each of the `among` matches of one part of the report."""
        share = SHARES[part] * (_ROUGH_FIX if part == "fix" and self.is_rough else 1)
        return _rounded(game.usual_games * self.size * share / max(among, 1))

    def training(self, game: Game) -> int:
        return _rounded(features_of(game).usual_games * self.size * _TRAINING)


EFFORTS: Final = {
    effort.name: effort
    for effort in (
        Effort("quick", 0.35, most_places=0, other_settings=False),
        Effort("standard", 1.7, most_places=12, other_settings=True),
        Effort("thorough", 8, most_places=math.inf, other_settings=True, search_games=480),
    )
}


def read_effort(effort: str | Effort | None) -> Effort:
    if isinstance(effort, Effort):
        return effort
    return EFFORTS[choose("standard" if effort is None else str(effort), list(EFFORTS), "effort")]
