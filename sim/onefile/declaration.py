"""All of a game's file that is not code. A stored run keeps it, and so opens without the file."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from typing import Any, Final, get_args

from pydantic import create_model

from ..engine.registry import ALIASES, GAME_NAMES
from ..engine.settings import Settings, setting
from ..engine.state import MAX_SEATS, BaseView, Outcome
from ..errors import InputError
from ..kernels.structs import fields_of
from ..names import fold, quoted
from .fields import (
    EVERYONE,
    Deck,
    Number,
    Part,
    Pile,
    Setting,
    blanks_in,
    checked_sentences,
    one_line,
    sizes_name,
    whole,
)

FORMAT: Final = 1
USUAL_MOST_MOVES: Final = 10_000
_LENGTHS: Final = ("rounds", "turns")  # a counted number of one of these names is the game's length
_KINDS: Final = {kind.__name__: kind for kind in get_args(Part)}
_OF_THE_ENGINE: Final = {*fields_of(BaseView), "together", "tally", "tally_by_seat", "lead", "unseen"}
_NO_SETTINGS: Final = {*dir(Settings), *Settings.model_fields, "format", "game", "policy"}
_NO_COUNTERS: Final = {
    *fields_of(Outcome),
    "game",
    "deal",
    "policy",
    "win",
    "length",
    "margin",
    "ties",
    "winning_score",
    "shared_wins",
    "halftime_leader_wins",
    "skill_edge",
    "seat_gap",
}


@dataclass(frozen=True)
class Declaration:
    name: str
    title: str
    players: tuple[int, int]  # the least and the most
    parts: tuple[tuple[str, Part], ...]
    moves: tuple[str, ...]
    most_moves: int | None  # a file that gives it accepts that games are stopped there

    def __post_init__(self) -> None:
        least = whole(self.players[0], "the least of PLAYERS", 2, MAX_SEATS)
        whole(self.players[1], "the most of PLAYERS", least, MAX_SEATS)
        if self.most_moves is not None:
            whole(self.most_moves, "MOST_MOVES", 1, 10**6)
        for name, part in self.parts:
            if why := self._objection(name, part):
                raise InputError(f"the field {quoted(name)} {why}")

    def _objection(self, name: str, part: Part) -> str | None:
        if (
            not name.isidentifier()
            or name.startswith("_")
            or name != (fold(name) if isinstance(part, Setting) else name.lower())
        ):
            return "needs a name in plain small letters, with no _ first."
        sizes = {sizes_name(*place) for places in self.hidden_cards().values() for place in places}
        if (
            name in _OF_THE_ENGINE
            or name.startswith("unseen_")
            or name in sizes
            or (isinstance(part, Setting) and (name in _NO_SETTINGS or name.startswith("model_")))
        ):
            return "has a name that meeplecarlo uses itself. Rename it."
        if isinstance(part, Number) and part.counted:
            if name in _NO_COUNTERS or re.search(r"_\d+$", name):
                return "is counted, and results have a figure of that name already. Rename it."
            if part.per_seat:
                return "is counted, which is for the whole game, so it cannot be per_seat."
        if isinstance(part, Pile | Deck) and part.seen_by != EVERYONE:
            first, other = self.hidden_cards()[part.back][0]
            if sorted(other.cards) != sorted(part.cards):
                return (
                    f"holds other cards than {quoted(first)}. If cards pass between the two, give both the "
                    'same list. If not, give one another back, such as back="red".'
                )
        return None

    def of_kind(self, *kinds: type[Any]) -> Iterator[tuple[str, Any]]:
        return ((name, part) for name, part in self.parts if isinstance(part, kinds))

    @property
    def counted(self) -> dict[str, Number]:
        return {name: part for name, part in self.of_kind(Number) if part.counted}

    @property
    def length(self) -> str:
        """The counter of its length. Unless that is `counted`, it is derived."""
        return next((name for name in _LENGTHS if name in self.counted), _LENGTHS[-1])

    def hidden_cards(self) -> dict[str, list[tuple[str, Pile | Deck]]]:
        """The places whose cards somebody cannot see, by their back."""
        found: dict[str, list[tuple[str, Pile | Deck]]] = {}
        for name, part in self.of_kind(Pile, Deck):
            if part.seen_by != EVERYONE:
                found.setdefault(part.back, []).append((name, part))
        return found

    def without_words(self) -> tuple[Any, ...]:
        """What its games depend on, as JSON."""
        state = [{**part, "doc": ""} for part in self.as_json()["state"]]
        return *state, *map(blanks_in, self.moves)

    def as_json(self) -> dict[str, Any]:
        state = [{"name": name, "kind": type(part).__name__, **asdict(part)} for name, part in self.parts]
        return {
            "format": FORMAT,
            "title": self.title,
            "players": self.players,
            "state": state,
            "moves": self.moves,
            "most_moves": self.most_moves,
        }


def name_for(file: Path) -> str:
    if (name := re.sub(r"\W+", "_", fold(file.stem)) or "_") in (*GAME_NAMES, *ALIASES):
        raise InputError(f"there is a game called {quoted(name)} already. Give the file another name.")
    return name


def read_declaration(name: str, stored: Mapping[str, Any]) -> Declaration:
    """The way back from `as_json`."""
    try:
        if stored["format"] > FORMAT:
            raise InputError(
                f"its game has format {stored['format']}, but this release reads up to format {FORMAT}. "
                "Upgrade meeplecarlo to open it."
            )
        parts = tuple(
            (part.pop("name"), _KINDS[part.pop("kind")](**part)) for part in map(dict, stored["state"])
        )
        (least, most), title = stored["players"], one_line(stored["title"], "the title")
        sentences = checked_sentences(stored["moves"])
        return Declaration(
            name_for(Path(f"{name}.py")), title, (least, most), parts, sentences, stored["most_moves"]
        )
    except InputError:
        raise
    except (KeyError, TypeError, ValueError, AttributeError):
        raise InputError("what it says of its game is damaged.") from None


@cache
def settings_type(declared: Declaration) -> type[Settings]:
    class Base(Settings):
        game_title = declared.title
        min_players, max_players = declared.players

        def __reduce__(self) -> tuple[Any, ...]:
            """Its class has no name by which another process could find it."""
            return _settings_again, (declared, self.model_dump())

    Base.declared = declared.without_words()
    fields: dict[str, Any] = {
        name: (type(part.default), setting(part.default, part.doc, ge=part.low, le=part.high))
        for name, part in declared.of_kind(Setting)
    }
    return create_model("Settings", __base__=Base, **fields)


def _settings_again(declared: Declaration, values: dict[str, Any]) -> Settings:
    return settings_type(declared)(**values)
