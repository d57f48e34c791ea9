"""A variant minus the baseline, deal by deal."""

from __future__ import annotations

import numpy as np

from ..simulate.summary import Summary
from ..statistics.estimate import Estimate
from ..statistics.intervals import change_between, clipped, difference
from ..statistics.moments import Floats, Moments
from ..statistics.seats import seat_gap_change


class Pair:
    """Both sides play the same deals, so a difference is sound whatever their seats and rotations.

    Seats are matched by number. The subjects are matched with each other, and other policies by label.
    """

    def __init__(self, baseline: Summary, variant: Summary) -> None:
        self.baseline, self.variant = baseline, variant
        before, after = baseline.design, variant.design
        self.seats = range(min(before.players, after.players))
        self.counterparts = {0: 0} | {
            index: before.entrants.index(label)
            for index, label in enumerate(after.entrants)
            if index and label in before.lineup[1:]
        }
        numbers = {
            **{kind: {seat: seat for seat in self.seats} for kind in ("seat_wins", "seat_scores")},
            **dict.fromkeys(("policy_wins", "policy_scores"), self.counterparts),
            "counters": {index: index for index in range(len(variant.columns.counters))},
        }
        parts = [(kind, own, other) for kind, matched in numbers.items() for own, other in matched.items()]
        self._after = [getattr(variant.columns, kind)[own] for kind, own, _ in parts]
        self._before = [getattr(baseline.columns, kind)[other] for kind, _, other in parts]
        crossed = before.players + after.players
        self.column = {(kind, own): crossed + place for place, (kind, own, _) in enumerate(parts)}
        self.moments = Moments.empty(crossed + len(parts), crossed)

    @property
    def identical(self) -> bool:
        return self.baseline is self.variant

    @property
    def stalled(self) -> bool:
        return self.baseline.stalled or self.variant.stalled

    @property
    def par_change(self) -> float:
        """What a win share gains from the number of players alone."""
        return self.variant.par - self.baseline.par

    def add(self, before: Floats, after: Floats) -> None:
        """Take the two sides' tables for the same deals."""
        seats = (before[:, self.baseline.columns.seat_wins], after[:, self.variant.columns.seat_wins])
        changes = after[:, self._after] - before[:, self._before]
        changes[np.abs(changes) < 1e-12] = 0  # or rounding would pass for deals that differ
        self.moments += Moments.of(np.hstack([*seats, changes]), self.moments.crossed)

    def change(self, kind: str, number: int, family: int = 1) -> Estimate:
        if (
            kind == "policy_wins"
            and len(self.baseline.design.entrants) == len(self.variant.design.entrants) == 1
        ):
            return Estimate.exact(self.par_change)
        reach = 1 if kind.endswith("_wins") else np.inf
        column = self.column[kind, number]
        change = difference(self.moments, column, reach=reach, identical=self.identical, family=family)
        place = column - self.moments.crossed
        before, after = self.baseline.bounds[self._before[place]], self.variant.bounds[self._after[place]]
        return clipped(change, change_between(before, after))

    def gain(self, kind: str = "policy_wins", number: int = 0) -> Estimate:
        """The change in a win share, by default the subject's, beyond that of par."""
        change, par = self.change(kind, number), self.par_change
        return Estimate(change.estimate - par, change.low - par, change.high - par)

    def gap_change(self, family: int = 1) -> Estimate:
        seats = range(self.moments.crossed)
        first = self.baseline.design.players
        return seat_gap_change(
            self.moments, seats[:first], seats[first:], identical=self.identical, family=family
        )
