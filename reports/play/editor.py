"""A position under construction: the keys of its file, and the fields and clicks that change them.

It may be impossible. Only the code that reads position files judges that.
"""

from __future__ import annotations

import logging
import re
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Any, ClassVar, Final

from markupsafe import Markup

from ...analysis.inputs.document import Document
from ...analysis.inputs.game_files import write_game_file
from ...analysis.inputs.positions import FORMAT, build_state
from ...analysis.inputs.validation import validate
from ...sim.engine.game import Game
from ...sim.engine.guide import Guide
from ...sim.engine.position import Impossible, Path
from ...sim.engine.registry import extra
from ...sim.engine.settings import Settings
from ...sim.errors import InputError
from ..replay import svg
from ..replay.picture import MIDDLE, Picture
from .controls import Spot

Keys = dict[Any, Any]
TOOL: Final = ("tools", "tool")  # what a click on the board does. Nothing under "tools" goes into the file.
ERASER: Final = svg.line("cross", (-11, -11), (11, 11), (0, 0), (11, -11), (-11, 11))
_MOST_ITEMS: Final = 500  # in one list


@dataclass(frozen=True)
class Item:
    value: Any
    words: str
    icon: str = ""
    width: int = 1  # of its icon, in squares


NOT_GIVEN: Final = Item(None, "not given")


def items(values: Iterable[Any]) -> list[Item]:
    return [Item(value, str(value).replace("_", "-")) for value in values]


def seat_item(seat: int, words: str) -> Item:
    return Item(("seat", seat), words, svg.seat_token(seat - 1, MIDDLE, 12, seat, 15))


def add_to(held: list[Any], value: Any) -> None:
    if len(held) >= _MOST_ITEMS:
        raise InputError(f"a list holds at most {_MOST_ITEMS} things here.")
    held.append(value)


@dataclass(frozen=True)
class Choice:
    """One value under a key. If the key is left out, the first offer counts as chosen. None leaves it out."""

    path: Path
    label: str
    offers: Sequence[Item]
    change: Callable[[Any], None] | None = None  # if it does more than set the key


@dataclass(frozen=True)
class Tray:
    """A list under a key."""

    path: Path
    label: str
    offers: Sequence[Item]
    change: Callable[[Any], None] | None = None  # if an offer does other than join the list
    shown: Callable[[Any], Item] | None = None  # if more than the offers can be in it


@dataclass(frozen=True)
class Group:
    title: str
    fields: Sequence[Choice | Tray]
    is_rare: bool = False


