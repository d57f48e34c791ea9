"""Whether a difference in win share matters."""

import math
from dataclasses import asdict, dataclass
from typing import Any, Literal

from .estimate import Estimate

TOLERANCE = 0.02
# In arms of its interval. A truth on the edge, which nothing decides, is given a number in a fifth of runs.
_CLEARANCE, _INFLATED_CLEARANCE = 0.6, 0.45
_MANY_TRUNCATED = 0.01


@dataclass(frozen=True)
class Verdict:
    """Where an interval lies against a tolerance either side of par."""

    outcome: Literal["within", "outside", "undecided"]
    direction: int  # when outside, 1 above par and -1 below; otherwise 0
    effect: Estimate  # the figure minus par
    tolerance: float
    games_needed: int | None  # in all, to decide four times in five; None if decided, or too early to tell
    stalled: bool = False  # so many games did not end that no number of them would decide

    def as_dict(self) -> dict[str, Any]:
        return {name: value for name, value in asdict(self).items() if name != "stalled"}


def stalls(truncated: int, games: int) -> bool:
    """Whether so many games did not end that the tie-break, and not play, could make a seat look favoured."""
    return truncated > 0 and truncated >= _MANY_TRUNCATED * games


def judge(
    figure: Estimate,
    games: int,
    *,
    par: float = 0.0,
    tolerance: float = TOLERANCE,
    stalled: bool = False,
    inflated: bool = False,
) -> Verdict:
    """Judge a figure measured on `games` games. Over a family, pass it simultaneous intervals.

    An `inflated` figure is one that noise tends to enlarge, such as the gap among three seats or more.
    """
    if not 0 <= tolerance < math.inf:
        raise ValueError(f"A tolerance is 0 or more, not {tolerance}.")
    effect = Estimate(figure.estimate - par, figure.low - par, figure.high - par)
    if stalled:
        return Verdict("undecided", 0, effect, tolerance, None, stalled)
    if effect.low > tolerance or effect.high < -tolerance:
        return Verdict("outside", 1 if effect.estimate > 0 else -1, effect, tolerance, None)
    if -tolerance <= effect.low and effect.high <= tolerance:
        return Verdict("within", 0, effect, tolerance, None)
    return Verdict("undecided", 0, effect, tolerance, _games_needed(effect, games, tolerance, inflated))


def _games_needed(effect: Estimate, games: int, tolerance: float, inflated: bool) -> int | None:
    """The truth of an undecided figure is often much nearer to the edge than its estimate is."""
    room = abs(abs(effect.estimate) - tolerance)
    clearance = _INFLATED_CLEARANCE if inflated and effect.estimate < tolerance else _CLEARANCE
    if effect.margin > 2 * tolerance or room < clearance * effect.margin:
        return None
    # An arm this short decides four times in five even if the truth has only half the room.
    arm = min(room, tolerance / 2) / 3
    return math.ceil(games * (effect.margin / arm) ** 2)
