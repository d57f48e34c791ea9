"""A tournament's results, in a form that can be resampled by deal."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .estimate import ERROR_RATE, Estimate, Floats

# Deals are independent, so fixed groups of them are too, and can be resampled in their place in constant
# memory. A prime does not fall into step with a schedule that takes line-ups in turn.
BLOCKS = 251


@dataclass(frozen=True, eq=False)
class Tally:
    """Deals and wins by block of deals and by line-up. Build with `of`, merge with `+`."""

    lineups: NDArray[np.int64]  # line-ups x places: policy numbers, ascending in each row
    deals: Floats  # blocks x line-ups
    wins: Floats  # blocks x line-ups x places

    @classmethod
    def of(cls, deals: ArrayLike, lineups: ArrayLike, wins: ArrayLike) -> "Tally":
        """Take a row for each deal of each line-up.

        `deals` are the deals' numbers; rows with one number are resampled together. `lineups` (rows x
        places) number the policies from 0, and `wins` are those places' win shares in the deal.
        """
        numbers, policies = np.asarray(deals, dtype=np.int64), np.asarray(lineups, dtype=np.int64)
        shares = np.asarray(wins, dtype=np.float64)
        if policies.ndim != 2 or shares.shape != policies.shape or numbers.shape != policies.shape[:1]:
            raise ValueError("Expected a deal's number, a line-up and its win shares in every row.")
        if not policies.size or policies.min() < 0:
            raise ValueError("Expected at least one line-up, of policies numbered from 0.")
        if shares.min() < 0 or not np.allclose(shares.sum(axis=1), 1):
            raise ValueError("The win shares of each row must add up to 1.")
        order = np.argsort(policies, axis=1, kind="stable")
        distinct, index = _distinct(np.take_along_axis(policies, order, axis=1))
        tally = cls._blank(distinct)
        np.add.at(tally.deals, (numbers % BLOCKS, index), 1)
        np.add.at(tally.wins, (numbers % BLOCKS, index), np.take_along_axis(shares, order, axis=1))
        return tally

    @classmethod
    def _blank(cls, lineups: NDArray[np.int64]) -> "Tally":
        return cls(lineups, np.zeros((BLOCKS, len(lineups))), np.zeros((BLOCKS, *lineups.shape)))

    def __add__(self, other: "Tally") -> "Tally":
        distinct, index = _distinct(np.vstack([self.lineups, other.lineups]))
        merged = self._blank(distinct)
        for part, rows in zip((self, other), np.split(index, [len(self.lineups)]), strict=True):
            merged.deals[:, rows] += part.deals
            merged.wins[:, rows] += part.wins
        return merged


def block_weights(rng: np.random.Generator, resamples: int) -> Floats:
    """The Bayesian bootstrap's weights. Unlike draws with replacement, they never drop a line-up."""
    return rng.standard_exponential((resamples, BLOCKS))


def percentile_interval(estimate: float, resampled: Floats) -> Estimate:
    low, high = np.quantile(resampled, [ERROR_RATE / 2, 1 - ERROR_RATE / 2])
    return Estimate(estimate, min(low, estimate), max(high, estimate))


def _distinct(rows: NDArray[np.int64]) -> tuple[NDArray[np.int64], NDArray[np.intp]]:
    """The distinct rows in order, and each row's place among them; far faster than unique by axis."""
    keys = np.ravel_multi_index(tuple(rows.T), (int(rows.max()) + 1,) * rows.shape[1])
    _, first, index = np.unique(keys, return_index=True, return_inverse=True)
    return rows[first], index
