"""What to expect of levers together, on the guess that their effects add up. Only games decide if they do."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np

from ...sim.engine.levers import Lever
from ..statistics.moments import Floats
from .brief import Brief, Candidate, Readings


class Forecast:
    """Least squares over all that was raced: for each figure that a target names, or each seat's share."""

    def __init__(self, brief: Brief, raced: Mapping[Candidate, Readings]) -> None:
        self._targets = [*brief.targets] * len(brief.counts)
        self._terms = sorted({term for each in raced for term in each.terms})
        means = [
            [each.means(name) for each in readings for name in brief.names] for readings in raced.values()
        ]
        self._ends = np.cumsum([len(part) for part in means[0]])[:-1]
        weights = np.sqrt([[readings[0].games] for readings in raced.values()])
        seen = np.array([np.concatenate(parts) for parts in means])
        self._effects = np.linalg.lstsq(self._pulled(list(raced)) * weights, seen * weights)[0]

    def _pulled(self, candidates: Sequence[Candidate]) -> Floats:
        owned = (each.terms for each in candidates)
        return np.array([[True, *(term in own for term in self._terms)] for own in owned], np.float64)

    def knows(self, lever: Lever) -> bool:
        return set(lever.terms).issubset(self._terms)

    def misses(self, candidates: Sequence[Candidate]) -> list[float]:
        parts = zip(
            self._targets, np.hsplit(self._pulled(candidates) @ self._effects, self._ends), strict=True
        )
        found: list[float] = np.max([target.miss(part) for target, part in parts], axis=0).tolist()
        return found
