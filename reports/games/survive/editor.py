"""Sets up a position of Survive."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, Final

from markupsafe import Markup

from ....sim.engine import position as p
from ....sim.engine.game import Game
from ....sim.engine.settings import Settings
from ....sim.errors import InputError
from ....sim.games.survive import position_keys as k, state as s
from ....sim.games.survive.board import SERPENTS, TILE
from ....sim.games.survive.notation import back_name
from ....sim.games.survive.position_keys import TypedExplorer
from ...play.controls import Spot
from ...play.editor import (
    ERASER,
    NOT_GIVEN,
    TOOL,
    Choice,
    Editor,
    Group,
    Item,
    Keys,
    Tray,
    add_to,
    items,
    seat_item,
)
from ...replay.picture import MIDDLE
from . import pieces
from .controls import hex_spots
from .picture import Island, ground

_LANDS: Final = s.TERRAINS[s.BEACH :]
_KEPT: Final = [back_name(back) for back in range(s.DOLPHIN, s.BLANK)]
_DECISIONS: Final = {
    "tile": "a whole turn",
    "move": "the rest of your moves",
    "target": "the use of a tile just played",
    "sink": "a tile to sink",
    "rescue": "who boards a new boat",
    "creature": "where a creature goes",
    "repel": "whether to repel",
    "pick": "an explorer and its place",
    "place": "a place for the explorer in hand",
    "moor": "a place for a boat",
}


def _tile_words(land: int, back: int | None) -> str:
    return (
        " ".join([s.TERRAINS[land]] * (land != k.ANY_LAND) + ([] if back is None else [back_name(back)]))
        or "tile"
    )


class IslandEditor(Editor):
    prompt = "Pick a tool, then click hexes: first the tiles, then the pieces."
    names_spot = r"\b[A-Z]+[0-9]+\b"
    decisions_of = k.KEYS_OF_DECISIONS
    empty_is_said = frozenset({"creatures"})
    picture: Island

    def __init__(self, game: Game, settings: Settings, keys: Keys) -> None:
        super().__init__(game, settings, keys)
        self.picture = Island(settings)
        self._board, self._names = self.picture.board, ("", *self.picture.board.names)

    def _hexes_with(self, letters: str) -> list[str]:
        return [
            name
            for name, letter in zip(self._board.names, self._board.letters, strict=True)
            if letter in letters
        ]

    def blank(self, players: int) -> Keys:
        return {
            "you": 1,
            **{key: [] for key in (*_LANDS, "boats")},
            "creatures": [f"serpent {name}" for name in self._hexes_with(SERPENTS)],
            "seat": {seat: {"explorers": []} for seat in range(1, players + 1)},
        }

    def split(self) -> None:
        keys, board, names = self.keys, self._board, self._names
        for key in (*_LANDS, "boats"):
            keys[key] = [names[at] for at, _ in k.read_hexes(board, keys.get(key, ()), key)]
        typed = (self.blank(0) | keys)["creatures"]
        keys["creatures"] = [
            f"{s.CREATURES[kind]} {names[at]}" for kind, at, _ in k.read_creatures(board, typed)
        ]
        keys["seen"] = [
            _tile_words(land, back) for land, back, _ in k.read_tiles(keys.get("seen", ()), "seen")
        ]
        if "at" in keys:
            keys["at"] = names[k.hex_number(board, keys["at"], "at")]
        for number, table in self.seats.items():
            explorers = self._explorers(number)
            table["explorers"] = [one.written(names) for one in explorers]
            carried = [names[one.hex] for one in explorers if one.place == s.ABOARD]
            keys["boats"] += [name for name in dict.fromkeys(carried) if name not in keys["boats"]]
            hand = k.read_hand(table.get("tiles", ()), "seat", number, "tiles")
            table["tiles"] = [
                _tile_words(land, back) for (land, back, _), _ in zip(hand, range(p.MAX_WORDS), strict=False)
            ]

    def _explorers(self, number: int) -> list[TypedExplorer]:
        return list(k.read_explorers(self._board, self.seats[number].get("explorers", ()), number))

    @property
    def _rules(self) -> s.Rules:
        rules: s.Rules = self.game.new_state(self.settings, len(self.seats)).settings
        return rules

    def _values(self, number: int) -> list[int]:
        """Those that the person may know of this seat."""
        rules, is_own = self._rules, number == self.keys["you"]
        return sorted({*rules.values[: rules.own_explorers].tolist()}) if is_own or rules.open_values else []

    def palette(self) -> list[Choice]:
        you, tool = self.keys["you"], self.keys["tools"].get("tool")
        tools = [
            *(Item(("land", land), land, ground(land, MIDDLE, 18)) for land in (*_LANDS, "sea")),
            Item(("boat", ""), "boat", pieces.hull(MIDDLE, 0.65)),
            *(
                Item(("creature", name), name, pieces.creature(n).draw(MIDDLE, 13))
                for n, name in enumerate(s.CREATURES)
            ),
            *(seat_item(n, "your explorer" if n == you else f"explorer of seat {n}") for n in self.seats),
            Item(("erase", ""), "remove a piece", ERASER),
        ]
        palette = [Choice(TOOL, "Tool", tools)]
        if tool and tool[0] == "seat":
            if values := self._values(tool[1]):
                palette.append(Choice(("tools", "value"), "Value", [Item(None, "?"), *items(values)]))
            palette.append(
                Choice(("tools", "swims"), "At a boat", [Item(None, "aboard"), Item(True, "swimming")])
            )
        return palette

    def put(self, tool: Any, spot: int) -> None:
        (kind, which), keys, name = tool, self.keys, self._names[spot]
        if kind == "land":
            if name not in self._hexes_with(TILE) and which != "sea":
                raise InputError(f"{name} is not a hex of the island.")
            for land in _LANDS:
                keys[land] = [each for each in keys[land] if each != name] + [name] * (land == which)
        elif kind == "boat":
            keys["boats"] += [name] * (name not in keys["boats"])
        elif kind == "creature":
            add_to(keys["creatures"], f"{which} {name}")
        elif kind == "seat":
            value = keys["tools"].get("value", s.UNKNOWN) if self._values(which) else s.UNKNOWN
            place = s.ABOARD if name in keys["boats"] and not keys["tools"].get("swims") else None
            add_to(
                self.seats[which]["explorers"],
                TypedExplorer(value, place, spot, False, ()).written(self._names),
            )
        else:
            self._erase(spot)

    def _erase(self, at: int) -> None:
        """A creature, else an explorer, else the boat."""
        name, creatures = self._names[at], self.keys["creatures"]
        here = [(creatures, each) for each in reversed(creatures) if each.split()[1] == name]
        for number, table in reversed(self.seats.items()):
            pairs = list(zip(table["explorers"], self._explorers(number), strict=True))
            here += [
                (table["explorers"], text) for text, one in pairs[::-1] if one.hex == at and _is_on_board(one)
            ]
        here += [(self.keys["boats"], name)] * (name in self.keys["boats"])
        for held, piece in here[:1]:
            held.remove(piece)

    def _fill(self, land: str) -> None:
        laid = {name for each in _LANDS for name in self.keys[each]}
        self.keys[land] += [name for name in self._hexes_with(TILE) if name not in laid]

    def _move(self, you: int) -> None:
        """Only your pieces have values, so they go with you, and the others keep their order."""
        count, shift = len(self.seats), you - self.keys["you"]
        self.keys["seat"] = {number: self.seats[(number - 1 - shift) % count + 1] for number in self.seats}
        self.keys["you"] = you
        for table in self.seats.values():
            table.pop("attacks", None)

    def _swim(self, explorer: int) -> None:
        you = self.keys["you"]
        one = self._explorers(you)[explorer]
        self.seats[you]["explorers"][explorer] = replace(one, swum=not one.swum).written(self._names)

    def tidy(self) -> None:
        super().tidy()
        for table in self.seats.values():
            if len(table.get("attacks", self.seats)) != len(self.seats):
                del table["attacks"]
            if self.decision != "move":
                table["explorers"] = [each.removesuffix(" swum") for each in table["explorers"]]

    def _decision_fields(self) -> Iterator[Choice | Tray]:
        rules, you = self._rules, self.keys["you"]
        values, places = (
            items(self._values(you)),
            [*self.keys["boats"], *(c.split()[1] for c in self.keys["creatures"])],
        )
        fields: list[Choice | Tray] = [
            Choice(("placing",), "Its value", [NOT_GIVEN, *values]),
            Choice(("playing",), "The tile", [NOT_GIVEN, *items(s.BACKS[s.DOLPHIN : s.REPEL_SHARK])]),
            Choice(("rolled",), "The die shows", [NOT_GIVEN, *items(s.CREATURES)]),
            Choice(("at",), "In the hex", [NOT_GIVEN, *items(sorted({*places}, key=self._names.index))]),
            Choice(
                ("moves_left",), "Moves left", [Item(None, "all"), *items(range(1, _most_moves(rules) + 1))]
            ),
            Tray(("unplaced",), "Your unplaced values, if you forget any placed", values),
        ]
        if rules.tiles_per_turn > 1 or "tiles_played" in self.keys:
            played = [Item(None, "0"), *items(range(1, rules.tiles_per_turn))]
            fields.append(Choice(("tiles_played",), "Tiles played before", played))
        if rules.finish_round or "last_turn" in self.keys:
            fields.append(Choice(("last_turn",), "A last turn", [Item(None, "no"), Item(True, "yes")]))
        yield from (field for field in fields if self.decision in self.decisions_of[str(field.path[0])])
        if self.decision == "move":
            own = [Item(n, words) for n, words in enumerate(self.seats[you]["explorers"])]
            yield Tray(("tools", "swum"), "Mark who has swum in this turn", own, self._swim)

    def _seat_group(self, number: int) -> Group:
        is_own, values = number == self.keys["you"], self._values(number)
        safe = [Item(words, words) for words in (*(f"{value} safe" for value in values), "safe")]
        lost = items(f"{value} lost" for value in values)
        return Group(
            f"Seat {number}{' (you)' * is_own}",
            [
                Tray(("seat", number, "explorers"), "Explorers; any not listed are lost", [*safe, *lost]),
                Tray(
                    ("seat", number, "tiles"), "Tiles in hand", items(_KEPT if is_own else ["tile", *_LANDS])
                ),
            ],
        )

    def groups(self) -> list[Group]:
        backs = self._rules.backs
        seen = items(_tile_words(land, n) for land in k.LANDS for n in range(s.BACK_COUNT) if backs[land, n])
        rare: list[Choice | Tray] = [Tray(("seen",), "Backs that all have seen", seen)]
        if self.decision in self.decisions_of["setup_first"]:
            rare.append(
                Choice(("setup_first",), "The set-up began with seat", [NOT_GIVEN, *items(self.seats)])
            )
        fill = Tray(("tools", "fill"), "Fill the rest of the island with", items(_LANDS), self._fill)
        return [
            Group("The table", [*self.table_fields(_DECISIONS, self._move), *self._decision_fields(), fill]),
            *map(self._seat_group, self.seats),
            Group("More, if you know it", rare, is_rare=True),
        ]

    def drawing(self) -> tuple[list[Markup], dict[int, Spot]]:
        island, number, crowds = self.picture, self._names.index, defaultdict[int, pieces.Crowd](pieces.Crowd)
        for name in self.keys["boats"]:
            crowds[number(name)].boat = ""
        for kind, at, _ in k.read_creatures(self._board, self.keys["creatures"]):
            crowds[at].loose.append(pieces.creature(kind))
        for seat in self.seats:
            for one in filter(_is_on_board, self._explorers(seat)):
                crowd, piece = (
                    crowds[one.hex],
                    pieces.Piece(seat - 1, "" if one.value == s.UNKNOWN else one.value),
                )
                (crowd.crew if one.place == s.ABOARD else crowd.loose).append(piece)
        layers = [
            island.sea,
            *(island.hex(number(name), "sea sunk") for name in self._hexes_with(TILE)),
            *(island.hex(number(name), land) for land in _LANDS for name in self.keys[land]),
            *(crowd.draw(island.centres[at]) for at, crowd in crowds.items()),
        ]
        return layers, hex_spots(island, {})


def _is_on_board(one: TypedExplorer) -> bool:
    return one.place in (None, s.ABOARD)


def _most_moves(rules: s.Rules) -> int:
    return int(max(rules.moves, *rules.first_turn_moves.tolist()))
