"""Survive's board as SVG, with every piece on it."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, Final

from markupsafe import Markup

from ....sim.engine.settings import Settings
from ....sim.games.survive import state as s
from ....sim.games.survive.board import EXITS, parse_board
from ....sim.games.survive.helpers import distance
from ....sim.games.survive.notation import back_name, last_danger, stranded, values_at
from ....sim.games.survive.settings import SurviveSettings
from ....sim.kernels.structs import bytes_of
from ...replay import svg
from ...replay.picture import MIDDLE, CloseUp, Picture
from ...replay.svg import Point
from . import pieces
from .board import CORNERS, centres, extent

_SIZE: Final = 30.0  # from a hex's centre to a corner
_CLOSE_UP_SHAPE: Final = 1.35  # its width over its height
_SPIRAL: Final = tuple((n / 44 * math.cos(n / 2.5), n / 44 * math.sin(n / 2.5)) for n in range(33))
_CONE: Final = ((-0.7, 0.55), (-0.22, -0.2), (0, -0.05), (0.22, -0.2), (0.7, 0.55))


def _hexagon(kind: str, at: Point, size: float) -> Markup:
    return svg.tag("polygon", kind, points=svg.points(svg.placed(at, size, CORNERS)))


def ground(kind: str, at: Point, size: float) -> Markup:
    """An exit has a ring, since its green is a mountain's grey to some eyes."""
    return _hexagon(f"hex {kind}", at, size) + (_hexagon("ring", at, size - 3) if "exit" in kind else "")


def _whirlpool(at: Point, size: float) -> Markup:
    return _hexagon("whirlpool", at, size) + svg.line("spiral", *svg.placed(at, size, _SPIRAL))


def _volcano(at: Point, size: float) -> Markup:
    cone = svg.tag("polygon", "cone", points=svg.points(svg.placed(at, size, _CONE)))
    return _hexagon("volcano", at, size) + cone


class Island(Picture):
    type_size = pieces.TYPE
    seat_pieces = "Explorers, with their value:"
    key = (
        "Your explorers show their values. S is a serpent, K a shark and W a whale. Green sea is an exit "
        "if no serpent is in it."
    )

    def __init__(self, settings: Settings) -> None:
        assert isinstance(settings, SurviveSettings)
        self.board = parse_board(settings.board)
        self.centres = [(0.0, 0.0), *((x * _SIZE, y * _SIZE) for x, y in centres(self.board))]
        self.box = tuple(side * _SIZE for side in extent(self.board))
        self.hex = cache(self._draw_hex)
        self.sea = Markup("").join(
            self.hex(at, "sea exit" if letter in EXITS else "sea")
            for at, letter in enumerate(self.board.letters, 1)
        )

    def outline(self, at: int, kind: str) -> Markup:
        return _hexagon(kind, self.centres[at], _SIZE)

    def _draw_hex(self, at: int, kind: str) -> Markup:
        x, y = self.centres[at]
        name = svg.text("name", (x, y - 15), self.board.names[at - 1], self.type_size)
        return ground(kind, (x, y), _SIZE) + name

    def _dangers(self, state: s.State, events: list[Any]) -> Iterator[Markup]:
        """The reach of a whirlpool as it opens, and the volcanoes that have shown."""
        for event, at, back, _ in events:
            if event == s.Event.SINK and back == s.WHIRLPOOL:
                for each in (at, *state.hexes[at].neighbours.tolist()):
                    if state.hexes[each].terrain == s.SEA:
                        yield _whirlpool(self.centres[each], _SIZE)
        for at in state.settings.island[: state.settings.tile_count].tolist():
            if state.hexes[at].terrain == s.SEA and state.back[at] == s.VOLCANO:
                yield _volcano(self.centres[at], _SIZE)

    def _marks(self, before: s.State, events: list[Any]) -> Iterator[Markup]:
        for event, first, second, third in events:
            if event in (s.Event.PLACE, s.Event.MOOR, s.Event.SINK):
                yield self.outline(first if event == s.Event.SINK else second, "marked")
            elif event == s.Event.CHOICE:
                is_creature = before.decision == s.CREATURE or before.tile >= s.MOVE_SERPENT
                is_boat = third == s.ROW or before.tile == s.WIND
                origin = (before.creatures if is_creature else before.boats if is_boat else before.explorers)[
                    first
                ].hex
                yield self.outline(second or origin, "marked landing" if third == s.LAND else "marked")
                if second not in (s.NOWHERE, origin):
                    yield svg.arrow(self.centres[origin], self.centres[second], 13)

    def layers(self, before: s.State, state: s.State, events: list[Any]) -> Iterator[Markup]:
        yield self.sea
        island = state.settings.island[: state.settings.tile_count].tolist()
        lands = [(at, terrain) for at in island if (terrain := state.hexes[at].terrain) != s.SEA]
        yield from (self.hex(at, s.TERRAINS[terrain]) for at, terrain in lands)
        yield from self._dangers(state, events)
        crowds = pieces.crowds(before, state, events)
        deaths = [self.centres[at] for at, crowd in crowds.items() if crowd.has_death]
        yield from (_hexagon("deadly", at, _SIZE - 3) for at in deaths)
        yield from self._marks(before, events)
        yield from (crowd.draw(self.centres[at]) for at, crowd in crowds.items())

    def legend(self) -> Iterator[tuple[Markup, str]]:
        for kind in ("beach", "forest", "mountain", "sea", "sea exit"):
            yield ground(kind, MIDDLE, 18), kind.split()[-1]
        yield pieces.hull(MIDDLE, 0.65), "boat"
        for index, name in enumerate(s.CREATURES):
            yield pieces.creature(index).draw(MIDDLE, 13), name
        yield _whirlpool(MIDDLE, 18), "whirlpool"
        yield _volcano(MIDDLE, 18), "volcano"
        yield _hexagon("marked", MIDDLE, 16), "last move"
        yield _hexagon("marked landing", MIDDLE, 15) + pieces.tick(MIDDLE, 9), "saved"
        yield _hexagon("deadly", MIDDLE, 16) + pieces.cross(MIDDLE, 7), "lost"

    def plan(self, state: s.State, options: list[s.Option], kind: str) -> Iterator[Markup]:
        for option in options:
            if at := option.target or option.origin:
                yield self.outline(at, f"marked {kind}")
            if option.origin not in (s.NOWHERE, at):
                yield svg.arrow(self.centres[option.origin], self.centres[at], 13, f"move {kind}")

    def close_up(self, state: s.State, chosen: s.Option, otherwise: s.Option) -> CloseUp | None:
        places = [at for option in (chosen, otherwise) for at in (option.origin, option.target) if at]
        if s.PASS in (chosen.action, otherwise.action) or not (chosen.target and otherwise.target):
            return None
        if chosen.target == otherwise.target:
            return None
        exits = state.settings.exits[: state.settings.exit_count].tolist()
        places.append(min(exits, key=lambda at: distance(state, at, chosen.target)))
        across, down = zip(*(self.centres[at] for at in places), strict=True)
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
        hand = [
            back_name(back) for back, count in enumerate(state.hands[seat].sum(axis=0)) for _ in range(count)
        ]
        parts: dict[str, Sequence[object]] = {
            "Values safe": values_at(state, seat, s.SAFE),
            "Values lost": values_at(state, seat, s.LOST),
            f"Values lost to {last_danger(state)}": stranded(state, seat),
            "Holds": hand,
        }
        words = " ".join(f"{name}: {', '.join(map(str, some))}." for name, some in parts.items() if some)
        return words or "Nobody safe or lost."
