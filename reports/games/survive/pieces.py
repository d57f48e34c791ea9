"""The pieces in each of Survive's hexes as SVG, with those that have just left the board."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any, Final, Literal

from markupsafe import Markup

from ....sim.games.survive import state as s
from ....sim.games.survive.notation import ON_BOARD
from ...replay import svg
from ...replay.svg import Point

TYPE: Final = 17.0  # 10 pixels, when the usual board fills a phone
_ACROSS: Final = 3  # pieces that fit across a hex with type of that size
_PITCH: Final = 18.0  # from one of them to the next
_HULL: Final = ((-25, -5), (25, -5), (17, 12), (-17, 12))
_Fate = Literal["", "lost", "saved"]


def _stroke(kind: str, *corners: Point) -> Markup:
    return svg.line("rim", *corners) + svg.line(kind, *corners)


def cross(at: Point, size: float) -> Markup:
    return _stroke("cross", *svg.placed(at, size, ((-1, -1), (1, 1), (0, 0), (1, -1), (-1, 1))))


def tick(at: Point, size: float) -> Markup:
    return _stroke("check", *svg.placed(at, size, ((-1, 0), (-0.3, 0.8), (1, -0.9))))


def hull(at: Point, scale: float = 1) -> Markup:
    return svg.tag("polygon", "boat", points=svg.points(svg.placed(at, scale, _HULL)))


@dataclass(frozen=True)
class Piece:
    seat: int | None  # None for a creature
    words: object
    fate: _Fate = ""
    number: int | None = field(default=None, compare=False)  # an explorer's

    def draw(self, at: Point, radius: float, size: float = TYPE) -> Markup:
        if self.seat is None:
            token = svg.token("creature", at, radius, self.words, size)
        else:
            token = svg.seat_token(self.seat, at, radius, self.words, size)
        if not self.fate:
            return token
        # On its shoulder, so that the value can still be read.
        mark = (cross if self.fate == "lost" else tick)(
            (at[0] + radius * 0.8, at[1] - radius * 1.1), radius * 0.5
        )
        return svg.tag("g", self.fate, token, mark)


def creature(kind: int, fate: _Fate = "") -> Piece:
    return Piece(None, "SKW"[kind], fate)


@dataclass
class Crowd:
    """All that is in one hex."""

    loose: list[Piece] = field(default_factory=list)
    crew: list[Piece] = field(default_factory=list)
    boat: _Fate | None = None

    @property
    def has_death(self) -> bool:
        return any(piece.seat is not None and piece.fate == "lost" for piece in self.loose + self.crew)

    def _rows(self, across: int) -> list[list[Piece]]:
        """The crew come last. An empty boat has a row too."""
        loose, crew = (
            [pieces[first : first + across] for first in range(0, len(pieces), across)]
            for pieces in (self.loose, self.crew)
        )
        return loose + (crew or [[]] * (self.boat is not None))

    def places(self, at: Point) -> list[tuple[Piece, Point, float, float]]:
        """Each with its centre, radius and type size. Pieces cover the hex's name before they shrink."""
        rows, scale, heights = self._layout(at)
        found = []
        for pieces, y in zip(rows, heights, strict=True):
            radius = 11.0 if len(rows) == 1 and len(pieces) < _ACROSS else 8.7 * scale
            for n, piece in enumerate(pieces):
                x = at[0] + (n - (len(pieces) - 1) / 2) * radius * _PITCH / 8.7
                found.append((piece, (x, y), radius, TYPE * scale))
        return found

    def _layout(self, at: Point) -> tuple[list[list[Piece]], float, list[float]]:
        across = _ACROSS
        while len(rows := self._rows(across)) > across:
            across += 1
        top, scale = at[1] + (7, -2, -_PITCH)[min(len(rows), 3) - 1], _ACROSS / across
        return rows, scale, [top + row * _PITCH * scale for row in range(len(rows))]

    def draw(self, at: Point) -> Markup:
        parts = [piece.draw(centre, radius, size) for piece, centre, radius, size in self.places(at)]
        if self.boat is not None:
            y = self._layout(at)[2][-1]
            boat = hull((at[0], y)) + (cross((at[0], y + 3), 6) if self.boat and not self.crew else "")
            parts.insert(0, svg.tag("g", self.boat, boat))
        return Markup("").join(parts)


def crowds(before: s.State, state: s.State, events: list[Any]) -> dict[int, Crowd]:
    """By hex. What the `events` took off the board is still shown, with its fate."""
    found: dict[int, Crowd] = defaultdict(Crowd)
    fates: dict[int, _Fate] = {}
    for boat in state.boats:
        found[boat.hex].boat = ""
    for each in state.creatures:
        found[each.hex].loose.append(creature(each.kind))
    for event, first, second, third in events:
        if event in (s.Event.WRECK, s.Event.CAPSIZE):
            found[first].boat = "lost"
        elif event == s.Event.SWALLOW:
            found[first].loose.append(creature(second, "lost"))
        elif event == s.Event.REPEL and second:
            found[third].loose.append(creature(before.rolled, "lost"))
        elif event == s.Event.LOSS:
            fates[first] = "lost"
        elif event == s.Event.CHOICE and third == s.LAND:
            fates[first] = "saved"
    for index, one in enumerate(state.explorers):
        if one.place in ON_BOARD or index in fates:
            crowd, value = found[one.hex], int(state.true_value[index])
            went_down = one.place == s.LOST and crowd.boat and before.explorers[index].place == s.ABOARD
            fate = fates.get(index, "lost" if state.over else "")
            piece = Piece(one.owner, "" if value == s.UNKNOWN else value, fate, index)
            (crowd.crew if one.place == s.ABOARD or went_down else crowd.loose).append(piece)
    return found
