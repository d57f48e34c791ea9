"""The search: levers alone, then ranges, then combinations. Fewer candidates go on to each longer heat."""

from __future__ import annotations

import math
from collections.abc import Container, Sequence
from functools import partial
from itertools import islice
from operator import add
from typing import Final

import numpy as np

from ...sim.engine.levers import Lever
from ..runs.matches import other_seed
from ..runs.session import Session
from ..statistics.moments import Floats
from ..tune.optimiser import Optimiser
from .brief import BASELINE, Brief, Candidate, Readings
from .forecast import Forecast
from .levers import Dials

MOST_FIXES: Final = 3
# Sizes are multiples of the brief's games. All who run in a heat play the same deals.
_HEATS: Final = (1 / 8, 1 / 8, 1 / 4, 1 / 2)
# In each round: how many new combinations enter, which heat is run, and by how many of the leaders.
_ROUNDS: Final = ((8, 0, 0), (8, 0, 0), (8, 0, 0), (6, 1, 10), (4, 2, 7), (2, 3, 4))
# The optimiser starts again from its best point, each time closer: a spread, and a generation's size.
_PASSES: Final = ((0.25, 1 / 64), (0.06, 1 / 32), (0.015, 1 / 16))
_GENERATIONS: Final = 6  # in a pass
_SCAN: Final = 13  # evenly spaced values of a lone range
_HOPES: Final = 2
_MOST_LEVERS: Final = 3  # in a fix for one target, and one more for each further target
_BEAM: Final = 200  # combinations to which another lever is added
_WELL_INSIDE: Final = 0.5  # a miss below this is as good as none
_PER_COST: Final = 0.08  # the miss that a unit of disturbance must save
_COST_OF_STRAYING: Final = 1.0
_HOPELESS: Final = 1e6  # the regret of what cannot be played


def first_to_try(levers: Sequence[Lever]) -> list[Lever]:
    """The cheapest first, passing over those whose effect the earlier ones let one work out."""
    found, known = [], set[str]()
    for lever in sorted(levers, key=lambda lever: (lever.cost, len(lever.terms))):
        if not known.issuperset(lever.terms):
            found.append(lever)
            known.update(lever.terms)
    return found


