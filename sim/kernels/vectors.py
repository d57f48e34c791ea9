"""The arithmetic of a network, on rows of `Float32` whose length is a multiple of `LANES`.

Each product and each sum is rounded on its own, in a fixed order. So these, and their vector forms in
`native/vectors.py`, give the same bits on every processor.
"""

from __future__ import annotations

from typing import Final

import numpy as np

from .lanes import sum_of
from .structs import Numbers

LANES: Final = 16


def apply_layer(target: Numbers, start: Numbers, inputs: Numbers, weights: Numbers, floor: float) -> None:
    """`target = max(start + inputs @ weights, floor)`. There may be any number of inputs; a 0 is skipped."""
    given = np.asarray(inputs)
    products = given[given != 0, None] * np.asarray(weights)[given != 0]
    sums = np.add.accumulate(np.vstack([np.asarray(start)[: len(target)], products]))[-1]
    target[:] = np.where(sums > floor, sums, floor)


def dot(left: Numbers, right: Numbers) -> float:
    return sum_of(np.add.accumulate((np.asarray(left) * np.asarray(right)).reshape(-1, LANES))[-1])


def add_multiple(target: Numbers, source: Numbers, factor: float) -> None:
    target[:] = np.asarray(target) + np.float32(factor) * np.asarray(source)


def add_outer(target: Numbers, left: Numbers, right: Numbers) -> None:
    """Add `left[row] * right[column]` throughout. A 0 in `left` is skipped."""
    given = np.asarray(left)
    np.asarray(target)[given != 0] += np.outer(given[given != 0], np.asarray(right))


def pass_back(target: Numbers, slopes: Numbers, units: Numbers, factor: float) -> None:
    """`factor * slopes` where a unit is above 0, and else 0."""
    target[:] = np.where(np.asarray(units) > 0, np.float32(factor) * np.asarray(slopes), 0)
