"""A tournament's results, in a form that can be resampled by deal."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .estimate import ERROR_RATE, Estimate
from .moments import Floats

# Deals are independent, so fixed groups of them are too, and can be resampled in their place in constant
# memory. A prime does not fall into step with a schedule that takes line-ups in turn.
BLOCKS = 251


@dataclass(frozen=True, eq=False)
class Tally:
    """Deals and wins by block of deals and by line-up."""

    lineups: NDArray[np.int64]  # line-ups x places: policy numbers, ascending in each row
    deals: Floats  # blocks x line-ups
    wins: Floats  # blocks x line-ups x places


def block_weights(rng: np.random.Generator, resamples: int) -> Floats:
    """The Bayesian bootstrap's weights. Unlike draws with replacement, they never drop a line-up."""
    return rng.standard_exponential((resamples, BLOCKS))


def percentile_interval(estimate: float, resampled: Floats) -> Estimate:
    low, high = np.quantile(resampled, [ERROR_RATE / 2, 1 - ERROR_RATE / 2])
    return Estimate(estimate, min(low, estimate), max(high, estimate))
