"""The table on a page. A game may draw its own, and else it is shown as text."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Final

from markupsafe import Markup

from ...analysis.replay.story import Story
from . import svg

_LINE, _LETTER, _NARROWEST = 24.0, 9.7, 36  # for type of 16
MIDDLE: Final = (0.0, 0.0)  # of a legend's drawing, which reaches 18 each way


@dataclass(frozen=True)
class CloseUp:
    box: tuple[float, float, float, float]
    drawing: Markup
    aside: str = ""  # what the seat knows that is not drawn


class Picture:
    """The table at each step of a game."""

    type_size = 16.0  # its smallest, by which the page keeps it legible
    seat_pieces = ""  # what the seats' shapes stand for on it
    key = ""  # to a close-up
    box: tuple[float, ...] = ()

    def layers(self, before: Any, state: Any, events: list[Any]) -> Iterator[Markup]:
        """From the bottom up. Layers that come again are sent only once."""
        yield from ()

    def legend(self) -> Iterator[tuple[Markup, str]]:
        """A small drawing of each thing that `layers` may show, with its meaning."""
        yield from ()

    def plan(self, state: Any, options: list[Any], kind: str) -> Iterator[Markup]:
        """Marks of this class for options that the seat to act might take, one after another."""
        yield from ()

    def close_up(self, state: Any, chosen: Any, otherwise: Any) -> CloseUp | None:
        """The part of the table that two options concern, as the seat sees it; None if unclear."""
        return None

    def _two_options(self, state: Any, chosen: Any, otherwise: Any) -> Markup:
        plans = [*self.plan(state, [otherwise], "chosen"), *self.plan(state, [chosen], "better")]
        return Markup("").join([*self.layers(state, state, []), *plans])

    def holdings(self, state: Any, seat: int) -> str:
        """What a seat has, besides its points."""
        return ""


class _Typed(Picture):
    """The game's drawing in text."""

    def __init__(self, story: Story) -> None:
        self._match = story.match
        drawings = [self._lines(step.after.state()) for step in story.steps if step.after]
        widest = max(_NARROWEST, *(len(line) for lines in drawings for line in lines))
        self.box = (0, 0, widest * _LETTER, (max(map(len, drawings)) + 1) * _LINE)

    def _lines(self, state: Any) -> list[str]:
        return self._match.game.notation(state, self._match.settings).draw().split("\n")

    def layers(self, before: Any, state: Any, events: list[Any]) -> Iterator[Markup]:
        for row, line in enumerate(self._lines(state), start=1):
            yield svg.text("typed", (0, row * _LINE), line, self.type_size)


@dataclass(frozen=True)
class GamePicture:
    picture: Callable[[Story], Picture] = _Typed
