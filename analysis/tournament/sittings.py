"""Plays many small matches, and keeps only what the statistics need of each."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Final

import numpy as np

from ...sim.play.match import Match
from ..runs.manifest import Design
from ..runs.session import Session
from ..runs.steps import Sums, add_up, digest_of
from ..simulate.summary import Columns
from ..statistics.moments import Floats, Moments
from ..statistics.tally import BLOCKS, Tally
from .lineups import Lineup

GAMES_IN_STEP: Final = 50_000  # a longer match has its games stored too
_MATCHES_IN_STEP: Final = 12


class Sitting(Sums):
    """One line-up's games. A column is a policy's win share for each seat held, in the line-up's order."""

    def __init__(self, lineup: Lineup, match: Match) -> None:
        columns = Columns(Design.of(match))
        super().__init__(lambda block: columns.per_deal(block[0])[:, columns.policy_wins])
        self.lineup, self.wins = lineup, np.zeros((BLOCKS, len(set(lineup))))  # blocks of deals x columns

    def at_par(self, deals: int) -> Sitting:
        """A table of one policy is at par by symmetry, and need not be played."""
        self.add(np.full((min(deals, BLOCKS), 1), 1 / len(self.lineup)))
        return self

    def column(self, policy: int) -> int:
        return list(dict.fromkeys(self.lineup)).index(policy)

    def of(self, policy: int) -> Moments:
        return self.moments.column(self.column(policy))

    def add(self, table: Floats) -> None:
        np.add.at(self.wins, (self.moments.deals + np.arange(len(table))) % BLOCKS, table)
        super().add(table)

    def as_dict(self) -> dict[str, Any]:
        return super().as_dict() | {"wins": self.wins.tolist()}

    def restore(self, data: dict[str, Any]) -> None:
        super().restore(data)
        self.wins = np.array(data["wins"])


def tally_of(sittings: Sequence[Sitting], same_deals: bool) -> Tally:
    """Line-ups that shared their deals are resampled together. Others are spread over the blocks."""
    deals, wins = [], []
    for number, sitting in enumerate(sittings):
        count = sitting.moments.deals
        shift = 0 if same_deals else number * count % BLOCKS
        deals.append(np.roll(count // BLOCKS + (np.arange(BLOCKS) < count % BLOCKS), shift))
        wins.append(
            np.roll(sitting.wins[:, list(map(sitting.column, sorted(sitting.lineup)))], shift, axis=0)
        )
    lineups = np.array([sorted(sitting.lineup) for sitting in sittings], dtype=np.int64)
    return Tally(lineups, np.stack(deals, axis=1).astype(np.float64), np.stack(wins, axis=1))


def play_sittings(
    session: Session, tables: Sequence[tuple[Lineup, Match]], deals: int, name: str
) -> list[Sitting]:
    sittings = [Sitting(*table) for table in tables]
    games = deals * len(tables[0][0]) if tables else 1
    at_once = min(max(GAMES_IN_STEP // games, 1), _MATCHES_IN_STEP)
    for first in range(0, len(tables), at_once):
        matches = [match for _, match in tables[first : first + at_once]]
        label, step = f"{name}-{digest_of(session, matches)[:12]}", sittings[first : first + at_once]
        named = {f"{label}-{number}": match for number, match in enumerate(matches)}
        add_up(session, f"{label}-{deals}", named, deals, step, keep_games=games > GAMES_IN_STEP)
    return sittings
