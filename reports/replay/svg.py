"""Small pieces of SVG. Every attribute and text is escaped."""

from __future__ import annotations

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import Final

from markupsafe import Markup

Point = tuple[float, float]
Shape = tuple[Point, ...]

_STAR: Final = tuple(
    (reach * math.sin(n * math.pi / 5), -reach * math.cos(n * math.pi / 5))
    for n, reach in enumerate([1.45, 0.8] * 5)
)
# So that no seat is told by its colour alone. Each has about the area of a disc of radius 1.
_SEAT_SHAPES: Final[tuple[Shape, ...]] = (
    (),
    ((-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)),
    ((0, -1.5), (1.25, 0.9), (-1.25, 0.9)),
    ((0, -1.35), (1.2, 0), (0, 1.35), (-1.2, 0)),
    ((0, 1.5), (1.25, -0.9), (-1.25, -0.9)),
    _STAR,
)


def _shown(value: object) -> object:
    return f"{value:.2f}".rstrip("0").rstrip(".") if isinstance(value, float) else value


# Each step of a game draws much what the last did. Only the type tells markup from text that needs escaping.
@lru_cache(maxsize=4096, typed=True)
def tag(name: str, kind: str, *content: str, **attributes: object) -> Markup:
    """An element whose classes are `kind`."""
    pairs = {"class": kind, **attributes}.items()
    written = Markup("").join(
        Markup(' {}="{}"').format(key.replace("_", "-"), _shown(value)) for key, value in pairs
    )
    return Markup("<{0}{1}>{2}</{0}>").format(name, written, Markup("").join(content))


def points(corners: Iterable[Point]) -> str:
    return " ".join(f"{_shown(x)},{_shown(y)}" for x, y in corners)


def text(kind: str, at: Point, words: object, size: float) -> Markup:
    return tag("text", kind, str(words), x=at[0], y=at[1], font_size=size)


def line(kind: str, *corners: Point) -> Markup:
    return tag("polyline", kind, points=points(corners))


def placed(at: Point, scale: float, corners: Iterable[Point]) -> list[Point]:
    return [(at[0] + x * scale, at[1] + y * scale) for x, y in corners]


def token(kind: str, at: Point, radius: float, words: object, size: float, shape: Shape = ()) -> Markup:
    """A piece with a character or two on it. Without a shape it is a disc."""
    body = (
        tag("polygon", "body", points=points(placed(at, radius, shape)))
        if shape
        else tag("circle", "body", cx=at[0], cy=at[1], r=radius)
    )
    return tag("g", f"token {kind}", body, text("", at, words, size) if words != "" else "")


def seat_token(seat: int, at: Point, radius: float, words: object = "", size: float = 0) -> Markup:
    return token(f"seat{seat}", at, radius, words, size, _SEAT_SHAPES[seat % len(_SEAT_SHAPES)])


def arrow(start: Point, end: Point, gap: float, kind: str = "move") -> Markup:
    """From one place towards another, stopping `gap` short of each."""
    length = math.dist(start, end)
    x, y = ((to - at) / length for at, to in zip(start, end, strict=True))
    tip, head = (end[0] - x * gap, end[1] - y * gap), gap * 0.7
    left, right = ((tip[0] - head * (x + side * y), tip[1] - head * (y - side * x)) for side in (0.6, -0.6))
    return line(kind, (start[0] + x * gap, start[1] + y * gap), tip, left, tip, right)
