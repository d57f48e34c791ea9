"""Finds a game by name, and what it supplies to each layer. Nothing is imported before it is asked for."""

from __future__ import annotations

import os
from importlib import import_module
from importlib.util import find_spec
from typing import Any, Final, TypeVar

from ..errors import InputError
from ..names import match, quoted, suggestion
from ..reading import PathLike

GAME_NAMES: Final = (
    "gisborne",
    "survive",
)  # those that are shipped: each is `GAME` in `sim/games/NAME/game.py`
ALIASES: Final = {"island": "survive", "the_island": "survive"}
_ROOT: Final = __name__.partition(".")[0]

E = TypeVar("E")
made_games: dict[str, Any] = {}  # the latest of each name in this process


def game_name(written: str) -> str | None:
    return match(written, [*GAME_NAMES, *made_games], ALIASES)


def is_game_file(written: str) -> bool:
    return written.strip().lower().endswith(".py")


def names_game(written: str) -> bool:
    return is_game_file(written) or game_name(written) is not None


def game_in(file: PathLike) -> Any:
    return import_module(f"{_ROOT}.sim.onefile.loading").load_game(file)


def game_named(written: str) -> Any:
    """A file's path runs that file."""
    if is_game_file(written):
        return game_in(written.strip())
    if (name := game_name(written)) is None:
        raise InputError(f"unknown game {quoted(written)}. {other_games(written)}")
    return import_module(f"{_ROOT}.sim.games.{name}.game").GAME if name in GAME_NAMES else made_games[name]


def other_games(written: str) -> str:
    """A sentence that offers what may have been meant."""
    if os.path.isfile(f"{written}.py"):  # noqa: PTH113 (never raises)
        return f"Did you mean {quoted(f'{written}.py')}?"
    return suggestion(written, GAME_NAMES, ALIASES)


def extra(game: Any, kind: type[E]) -> E:
    """The game's own `kind`, or else the generic one, which is `kind()`.

    That is among its `extras`, or the `EXTRAS` of `games/NAME/extras.py` in the layer that declares the kind.
    """
    folder = f"{_ROOT}.{kind.__module__.split('.')[1]}.games.{game.name}"
    has_more = find_spec(folder) and find_spec(f"{folder}.extras")
    own = (*game.extras, *(import_module(f"{folder}.extras").EXTRAS if has_more else ()))
    return next((each for each in own if isinstance(each, kind)), None) or kind()
