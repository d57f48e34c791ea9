"""All that a training needs to go on as if it had never stopped."""

from __future__ import annotations

import io
from typing import Any, Final

import numpy as np

from ...sim.learning.trained import UNREADABLE
from ..runs.folder import Folder
from ..statistics.estimate import Estimate
from .learner import Learner

_FILE: Final = "steps/learner.npz"
Curve = dict[int, Estimate]  # the win share after so many games


def _matrices(learner: Learner) -> dict[str, Any]:
    parts = {f"{name}.{part}": each for name, parts in learner.memory.items() for part, each in parts.items()}
    return learner.matrices | parts


def save(folder: Folder, learner: Learner, curve: Curve) -> None:
    points = [(games, share.estimate, share.low, share.high) for games, share in curve.items()]
    numbers: dict[str, Any] = {
        "progress": [learner.played, learner.steps, learner.spread],
        "curve": np.reshape(points, (-1, 4)),
    }
    np.savez(file := io.BytesIO(), **_matrices(learner), **numbers)
    folder.write(_FILE, file.getvalue())


def restore(folder: Folder, learner: Learner) -> Curve:
    """A damaged checkpoint is set aside, and the learner left as it was."""
    if not (path := folder.path / _FILE).exists():
        return {}
    try:
        with np.load(io.BytesIO(path.read_bytes()), allow_pickle=False) as file:
            kept = {name: file[name].reshape(matrix.shape) for name, matrix in _matrices(learner).items()}
            played, steps, spread = file["progress"].tolist()
            curve = {int(games): Estimate(*share) for games, *share in file["curve"].tolist()}
    except (*UNREADABLE, TypeError):
        folder.set_aside(path)
        return {}
    for name, matrix in _matrices(learner).items():
        matrix[...] = kept[name]
    learner.played, learner.steps, learner.spread = int(played), int(steps), spread
    return curve
