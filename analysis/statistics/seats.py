"""Differences between the seats' win shares. The seats are among the crossed columns of the Moments."""

from collections.abc import Sequence
from itertools import permutations

import numpy as np

from .estimate import Estimate
from .intervals import FEW_DEALS, FEW_WINS, t_margin, unseen_share
from .moments import Floats, Moments


def seat_difference(moments: Moments, seat: int, other: int, *, family: int = 1) -> Estimate:
    """The win share in column `seat` minus that in column `other`."""
    estimate, low, high = _contrasts(moments, _pairs(moments, [seat, other])[:1], family)
    return Estimate(estimate[0], low[0], high[0])


def seat_gap(moments: Moments, seats: Sequence[int], *, family: int = 1) -> Estimate:
    """The best seat's win share minus the worst's.

    The estimate is biased upward. The interval is not: it holds whenever those of all pairs of seats do.
    """
    pairs = _pairs(moments, seats)
    estimate, low, high = _contrasts(moments, pairs, family * len(pairs) // 2)
    return Estimate(estimate.max(), max(low.max(), 0), high.max())


def end_seats(moments: Moments, seats: Sequence[int]) -> tuple[list[int], list[int]]:
    """Those that may be the best, as no seat is shown to beat them, and those that may be the worst."""
    pairs = _pairs(moments, seats)
    _, low, _ = _contrasts(moments, pairs, len(pairs) // 2)
    shown = [pair for pair, least in zip(permutations(seats, 2), low, strict=True) if least > 0]
    ahead, behind = ({pair[side] for pair in shown} for side in (0, 1))
    return [seat for seat in seats if seat not in behind], [seat for seat in seats if seat not in ahead]


def seat_gap_change(
    moments: Moments,
    baseline: Sequence[int],
    variant: Sequence[int],
    *,
    identical: bool = False,
    family: int = 1,
) -> Estimate:
    """The variant's seat gap minus the baseline's, on the same deals. Their numbers of seats may differ.

    Which pair of seats makes each gap is unknown, so every pair of the variant is set against every pair
    of the baseline. The lower end concedes the baseline's pair that is least favourable; it can then be
    wrong only if a bound against the baseline's true widest pair is. The upper end mirrors that. So the
    family is the ordered pairs of one game, and not the pairs of pairs.
    """
    before, after = _pairs(moments, baseline), _pairs(moments, variant)
    if identical:
        if not np.array_equal(moments.total[list(baseline)], moments.total[list(variant)]):
            raise ValueError("Variants said to be identical differ in their seats' wins.")
        return Estimate.exact(0)
    changes = (after[:, None] - before[None, :]).reshape(-1, moments.crossed)
    estimate, low, high = (
        figure.reshape(len(after), len(before))
        for figure in _contrasts(moments, changes, family * max(len(before), len(after)))
    )
    return Estimate(
        estimate.max(axis=0).min(), max(low.max(axis=0).min(), -1), min(high.min(axis=1).max(), 1)
    )


def _pairs(moments: Moments, seats: Sequence[int]) -> Floats:
    """For each ordered pair of seats, the weights on the crossed columns that give its difference."""
    if len(seats) < 2 or len(set(seats)) < len(seats) or not all(0 <= s < moments.crossed for s in seats):
        raise ValueError(f"Expected two or more of the {moments.crossed} crossed columns, not {list(seats)}.")
    unit = np.eye(moments.crossed)
    return np.array([unit[seat] - unit[other] for seat, other in permutations(seats, 2)])


def _contrasts(moments: Moments, weights: Floats, family: int) -> tuple[Floats, Floats, Floats]:
    """Estimates, lows and highs of weighted sums of win shares, one for each row of weights."""
    shares = moments.mean[: moments.crossed]
    estimate = np.einsum("ci,i->c", weights, shares)
    squares = np.maximum(np.einsum("ci,ij,cj->c", weights, moments.products, weights), 0)
    reach = np.abs(weights).sum(axis=1) / 2
    # Each win that changes hands adds about 1 to the squares, or 4 where one seat takes nearly all.
    sparse = (squares < FEW_WINS * (1 + np.abs(estimate)) ** 2) | (moments.deals < FEW_DEALS)
    unseen = sparse * unseen_share(moments.deals, family)
    margin = t_margin(squares, moments.deals, family)
    low = estimate - margin - unseen * (reach + estimate)
    high = estimate + margin + unseen * (reach - estimate)
    return estimate, np.clip(low, -reach, estimate), np.clip(high, estimate, reach)
