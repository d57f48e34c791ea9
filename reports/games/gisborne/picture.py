"""Gisborne's course as SVG, winding from row to row."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, Final

from markupsafe import Markup

from ....sim.games.gisborne import state as s
from ....sim.games.gisborne.helpers import landing
from ....sim.games.gisborne.notation import cards_in_words
from ....sim.words import counted
from ...replay import svg
from ...replay.picture import MIDDLE, CloseUp, Picture
from ...replay.svg import Point

_COLUMNS: Final = 10
_WIDE, _TALL = 52.0, 58.0
NAMES: Final = ("plain", "map", "village", "swamp", "wolf", "entrance", "exit", "jetty", "beach")
_TYPE: Final = 15.0
_SIGN_SIZE: Final = 7.0
# A terrain's meaning, and its sign: a word would be too small on a phone.
SIGNS: Final[dict[str, tuple[str, svg.Shape]]] = {
    "map": (
        "map space",
        ((-1, -0.6), (-0.3, -1), (0.3, -0.6), (1, -1), (1, 0.6), (0.3, 1), (-0.3, 0.6), (-1, 1)),
    ),
    "village": ("village", ((0, -1), (1, 0), (0.7, 0), (0.7, 1), (-0.7, 1), (-0.7, 0), (-1, 0))),
    "swamp": ("swamp", ((-1, -0.6), (-0.25, 0.4), (0, -1), (0.25, 0.4), (1, -0.6), (0.5, 1), (-0.5, 1))),
    "wolf": ("wolf", ((-0.9, -1), (-0.3, -0.45), (0.3, -0.45), (0.9, -1), (0.9, 0.1), (0, 1.1), (-0.9, 0.1))),
    "entrance": (
        "shortcut",
        ((0.5, -1.1), (0.15, -0.2), (0.8, -0.2), (-0.5, 1.1), (-0.15, 0.2), (-0.8, 0.2)),
    ),
    "exit": ("its exit", ((-0.7, -1), (0.9, -0.4), (-0.4, 0.2), (-0.4, 1), (-0.7, 1))),
}
RIVER: Final = svg.line("river", (0, -14), (0, 14))


def centre(at: int) -> Point:
    row, column = divmod(at, _COLUMNS)
    return ((_COLUMNS - 1 - column if row % 2 else column) + 0.5) * _WIDE, (row + 0.5) * _TALL


def square(kind: str, at: int) -> Markup:
    x, y = centre(at)
    return svg.tag("rect", kind, x=x - 23, y=y - 25, width=46, height=50, rx=7)


def _sign(name: str, at: Point, size: float) -> Markup:
    return svg.tag("polygon", "sign", points=svg.points(svg.placed(at, size, SIGNS[name][1])))


def swatch(name: str, at: Point = MIDDLE) -> Markup:
    """A small space of this kind."""
    tile = svg.tag("rect", f"space {name}", x=at[0] - 16, y=at[1] - 16, width=32, height=32, rx=5)
    return tile + (_sign(name, at, 11) if name in SIGNS else "")


def chip_slip(at: Point, value: int) -> Markup:
    """A slip of paper, so that it is like no pawn."""
    slip = ((-1.7, -1), (1.7, -1), (1.7, 1), (-1.7, 1))
    return svg.token("chip", at, 10.0, f"+{value}", _TYPE, slip)


def _place(at: int) -> Point:
    """Where a piece stands: below the space's number."""
    x, y = centre(at)
    return x, y + 8


