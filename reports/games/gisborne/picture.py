"""Gisborne's course as SVG, winding from row to row."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, Final

from markupsafe import Markup

from ....analysis.replay.story import Story
from ....sim.games.gisborne import state as s
from ....sim.games.gisborne.helpers import landing
from ....sim.games.gisborne.notation import cards_in_words
from ....sim.words import counted
from ...replay import svg
from ...replay.picture import CloseUp, Picture
from ...replay.svg import Point

_COLUMNS: Final = 10
_WIDE, _TALL = 52.0, 58.0
_NAMES: Final = ("plain", "map", "village", "swamp", "wolf", "entrance", "exit", "jetty", "beach")
_WORDS: Final = {"plain": "", "entrance": "shortcut", "exit": "way out"}


def _centre(at: int) -> Point:
    row, column = divmod(at, _COLUMNS)
    return ((_COLUMNS - 1 - column if row % 2 else column) + 0.5) * _WIDE, (row + 0.5) * _TALL


def _square(kind: str, at: int) -> Markup:
    x, y = _centre(at)
    return svg.tag("rect", kind, x=x - 23, y=y - 25, width=46, height=50, rx=7)


class Course(Picture):
    legend = "Coloured discs are pawns, small gold ones chips, and blue bars rivers. Red marks the last move."
    key = "Gold discs are chips, and blue bars rivers."

    def __init__(self, story: Story) -> None:
        self._spaces = story.state.space_count
        self.box = (0.0, 0.0, _COLUMNS * _WIDE, -(-self._spaces // _COLUMNS) * _TALL)
        self._grounds: dict[int, list[Markup]] = {}  # by the spaces laid, which never change

    def _space(self, state: s.State, at: int) -> Markup:
        (x, y), name = _centre(at), _NAMES[state.spaces[at].terrain]
        parts = [_square(f"space {name}", at), svg.text("name", (x, y - 17), at or "", 13)]
        parts.append(svg.text("word", (x, y + 17), _WORDS.get(name, name), 10.5))
        if at and state.spaces[at].rivers > state.spaces[at - 1].rivers:
            (left, top), turns = _centre(at - 1), at % _COLUMNS == 0
            across = [((x + left) / 2 + way * turns, (y + top) / 2 + way * (not turns)) for way in (-22, 22)]
            parts.append(svg.tag("polyline", "river", points=svg.points(across)))
        return Markup("").join(parts)

    def _ground(self, state: s.State) -> Iterator[Markup]:
        yield svg.tag("polyline", "road", points=svg.points(map(_centre, range(self._spaces))))
        yield Markup("").join(_square("space unlaid", at) for at in range(state.space_count, self._spaces))
        for first in range(0, state.space_count, _COLUMNS):
            row = range(first, min(first + _COLUMNS, state.space_count))
            yield Markup("").join(self._space(state, at) for at in row)

    def layers(self, before: s.State, state: s.State, events: list[Any]) -> Iterator[Markup]:
        if state.space_count not in self._grounds:
            self._grounds[state.space_count] = list(self._ground(state))
        yield from self._grounds[state.space_count]
        chips = [(at, space.chip) for at, space in enumerate(state.spaces) if space.chip]
        yield Markup("").join(svg.token("chip", _centre(at), 10, chip) for at, chip in chips)
        for event, seat, *_ in events:
            if event in (s.Event.MOVE, s.Event.CAMP):
                origin, end = before.seats[seat].space, state.seats[seat].space
                yield _square("marked", end)
                if origin != end:
                    yield svg.arrow(_centre(origin), _centre(end), 14)
        for seat, player in enumerate(state.seats):
            sharing = [other for other, rival in enumerate(state.seats) if rival.space == player.space]
            (x, y), index = _centre(player.space), sharing.index(seat)
            if len(sharing) > 1:
                x, y = x + (index % 3 - (min(len(sharing), 3) - 1) / 2) * 15, y + index // 3 * 15 - 12
            yield svg.token(f"seat{seat}", (x, y), 8 if len(sharing) > 1 else 11, seat + 1)

    def plan(self, state: s.State, options: list[s.Option], kind: str) -> Iterator[Markup]:
        if state.decision == s.PLAY:
            origin, end = state.seats[state.seat].space, min(landing(state, options[0]), self._spaces - 1)
            yield _square(f"marked {kind}", end)
            if origin != end:
                yield svg.arrow(_centre(origin), _centre(end), 14, f"move {kind}")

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
