"""Position files: what one player can see at the table."""

from __future__ import annotations

import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Final

from ...sim.engine.game import Game, all_games
from ...sim.engine.guide import Guide
from ...sim.engine.position import Impossible
from ...sim.engine.registry import GAME_NAMES, extra, made_games
from ...sim.engine.settings import Settings
from ...sim.errors import InputError
from ...sim.kernels.kernel import as_view
from ...sim.names import fold, printable
from .arguments import Changes
from .conform import conform, shown
from .document import Document
from .header import read_header, refuse_other_game
from .paths import PathLike
from .settings import changed_settings, resolve_settings
from .toml import parse_document, read_document, set_twice
from .validation import validate
from .values import format_toml

FORMAT: Final = 1
_WIDTH: Final = 100


@dataclass(frozen=True)
class Situation:
    """A checked position. Only the view within `state` means anything, and it may have gaps."""

    game: Game
    settings: Settings
    state: Any
    settings_in_file: Settings

    def lines(self) -> list[str]:
        notation = self.game.notation(as_view(self.state, self.game.view), self.settings)
        return extra(self.game.name, Guide).situation(notation)


def read_position(
    position: PathLike,
    preset: str | None = None,
    rules: PathLike | None = None,
    changes: Changes | None = None,
) -> Situation:
    """From a file, or from a file's text. The other arguments are laid over its own settings."""
    is_text = isinstance(position, str) and "\n" in position
    document = parse_document(str(position), "the position") if is_text else read_document(str(position))
    games = all_games()
    game, document = read_header(document, [*games, *made_games.values()], newest=FORMAT)
    if game is None:
        names = " or ".join(f'game = "{name}"' for name in GAME_NAMES)
        raise document.error(f"a position must say which game it is of. Begin it with {names}.")
    guide = extra(game.name, Guide)
    body, own_settings = _split_settings(document)
    refuse_other_game(
        body, game.title, guide.position, {g.title: extra(g.name, Guide).position for g in games}
    )
    if not {fold(str(key)) for key in body.data} & {"you", "seat"}:
        raise body.error('this is not a position: it has neither "you" nor a [seat.1] table.')
    typed = validate(guide.position, body)
    in_file = validate(game.settings_type, own_settings, base=game.settings_type(), what="setting")
    file = None if rules is None else str(rules)
    settings = resolve_settings(
        game, base=in_file, preset=preset, rules=file, changes=changes or (), others=games
    )
    try:
        players = typed.count_players()
        settings.check_players(players)
        state = game.new_state(settings, players)
        guide.build(state, typed, settings)
    except InputError as error:
        path = error.path if isinstance(error, Impossible) else ("seat",)
        raise conform(body, guide.position).error(str(error), *path) from None
    return Situation(game, settings, state, in_file)


def _split_settings(document: Document) -> tuple[Document, Document]:
    keys = [key for key in document.data if fold(str(key)) == "settings"]
    if len(keys) > 1:
        raise document.error(set_twice(("settings",), document.places[keys[0],]), keys[1])
    table = document.data[keys[0]] if keys else {}
    if not isinstance(table, dict):
        raise document.error(f'"settings" must be a table, as in a rules file, not {shown(table)}.', keys[0])
    places = {path[1:]: place for path, place in document.places.items() if path[1:] and path[0] in keys}
    rest = {key: value for key, value in document.data.items() if key not in keys}
    return Document(document.source, rest, document.places), Document(document.source, table, places)


def _assignment(key: str, value: Any) -> str:
    line = f"{key} = {format_toml(value)}"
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


def write_position(game: Game, settings: Settings, view: Any, comments: Sequence[str] = ()) -> str:
    """The text that `read_position` reads back to this view."""
    keys = {"format": FORMAT, "game": game.name, **extra(game.name, Guide).describe(view, settings)}
    tables = {f"seat.{number}": table for number, table in keys.pop("seat").items()}
    if changed := changed_settings(settings):
        tables["settings"] = changed
    lines = [f"# {printable(comment)}" for comment in comments] + [
        _assignment(*pair) for pair in keys.items()
    ]
    for name, table in tables.items():
        lines += ["", f"[{name}]", *(_assignment(*pair) for pair in table.items())]
    return "\n".join(lines) + "\n"
