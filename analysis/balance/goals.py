"""What a fix is to bring about: figures, each within a range."""

from __future__ import annotations

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Final, Literal

import numpy as np

from ...sim.engine.game import Game
from ...sim.errors import InputError
from ...sim.names import choose, quoted
from ..compare.figures import SEAT_GAP, SKILL, Figure, figures_of
from ..compare.readings import Reading
from ..inputs.conform import shown
from ..inputs.numbers import read_number
from ..inputs.text import narrow
from ..statistics.moments import Floats
from ..statistics.verdicts import TOLERANCE

Targets = str | Sequence[str] | Mapping[str, Any]
# The interval is inside the range; the estimate is; neither is; or the interval is wholly outside.
Outcome = Literal["met", "likely met", "likely missed", "missed"]
OUTCOMES: Final[tuple[Outcome, ...]] = ("met", "likely met", "likely missed", "missed")

_BETWEEN: Final = re.compile(r"\s*(?:\.\.\.?|\u2026|\u2013|~|\bto\b|(?<=[0-9%])\s*-)\s*")
_POINTS: Final = re.compile(r"\s*points?", re.IGNORECASE)
_GAP_BY_CHANCE: Final = 4  # in standard errors of one seat's share
_OPEN_REACH: Final = 0.1  # of its one end: what stands for half of a range that has no other


@dataclass(frozen=True)
class Target:
    name: str
    figure: Figure
    low: float
    high: float

    @property
    def _starts_at_0(self) -> bool:
        """A share or a gap whose range does cannot be too low."""
        return self.low == 0 and self.high <= 1 and bool(self.figure.unit) and self.name != SKILL

    @property
    def _reach(self) -> float:
        """From the heart of the range to its edge."""
        if self._starts_at_0:
            return self.high
        ends = [end for end in (self.low, self.high) if math.isfinite(end)]
        return (ends[1] - ends[0]) / 2 if len(ends) == 2 else _OPEN_REACH * abs(ends[0]) or _OPEN_REACH

    def miss(self, means: Floats) -> Floats:
        """From `Reading.means` on the last axis: 0 at the heart of the range, 1 at its edge, more outside."""
        value = np.ptp(means, axis=-1) if self.name == SEAT_GAP else means[..., 0]
        beyond = value - self.high if self._starts_at_0 else np.maximum(self.low - value, value - self.high)
        found: Floats = np.maximum(1 + beyond / self._reach, 0)
        return found

    def blur(self, reading: Reading, games: int) -> float:
        """About the greatest miss that chance alone would show in so many games."""
        errors = reading.errors(self.name) * math.sqrt(reading.games / games)
        return float(errors.max()) * (_GAP_BY_CHANCE if self.name == SEAT_GAP else 2) / self._reach

    def outcome(self, reading: Reading, family: int = 1) -> Outcome:
        figure = reading.figure(self.name, family)
        if reading.stalled or figure.high < self.low or figure.low > self.high:
            return "missed"
        if self.low <= figure.low and figure.high <= self.high:
            return "met"
        return "likely met" if self.low <= figure.estimate <= self.high else "likely missed"

    def _end(self, end: float) -> str:
        return f"{end * self.figure.scale:.10g}" if math.isfinite(end) else ""

    @property
    def range_words(self) -> str:
        low, high, unit = self._end(self.low), self._end(self.high), self.figure.unit
        if not high:
            return f"at least {low}{unit}"
        return f"at most {high}{unit}" if low in ("", "0") else f"{low} to {high}{unit}"

    @property
    def written(self) -> str:
        ends = (self._end(end) for end in (self.low, self.high))
        return f"{self.name}=" + "..".join(end + "%" * bool(end and self.figure.unit) for end in ends)

    def as_dict(self) -> dict[str, Any]:
        low, high = (end if math.isfinite(end) else None for end in (self.low, self.high))
        return {"figure": self.name, "low": low, "high": high}


def worst(outcomes: Sequence[Outcome]) -> Outcome:
    return max(outcomes, key=OUTCOMES.index)


def read_targets(game: Game, targets: Targets | None) -> list[Target]:
    """From `FIGURE=LOW..HIGH` texts, or a dict of figures and their ends. The default is fair seats."""
    if isinstance(targets, Mapping):
        texts: list[Any] = [f"{name}={_as_text(ends)}" for name, ends in targets.items()]
    else:
        texts = list(targets) if isinstance(targets, list | tuple) else [] if targets is None else [targets]
    found = [_read(game, text) for text in texts]
    for target in found:
        if [other.name for other in found].count(target.name) > 1:
            raise InputError(f"--target names {quoted(target.name)} twice. Give it one range.")
    return found or [Target(SEAT_GAP, figures_of(game)[SEAT_GAP], 0, TOLERANCE)]


def _as_text(ends: Any) -> str:
    pair = isinstance(ends, list | tuple)
    return "..".join("" if end is None else str(end) for end in ends) if pair else str(ends)


def _read(game: Game, text: Any) -> Target:
    if not isinstance(text, str):
        raise InputError(f'target takes a dict or "FIGURE=LOW..HIGH" texts, not {shown(text)}.')
    written, equals, ends = narrow(text).partition("=")
    try:
        if not equals or set(written) & set("<>"):
            raise InputError(f"expected FIGURE=LOW..HIGH, such as {game.length_counter}=10..12, or =..12.")
        short = {name.removesuffix("_share"): name for name in figures_of(game)}
        name = choose(written.strip(), figures_of(game), "figure", short)
        figure = figures_of(game)[name]
        return Target(name, figure, *_read_ends(name, figure, ends.strip()))
    except InputError as error:
        raise InputError(f"--target {quoted(text)}: {error}") from None


def _read_ends(name: str, figure: Figure, text: str) -> tuple[float, float]:
    text = _POINTS.sub("%" if figure.unit else "", text)
    words = _BETWEEN.split(text)
    numbers = [read_number(word.removesuffix("%").strip()) if word else None for word in words]
    given = [number for word, number in zip(words, numbers, strict=True) if word]
    if len(words) != 2 or not given or not all(each is not None and abs(each) < 1e15 for each in given):
        raise InputError("expected a range of numbers, such as 10..12, ..12, 0.2..0.3 or 20..30%.")
    if "%" in text and not figure.unit:
        raise InputError(f"the {figure.words} is no share, so it takes no %.")
    scale = 100 if "%" in text else 1
    floor = 0.0 if figure.unit and name != SKILL else -math.inf
    low, high = (
        open_end if number is None else number / scale
        for number, open_end in zip(numbers, (floor, math.inf), strict=True)
    )
    largest = max(abs(end) for end in (low, high) if math.isfinite(end))
    # The gap is printed in points, and nobody aims at half of all wins.
    if figure.unit and scale == 1 and (largest > 1 or (name == SEAT_GAP and largest >= 0.5)):
        raise InputError(f"a bare number is a fraction of 1. For hundredths, add %: {name}={text}%.")
    if figure.unit and (largest > 1 or low < floor):
        raise InputError(f"the {figure.words} lies between 0 and 100%.")
    if low >= high:
        raise InputError("its low end must be below its high end, since no measurement is exact.")
    return low, high
