"""Measures policies against the same rivals, on the same deals."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import cycle
from typing import Final

import numpy as np

from ...sim.engine.game import Game
from ...sim.engine.policy import Policy
from ...sim.engine.settings import Settings
from ...sim.play.match import Match, Tallies
from ..statistics.moments import Floats
from ..statistics.wins import of_subject, win_shares
from .session import Session
from .steps import Sums, add_up

_SUBJECT: Final = "subject"
BySeat = Callable[[Tallies, int], Floats]  # from games and their players to (games x seats)


def _wins(games: Tallies, players: int) -> Floats:
    return win_shares(games["won"], players)


@dataclass(frozen=True)
class Field:
    """The tables that a candidate sits at: one seat against each of the pool, at each player count."""

    game: Game
    settings: Settings
    pool: Sequence[Policy]
    counts: Sequence[int]

    def deals(self, games: int) -> int:
        return -(-games // (len(self.pool) * sum(self.counts)))

    def games(self, deals: int) -> int:
        return deals * len(self.pool) * sum(self.counts)

    def matches(self, candidates: Sequence[Policy], seed: int) -> dict[str, Match]:
        """Each candidate at each table."""
        lineups = [
            (replace(each, given_label=_SUBJECT), *[replace(rival, given_label="rival")] * (count - 1))
            for each in candidates
            for rival in self.pool
            for count in self.counts
        ]
        return {
            str(index): Match(self.game, self.settings, lineup, seed) for index, lineup in enumerate(lineups)
        }

    def by_deal(self, block: list[Tallies], by_seat: BySeat = _wins) -> Floats:
        """From a block of those matches to (candidates x deals), averaged over the tables."""
        figures = [
            of_subject(by_seat(games, count), games, count) for games, count in zip(block, cycle(self.counts))
        ]
        tables = len(self.pool) * len(self.counts)
        averages: Floats = np.reshape(figures, (len(block) // tables, tables, -1)).mean(axis=1)
        return averages

    def measure(
        self, session: Session, name: str | None, candidates: Sequence[Policy], seed: int, deals: int
    ) -> Sums:
        """Columns: each candidate's win share over all tables, then the last one's gain on the first.

        With a name it is a step, which the session's folder keeps.
        """

        def per_deal(block: list[Tallies]) -> Floats:
            shares = self.by_deal(block)
            return np.vstack([shares, shares[-1] - shares[0]]).T

        sums, matches = Sums(per_deal), self.matches(candidates, seed)
        if name is None:
            session.play(matches, deals, sums.hear, keep=False)
        else:
            add_up(session, name, matches, deals, [sums], key=[each.params for each in candidates])
        return sums
