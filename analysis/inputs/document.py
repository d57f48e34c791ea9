"""What someone typed, with the place where each part of it stands."""

from dataclasses import dataclass, field
from typing import Any

from ...sim.errors import InputError
from ...sim.names import printable, quoted

KeyPath = tuple[str | int, ...]  # the keys and list indices that lead to a value


class Index(int):
    """A step of a path that is a place in a list, and not a number used as a key."""


def key_name(path: KeyPath) -> str:
    """A path as messages name it: `"chips.goal"`, or `"pawn" in entry 2 of "seats"`."""
    for depth in reversed(range(len(path))):
        if isinstance(step := path[depth], Index):
            entry = f"entry {step + 1} of {key_name(path[:depth])}"
            return f"{key_name(path[depth + 1 :])} in {entry}" if path[depth + 1 :] else entry
    return quoted(".".join(map(str, path)))


@dataclass(frozen=True)
class Place:
    line: int | None = None  # None outside files
    written: str = ""  # the value as typed, if it is a single word
    first_row: int | None = None  # where a text of several lines has its first row that is not blank


@dataclass(frozen=True)
class Document:
    source: str  # a file's name or an option, for messages; empty for a Python dict
    data: dict[Any, Any]
    places: dict[KeyPath, Place] = field(default_factory=dict)

    def error(self, message: str, *path: str | int, row: int | None = None) -> InputError:
        """The error to raise about the value at `path`, or about one row of it."""
        place = next(
            (self.places[path[:n]] for n in range(len(path), 0, -1) if path[:n] in self.places), None
        )
        if place and place.first_row and row:
            return located(message, self.source, place.first_row + row - 1)
        return located(message, self.source, place.line if place else None)

    def within(self, key: str) -> "Document":
        """The table under one of its keys."""
        places = {path[1:]: place for path, place in self.places.items() if path[1:] and path[0] == key}
        return Document(self.source, self.data[key], places)


def located(message: str, source: str, line: int | None) -> InputError:
    where = f"{source}, line {line}" if line else source
    return InputError(printable(f"{where}: {message}" if where else message))
