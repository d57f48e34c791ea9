"""Small pieces of SVG. Every attribute and text is escaped."""

from __future__ import annotations

import math
from collections.abc import Iterable
from functools import lru_cache

from markupsafe import Markup

Point = tuple[float, float]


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


def token(kind: str, at: Point, radius: float, words: object) -> Markup:
    """A disc with a character or two on it."""
    size = radius * (1.45 if len(str(words)) < 2 else 1.05)
    return tag(
        "g", f"token {kind}", tag("circle", "", cx=at[0], cy=at[1], r=radius), text("", at, words, size)
    )


def arrow(start: Point, end: Point, gap: float, kind: str = "move") -> Markup:
    """From one place towards another, stopping `gap` short of each."""
    length = math.dist(start, end)
    x, y = ((to - at) / length for at, to in zip(start, end, strict=True))
    tip, head = (end[0] - x * gap, end[1] - y * gap), gap * 0.7
    left, right = ((tip[0] - head * (x + side * y), tip[1] - head * (y - side * x)) for side in (0.6, -0.6))
    return tag(
        "polyline", kind, points=points([(start[0] + x * gap, start[1] + y * gap), tip, left, tip, right])
    )
