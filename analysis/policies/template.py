"""Writes a first policy for a user to edit."""

from __future__ import annotations

import re
from importlib.resources import files
from pathlib import Path

from ...sim.engine.registry import ALIASES, GAME_NAMES
from ...sim.errors import InputError
from ...sim.names import choose, printable
from ..inputs import user_path


def write_new_policy(game: str, path: Path) -> str:
    """Write the game's template to a file that does not exist yet. Returns the game's name."""
    name, shown = choose(game, GAME_NAMES, "game", ALIASES), printable(str(path))
    if path.suffix != ".py":
        raise InputError(f'{shown}: the name of a policy file ends in ".py".')
    if re.search(r"[,=\[\]]", str(path)):
        raise InputError(f"{shown}: --policies could not name this file. Leave out any of , = [ ].")
    template = (files(f"meeplecarlo.analysis.games.{name}") / "policy.py.txt").read_text(encoding="utf-8")
    # The name goes into a docstring, where a quotation mark or a backslash would be code.
    text = template.replace("FILE", path.name if re.fullmatch(r"[\w.-]+", path.name) else "FILE")
    try:
        with user_path(path).open("x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        raise InputError(f"{shown} exists already. Name a new file with --out.") from None
    except (OSError, ValueError, RuntimeError) as error:
        reason = getattr(error, "strerror", None) or "it is not a valid path"
        raise InputError(f"{shown}: cannot write the file: {reason}.") from None
    return name