class Race:
    """`start` is a reading of the rules as they are."""

    def __init__(self, session: Session, brief: Brief, start: Readings) -> None:
        self._session, self._brief, self._steps = session, brief, 0
        self.raced, self._heats_run = {BASELINE: start}, {BASELINE: len(_HEATS)}
        self._levers: list[Lever] = []
        # What the games cannot tell from perfect is as good as that, so the cost decides.
        self._good_enough = max(_WELL_INSIDE, brief.blur(start))

    @staticmethod
    def size(levers: int, dials: Sequence[Dials]) -> float:
        """About how much it plays, at the most."""
        optimising = sum(Optimiser(each.first_point, 1, 0).population for each in dials)
        entering = (
            levers + len(dials) * (_SCAN + len(_PASSES) * _GENERATIONS) + sum(new for new, _, _ in _ROUNDS)
        )
        later = sum(min(leaders, entering) * _HEATS[heat] for _, heat, leaders in _ROUNDS)
        return optimising * _GENERATIONS * sum(size for _, size in _PASSES) + entering * _HEATS[0] + later

    def _regret(self, miss: float, cost: float) -> float:
        return max(miss, self._good_enough) + _PER_COST * cost

    def _miss(self, candidate: Candidate) -> float:
        return self._brief.miss(self.raced[candidate])

    @property
    def ranking(self) -> list[Candidate]:
        tried = (each for each in self.raced if each != BASELINE)
        return sorted(tried, key=lambda each: self._regret(self._miss(each), each.cost))

    def _is_won(self) -> bool:
        return any(self._miss(each) <= self._good_enough for each in self.ranking)

    def has_winner(self) -> bool:
        """One short heat can hide a lever that is enough, so the cheapest hopes run on before it says no."""
        if not self._is_won():
            self._run(self._cheapest_hopes(), len(_HEATS) - 1)
        return self._is_won()

    def _read(self, candidates: Sequence[Candidate], size: float, deals_of: str = "") -> list[Readings]:
        self._steps += 1
        return self._brief.read(self._session, f"race-{self._steps}", candidates, size, deals_of=deals_of)

    def _run(self, candidates: Sequence[Candidate], last_heat: int = 0) -> None:
        """Each runs the heats that it has not yet run."""
        for heat in range(last_heat + 1):
            due = [each for each in dict.fromkeys(candidates) if self._heats_run.get(each, 0) == heat]
            for each, readings in zip(due, self._read(due, _HEATS[heat], f"heat {heat}"), strict=True):
                self.raced[each] = list(map(add, self.raced[each], readings)) if heat else readings
                self._heats_run[each] = heat + 1

    def enter(self, levers: Sequence[Lever]) -> None:
        self._session.watcher.tell("racing")
        self._levers = list(dict.fromkeys([*self._levers, *levers]))
        self._run([Candidate(frozenset([lever])) for lever in first_to_try(levers)])

    def optimise(self, dials: Dials) -> None:
        """The best of each generation enters as a lever. They had different deals, so a heat ranks them."""
        self._session.watcher.tell("optimising")
        winners: dict[Candidate, list[float]] = {}

        def candidate_at(point: Sequence[float]) -> Candidate:
            return Candidate(frozenset(filter(None, [dials.lever_at(point)])))

        def regrets(size: float, generation: int, points: list[Floats]) -> Floats:
            candidates = [candidate_at(point.tolist()) for point in points]
            distinct = list(dict.fromkeys(candidates))
            misses = dict(zip(distinct, map(self._brief.miss, self._read(distinct, size)), strict=True))
            found = np.array([self._regret(min(misses[each], _HOPELESS), each.cost) for each in candidates])
            winners[candidates[found.argmin()]] = points[found.argmin()].clip(0, 1).tolist()
            return found

        def best_point() -> list[float]:
            self.enter([lever for winner in winners for lever in winner.levers])
            return next((winners[each] for each in self.ranking if each in winners), dials.first_point)

        if len(dials.ends) == 1:  # or a flat stretch around the start could hold the optimiser
            winners.update((candidate_at([place]), [place]) for place in np.linspace(0, 1, _SCAN).tolist())
        for spread, size in _PASSES:
            optimiser = Optimiser(best_point(), spread, other_seed(self._brief.seed, f"spread {spread}"))
            centre = optimiser.minimise(partial(regrets, size), _GENERATIONS, _COST_OF_STRAYING).clip(0, 1)
            winners[candidate_at(centre.tolist())] = centre.tolist()
        best_point()

    def _combinations(self) -> list[Candidate]:
        """The most promising first. One that is expected to be good enough is not added to."""
        ending = {each: readings for each, readings in self.raced.items() if self._miss(each) < math.inf}
        forecast, beam, regrets = Forecast(self._brief, ending), [BASELINE], dict[Candidate, float]()
        levers = list(filter(forecast.knows, self._levers))
        for _ in range(_MOST_LEVERS + len(self._brief.targets) - 1):
            longer = list(dict.fromkeys(each for short in beam for each in short.with_one_of(levers)))
            misses = dict(zip(longer, forecast.misses(longer), strict=True)) if longer else {}
            regrets |= {each: self._regret(miss, each.cost) for each, miss in misses.items()}
            wanting = (each for each in longer if misses[each] > self._good_enough)
            beam = sorted(wanting, key=regrets.__getitem__)[:_BEAM]
        return sorted(regrets, key=regrets.__getitem__)

    def _leaders(self, among: Container[Candidate], count: int) -> list[Candidate]:
        """No place goes to one that only adds to a better."""
        leaders: list[Candidate] = []
        for each in self.ranking:
            ends = self._miss(each) < math.inf
            if each in among and ends and not any(other.levers < each.levers for other in leaders):
                leaders.append(each)
        return leaders[:count]

    def _cheapest_hopes(self) -> list[Candidate]:
        """Bad luck in a short heat must not put out the simplest fix: it runs until it is shown to miss."""
        hopes = [each for each in self.ranking if self._brief.outcome(self.raced[each]) != "missed"]
        return sorted(hopes, key=lambda each: each.cost)[:_HOPES]

    def finish(self) -> list[Candidate]:
        """The finalists, best first."""
        self._session.watcher.tell("combining")
        leaders: list[Candidate] = []
        for new, heat, count in _ROUNDS:
            if self._leaders(self.raced, 1):
                untried = (each for each in self._combinations() if each not in self.raced)
                playable = (each for each in untried if self._brief.levers.can_play(each.settings))
                self._run(list(islice(playable, new)))
            # An optimiser's short generations leave its numbers a little off, so the leader's are nudged.
            nudged = [each for leader in self._leaders(self.raced, 1) for each in leader.nudged()]
            leaders = [each for each in nudged if self._brief.levers.can_play(each.settings)]
            leaders += self._leaders(self.raced, count) + self._cheapest_hopes() * bool(count)
            self._run(leaders, heat)
        return self._leaders(leaders, MOST_FIXES)
