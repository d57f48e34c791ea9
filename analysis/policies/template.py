"""Writes a first policy, or a first game, for a user to edit."""

from __future__ import annotations

import json
import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Final

from ...sim.engine.game import Game
from ...sim.engine.registry import extra
from ...sim.errors import InputError
from ...sim.files import write_whole
from ...sim.names import printable
from ..inputs import user_path

_GENERIC: Final = Path(__file__).with_name("policy.py.txt")
_GAME: Final = Path(__file__).with_name("game.py.txt")


@dataclass(frozen=True)
class Template:
    """A policy file, in which FILE stands for its own name and GAME for the game's."""

    path: Path = _GENERIC


def write_new_policy(game: Game, path: Path) -> None:
    """Write the game's template to a file that does not exist yet."""
    shown = printable(str(path))
    if re.search(r"[,=\[\]]", str(path)):
        raise InputError(f"{shown}: --policies could not name this file. Leave out any of , = [ ].")
    named = (
        Path(os.path.relpath(game.source.path, user_path(path).resolve().parent)).as_posix()
        if game.source
        else game.name
    )
    template = extra(game, Template).path.read_text(encoding="utf-8")
    template = template.replace("for GAME", f"for {game.name}").replace(
        '"GAME"', json.dumps(named, ensure_ascii=False)
    )
    _write_template(template, path, "policy")


def write_new_game(path: Path) -> None:
    from ...sim.onefile.declaration import name_for

    name_for(path)  # refuses one that is taken
    _write_template(_GAME.read_text(encoding="utf-8"), path, "game")


def _write_template(template: str, path: Path, kind: str) -> None:
    shown = printable(str(path))
    if path.suffix != ".py":
        raise InputError(f'{shown}: the name of a {kind} file ends in ".py".')
    # The name goes into a docstring, where a quotation mark or a backslash would be code.
    text = template.replace("FILE", path.name if re.fullmatch(r"[\w.-]+", path.name) else "FILE")
    try:
        write_whole({user_path(path): text}, new=True)
    except FileExistsError:
        raise InputError(f"{shown} exists already. Name a new file with --out.") from None
    except (OSError, ValueError, RuntimeError) as error:
        reason = getattr(error, "strerror", None) or "it is not a valid path"
        raise InputError(f"{shown}: cannot write the file: {reason}.") from None
