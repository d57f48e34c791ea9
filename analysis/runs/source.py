"""An argument that is either a game's name or a stored run's folder."""

from __future__ import annotations

import os
from typing import Any

from ...sim.engine.game import Game
from ...sim.engine.registry import names_game, other_games
from ...sim.errors import InputError
from ...sim.names import quoted
from ..inputs import PathLike, user_path
from .folder import MANIFEST
from .manifest import StoredMatch


def stored_run(command: str, game: PathLike | Game, options: dict[str, Any]) -> StoredMatch | None:
    """A folder is a run unless it has a game's name and no manifest."""
    if isinstance(game, Game):
        return None
    if not isinstance(game, str | os.PathLike):
        raise InputError(
            f"{command} takes a game's name or a stored run's folder, not a {type(game).__name__}."
        )
    text, path = os.fspath(game), user_path(game)
    if names_game(text) and not (path / MANIFEST).is_file():
        return None
    if not os.path.exists(path):  # noqa: PTH110 (never raises)
        raise InputError(f"{quoted(text)} is neither a game nor a stored run. {other_games(text)}")
    refuse_options(f"{text} is a stored run, whose games are fixed", options)
    return StoredMatch(path)


def refuse_options(why: str, options: dict[str, Any]) -> None:
    for name, value in options.items():
        if value is not None and value is not False and value != []:
            option = "--" + {"settings": "set"}.get(name, name).replace("_", "-")
            raise InputError(f"{why}. Leave out {option}.")


def named_game(game: PathLike | Game) -> str | Game:
    """Once it is known to be no stored run."""
    return game if isinstance(game, Game) else os.fspath(game)
