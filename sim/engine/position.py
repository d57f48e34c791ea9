"""What the position files of every game have in common.

Kernels check no bounds, so a position that breaks a count of the game is refused before it reaches one.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Annotated, Any, Final

from pydantic import BaseModel, ConfigDict, Field

from ..errors import InputError
from ..names import fold, match, nearest, quoted
from .state import MAX_SEATS

Path = tuple[str | int, ...]
Count = Annotated[int, Field(ge=0, le=10_000)]
SeatNumber = Annotated[int, Field(ge=1, le=MAX_SEATS)]
Words = tuple[str, ...]  # one text or a list of them

MAX_WORDS: Final = 5_000  # under one key: twice the largest deck, and more
_COMMA: Final = re.compile("[,;+\n\u3001]")


class Impossible(InputError):
    """A position that cannot be. `path` leads to the key at fault."""

    def __init__(self, message: str, *path: str | int) -> None:
        super().__init__(message)
        self.path = path
        self.others: list[Impossible] = []  # that were found with it


def check_all(*steps: Callable[[], None]) -> None:
    """For steps that do not build on each other, so that one fault does not hide the next."""
    faults = []
    for step in steps:
        try:
            step()
        except Impossible as fault:
            faults.append(fault)
    if faults:
        faults[0].others = faults[1:]
        raise faults[0]


class Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class Position(Part):
    """Each game adds its keys, and says what a seat's table holds."""

    you: SeatNumber
    seat: Mapping[int, Any]

    def count_players(self) -> int:
        if not self.seat:
            raise Impossible("each player needs a table: [seat.1], [seat.2] and so on.", "seat")
        for number in range(1, len(self.seat) + 1):
            if number not in self.seat:
                raise Impossible(f"[seat.{number}] is missing. Seats count from 1, without gaps.", "seat")
        if self.you > len(self.seat):
            raise Impossible(f'"you" is {self.you}, but there is no [seat.{self.you}].', "you")
        return len(self.seat)

    def keep_to(self, decision: str, keys: Mapping[str, Sequence[str]]) -> None:
        """Refuse a key that belongs to other kinds of decision."""
        for key, decisions in keys.items():
            if key in self.model_fields_set and decision not in decisions:
                wanted = " or ".join(map(quoted, decisions))
                raise Impossible(f'"{key}" needs "decision" to be {wanted}, not "{decision}".', key)


def phrases(texts: Words, *path: str | int) -> Iterator[tuple[list[str], Path]]:
    """The words between commas, in one spelling, with the path to their text."""
    if sum(len(_COMMA.sub(" ", text).split()) for text in texts) > MAX_WORDS:
        raise Impossible(f"there are more words than the limit of {MAX_WORDS:,}.", *path)
    for index, text in enumerate(texts):
        for phrase in _COMMA.split(unicodedata.normalize("NFKC", text)):
            if found := [fold(word) for word in phrase.split()]:
                yield found, (*path, index)


def words(texts: Words, *path: str | int) -> Iterator[tuple[str, Path]]:
    return ((word, where) for phrase, where in phrases(texts, *path) for word in phrase)


def groups(
    texts: Words, heads: Sequence[str], example: str, *path: str | int
) -> list[tuple[int, list[str], Path]]:
    """For "bronze 1 2, gold 4": each of the `heads` that is named, as an index, with the words after it."""
    found: list[tuple[int, list[str], Path]] = []
    for word, where in words(texts, *path):
        if head := match(word, heads, {f"{head}s": head for head in heads}):
            found.append((heads.index(head), [], where))
        elif word.isalpha() and (close := nearest(word, heads)):
            raise Impossible(f"unknown word {quoted(word)}. Did you mean {quoted(close)}?", *where)
        elif not found:
            raise Impossible(f'{quoted(word)} must follow {" or ".join(heads)}, as in "{example}".', *where)
        else:
            found[-1][1].append(word)
    return found


def number_in(word: str) -> int | None:
    return int(word) if re.fullmatch("[0-9]{1,6}", word) else None
