"""Reads a course tile from its text."""

from dataclasses import dataclass
from typing import Final

from ...engine.settings import SettingError
from ...names import quoted

SPACES: Final = ".MVSW><"
RIVER: Final = "|"
LEGEND: Final = (
    ". plain, M map, V village, S swamp, W wolf, > a shortcut's entrance, < its exit, "
    "| a river between two spaces"
)


@dataclass(frozen=True)
class Tile:
    spaces: str  # one character for each space
    rivers: tuple[int, ...]  # for each river, how many of the tile's spaces lie before it


def parse_tile(text: str) -> Tile:
    """The tile that `text` draws, or an InputError if it cannot be played."""
    name = f"the tile {quoted(text)}"
    for letter in text:
        if letter not in SPACES + RIVER:
            hint = "Write it as a capital." if letter.upper() in SPACES else f"A tile is made of: {LEGEND}."
            raise SettingError(f"{name} has the unknown character {quoted(letter)}. {hint}")
    spaces = text.replace(RIVER, "")
    if not spaces:
        raise SettingError(f"{name} needs at least one space.")
    if spaces.count("M") > 1:
        raise SettingError(f"{name} has {spaces.count('M')} map spaces (M). A tile has at most one.")
    if spaces.rfind(">") > spaces.rfind("<"):
        raise SettingError(
            f'{name} has a shortcut without an end. One starts at ">", and ends at a later "<".'
        )
    if RIVER * 2 in text:
        raise SettingError(f"{name} has two rivers with no space between them.")
    places = [place for place, letter in enumerate(text) if letter == RIVER]
    return Tile(spaces, tuple(place - earlier for earlier, place in enumerate(places)))
