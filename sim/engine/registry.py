"""Finds a game by name, and what it supplies to each layer. Nothing is imported before it is asked for."""

from __future__ import annotations

from importlib import import_module
from importlib.util import find_spec
from typing import Any, Final, TypeVar

from ..names import choose, match

GAME_NAMES: Final = (
    "gisborne",
    "survive",
)  # those that are shipped: each is `GAME` in `sim/games/NAME/game.py`
ALIASES: Final = {"island": "survive", "the_island": "survive"}
_ROOT: Final = __name__.partition(".")[0]

E = TypeVar("E")
made_games: dict[str, Any] = {}  # the others that this process has made


def game_name(written: str) -> str | None:
    return match(written, [*GAME_NAMES, *made_games], ALIASES)


def game_named(written: str) -> Any:
    name = game_name(written) or choose(written, GAME_NAMES, "game", ALIASES)
    return made_games.get(name) or import_module(f"{_ROOT}.sim.games.{name}.game").GAME


def extra(game: Any, kind: type[E]) -> E:
    """The game's own `kind`, or else the generic one, which is `kind()`.

    That is among its `extras`, or the `EXTRAS` of `games/NAME/extras.py` in the layer that declares the kind.
    """
    folder = f"{_ROOT}.{kind.__module__.split('.')[1]}.games.{game.name}"
    has_more = find_spec(folder) and find_spec(f"{folder}.extras")
    own = (*game.extras, *(import_module(f"{folder}.extras").EXTRAS if has_more else ()))
    return next((each for each in own if isinstance(each, kind)), None) or kind()
