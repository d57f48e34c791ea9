"""Shares whose trials come several to a deal, such as the explorers saved from a hex."""

from dataclasses import dataclass, fields

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import betaincinv, stdtrit

from .estimate import Estimate, tail
from .intervals import FEW_DEALS, FEW_WINS, NEGLIGIBLE_SPREAD, wilson_bounds
from .moments import Floats


@dataclass(frozen=True, eq=False)
class RatioSums:
    """For each group, sums over deals of the deal's successes and trials. Merge with `+`."""

    successes: Floats
    trials: Floats
    successes_squared: Floats
    trials_squared: Floats
    products: Floats  # successes times trials

    @classmethod
    def of(cls, successes: ArrayLike, trials: ArrayLike) -> "RatioSums":
        """Sum two (deals x groups) tables of counts; flat arrays are one group."""
        won, tried = np.asarray(successes, dtype=np.float64), np.asarray(trials, dtype=np.float64)
        if won.shape != tried.shape or not ((won >= 0) & (won <= tried)).all():
            raise ValueError("Each deal needs its trials, and between none and that many successes.")
        terms = (won, tried, won * won, tried * tried, won * tried)
        return cls(*(np.atleast_1d(term.sum(axis=0)) for term in terms))

    def __add__(self, other: "RatioSums") -> "RatioSums":
        if self.trials.shape != other.trials.shape:
            raise ValueError("Only sums of the same groups can be merged.")
        return RatioSums(*(getattr(self, field.name) + getattr(other, field.name) for field in fields(self)))


def ratios(sums: RatioSums, *, family: int = 1) -> list[Estimate | None]:
    """Each group's successes over its trials, or None for a group with no trial.

    The interval is Wilson's, on as many independent trials as would give the variance seen between
    deals. Where the data are too few to show that variance, a deal's trials are taken to share one fate,
    and the interval is Clopper-Pearson's, since Wilson's misses too often after a single success.
    """
    won, tried, won_squared, tried_squared, products = (
        np.asarray(getattr(sums, field.name), dtype=np.float64) for field in fields(sums)
    )
    shares = _divide(won, tried)
    deals = _divide(tried**2, tried_squared)  # Kish's effective number, as deals differ in size
    winning_deals = _divide(won**2, won_squared)
    losing_deals = _divide((tried - won) ** 2, tried_squared - 2 * products + won_squared)
    residuals = won_squared - 2 * shares * products + shares**2 * tried_squared
    enough = (
        (deals >= FEW_DEALS)
        & (np.minimum(winning_deals, losing_deals) >= FEW_WINS)
        & (residuals > NEGLIGIBLE_SPREAD**2 * tried_squared)
    )
    variance = _divide(residuals * deals, tried**2 * (deals - 1))
    independent = np.minimum(_divide(shares * (1 - shares), variance), tried)
    quantile = -stdtrit(np.maximum(deals - 1, 1), tail(family))
    lows, highs = np.where(
        enough,
        wilson_bounds(shares, np.maximum(independent, 1), quantile),
        _clopper_pearson(shares * deals, (1 - shares) * deals, family),
    )
    return [
        Estimate(share, low, high) if trials else None
        for share, low, high, trials in zip(shares, lows, highs, tried, strict=True)
    ]


def _clopper_pearson(successes: Floats, failures: Floats, family: int) -> tuple[Floats, Floats]:
    low = np.where(successes > 0, betaincinv(successes, failures + 1, tail(family)), 0.0)
    high = np.where(failures > 0, betaincinv(successes + 1, failures, 1 - tail(family)), 1.0)
    return low, high


def _divide(above: Floats, below: Floats) -> Floats:
    """The quotient, or 0 where there is nothing to divide by."""
    quotient: Floats = np.divide(above, below, out=np.zeros_like(above), where=below > 0)
    return quotient
