"""Which levers to try together: a guess that their effects add up. Only games decide whether they do."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Final

import numpy as np

from ..statistics.moments import Floats
from .brief import Brief, Candidate, Readings
from .levers import Lever

MOST_LEVERS: Final = 3  # in one fix, for fair seats; one more for each further target
_WELL_INSIDE: Final = 0.5  # a miss below this is as good as none, so that the cost decides
_PER_COST: Final = 0.08  # the miss that a unit of disturbance must save
_BEAM: Final = 200  # combinations that are extended by another lever


def regret(miss: Floats | float, cost: Floats | float) -> Floats:
    """What candidates are ranked by."""
    found: Floats = np.maximum(miss, _WELL_INSIDE) + _PER_COST * cost
    return found


def is_well_inside(miss: float) -> bool:
    return miss <= _WELL_INSIDE


class Forecast:
    """Least squares over all that was raced, with a term for each lever and one for each heat's deals."""

    def __init__(self, brief: Brief, heats: Mapping[Candidate, Sequence[Readings]]) -> None:
        self._brief = brief
        seen = [
            (candidate, heat, readings)
            for candidate, own in heats.items()
            for heat, readings in enumerate(own)
            if brief.miss(readings) < np.inf
        ]
        known = {lever for candidate, _, _ in seen for lever in candidate.levers}
        self._levers = sorted(known, key=lambda lever: lever.text)
        count = max(map(len, heats.values()))
        terms = np.array([[*np.eye(count)[heat], *self._pulled(candidate)] for candidate, heat, _ in seen])
        means = np.array([np.concatenate(self._means(readings)) for _, _, readings in seen])
        weights = np.sqrt([[readings[0].games] for _, _, readings in seen])
        fitted = np.linalg.lstsq(terms * weights, means * weights)[0]
        games = [max((own[0].games for _, at, own in seen if at == heat), default=0) for heat in range(count)]
        self._usual, self._effects = np.average(fitted[:count], axis=0, weights=games), fitted[count:]
        self._ends = np.cumsum([len(part) for part in self._means(seen[0][2])])[:-1]

    def _pulled(self, candidate: Candidate) -> list[bool]:
        return [lever in candidate.levers for lever in self._levers]

    def _means(self, readings: Readings) -> list[Floats]:
        return [reading.means(name) for reading in readings for name in self._brief.names]

    def _misses(self, candidates: Sequence[Candidate]) -> Floats:
        means = self._usual + np.array([self._pulled(each) for each in candidates]) @ self._effects
        targets = [*self._brief.targets] * len(self._brief.counts)
        parts = zip(targets, np.split(means, self._ends, axis=1), strict=True)
        found: Floats = np.max([target.miss(part) for target, part in parts], axis=0)
        return found

    def _extensions(self, candidate: Candidate) -> Iterator[Candidate]:
        taken = candidate.settings.keys()
        fitting: list[Lever] = [lever for lever in self._levers if not taken & lever.settings.keys()]
        return (Candidate(candidate.levers | {lever}) for lever in fitting)

    def combinations(self) -> list[Candidate]:
        """The most promising first. One that is expected to do well is not added to."""
        beam, regrets = [Candidate()], dict[Candidate, float]()
        for _ in range(MOST_LEVERS + len(self._brief.targets) - 1):
            longer = list(dict.fromkeys(each for short in beam for each in self._extensions(short)))
            if not longer:
                break
            misses = dict(zip(longer, self._misses(longer).tolist(), strict=True))
            regrets |= {each: float(regret(miss, each.cost)) for each, miss in misses.items()}
            wanting = (each for each in longer if not is_well_inside(misses[each]))
            beam = sorted(wanting, key=regrets.__getitem__)[:_BEAM]
        return sorted(regrets, key=regrets.__getitem__)
