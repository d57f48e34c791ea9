"""What positions and records share: a game's name, a table for each seat, and settings of their own."""

from __future__ import annotations

import textwrap
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Final

from ...sim.engine.game import Game, all_games
from ...sim.engine.registry import GAME_NAMES, game_in, is_game_file, made_games
from ...sim.engine.settings import Settings
from ...sim.names import fold, printable
from ...sim.reading import PathLike, user_path
from ...sim.usercode.scripts import was_run
from .conform import shown
from .document import Document
from .header import read_header
from .settings import changed_settings
from .toml import parse_document, read_document, set_twice
from .validation import validate
from .values import format_toml

_WIDTH: Final = 100


def read_game_file(
    source: PathLike | Document, kind: str, newest: int, trust: bool, known: Game | None = None
) -> tuple[Game, Document, Settings]:
    """From a file, or from a file's text: its game, its own keys, and its settings.

    With `known` it must be of that game, and no game's file is run.
    """
    if isinstance(source, Document):
        document, folder = source, Path()
    elif isinstance(source, str) and "\n" in source:
        document, folder = parse_document(source, f"the {kind}"), Path()
    else:
        document, folder = read_document(str(source)), user_path(source).parent
    document = _with_game_loaded(document, folder, trust, known)
    game, document = read_header(
        document, [*all_games(), *made_games.values()], expected=known, newest=newest
    )
    if game is None:
        names = " or ".join(f'game = "{name}"' for name in GAME_NAMES)
        raise document.error(f"a {kind} must say which game it is of. Begin it with {names}.")
    body, own = _split_settings(document)
    return game, body, validate(game.settings_type, own, base=game.settings_type(), what="setting")


def _with_game_loaded(document: Document, folder: Path, trust: bool, known: Game | None) -> Document:
    """With its game's name in place of that game's file. One that has been run already is trusted."""
    key = next((key for key in document.data if fold(str(key)) == "game"), None)
    if not (isinstance(written := document.data.get(key or ""), str) and is_game_file(written)):
        return document
    file = folder / user_path(written.strip())
    if known and not (known.source and known.source.path.name == file.name):
        raise document.error(f"this file is for {printable(written)}, not {known.title}.", str(key))
    if not (known or trust or was_run(file)):
        what = (
            f"its game is in {printable(written)}, and playing runs that file. If you trust it, add --trust."
        )
        raise document.error(what, str(key))
    return Document(
        document.source, {**document.data, str(key): (known or game_in(file)).name}, document.places
    )


def _split_settings(document: Document) -> tuple[Document, Document]:
    keys = [key for key in document.data if fold(str(key)) == "settings"]
    if len(keys) > 1:
        raise document.error(set_twice(("settings",), document.places[keys[0],]), keys[1])
    table = document.data[keys[0]] if keys else {}
    if not isinstance(table, dict):
        raise document.error(f'"settings" must be a table, as in a rules file, not {shown(table)}.', keys[0])
    rest = {key: value for key, value in document.data.items() if key not in keys}
    own = document.within(keys[0]) if keys else Document(document.source, {})
    return Document(document.source, rest, document.places), own


def _assignment(key: str, value: Any) -> str:
    line = f"{key} = {format_toml(value)}"
    if key in ("label", "command"):  # anyone's text, which only the escapes of one line keep as it is
        return line
    if isinstance(value, str) and "\n" in value:  # a drawn board
        return f'{key} = """\n{value}"""'
    if len(line) <= _WIDTH or isinstance(value, Mapping):
        return line
    if isinstance(value, str):
        return f'{key} = """\n{textwrap.fill(value, _WIDTH, break_on_hyphens=False)}"""'
    rows = [""]
    for entry in map(format_toml, value):
        rows += [""] * (bool(rows[-1]) and len(rows[-1]) + len(entry) > _WIDTH - 4)
        rows[-1] += f" {entry},"
    return "\n".join([f"{key} = [", *(f" {row}" for row in rows), "]"])


def write_game_file(
    game: Game, settings: Settings, version: int, own: Mapping[str, Any], comments: Sequence[str]
) -> str:
    keys = {"format": version, "game": game.source.path.as_posix() if game.source else game.name, **own}
    tables = {f"seat.{number}": table for number, table in keys.pop("seat").items()}
    if position := dict(keys.pop("position", {})):
        seats = {f"position.seat.{number}": table for number, table in position.pop("seat", {}).items()}
        tables |= {"position": position, **seats}
    if changed := changed_settings(settings):
        tables["settings"] = changed
    lines = [f"# {printable(comment)}" for comment in comments]
    lines += [_assignment(*pair) for pair in keys.items()]
    for name, table in tables.items():
        lines += ["", f"[{name}]", *(_assignment(*pair) for pair in table.items())]
    return "\n".join(lines) + "\n"
