"""A game in words. Any game can be told from the names of its fields, and may say more itself."""

from __future__ import annotations

from collections.abc import Iterator
from copy import copy
from typing import Any, Final

import numpy as np

from ..kernels.structs import Records, Struct, arrays_of, fields_of
from ..words import seat_name
from .state import BaseView

_OF_THE_ENGINE: Final = frozenset(fields_of(BaseView))


def documented(record: Struct, prefix: str = "") -> Iterator[tuple[str, Any]]:
    """The name and value of each number, or array of numbers, that the game has documented."""
    for name, member in fields_of(type(record)).items():
        if not member.doc or (isinstance(record, BaseView) and name in _OF_THE_ENGINE):
            continue
        value = getattr(record, name)
        if isinstance(value, Struct):
            yield from documented(value, f"{prefix}{name}.")
        elif isinstance(value, Records):
            for index, item in enumerate(value):
                yield from documented(item, f"{prefix}{name}[{index}].")
        else:
            yield prefix + name, value.tolist() if isinstance(value, np.ndarray) else value


class Notation:
    """For one state, as it changes."""

    def __init__(self, state: Any, settings: Any) -> None:
        self.state, self.settings = state, settings

    def option(self, option: Any) -> str:
        """An option of the seat to act."""
        shown = list(documented(option)) or [
            (name, each.tolist()[0]) for name, each in arrays_of(option).items()
        ]
        return ", ".join(f"{name} {value}" for name, value in shown)

    def kind(self, kind: int) -> str | None:
        """All options of one kind of move, if it has words for them."""
        return None

    def new_turn(self, last_seat: int) -> str | None:
        """Whose turn the coming move begins, if any."""
        return seat_name(self.state.seat) if self.state.seat != last_seat else None

    def changes(self, before: Any) -> list[str]:
        """Sentences for all that a move did to an earlier state."""
        was = dict(documented(before))
        return [f"{name} is now {value}." for name, value in documented(self.state) if was.get(name) != value]

    def draw(self) -> str:
        """The course or board as text."""
        return "\n".join(f"{name}: {value}" for name, value in documented(self.state))

    def tie_rule(self, level: list[int]) -> str:
        """Whom the game's `tie_break` favours, and how the seats that are level stand by it."""
        return "whoever the game's tie-break favours"

    def progress(self, before: Any, seat: int) -> list[str]:
        """What a seat has done since an earlier state, besides scoring, such as "loses its 6"."""
        return []

    def news(self, before: Any) -> list[str]:
        """Sentences for what else has changed since then."""
        return []

    def hear(self, event: Any, first: int, second: int, third: int) -> str:
        """The sentence for an event of `kernel.tell`. One that starts with "# " is a heading."""
        return f"  {event.name.replace('_', ' ').capitalize()}."


class Narrator:
    """Tells a game whose rules do not: each move by its option's name, and then the fields that changed."""

    def __init__(self, notation: Notation) -> None:
        self._notation, self._state, self._turns, self._seat = notation, notation.state, 0, -1

    def before(self, option: Any) -> Iterator[tuple[str, int | None]]:
        """With each line, the seat whose choice it shows."""
        self._before, seat = copy(self._state), self._state.seat
        if whose := self._notation.new_turn(self._seat):
            self._turns += 1
            yield f"# Turn {self._turns}: {whose}", None
        self._seat = seat
        yield from ((line, seat) for line in self._move(option))

    def _move(self, option: Any) -> Iterator[str]:
        yield f"{seat_name(self._state.seat)}: {self._notation.option(option)}."

    def _changes(self) -> list[str]:
        return self._notation.changes(self._before)

    def after(self) -> Iterator[str]:
        yield from (f"  {line}" for line in self._changes())
        if self._state.over:
            yield "# The end" + ": stopped at the limit of moves" * self._state.tally.truncated
