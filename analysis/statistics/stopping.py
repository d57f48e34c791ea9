"""When a run has played enough. The rule reads widths alone, never whether a difference looks real."""

import math
from collections.abc import Iterable

from .intervals import share
from .moments import Moments

LEAST_DEALS = 1000


def precise_enough(moments: Moments, columns: Iterable[int], precision: float) -> bool:
    """Whether the win shares in `columns` are all known to within `precision` either way.

    Ask after each chunk, in the chunks' order, so that the answer does not depend on the workers.
    """
    return moments.deals >= LEAST_DEALS and _widest_margin(moments, columns) <= precision


def deals_for_precision(moments: Moments, columns: Iterable[int], precision: float) -> int:
    """A forecast of the deals that the whole run will take, for a progress bar."""
    if moments.deals == 0:
        return LEAST_DEALS
    return max(LEAST_DEALS, math.ceil(moments.deals * (_widest_margin(moments, columns) / precision) ** 2))


def _widest_margin(moments: Moments, columns: Iterable[int]) -> float:
    return max((share(moments, column).margin for column in columns), default=0.0)
