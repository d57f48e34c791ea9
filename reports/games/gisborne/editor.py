"""Sets up a position of Gisborne. A laid tile can be changed space by space, to match a real one."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import Any, Final

from markupsafe import Markup

from ....sim.engine import position as p
from ....sim.errors import InputError
from ....sim.games.gisborne import state as s
from ....sim.games.gisborne.board import RIVER, SPACES
from ....sim.games.gisborne.limits import MAX_SPACES
from ....sim.games.gisborne.notation import cards_in_words
from ....sim.games.gisborne.position import KEYS_OF_DECISIONS, read_cards
from ....sim.games.gisborne.settings import GisborneSettings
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
from ...replay import svg
from ...replay.picture import MIDDLE
from . import picture
from .picture import NAMES, SIGNS, Course

_GOAL: Final = "goal"
_DECISIONS: Final = {"play": "cards to play", "discard": "cards to give a river", "box": "how many to box"}
_MOST_OFFERED: Final = 60  # cards in a hand or a box
_MEANINGS: Final = {"plain": "plain space", **{name: meaning for name, (meaning, _) in SIGNS.items()}}


def _tile_item(text: str, layout: str) -> Item:
    """Its spaces side by side. A letter that is none shows as not laid."""
    parts, words, x = [], [], 0.0
    for letter in layout:
        name = NAMES[SPACES.index(letter)] if letter in SPACES else "river" if letter == RIVER else "unlaid"
        parts.append(
            svg.line("river", (x - 18, -16), (x - 18, 16))
            if name == "river"
            else picture.swatch(name, (x, 0))
        )
        words.append(name)
        x += 36 * (name != "river")
    name = "the goal tile" if text == _GOAL else ", ".join(words)
    return Item(text, name, "" if text == _GOAL else Markup("").join(parts), max(round(x / 36), 1))


class CourseEditor(Editor):
    prompt = "Lay the tiles, then pick a tool and click spaces."
    names_spot = r"space [0-9]+"
    decisions_of = KEYS_OF_DECISIONS
    settings: GisborneSettings

    def blank(self, players: int) -> Keys:
        settings = self.settings
        rivals = {seat: {"space": 0, "cards": settings.start_hand} for seat in range(2, players + 1)}
        chips = {1 + settings.course.start.replace(RIVER, "").index(SPACES[s.MAP]): settings.chips.start}
        return {"you": 1, "hand": [], "tiles": [], "chips": chips, "seat": {1: {"space": 0}, **rivals}}

    @property
    def _state(self) -> s.State:
        state: s.State = self.game.new_state(self.settings, len(self.seats))
        return state

    def _cards(self) -> list[Item]:
        state = self._state
        return items(cards_in_words(state, [0] * kind + [1]) for kind in range(state.settings.kind_count))

    def split(self) -> None:
        keys, cards = self.keys, self._cards()

        def one_by_one(texts: p.Words, *path: str | int) -> list[str]:
            if [word for word, _ in p.words(texts, *path)] == ["camp"]:
                return ["camp"]
            counts = read_cards(self._state, texts, *path)
            return [card.value for card, count in zip(cards, counts, strict=True) for _ in range(count)]

        keys["tiles"] = [
            word if word == _GOAL else word.upper() for word, _ in p.words(keys.get("tiles", ()), "tiles")
        ]
        keys.setdefault("chips", {})
        for key in ("hand", "discards"):
            keys[key] = one_by_one(keys.get(key, ()), key)
        for number, table in self.seats.items():
            table["played"] = one_by_one(table.get("played", ()), "seat", number, "played")
            table["space"] = 0 if table["space"] == "jetty" else table["space"]
        if self.seats[keys["you"]].get("cards") == len(keys["hand"]):
            del self.seats[keys["you"]]["cards"]

    def _layout(self, text: str) -> str:
        return self.settings.course.goal if text == _GOAL else text

    def _tiles_before_goal(self) -> int:
        """That are yet to be laid. Below 0 once the goal is."""
        course = self.settings.course
        return len(course.tiles) - course.removed - len(self.keys["tiles"])

    def _spaces(self) -> Iterator[tuple[int, int]]:
        """For each space after the jetty: its tile, the start being -1, and the place of its letter there."""
        for tile, text in enumerate([self.settings.course.start, *self.keys["tiles"]], start=-1):
            yield from ((tile, n) for n, letter in enumerate(self._layout(text)) if letter != RIVER)

    def _chip_values(self) -> list[int]:
        chips = self.settings.chips
        return sorted({chips.start, *chips.stack})

    def palette(self) -> list[Choice]:
        you = self.keys["you"]
        tools = [
            *(seat_item(n, "your pawn" if n == you else f"pawn of seat {n}") for n in self.seats),
            *(Item(("chip", n), f"chip of {n}", picture.chip_slip(MIDDLE, n)) for n in self._chip_values()),
            Item(("chip", 0), "remove a chip", ERASER),
            *(
                Item(("letter", c), _MEANINGS[name], picture.swatch(name))
                for c, name in zip(SPACES, NAMES, strict=False)
            ),
            Item(("river", ""), "river before this space, or none", picture.RIVER),
            Item(("add", ""), "one more space after this", svg.text("name", MIDDLE, "+", 30)),
            Item(("letter", ""), "cut this space out", svg.text("name", MIDDLE, "\u2212", 30)),
        ]
        return [Choice(TOOL, "Tool", tools)]

    def put(self, tool: Any, spot: int) -> None:
        (kind, which), spaces = tool, list(self._spaces())
        if kind == "seat":
            self.seats[which]["space"] = "beach" if spot > len(spaces) else spot
            self.keys.pop("order", None)
        elif kind == "chip":
            # A chip that is off the course is drawn at its nearer end.
            last = self._course().space_count - 1
            others = {at: chip for at, chip in self.keys["chips"].items() if min(max(at, 0), last) != spot}
            self.keys["chips"] = dict(sorted((others | {spot: which} if which else others).items()))
        elif not 0 < spot <= len(spaces) or spaces[spot - 1][0] < 0:
            raise InputError(
                "the jetty and the beach are fixed, and the start tile is the setting course.start."
            )
        else:
            tile, n = spaces[spot - 1]
            text = self._layout(self.keys["tiles"][tile])
            before, letter, after = text[:n], text[n], text[n + 1 :]
            if kind == "river":
                before = before[:-1] if before.endswith(RIVER) else before + RIVER
            else:
                letter = letter + SPACES[s.PLAIN] if kind == "add" else which
            self.keys["tiles"][tile : tile + 1] = filter(None, [before + letter + after])

    def _move(self, you: int) -> None:
        self.seats[self.keys["you"]].setdefault("cards", len(self.keys["hand"]))
        self.seats[you].pop("cards", None)
        self.keys["you"] = you

    def tidy(self) -> None:
        super().tidy()
        self.seats[self.keys["you"]].pop("cards", None)
        for number, table in self.seats.items():
            if self.decision != "discard" or number == self.keys["you"]:
                table.pop("waiting", None)

    def _play_fields(self, number: int) -> list[Choice | Tray]:
        began = [Item(None, "elsewhere"), *items(["village", "swamp"])]

        def play(card: str) -> None:
            """The camp card is played alone."""
            table = self.seats[number]
            table["played"] = [each for each in table.get("played", ()) if "camp" not in (each, card)]
            add_to(table["played"], card)

        offers = [*self._cards(), *items(["camp"])]
        fields: list[Choice | Tray] = [
            Tray(("seat", number, "played"), f"Seat {number}'s last play", offers, play),
            Choice(("seat", number, "played_from"), "It began on", began),
        ]
        if self.decision == "discard" and number != self.keys["you"]:
            fields.append(
                Choice(
                    ("seat", number, "waiting"), "It has yet to move", [Item(None, "no"), Item(True, "yes")]
                )
            )
        return fields

    def _seat_group(self, number: int) -> Group:
        is_own, counts = number == self.keys["you"], items(range(_MOST_OFFERED + 1))
        chips = items(sorted({*self._chip_values(), self.settings.chips.goal}))
        fields: list[Choice | Tray] = [
            Tray(("hand",), "Your hand, without the camp card", self._cards())
            if is_own
            else Choice(
                ("seat", number, "cards"), "Cards in hand, without the camp card", [NOT_GIVEN, *counts]
            ),
            Choice(("seat", number, "boxed"), "Cards boxed", counts),
            Tray(("seat", number, "chips"), "Chips, in the order taken", chips),
        ]
        return Group(
            f"Seat {number}{' (you)' * is_own}",
            fields + self._play_fields(number) * (self.decision == "discard"),
        )

    def groups(self) -> list[Group]:
        course, laid = self.settings.course, self.keys["tiles"]
        left = self._tiles_before_goal()
        unlaid = list(Counter(course.tiles) - Counter(laid)) if left > 0 else [_GOAL] * (left == 0)
        offers = [_tile_item(text, self._layout(text)) for text in unlaid]
        table: list[Choice | Tray] = [
            *self.table_fields(_DECISIONS, self._move),
            Tray(
                ("tiles",),
                "Tiles laid after the start tile",
                offers,
                shown=lambda t: _tile_item(t, self._layout(t)),
            ),
        ]
        if self.decision in self.decisions_of["settlements"]:
            counts = [NOT_GIVEN, *items(range(len(self.settings.chips.stack) + 3))]
            table.append(Choice(("settlements",), "Settlements to hold in this round", counts))
        rare: list[Choice | Tray] = [
            Tray(("order",), "The seats from front to back, where pawns share a space", items(self.seats)),
            Tray(("discards",), "The discard pile", self._cards()),
            Choice(
                ("deck",),
                "Cards in the deck",
                [NOT_GIVEN, *items(range(self._state.settings.card_count + 1))],
            ),
            Tray(("lost_chips",), "Chips lost to wolves", items(self._chip_values())),
            *[Choice(("round",), "The round", [NOT_GIVEN])] * ("round" in self.keys),
            *(field for n in self.seats if self.decision != "discard" for field in self._play_fields(n)),
        ]
        return [
            Group("The table", table),
            *map(self._seat_group, self.seats),
            Group("More, if you know it", rare, True),
        ]

    def _course(self) -> s.State:
        """Enough of a state to draw, whatever is wrong with it."""
        state, course = self._state, self.settings.course
        letters = "".join(map(self._layout, [course.start, *self.keys["tiles"]]))[:MAX_SPACES]
        has_beach = self._tiles_before_goal() < 0
        plain = letters.replace(RIVER, "")
        state.space_count = 1 + len(plain) + has_beach
        state.spaces[0].terrain = s.JETTY
        for at, place in enumerate((n for n, letter in enumerate(letters) if letter != RIVER), start=1):
            space, letter = state.spaces[at], letters[place]
            space.terrain, space.rivers = max(SPACES.find(letter), s.PLAIN), letters.count(RIVER, 0, place)
            space.shortcut = max(plain.find(SPACES[s.EXIT], at) + 1 - at, 0) * (space.terrain == s.ENTRANCE)
        last = state.space_count - 1
        if has_beach:
            state.spaces[last].terrain, state.spaces[last].rivers = s.BEACH, letters.count(RIVER)
        for at, chip in self.keys["chips"].items():
            state.spaces[min(max(at, 0), last)].chip = chip
        for player, table in zip(state.seats, self.seats.values(), strict=True):
            player.space = last if table["space"] == "beach" else min(table["space"], last)
        return state

    def drawing(self) -> tuple[list[Markup], dict[int, Spot]]:
        state = self._course()
        self.picture = Course(state.space_count)
        spots = {
            at: Spot(f"space {at}", picture.centre(at), picture.square("area", at))
            for at in range(state.space_count)
        }
        return list(self.picture.layers(state, state, [])), spots
