"""CMA-ES (Hansen 2016) over a unit cube, for losses that are measured with noise."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import numpy as np

from ..statistics.moments import Floats


class Optimiser:
    def __init__(self, start: Sequence[float], spread: float, seed: int) -> None:
        from cmaes import CMA

        self._size = len(start)
        padded = [*start, 0.5] if self._size == 1 else start  # CMA-ES needs two dimensions
        self._search = CMA(np.array(padded), spread, seed=seed % 2**32)
        self.population: int = self._search.population_size

    def minimise(
        self, losses: Callable[[int, list[Floats]], Floats], generations: int, cost_of_straying: float
    ) -> Floats:
        """`losses` gets a generation's number, from 1, and its points, which may lie outside the cube.

        A point past a bound is to play as the bound, at `cost_of_straying` for a whole side. Redrawing it
        instead would push the search away from a best value that lies on a bound.
        """
        means = []
        for generation in range(1, generations + 1):
            points = [self._search.ask() for _ in range(self.population)]
            outside = np.square(np.array(points) - np.clip(points, 0, 1)).sum(axis=1)
            found = cost_of_straying * outside + losses(generation, [point[: self._size] for point in points])
            self._search.tell(list(zip(points, found.tolist(), strict=True)))
            means.append(self._search.mean)
        # The mean wanders with the noise, so its last stretch is averaged.
        best: Floats = np.mean(means[-max(1, generations // 4) :], axis=0)
        return best[: self._size]
