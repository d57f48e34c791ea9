"""Spares the rotations of a table whose seats differ only in their labels, as in free play among equals.

Chance and each policy's own stream go by the deal and the seat, so every rotation is the same game.
"""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from ...sim.engine.loop import Control
from ...sim.engine.policy import Policy
from ...sim.errors import PlayError
from ...sim.play.match import Match, Room, Tallies


def plays_as(one: Policy, other: Policy) -> bool:
    return one.strategy is other.strategy and one.changes == other.changes


class _Alike(Match):
    """It gives whole deals, each in another order than `Match`: fit for sums, and not to be stored."""

    def _plain(self) -> Match:
        return Match(self.game, self.settings, self.lineup, self.seed)

    def new_room(self) -> Room:
        return replace(self._plain(), fixed_seats=True).new_room()

    def play(
        self, first_game: int, games: int, control: Control | None = None, room: Room | None = None
    ) -> Tallies:
        players, once = self.players, replace(self._plain(), fixed_seats=True)
        try:
            tallies = np.repeat(once.play(first_game // players, games // players, control, room), players)
        except PlayError:  # met again, to be named by its number among all the rotations
            return self._plain().play(first_game, games, control)
        seats = tallies["entrant"][:, :players]
        for turn in range(1, players):
            seats[turn::players] = np.roll(seats[turn::players], turn, axis=1)
        return tallies


def spared(match: Match) -> Match:
    """The same match, at the cost of one game a deal if its seats are all alike."""
    if match.rotations > 1 and all(plays_as(match.lineup[0], each) for each in match.lineup):
        return _Alike(match.game, match.settings, match.lineup, match.seed)
    return match
