"""Survive's board as SVG, with every piece on it."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import cache
from typing import Any, Final

from markupsafe import Markup

from ....analysis.replay.story import Story
from ....sim.games.survive import state as s
from ....sim.games.survive.board import parse_board
from ....sim.games.survive.helpers import distance
from ....sim.games.survive.notation import back_name
from ....sim.games.survive.settings import SurviveSettings
from ....sim.kernels.structs import bytes_of
from ...replay import svg
from ...replay.picture import CloseUp, Picture
from .board import CORNERS, centres, extent

_SIZE: Final = 30.0  # from a hex's centre to a corner
_CLOSE_UP_SHAPE: Final = 1.35  # its width over its height
_Piece = tuple[str, object]  # its classes, and what is written on it


class Island(Picture):
    legend = (
        "Discs are explorers, in their seat's colour and with their value; a brown hull is a boat. "
        "Black S is a serpent, K a shark and W a whale. Green sea is an exit. Red marks the last move."
    )
    key = (
        "Your explorers show their values. S is a serpent, K a shark and W a whale. Green sea is an exit "
        "if no serpent is in it."
    )

    def __init__(self, story: Story) -> None:
        last, settings = story.state, story.match.settings
        assert isinstance(settings, SurviveSettings)
        self._board = parse_board(settings.board)
        self._centres = [(0.0, 0.0), *((x * _SIZE, y * _SIZE) for x, y in centres(self._board))]
        self.box = tuple(side * _SIZE for side in extent(self._board))
        self._hex = cache(self._draw_hex)
        self._sea = Markup("").join(
            self._hex(at, "sea exit" if last.hexes[at].exit_distance == 0 else "sea")
            for at in range(1, last.hex_count)
        )

    def _outline(self, at: int, kind: str) -> Markup:
        x, y = self._centres[at]
        return svg.tag(
            "polygon", kind, points=svg.points((x + dx * _SIZE, y + dy * _SIZE) for dx, dy in CORNERS)
        )

    def _draw_hex(self, at: int, kind: str) -> Markup:
        x, y = self._centres[at]
        return self._outline(at, f"hex {kind}") + svg.text("name", (x, y - 17), self._board.names[at - 1], 13)

    def _row(self, pieces: list[_Piece], x: float, y: float, rows: int) -> Markup:
        """Pieces shrink to fit their hex."""
        across = max(3, math.ceil(math.sqrt(2 * len(pieces) / rows))) if len(pieces) > 3 * rows else 3
        radius = min(24 / min(len(pieces), across), 11.0 if len(pieces) <= across and rows > 1 else 8.0)
        lines = [pieces[first : first + across] for first in range(0, len(pieces), across)]
        return Markup("").join(
            svg.token(
                kind,
                (x + (2 * n + 1 - len(line)) * radius, y + (2 * row + 1 - len(lines)) * radius),
                radius,
                words,
            )
            for row, line in enumerate(lines)
            for n, (kind, words) in enumerate(line)
        )

    def _pieces(self, state: s.State) -> Iterator[Markup]:
        loose: dict[int, list[_Piece]] = {}
        aboard: dict[int, list[_Piece]] = {boat.hex: [] for boat in state.boats}
        for creature in state.creatures:
            loose.setdefault(creature.hex, []).append(("creature", "SKW"[creature.kind]))
        for index, one in enumerate(state.explorers):
            if one.place in (s.ON_LAND, s.SWIMMING, s.ABOARD):
                group = aboard if one.place == s.ABOARD else loose
                value = state.true_value[index]
                group.setdefault(one.hex, []).append(
                    (f"seat{one.owner}", "" if value == s.UNKNOWN else value)
                )
        for at, crew in aboard.items():
            x, y = self._centres[at]
            y += 11 if at in loose else 3
            hull = [(x - 26, y - 7), (x + 26, y - 7), (x + 18, y + 11), (x - 18, y + 11)]
            yield svg.tag("polygon", "boat", points=svg.points(hull)) + (
                self._row(crew, x, y, 1) if crew else ""
            )
        for at, pieces in loose.items():
            x, y = self._centres[at]
            yield self._row(pieces, x, y - 5, 1) if at in aboard else self._row(pieces, x, y + 5, 2)

    def _marks(self, before: s.State, state: s.State, events: list[Any]) -> Iterator[Markup]:
        for event, first, second, third in events:
            if event in (s.Event.PLACE, s.Event.MOOR, s.Event.SINK):
                yield self._outline(first if event == s.Event.SINK else second, "marked")
            elif event == s.Event.CHOICE:
                is_creature = before.decision == s.CREATURE or before.tile >= s.MOVE_SERPENT
                is_boat = third == s.ROW or before.tile == s.WIND
                origin = (before.creatures if is_creature else before.boats if is_boat else before.explorers)[
                    first
                ].hex
                yield self._outline(second or origin, "marked")
                if second not in (s.NOWHERE, origin):
                    yield svg.arrow(self._centres[origin], self._centres[second], 13)

    def layers(self, before: s.State, state: s.State, events: list[Any]) -> Iterator[Markup]:
        yield self._sea
        island = state.settings.island[: state.settings.tile_count].tolist()
        lands = [(at, terrain) for at in island if (terrain := state.hexes[at].terrain) != s.SEA]
        yield from (self._hex(at, s.TERRAINS[terrain]) for at, terrain in lands)
        yield from self._marks(before, state, events)
        yield from self._pieces(state)

    def plan(self, state: s.State, options: list[s.Option], kind: str) -> Iterator[Markup]:
        for option in options:
            if at := option.target or option.origin:
                yield self._outline(at, f"marked {kind}")
            if option.origin not in (s.NOWHERE, at):
                yield svg.arrow(self._centres[option.origin], self._centres[at], 13, f"move {kind}")

    def close_up(self, state: s.State, chosen: s.Option, otherwise: s.Option) -> CloseUp | None:
        places = [at for option in (chosen, otherwise) for at in (option.origin, option.target) if at]
        if s.PASS in (chosen.action, otherwise.action) or not (chosen.target and otherwise.target):
            return None
        if chosen.target == otherwise.target:
            return None
        exits = state.settings.exits[: state.settings.exit_count].tolist()
        places.append(min(exits, key=lambda at: distance(state, at, chosen.target)))
        across, down = zip(*(self._centres[at] for at in places), strict=True)
        height = max(
            max(down) - min(down) + 3 * _SIZE, (max(across) - min(across) + 3 * _SIZE) / _CLOSE_UP_SHAPE
        )
        width = height * _CLOSE_UP_SHAPE
        left, top = (max(across) + min(across) - width) / 2, (max(down) + min(down) - height) / 2
        seen = s.State(bytes_of(state).copy())
        for index, explorer in enumerate(seen.explorers):
            if explorer.owner != seen.seat and not seen.settings.open_values:
                seen.true_value[index] = s.UNKNOWN
        return CloseUp((left, top, width, height), self._two_options(seen, chosen, otherwise))

    def holdings(self, state: s.State, seat: int) -> str:
        own = [(one.place, state.true_value[n]) for n, one in enumerate(state.explorers) if one.owner == seat]
        safe, lost = ([value for place, value in own if place == fate] for fate in (s.SAFE, s.LOST))
        hand = [
            back_name(back) for back, count in enumerate(state.hands[seat].sum(axis=0)) for _ in range(count)
        ]
        parts = {"Safe": safe, "Lost": lost, "Holds": hand}
        words = " ".join(f"{name}: {', '.join(map(str, some))}." for name, some in parts.items() if some)
        return words or "Nobody safe or lost."
