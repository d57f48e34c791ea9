"""Plays many small matches, and keeps only what the statistics need of each."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Final

import numpy as np

from ...sim.play.match import Match, Tallies
from ..runs.manifest import Design, describe_match
from ..runs.session import Session
from ..simulate.summary import Columns
from ..statistics.estimate import Floats
from ..statistics.moments import Moments
from ..statistics.tally import BLOCKS, Tally
from .lineups import Lineup

# A step is what an interruption can lose. A match longer than one is stored game by game instead.
_GAMES_IN_STEP: Final = 50_000
_MATCHES_IN_STEP: Final = 12


@dataclass
class Sitting:
    """One line-up's games. A column is a policy's win share for each seat held, in the line-up's order."""

    lineup: Lineup
    moments: Moments
    wins: Floats  # blocks of deals x columns
    truncated: int = 0

    @classmethod
    def empty(cls, lineup: Lineup) -> Sitting:
        return cls(lineup, Moments.empty(len(set(lineup))), np.zeros((BLOCKS, len(set(lineup)))))

    @classmethod
    def among_its_own(cls, policy: int, players: int, deals: int) -> Sitting:
        """A table of one policy is at par by symmetry, and need not be played."""
        sitting = cls.empty((policy,) * players)
        sitting.add(np.full((min(deals, BLOCKS), 1), 1 / players))
        return sitting

    def column(self, policy: int) -> int:
        return list(dict.fromkeys(self.lineup)).index(policy)

    def of(self, policy: int) -> Moments:
        return self.moments.column(self.column(policy))

    def add(self, shares: Floats) -> None:
        np.add.at(self.wins, (self.moments.deals + np.arange(len(shares))) % BLOCKS, shares)
        self.moments += Moments.of(shares)

    def as_dict(self) -> dict[str, Any]:
        return {"moments": self.moments.as_dict(), "wins": self.wins.tolist(), "truncated": self.truncated}

    @classmethod
    def from_dict(cls, lineup: Lineup, data: dict[str, Any]) -> Sitting:
        return cls(lineup, Moments.from_dict(data["moments"]), np.array(data["wins"]), data["truncated"])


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
    found: list[Sitting] = []
    games = deals * len(tables[0][0]) if tables else 1
    at_once = min(max(_GAMES_IN_STEP // games, 1), _MATCHES_IN_STEP)
    for first in range(0, len(tables), at_once):
        step = tables[first : first + at_once]
        matches = [match for _, match in step]
        signatures = [session.signatures(match) for match in matches] if session.folder else None
        described = json.dumps([list(map(describe_match, matches)), signatures], sort_keys=True)
        # A step is named for all that decides it, so none is ever mistaken for another or overwritten.
        label = f"{name}-{hashlib.sha256(described.encode()).hexdigest()[:12]}"
        play = partial(_play_step, session, step, deals, label, keep=games > _GAMES_IN_STEP)
        kept = session.remember(f"{label}-{deals}", play, games=games * len(step))
        found += [Sitting.from_dict(lineup, data) for (lineup, _), data in zip(step, kept, strict=True)]
    return found


def _play_step(
    session: Session, step: Sequence[tuple[Lineup, Match]], deals: int, label: str, keep: bool
) -> list[dict[str, Any]]:
    sittings = [Sitting.empty(lineup) for lineup, _ in step]
    layouts = [Columns(Design.of(match)) for _, match in step]

    def hear(block: list[Tallies]) -> None:
        for sitting, columns, tallies in zip(sittings, layouts, block, strict=True):
            sitting.add(columns.per_deal(tallies)[:, columns.policy_wins])
            sitting.truncated += int(np.count_nonzero(tallies["truncated"]))

    session.play(
        {f"{label}-{number}": match for number, (_, match) in enumerate(step)}, deals, hear, keep=keep
    )
    return [sitting.as_dict() for sitting in sittings]
