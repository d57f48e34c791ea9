"""Intervals for one column of per-deal averages: shares, means and paired differences.

`family` is the number of intervals that must hold together.
"""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import ndtri, stdtrit

from .estimate import Estimate, tail
from .moments import Floats, Moments

FEW_DEALS = 30
FEW_WINS = 10
# A spread this small beside the possible range is rounding error or as good as none.
NEGLIGIBLE_SPREAD = 1e-3

Bounds = tuple[float, float]


def clipped(figure: Estimate, bounds: Bounds) -> Estimate:
    """Stop an interval at bounds that are too loose to say how far an unseen deal would stray."""
    low, high = max(figure.low, bounds[0]), min(figure.high, bounds[1])
    return Estimate(figure.estimate, min(low, figure.estimate), max(high, figure.estimate))


def change_between(before: Bounds, after: Bounds) -> Bounds:
    return after[0] - before[1], after[1] - before[0]


def share(moments: Moments, column: int = 0, *, family: int = 1) -> Estimate:
    """A figure between 0 and 1: the t interval, or Wilson's when deals, wins or losses are few."""
    estimate = float(np.clip(moments.mean[column], 0, 1))
    wins = moments.total[column]
    if moments.deals < FEW_DEALS or min(wins, moments.deals - wins) < FEW_WINS:
        low, high = wilson_bounds(estimate, moments.deals, -ndtri(tail(family)))
        return Estimate(estimate, float(low), float(high))
    return mean(moments, column, lowest=0, highest=1, family=family)


def mean(
    moments: Moments,
    column: int = 0,
    *,
    lowest: float = -math.inf,
    highest: float = math.inf,
    family: int = 1,
) -> Estimate:
    """A score or a counter: the t interval, widened when nearly all deals have the same value.

    `lowest` and `highest` are what a deal can hold by the rules; pass `lowest=0` for a counter.
    """
    estimate = float(np.clip(moments.mean[column], lowest, highest))
    below = above = float(t_margin(moments.squares[column], moments.deals, family))
    reach = highest - lowest
    if not math.isfinite(reach):
        # With no bound known, suppose that an unseen deal strays as far as those seen, or else by the
        # value's own size, and by at least 1 since points and counts are whole.
        reach = max(float(moments.greatest[column] - moments.least[column]) or abs(estimate), 1.0)
    if _hardly_varies(moments, column, reach):
        unseen = unseen_share(moments.deals, family)
        below += unseen * min(reach, estimate - lowest)
        above += unseen * min(reach, highest - estimate)
    return Estimate(estimate, max(estimate - below, lowest), min(estimate + above, highest))


def difference(
    moments: Moments, column: int = 0, *, reach: float = math.inf, identical: bool = False, family: int = 1
) -> Estimate:
    """The mean of a column of variant minus baseline, taken deal by deal.

    `reach` is the most that a deal can differ, if known: 1 for a win share. `identical` says that the
    variants are the same by construction, which no number of equal deals could show.
    """
    if not identical:
        return mean(moments, column, lowest=-reach, highest=reach, family=family)
    if moments.nonzero[column]:
        raise ValueError(f"Variants said to be identical differ in {moments.nonzero[column]} deals.")
    return Estimate.exact(0)


def total(figures: Sequence[Estimate], less: Sequence[Estimate] = ()) -> Estimate:
    """A sum of figures from separate samples. Their arms add in squares (Zou and Donner 2008)."""
    terms = [*figures, *(Estimate(-each.estimate, -each.high, -each.low) for each in less)]
    centre = sum(each.estimate for each in terms)
    below = math.hypot(*(each.estimate - each.low for each in terms))
    above = math.hypot(*(each.high - each.estimate for each in terms))
    return Estimate(centre, centre - below, centre + above)


def wilson_bounds(shares: ArrayLike, trials: ArrayLike, quantile: ArrayLike) -> tuple[Floats, Floats]:
    seen = np.asarray(shares, dtype=np.float64)
    pull = np.square(quantile) / np.asarray(trials, dtype=np.float64)
    centre = (seen + pull / 2) / (1 + pull)
    margin = np.sqrt(pull * seen * (1 - seen) + pull**2 / 4) / (1 + pull)
    return np.clip(centre - margin, 0, seen), np.clip(centre + margin, seen, 1)


def t_margin(squares: ArrayLike, deals: int, family: int = 1) -> Floats:
    """Half of a t interval, from summed squares about the mean. One deal shows no spread, and gives 0."""
    freedom = max(deals - 1, 1)
    margin: Floats = -stdtrit(freedom, tail(family)) * np.sqrt(np.asarray(squares) / (freedom * deals))
    return margin


def unseen_share(deals: int, family: int = 1) -> float:
    """How common a kind of deal can be and yet not turn up: the Clopper-Pearson bound for 0 of `deals`."""
    return -math.expm1(math.log(tail(family)) / deals)


def _hardly_varies(moments: Moments, column: int, reach: float) -> bool:
    """Whether too few deals leave the usual value for their spread to be trusted."""
    unusual = min(
        int(moments.nonzero[column]),
        moments.deals - int(moments.at_least[column]),
        moments.deals - int(moments.at_greatest[column]),
    )
    few = unusual < FEW_DEALS and 2 * unusual <= moments.deals
    return few or math.sqrt(moments.squares[column]) < NEGLIGIBLE_SPREAD * reach
