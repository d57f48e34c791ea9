"""Figures as people read them, the same in every sentence and table."""

from __future__ import annotations

import math

from ..sim.words import counted
from .statistics.estimate import Estimate
from .statistics.verdicts import Verdict, stalls

UNJUDGED = "The seats cannot be judged, since too many games did not end"


def _decimals(width: float, least: int, most: int) -> int:
    """Enough to tell the ends of an interval apart."""
    return min(max(least, math.ceil(-math.log10(width / 2))), most) if width > 0 else least


def figures(figure: Estimate, scale: float = 1, least: int = 1, signed: bool = False) -> tuple[str, str, str]:
    """The estimate and the ends of its interval, to the same number of decimals."""
    decimals = _decimals((figure.high - figure.low) * scale, least, least + 3)
    estimate, low, high = (
        f"{value * scale:{'+' if signed else ''}z,.{decimals}f}"
        for value in (figure.estimate, figure.low, figure.high)
    )
    return estimate, low, high


def with_interval(figure: Estimate, scale: float = 100, signed: bool = False, unit: str = "") -> str:
    estimate, low, high = figures(figure, scale, signed=signed)
    return f"{estimate}{unit} ({'exact' if figure.low == figure.high else f'{low} to {high}'})"


def percent(share: Estimate) -> str:
    """Such as "47.3% (47.0 to 47.6)"."""
    return with_interval(share, unit="%")


def points(difference: Estimate, signed: bool = False) -> str:
    """A difference in win share, such as "2.7 points (2.4 to 3.0)"."""
    return with_interval(difference, 100, signed, " points")


def wins(difference: Estimate) -> str:
    """Points of win share, for where "points" would be taken for the score."""
    return with_interval(difference, unit=" wins in 100")


def more_games(gap: Estimate) -> str:
    return with_interval(gap, unit=" more games in 100")


def amount(figure: Estimate, signed: bool = False) -> str:
    return with_interval(figure, 1, signed)


def size(effect: Estimate) -> Estimate:
    """An effect without its sign, for a sentence that gives the direction in words."""
    return effect if effect.estimate >= 0 else Estimate(-effect.estimate, -effect.high, -effect.low)


def plain_percent(share: float) -> str:
    return f"{share * 100:.3g}%"


def tolerance(verdict: Verdict) -> str:
    return f"{verdict.tolerance * 100:g} point{'' if verdict.tolerance == 0.01 else 's'}"


def what_would_decide(verdict: Verdict, each: str | None = None) -> str:
    """`each` is what the games are counted for, in an experiment of several matches."""
    if verdict.stalled:
        return "Too many games did not end."
    if verdict.games_needed is None:
        return "These games cannot tell yet how many would settle it."
    unit = 10 ** max(0, len(str(verdict.games_needed)) - 2)
    games = f"{math.ceil(verdict.games_needed / unit) * unit:,} games{f' for each {each}' if each else ''}"
    return f"About {games} would decide."


def fairness_word(verdict: Verdict | None) -> str | None:
    words = {"within": "fair", "outside": "unfair", "undecided": "undecided"}
    return words[verdict.outcome] if verdict else None


def change_word(verdict: Verdict | None) -> str | None:
    if verdict is None or verdict.outcome == "undecided":
        return "undecided" if verdict else None
    return ("small", "up", "down")[verdict.direction]


def truncation(truncated: int, games: int) -> str:
    return (
        f"{truncated:,} of {counted(games, 'game')} did not end, and were truncated and scored as they stood."
    )


def with_truncation(findings: list[str], truncated: int, games: int) -> list[str]:
    """Games that stall colour every other finding, and come first. A stray few come last."""
    told = [truncation(truncated, games)] * bool(truncated)
    return told + findings if stalls(truncated, games) else findings + told
