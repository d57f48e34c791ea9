"""One seat of a policy at a table of another: who beats whom, the cycles, and whether one beats all."""

from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import permutations
from typing import Literal

from .estimate import Estimate
from .intervals import share
from .moments import Moments
from .verdicts import TOLERANCE


@dataclass(frozen=True)
class Dominance:
    """Whether one policy beats every other."""

    outcome: Literal["dominant", "none", "undecided"]
    candidates: tuple[int, ...]  # the dominant policy, or those that may yet prove to be


@dataclass(frozen=True)
class Invasion:
    """`shares[invader][resident]` is the lone invader's win share. The intervals hold all together."""

    shares: tuple[tuple[Estimate, ...], ...]
    par: float

    @classmethod
    def of(cls, cells: Mapping[tuple[int, int], Moments], players: int, column: int = 0) -> "Invasion":
        """Take Moments for each (invader, resident), seats rotated, with the invader's wins in `column`."""
        policies = range(1 + max((max(pair) for pair in cells), default=0))
        pairs = list(permutations(policies, 2))
        if missing := [pair for pair in pairs if pair not in cells]:
            raise ValueError(f"No games for the (invader, resident) pairs {missing}.")
        found = {pair: share(cells[pair], column, family=len(pairs)) for pair in pairs}
        among_its_own = Estimate.exact(1 / players)
        rows = (tuple(found.get((one, other), among_its_own) for other in policies) for one in policies)
        return cls(tuple(rows), 1 / players)

    def beats(self, policy: int, other: int, tolerance: float = TOLERANCE) -> bool:
        """It surely gains more than the tolerance at the other's table, and the other surely loses at its.

        With three seats or more, two policies can each do well as the odd one out; then neither wins.
        """
        return (
            self.shares[policy][other].low > self.par + tolerance
            and self.shares[other][policy].high < self.par
        )

    def cycles(self, tolerance: float = TOLERANCE) -> list[tuple[int, ...]]:
        """Rings in which each policy beats the next: a shortest one through each win that lies on any."""
        policies = range(len(self.shares))
        beaten = [[other for other in policies if self.beats(one, other, tolerance)] for one in policies]
        rings = set()
        for policy in policies:
            for other in beaten[policy]:
                if ring := _shortest_path(beaten, other, policy):
                    first = ring.index(min(ring))
                    rings.add(ring[first:] + ring[:first])
        return sorted(rings, key=lambda ring: (len(ring), ring))

    def dominance(self, tolerance: float = TOLERANCE) -> Dominance:
        policies = set(range(len(self.shares)))
        candidates = tuple(
            policy
            for policy in sorted(policies)
            if all(self._may_beat(policy, other, tolerance) for other in policies - {policy})
        )
        for policy in candidates:
            if all(self.beats(policy, other, tolerance) for other in policies - {policy}):
                return Dominance("dominant", (policy,))
        return Dominance("undecided" if candidates else "none", candidates)

    def _may_beat(self, policy: int, other: int, tolerance: float) -> bool:
        return (
            self.shares[policy][other].high > self.par + tolerance
            and self.shares[other][policy].low < self.par
        )


def _shortest_path(successors: list[list[int]], start: int, end: int) -> tuple[int, ...]:
    """Empty if there is none."""
    paths: dict[int, tuple[int, ...]] = {start: (start,)}
    queue = deque([start])
    while queue:
        here = queue.popleft()
        for there in successors[here]:
            if there not in paths:
                paths[there] = (*paths[here], there)
                queue.append(there)
    return paths.get(end, ())
