"""A test that may be read after every block of deals, and an interval that holds whenever it stops.

The test is Wald's, with the variance estimated from the deals (a GSPRT, as in fishtest).
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any, Final, Literal

from .estimate import ERROR_RATE, Estimate
from .moments import Moments

USUAL_GAIN: Final = 0.01
FIRST_LOOK: Final = 50  # deals
_BOUND: Final = math.log((1 - ERROR_RATE) / ERROR_RATE)
# As if two deals had differed by a whole win, so that a rare difference is not taken for none.
_UNSEEN_SQUARES: Final = 2.0
_PRIOR: Final = 0.1  # over the gain squared: it keeps the interval narrow where tests tend to stop


@dataclass(frozen=True)
class SequentialTest:
    """Of a column of differences in win share: no gain, against one of `gain`."""

    moments: Moments
    column: int
    gain: float

    @property
    def _variance(self) -> float:
        return float(self.moments.squares[self.column] + _UNSEEN_SQUARES) / self.moments.deals

    @property
    def evidence(self) -> float:
        """The logarithm of the likelihood ratio."""
        mean = float(self.moments.mean[self.column])
        return self.moments.deals * self.gain * (mean - self.gain / 2) / self._variance

    @property
    def outcome(self) -> Literal["better", "not better", "undecided"]:
        """Far from both ends, the interval knows sooner than the evidence."""
        if self.moments.deals < FIRST_LOOK:
            return "undecided"
        if self.evidence >= _BOUND or self.change.low > 0:
            return "better"
        return "not better" if self.evidence <= -_BOUND or self.change.high < 0 else "undecided"

    def deals_expected(self) -> int:
        """For a progress bar: at the pace so far, but no slower than a truth at either end would go."""
        pace = max(abs(self.evidence) / self.moments.deals, self.gain**2 / 2 / self._variance)
        return self.moments.deals + math.ceil(max(_BOUND - abs(self.evidence), 0) / pace)

    @property
    def change(self) -> Estimate:
        """Robbins's normal mixture (Howard et al. 2021), which holds at every number of deals together."""
        mean, prior = float(self.moments.mean[self.column]), _PRIOR / self.gain**2
        known = self.moments.deals / self._variance
        margin = math.sqrt((known + prior) * math.log((1 + known / prior) / ERROR_RATE**2)) / known
        return Estimate(mean, max(mean - margin, -1), min(mean + margin, 1))

    def as_dict(self) -> dict[str, Any]:
        return {
            "outcome": self.outcome,
            "gain": self.gain,
            "error_rate": ERROR_RATE,
            "change": self.change.as_dict(),
        }
