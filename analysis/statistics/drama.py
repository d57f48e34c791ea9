"""How the lead moves. Standings are (stages x seats), after any leading axes such as games."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .estimate import Floats


def lead_changes(standings: ArrayLike) -> NDArray[np.int64]:
    """How often a seat takes the sole lead from another. Drawing level or leading first is no change."""
    ahead = _ahead(standings)
    leader = np.full(ahead.shape[:-2], -1)
    changes = np.zeros(ahead.shape[:-2], dtype=np.int64)
    for stage in np.moveaxis(ahead, -2, 0):
        latest = np.where(stage.sum(axis=-1) == 1, stage.argmax(axis=-1), leader)
        changes += (leader >= 0) & (latest != leader)
        leader = latest
    return changes


def leader_wins(standings: ArrayLike, wins: ArrayLike) -> Floats:
    """For each stage, the final win share of its leader; level leaders are averaged, so all level is par."""
    ahead = _ahead(standings)
    won: Floats = (ahead * np.asarray(wins, dtype=np.float64)[..., None, :]).sum(axis=-1) / ahead.sum(axis=-1)
    return won


def _ahead(standings: ArrayLike) -> NDArray[np.bool_]:
    points = np.asarray(standings)
    ahead: NDArray[np.bool_] = points == points.max(axis=-1, keepdims=True)
    return ahead
