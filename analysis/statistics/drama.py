"""What leading is worth. Standings are (stages x seats), after any leading axes such as games."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .moments import Floats


def leader_wins(standings: ArrayLike, wins: ArrayLike) -> Floats:
    """For each stage, the final win share of its leader; level leaders are averaged, so all level is par."""
    ahead = _ahead(standings)
    won: Floats = (ahead * np.asarray(wins, dtype=np.float64)[..., None, :]).sum(axis=-1) / ahead.sum(axis=-1)
    return won


def _ahead(standings: ArrayLike) -> NDArray[np.bool_]:
    points = np.asarray(standings)
    ahead: NDArray[np.bool_] = points == points.max(axis=-1, keepdims=True)
    return ahead