class Editor:
    """Each game says what its fields are, and what a click on its board does."""

    prompt: ClassVar[str]
    names_spot: ClassVar[str]  # the pattern by which a message names a spot
    decisions_of: ClassVar[Mapping[str, Sequence[str]]]  # for the keys that only some decisions have
    empty_is_said: ClassVar[frozenset[str]] = frozenset()  # the keys that mean more when left out
    picture: Picture

    def __init__(self, game: Game, settings: Settings, keys: Keys) -> None:
        self.game, self.settings, self.keys = game, settings, keys
        self.model = extra(game, Guide).position
        keys.setdefault("tools", {})

    def blank(self, players: int) -> Keys:
        """The keys of an empty table."""
        raise NotImplementedError

    def split(self) -> None:
        """Give each piece that a file names an entry of its own."""
        raise NotImplementedError

    def palette(self) -> list[Choice]:
        raise NotImplementedError

    def groups(self) -> list[Group]:
        raise NotImplementedError

    def drawing(self) -> tuple[list[Markup], dict[int, Spot]]:
        raise NotImplementedError

    def put(self, tool: Any, spot: int) -> None:
        raise NotImplementedError

    def tidy(self) -> None:
        """Drop the keys that a change has left with no field."""
        for key, decisions in self.decisions_of.items():
            if self.decision not in decisions:
                self.keys.pop(key, None)

    @property
    def decision(self) -> str:
        return str(self.keys.get("decision", self.model.model_fields["decision"].default))

    @property
    def seats(self) -> dict[int, Keys]:
        seats: dict[int, Keys] = self.keys["seat"]
        return seats

    def table_fields(self, decisions: Mapping[str, str], move: Callable[[int], None]) -> list[Choice]:
        """`move` changes the person's seat."""

        def resize(players: int) -> None:
            if self.keys["you"] > players:
                move(players)
            self.keys["tools"].clear()
            blank = self.blank(players)["seat"]
            self.keys["seat"] = {seat: self.seats.get(seat, blank[seat]) for seat in blank}

        counts = range(self.settings.min_players, self.settings.max_players + 1)
        self.keys["tools"]["players"] = len(self.seats)
        return [
            Choice(("tools", "players"), "Players", items(counts), resize),
            Choice(("you",), "Your seat", items(self.seats), move),
            Choice(("decision",), "You must choose", [Item(*pair) for pair in decisions.items()]),
        ]

    def _table_at(self, path: Path) -> Keys:
        return reduce(lambda table, key: table[key], path[:-1], self.keys)

    def offers(self, field: Choice | Tray) -> list[Item]:
        """A file may have a value that a choice would not offer."""
        value = self._table_at(field.path).get(field.path[-1])
        is_other = isinstance(field, Choice) and value not in (None, *(item.value for item in field.offers))
        return [*field.offers, *items([value] * is_other)]

    def chosen(self, field: Choice) -> int:
        value, values = (
            self._table_at(field.path).get(field.path[-1]),
            [item.value for item in self.offers(field)],
        )
        return values.index(value) if value in values else 0

    def held(self, field: Tray) -> list[Item]:
        offered = {item.value: item for item in field.offers}
        shown = field.shown or (lambda value: offered.get(value) or items([value])[0])
        return list(map(shown, self._table_at(field.path).get(field.path[-1], ())))

    def fields(self) -> Iterator[Choice | Tray]:
        yield from self.palette()
        yield from (field for group in self.groups() for field in group.fields)

    def edit(self, action: str, key: str, index: int) -> None:
        """Take an offer of a field, remove one of its items, or put the tool on a spot."""
        field = next((each for each in self.fields() if key_of(each) == key), None)
        if action == "put" and index in self.drawing()[1]:
            tool = self.palette()[0]
            self.put(self.offers(tool)[self.chosen(tool)].value, index)
        elif action == "take" and field and 0 <= index < len(self.offers(field)):
            self._take(field, self.offers(field)[index].value)
        elif action == "remove" and isinstance(field, Tray) and 0 <= index < len(self.held(field)):
            del self._table_at(field.path)[field.path[-1]][index]
        else:
            raise InputError("the position has no such thing to change.")
        self.tidy()

    def _take(self, field: Choice | Tray, value: Any) -> None:
        table, key = self._table_at(field.path), field.path[-1]
        if field.change:
            field.change(value)
        elif isinstance(field, Tray):
            add_to(table.setdefault(key, []), value)
        elif value is None:
            table.pop(key, None)
        else:
            table[key] = value

    def position(self) -> Keys:
        """The keys of its file."""
        needed = {name for name, field in self.model.model_fields.items() if field.is_required()}
        needed |= self.empty_is_said

        def filled(table: Keys) -> Keys:
            return {key: value for key, value in table.items() if value not in ([], {}) or key in needed}

        keys = {key: self.keys[key] for key in self.model.model_fields if key in self.keys}
        return filled(keys) | {"seat": {number: filled(table) for number, table in self.seats.items()}}

    def text(self) -> str:
        return write_game_file(self.game, self.settings, FORMAT, self.position(), ["A position, for advise."])

    def check(self) -> tuple[list[Impossible], list[str]]:
        """Why it cannot be, and the notices that `advise` would give."""
        log, notices, thread = logging.getLogger("meeplecarlo.positions"), list[str](), threading.get_ident()

        def note(record: logging.LogRecord) -> bool:
            notices.extend([record.getMessage()] * (record.thread == thread))
            return record.thread != thread

        log.addFilter(note)
        try:
            build_state(self.game, validate(self.model, Document("", self.position())), self.settings)
        except Impossible as fault:
            return [fault, *fault.others], notices
        except InputError as fault:
            return [Impossible(str(fault))], notices
        finally:
            log.removeFilter(note)
        return [], notices

    def on_the_form(self, fault: Impossible) -> tuple[str, list[Path]]:
        """Its words, with a field's label for each key that they quote, and the fields to mend."""
        words, fields = str(fault), list(self.fields())
        named = [
            field
            for field in fields
            if f'"{field.path[-1]}"' in words and fault.path[: len(field.path) - 1] == field.path[:-1]
        ]
        for field in named:
            words = re.sub(rf'(the key )?"{field.path[-1]}"', f'"{field.label}"', words)
        at_fault = named or [field for field in fields if fault.path[: len(field.path)] == field.path]
        return words, [field.path for field in at_fault]

    def spots_named(self, faults: Iterable[Impossible], spots: Mapping[int, Spot]) -> list[int]:
        named = {name for fault in faults for name in re.findall(self.names_spot, str(fault))}
        return [number for number, spot in spots.items() if spot.name in named]


def key_of(field: Choice | Tray) -> str:
    return "-".join(map(str, field.path))


@dataclass(frozen=True)
class GameEditor:
    editor: type[Editor] | None = None
