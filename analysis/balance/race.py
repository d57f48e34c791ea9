"""The search: levers alone, then ranges, then combinations. Fewer candidates go on to each longer heat."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import partial, reduce
from itertools import islice
from operator import add
from typing import Final

import numpy as np

from ..runs.matches import other_seed
from ..runs.session import Session
from ..statistics.moments import Floats
from ..tune.optimiser import Optimiser
from .brief import BASELINE, Brief, Candidate, Readings
from .forecast import Forecast, is_well_inside, regret
from .levers import Dials, Lever

MOST_FIXES: Final = 3
# Sizes are multiples of the brief's games. All who run in a heat play the same deals.
_HEATS: Final = (1 / 8, 1 / 8, 1 / 4, 1 / 2)
# In each round: how many new combinations enter, which heat is run, and by how many of the leaders.
_ROUNDS: Final = ((12, 0, 0), (8, 1, 12), (4, 2, 7), (0, 3, 4))
# The optimiser starts again from its best point, each time closer: a spread, and a generation's size.
_PASSES: Final = ((0.25, 1 / 64), (0.06, 1 / 32), (0.015, 1 / 16))
_GENERATIONS: Final = 6  # in a pass
_COST_OF_STRAYING: Final = 1.0
_HOPELESS: Final = 1e6  # the regret of what cannot be played


class Race:
    def __init__(self, session: Session, brief: Brief) -> None:
        self._session, self._brief, self._steps = session, brief, 0
        self._heats: dict[Candidate, list[Readings]] = {}

    @staticmethod
    def size(levers: int, dials: Sequence[Dials]) -> float:
        """About how much it plays, at the most."""
        optimising = sum(Optimiser(each.first_point, 1, 0).population for each in dials)
        entering = 1 + levers + len(dials) + sum(new for new, _, _ in _ROUNDS)
        later = sum(min(leaders, entering) * _HEATS[heat] for _, heat, leaders in _ROUNDS)
        return optimising * _GENERATIONS * sum(size for _, size in _PASSES) + entering * _HEATS[0] + later

    def readings(self, candidate: Candidate) -> Readings:
        return [reduce(add, heats) for heats in zip(*self._heats[candidate], strict=True)]

    def miss(self, candidate: Candidate) -> float:
        return self._brief.miss(self.readings(candidate))

    @property
    def ranking(self) -> list[Candidate]:
        tried = [each for each in self._heats if each != BASELINE]
        return sorted(tried, key=lambda each: float(regret(self.miss(each), each.cost)))

    def _read(self, candidates: Sequence[Candidate], size: float, deals_of: str = "") -> list[Readings]:
        self._steps += 1
        return self._brief.read(self._session, f"race-{self._steps}", candidates, size, deals_of=deals_of)

    def _run(self, candidates: Sequence[Candidate], last_heat: int = 0) -> None:
        """Each runs the heats that it has not yet run."""
        for heat in range(last_heat + 1):
            due = [each for each in dict.fromkeys(candidates) if len(self._heats.get(each, ())) == heat]
            for each, readings in zip(due, self._read(due, _HEATS[heat], f"heat {heat}"), strict=True):
                self._heats.setdefault(each, []).append(readings)

    def enter(self, levers: Sequence[Lever]) -> None:
        self._session.watcher.tell("trying each lever")
        self._run([BASELINE, *(Candidate(frozenset([lever])) for lever in levers)])

    @property
    def is_won(self) -> bool:
        return any(is_well_inside(self.miss(each)) for each in self.ranking)

    def optimise(self, dials: Dials) -> None:
        """The best values of its last generations enter as levers."""
        self._session.watcher.tell("optimising a range")
        winners: list[tuple[float, list[float]]] = []

        def candidate_at(point: Sequence[float]) -> Candidate:
            return Candidate(frozenset(filter(None, [dials.lever_at(point)])))

        def regrets(size: float, generation: int, points: list[Floats]) -> Floats:
            candidates = [candidate_at(point.tolist()) for point in points]
            distinct = list(dict.fromkeys(candidates))
            misses = dict(zip(distinct, map(self._brief.miss, self._read(distinct, size)), strict=True))
            found = np.array([self._regret(min(misses[each], _HOPELESS), each.cost) for each in candidates])
            winners.append((found.min(), points[found.argmin()].clip(0, 1).tolist()))
            return found

        start = dials.first_point
        for spread, size in _PASSES:
            winners.clear()
            optimiser = Optimiser(start, spread, other_seed(self._brief.seed, f"spread {spread}"))
            centre = optimiser.minimise(partial(regrets, size), _GENERATIONS, _COST_OF_STRAYING)
            _, start = min(winners)
        self._run([candidate_at(point) for point in (centre.tolist(), *(point for _, point in winners))])

    def _leaders(self, among: Sequence[Candidate], count: int) -> list[Candidate]:
        """No place goes to one that only adds to a better."""
        leaders: list[Candidate] = []
        for each in among:
            if self.miss(each) < math.inf and not any(other.levers < each.levers for other in leaders):
                leaders.append(each)
        return leaders[:count]

    def finish(self) -> list[Candidate]:
        """The finalists, best first."""
        leaders: list[Candidate] = []
        for new, heat, count in _ROUNDS:
            self._session.watcher.tell("racing combinations")
            if new and self._leaders(self.ranking, 1):
                untried = (
                    each
                    for each in Forecast(self._brief, self._heats).combinations()
                    if each not in self._heats
                )
                playable = (each for each in untried if self._brief.levers.can_play(each.settings))
                self._run(list(islice(playable, new)))
            leaders = self._leaders(self.ranking, count)
            self._run(leaders, heat)
        return self._leaders([each for each in self.ranking if each in leaders], MOST_FIXES)