class Course(Picture):
    type_size = _TYPE
    seat_pieces = "Pawns, with their seat's number:"
    key = "White slips are chips, blue bars rivers, houses villages, tufts swamps, and heads wolves."

    def __init__(self, spaces: int) -> None:
        self._spaces = spaces
        self.box = (0.0, 0.0, _COLUMNS * _WIDE, -(-self._spaces // _COLUMNS) * _TALL)
        self._grounds: dict[int, list[Markup]] = {}  # by the spaces laid, which never change

    def _space(self, state: s.State, at: int) -> Markup:
        (x, y), name = centre(at), NAMES[state.spaces[at].terrain]
        parts = [square(f"space {name}", at)]
        if name in ("jetty", "beach"):
            parts.append(svg.text("name", (x, y - 15), name, _TYPE))
        else:
            parts.append(svg.text("name start", (x - 20, y - 15), at, _TYPE))
        if name in SIGNS:
            parts.append(_sign(name, (x + 13, y - 15), _SIGN_SIZE))
        if jump := state.spaces[at].shortcut:
            parts.append(svg.text("name", _place(at), f"to {at + jump}", _TYPE))
        if at and state.spaces[at].rivers > state.spaces[at - 1].rivers:
            (left, top), turns = centre(at - 1), at % _COLUMNS == 0
            across = [((x + left) / 2 + way * turns, (y + top) / 2 + way * (not turns)) for way in (-22, 22)]
            parts.append(svg.line("river", *across))
        return Markup("").join(parts)

    def _ground(self, state: s.State) -> Iterator[Markup]:
        yield svg.line("road", *map(centre, range(self._spaces)))
        yield Markup("").join(square("space unlaid", at) for at in range(state.space_count, self._spaces))
        for first in range(0, state.space_count, _COLUMNS):
            row = range(first, min(first + _COLUMNS, state.space_count))
            yield Markup("").join(self._space(state, at) for at in row)

    def layers(self, before: s.State, state: s.State, events: list[Any]) -> Iterator[Markup]:
        if state.space_count not in self._grounds:
            self._grounds[state.space_count] = list(self._ground(state))
        yield from self._grounds[state.space_count]
        chips = [(at, space.chip) for at, space in enumerate(state.spaces) if space.chip]
        yield Markup("").join(chip_slip(_place(at), chip) for at, chip in chips)
        for event, seat, *_ in events:
            if event in (s.Event.MOVE, s.Event.CAMP):
                origin, end = before.seats[seat].space, state.seats[seat].space
                yield square("marked", end)
                if origin != end:
                    yield svg.arrow(_place(origin), _place(end), 14)
        for seat, player in enumerate(state.seats):
            sharing = [other for other, rival in enumerate(state.seats) if rival.space == player.space]
            (x, y), (row, column) = _place(player.space), divmod(sharing.index(seat), 3)
            x += (column - (min(len(sharing) - 3 * row, 3) - 1) / 2) * 17
            y += (row * 18 - 7) * (len(sharing) > 3)
            yield svg.seat_token(
                seat, (x, y), 8.5 if len(sharing) > 2 else 9.5 if sharing[1:] else 12, seat + 1, _TYPE
            )

    def legend(self) -> Iterator[tuple[Markup, str]]:
        yield chip_slip(MIDDLE, 2), "chip, with its points"
        yield from ((swatch(name), meaning) for name, (meaning, _) in SIGNS.items())
        yield RIVER, "river"
        yield swatch("unlaid"), "not yet laid"
        yield svg.tag("rect", "marked", x=-16, y=-16, width=32, height=32, rx=5), "last move"

    def plan(self, state: s.State, options: list[s.Option], kind: str) -> Iterator[Markup]:
        if state.decision == s.PLAY:
            origin, end = state.seats[state.seat].space, min(landing(state, options[0]), self._spaces - 1)
            yield square(f"marked {kind}", end)
            if origin != end:
                yield svg.arrow(_place(origin), _place(end), 14, f"move {kind}")

    def close_up(self, state: s.State, chosen: s.Option, otherwise: s.Option) -> CloseUp | None:
        origin = state.seats[state.seat].space
        ends = {landing(state, option) for option in (chosen, otherwise)}
        if state.decision != s.PLAY or len(ends - {origin}) < 2 or max(ends) >= state.space_count:
            return None
        first, last = origin // _COLUMNS, max(ends) // _COLUMNS
        box = (0.0, first * _TALL, _COLUMNS * _WIDE, (last + 1 - first) * _TALL)
        hand = cards_in_words(state, state.hands[state.seat].tolist())
        return CloseUp(
            box, self._two_options(state, chosen, otherwise), f"Pawn {state.seat + 1} holds {hand}."
        )

    def holdings(self, state: s.State, seat: int) -> str:
        player = state.seats[seat]
        hand = cards_in_words(state, state.hands[seat].tolist()) or "no movement card"
        return f"{player.chip_points} in chips, {counted(player.boxed, 'card')} boxed. Holds {hand}."
