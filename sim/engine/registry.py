"""The games, by name. A game is the `GAME` of `sim/NAME/game.py`, imported when it is first asked for."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Final

from ..names import choose

if TYPE_CHECKING:
    from .game import Game

GAME_NAMES: Final = ("gisborne", "survive")
ALIASES: Final = {"island": "survive", "the_island": "survive"}


def find_game(game: str | Game) -> Game:
    if not isinstance(game, str):
        return game
    found: Game = import_module(f"..games.{choose(game, GAME_NAMES, 'game', ALIASES)}.game", __package__).GAME
    return found


def all_games() -> list[Game]:
    return [find_game(name) for name in GAME_NAMES]
