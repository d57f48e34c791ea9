"""Whether a difference in win share matters."""

import math
from dataclasses import asdict, dataclass
from typing import Any, Literal

from .estimate import Estimate

TOLERANCE = 0.02


@dataclass(frozen=True)
class Verdict:
    """Where an interval lies against a tolerance either side of par."""

    outcome: Literal["within", "outside", "undecided"]
    direction: int  # when outside, 1 above par and -1 below; otherwise 0
    effect: Estimate  # the figure minus par
    tolerance: float
    # When undecided, the games in all that would decide if the estimate held. None when decided, and when
    # the estimate is on the tolerance itself, where no number would.
    games_needed: int | None

    def as_dict(self) -> dict[str, Any]:
        return asdict(self)


def judge(figure: Estimate, games: int, *, par: float = 0.0, tolerance: float = TOLERANCE) -> Verdict:
    """Judge a figure measured on `games` games. Over a family, pass it simultaneous intervals."""
    if not 0 <= tolerance < math.inf:
        raise ValueError(f"A tolerance is 0 or more, not {tolerance}.")
    effect = Estimate(figure.estimate - par, figure.low - par, figure.high - par)
    if effect.low > tolerance or effect.high < -tolerance:
        return Verdict("outside", 1 if effect.estimate > 0 else -1, effect, tolerance, None)
    if -tolerance <= effect.low and effect.high <= tolerance:
        return Verdict("within", 0, effect, tolerance, None)
    if math.isclose(abs(effect.estimate), tolerance, abs_tol=1e-12):
        return Verdict("undecided", 0, effect, tolerance, None)
    room = abs(abs(effect.estimate) - tolerance)
    needed = max(games + 1, math.ceil(games * (effect.margin / room) ** 2))
    return Verdict("undecided", 0, effect, tolerance, needed)
