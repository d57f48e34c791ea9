"""Measures policies against the same rivals, on the same deals."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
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

    def measure(
        self, session: Session, name: str | None, candidates: Sequence[Policy], seed: int, deals: int
    ) -> Sums:
        """Columns: each candidate's win share over all tables, then the last one's gain on the first.

        With a name it is a step, which the session's folder keeps.
        """
        tables = [
            (replace(rival, given_label="rival"), count) for rival in self.pool for count in self.counts
        ]
        lineups = [
            (replace(each, given_label=_SUBJECT), *[rival] * (count - 1))
            for each in candidates
            for rival, count in tables
        ]
        matches = {
            str(index): Match(self.game, self.settings, lineup, seed) for index, lineup in enumerate(lineups)
        }

        def per_deal(block: list[Tallies]) -> Floats:
            wins = [
                of_subject(win_shares(games["won"], len(lineup)), games, len(lineup))
                for games, lineup in zip(block, lineups, strict=True)
            ]
            shares = np.reshape(wins, (len(candidates), len(tables), -1)).mean(axis=1)
            return np.vstack([shares, shares[-1] - shares[0]]).T

        sums = Sums(per_deal)
        if name is None:
            session.play(matches, deals, sums.hear, keep=False)
        else:
            add_up(session, name, matches, deals, [sums], key=[each.params for each in candidates])
        return sums
