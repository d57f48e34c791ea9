"""Plays a baseline's interventions beside those of its variants, and takes differences of differences."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Final

import numpy as np

from ...sim.play.match import Tallies
from ..statistics.estimate import Estimate
from ..statistics.intervals import change_between, clipped, difference
from ..statistics.moments import Floats
from ..statistics.verdicts import TOLERANCE, Verdict, judge
from .effects import Batch, Effect, SubjectBatch

_REACH: Final = 2  # a deal's worth may go from a whole win lost to a whole win gained


@dataclass(frozen=True)
class Change:
    """An intervention's worth under a variant, less that in the baseline."""

    variant: str
    before: Effect
    after: Effect
    win_share: Estimate
    score: Estimate
    games: int  # as --games counts them

    @property
    def verdict(self) -> Verdict:
        return judge(self.win_share, self.games)

    @property
    def hopeless(self) -> bool:
        """Whether on both sides the subject loses nearly all that it had, whatever the rules make of it."""
        return max(self.before.win_share.estimate, self.after.win_share.estimate) < TOLERANCE


@dataclass(frozen=True)
class Shift:
    """An intervention under a variant."""

    variant: str
    effect: Effect
    change: Change | None  # if the baseline has its like


class JointBatch(Batch):
    """Batches of one size, by the number of their variant, on the same deals. The baseline's is 0.

    `pairs` are the variants and interventions to set against the baseline. A variant's `suffix` keeps its
    stored runs apart.
    """

    def __init__(
        self,
        parts: Mapping[int, SubjectBatch],
        suffixes: Mapping[int, str],
        pairs: Sequence[tuple[int, str]],
        games: int,
    ) -> None:
        self._parts, self._suffixes, self._pairs = parts, suffixes, pairs
        matches = {
            name + suffixes[number]: match
            for number, part in parts.items()
            for name, match in part.matches.items()
        }
        super().__init__(matches, games)

    def _own(self, block: dict[str, Tallies], number: int) -> dict[str, Tallies]:
        return {name: block[name + self._suffixes[number]] for name in self._parts[number].matches}

    def hear(self, block: list[Tallies]) -> None:
        named = dict(zip(self.matches, block, strict=True))
        for number, part in self._parts.items():
            part.hear(list(self._own(named, number).values()))
        super().hear(block)

    def _columns(self, block: dict[str, Tallies]) -> list[Floats]:
        worths = {number: part.worths(self._own(block, number)) for number, part in self._parts.items()}
        changes = [
            after - before
            for number, name in self._pairs
            for before, after in zip(worths[0][name], worths[number][name], strict=True)
        ]
        # Rounding must not pass for deals that differ. With no pairs, a column still counts the deals.
        name, match = next(iter(self.matches.items()))
        return [np.where(np.abs(each) < 1e-12, 0, each) for each in changes] or [
            np.zeros(len(block[name]) // match.rotations)
        ]

    def change(self, number: int, before: Effect, after: Effect, family: int) -> tuple[Estimate, Estimate]:
        """In the worth of one of the `pairs`: in win share, and in score."""
        column = 2 * self._pairs.index((number, after.intervention.name))
        sides = ((self._parts[0], before.intervention), (self._parts[number], after.intervention))
        wins = change_between(*(part.possible(one) for part, one in sides))
        scores = change_between(*(part.bounds("score", one.against.name, one.name) for part, one in sides))
        return (
            clipped(difference(self.moments, column, reach=_REACH, family=family), wins),
            clipped(difference(self.moments, column + 1, family=family), scores),
        )
