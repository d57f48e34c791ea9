"""Each seat's chance of winning through a game, as SVG."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Final

import numpy as np
from markupsafe import Markup

from ...analysis.replay.chances import Chances, Point
from . import svg

_LEFT, _TOP, _WIDTH, _HEIGHT = 44.0, 28.0, 386.0, 160.0  # of the plot
_TICKS: Final = 5
_TYPE: Final = 13
_LETTER_GAP: Final = 15.0
_MARKERS, _MARKER_SIZE = 18, 5.5
LETTERS: Final = "ABC"  # of the turning points
FRAME: Final = {
    "top": _TOP,
    "bottom": _TOP + _HEIGHT,
    "width": _LEFT + _WIDTH + 12,
    "height": _TOP + _HEIGHT + 28,
}


def x_of(chances: Chances, point: Point) -> float:
    return _LEFT + _WIDTH * chances.points.index(point) / (len(chances.points) - 1)


def _y(share: float) -> float:
    return _TOP + _HEIGHT * (1 - share)


def _turning_points(chances: Chances) -> Iterator[Markup]:
    x = 0.0
    for number, turn in enumerate(chances.turns):
        left, right = x_of(chances, turn.start), x_of(chances, turn.end)
        yield svg.tag("rect", "turn", x=left, y=_TOP, width=right - left, height=_HEIGHT)
        # Neighbours in a long game are closer than their letters are wide.
        latest = _LEFT + _WIDTH - _LETTER_GAP * (len(chances.turns) - 1 - number)
        x = min(max((left + right) / 2, x + _LETTER_GAP), latest)
        yield svg.text("flag", (x, _TOP - 17), LETTERS[number], _TYPE + 1)


def _axes(chances: Chances) -> Iterator[Markup]:
    for share in (0, 0.25, 0.5, 0.75, 1):
        yield svg.line("grid", (_LEFT, _y(share)), (_LEFT + _WIDTH, _y(share)))
        yield svg.text("tick end", (_LEFT - 5, _y(share)), f"{share:.0%}", _TYPE)
    for point in chances.points[: -1 : -(-len(chances.points) // _TICKS)]:
        if (x := x_of(chances, point)) < _LEFT + _WIDTH * 0.93:  # else it would be cut off
            yield svg.text("tick", (x, _y(0) + 17), point.title.partition(":")[0], _TYPE)


def draw(chances: Chances) -> Iterator[Markup]:
    yield from _turning_points(chances)
    yield from _axes(chances)
    xs = [x_of(chances, point) for point in chances.points]
    seats = list(zip(*(point.shares for point in chances.points), strict=True))
    for seat, shares in enumerate(seats):
        along = list(zip(xs, shares, strict=True))
        band = [(x, _y(share.high)) for x, share in along] + [(x, _y(share.low)) for x, share in along[::-1]]
        yield svg.tag("polygon", f"band seat{seat}", points=svg.points(band))
        yield svg.line(f"line seat{seat}", *((x, _y(share.estimate)) for x, share in along))
    # The seats' markers take turns from left to right, so none can cover another however the lines run.
    for column in range(_MARKERS):
        x, seat = _LEFT + _WIDTH * (column + 0.5) / _MARKERS, column % len(seats)
        height = float(np.interp(x, xs, [share.estimate for share in seats[seat]]))
        yield svg.seat_token(seat, (x, _y(height)), _MARKER_SIZE)
