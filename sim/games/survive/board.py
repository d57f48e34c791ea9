"""Reads a board of hexes from its text."""

import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from string import ascii_uppercase
from textwrap import dedent
from typing import Final

from ...engine.settings import SettingError
from ...errors import InputError
from ...names import fold, quoted
from . import limits

TILE: Final = "#"
EXITS: Final = "xX"
SERPENTS: Final = "SX"
LETTERS: Final = "#.SxX"
LEGEND: Final = "# island tile, . sea, S sea with a serpent, x exit, X exit with a serpent"

STEPS: Final = ((-1, -1), (-1, 1), (0, -2), (0, 2), (1, -1), (1, 1))  # in reading order

Cell = tuple[int, int]
Neighbours = tuple[tuple[int, ...], ...]


@dataclass(frozen=True)
class Board:
    """Each field has an entry for each hex. Hexes are numbered from 0 in reading order."""

    letters: str
    cells: tuple[Cell, ...]  # row and column in the text, without its common indent
    neighbours: Neighbours  # in ascending order
    names: tuple[str, ...]
    exit_distance: tuple[int, ...]  # over land and sea alike

    def hex_named(self, name: str) -> int:
        """The number of the hex with a name such as "G4"."""
        wanted = fold(name).upper()
        if wanted in self.names:
            return self.names.index(wanted)
        row = wanted.rstrip("0123456789")
        in_row = [known for known in self.names if known.rstrip("0123456789") == row]
        where, names = (f"Row {row}", in_row) if in_row else ("The board", list(self.names))
        raise InputError(f"there is no hex {quoted(name)}. {where} runs from {names[0]} to {names[-1]}.")

    def clear_exit_distance(self) -> tuple[int, ...]:
        """Steps to an exit that starts without a serpent, or to any exit if all have one."""
        found = _distances((n for n, letter in enumerate(self.letters) if letter == "x"), self.neighbours)
        return tuple(found.get(n, steps) for n, steps in enumerate(self.exit_distance))

    def berths(self) -> tuple[int, ...]:
        """S5: the hexes where the first boat may go."""
        return tuple(
            number
            for number, letter in enumerate(self.letters)
            if letter not in TILE + SERPENTS and any(self.letters[n] == TILE for n in self.neighbours[number])
        )


def tidy_board(text: str) -> str:
    """The same board in ASCII, without its common indent, trailing spaces and surrounding blank lines."""
    rows = "\n".join(line.rstrip() for line in text.split("\n"))
    if " " in rows and "\u3000" in rows:
        raise SettingError("the board mixes full-width and ordinary spaces, so its columns are unclear.")
    return dedent(unicodedata.normalize("NFKC", rows)).strip("\n") + "\n"


@lru_cache(maxsize=32)
def parse_board(text: str) -> Board:
    """The board that `text` draws, or an InputError if it cannot be played."""
    text = tidy_board(text)
    hexes = sum(map(text.count, LETTERS))
    if hexes > limits.MAX_HEXES:
        raise SettingError(f"the board has {hexes:,} hexes. The limit is {limits.MAX_HEXES:,}.")
    found = _read_letters(text)
    cells, letters = tuple(found), "".join(found.values())
    _check_grid(cells)
    _check_counts(letters)
    number = {cell: n for n, cell in enumerate(cells)}
    neighbours = tuple(
        tuple(number[cell] for down, right in STEPS if (cell := (row + down, column + right)) in number)
        for row, column in cells
    )
    joined = _distances([0], neighbours)
    for n, (row, _) in enumerate(cells):
        if n not in joined:
            raise _in_row(row, "has a hex that no path joins to the first one. A board must be in one piece.")
    distance = _distances((n for n, letter in enumerate(letters) if letter in EXITS), neighbours)
    return Board(letters, cells, neighbours, _names(cells), tuple(distance[n] for n in range(len(cells))))


def _read_letters(text: str) -> dict[Cell, str]:
    found = {}
    for row, line in enumerate(text.split("\n")):
        for column, letter in enumerate(line):
            if letter in LETTERS:
                found[row, column] = letter
            elif letter == "\t":
                raise _in_row(row, "has a tab, whose width is unknown. Use spaces.")
            elif letter != " ":
                raise _in_row(row, f"has the unknown character {quoted(letter)}. Use: {LEGEND}.")
    return found


def _check_grid(cells: tuple[Cell, ...]) -> None:
    # The hexes that disagree with the majority are the slip, even if they are in the first row.
    usual = 2 * sum((row + column) % 2 for row, column in cells) > len(cells)
    for row, column in cells:
        if (row + column) % 2 != usual:
            raise _in_row(
                row,
                "is off the hex grid. Put one space between hexes, "
                "and shift each row by one column against the row above.",
            )


def _check_counts(letters: str) -> None:
    tiles, serpents = letters.count(TILE), sum(map(letters.count, SERPENTS))
    if not 1 <= tiles <= limits.MAX_TILES:
        raise SettingError(f"the board must have 1 to {limits.MAX_TILES} island tiles (#), but has {tiles}.")
    if not any(letter in EXITS for letter in letters):
        raise SettingError("the board has no exit. Mark at least one sea hex with x or X.")
    if serpents > limits.MAX_SERPENTS:
        raise SettingError(f"the board has {serpents} serpents. The limit is {limits.MAX_SERPENTS}.")


def _in_row(row: int, problem: str) -> SettingError:
    return SettingError(f"row {row + 1} of the board {problem}", row=row + 1)


def _distances(starts: Iterable[int], neighbours: Neighbours) -> dict[int, int]:
    distance = dict.fromkeys(starts, 0)
    queue = list(distance)
    for here in queue:
        for there in neighbours[here]:
            if there not in distance:
                distance[there] = distance[here] + 1
                queue.append(there)
    return distance


def _names(cells: tuple[Cell, ...]) -> tuple[str, ...]:
    lengths = Counter(row for row, _ in cells)
    return tuple(f"{_row_name(row)}{n + 1}" for row, length in lengths.items() for n in range(length))


def _row_name(row: int) -> str:
    """A to Z, then AA, AB and so on."""
    rounds, letter = divmod(row, len(ascii_uppercase))
    return (_row_name(rounds - 1) if rounds else "") + ascii_uppercase[letter]
