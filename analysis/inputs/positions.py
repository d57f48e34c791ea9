"""Position files: what one player can see at the table."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Final

from ...sim.engine.game import Game, all_games
from ...sim.engine.guide import Guide
from ...sim.engine.position import Impossible, Position
from ...sim.engine.registry import extra
from ...sim.engine.settings import Settings
from ...sim.errors import InputError
from ...sim.kernels.kernel import as_view
from ...sim.names import fold
from ...sim.reading import PathLike
from .arguments import Changes
from .conform import conform
from .document import Document
from .game_files import read_game_file, write_game_file
from .header import refuse_other_game
from .settings import resolve_settings
from .validation import validate

FORMAT: Final = 1


@dataclass(frozen=True)
class Situation:
    """A checked position. Only the view within `state` means anything, and it may have gaps."""

    game: Game
    settings: Settings
    state: Any
    settings_in_file: Settings

    def lines(self) -> list[str]:
        notation = self.game.notation(as_view(self.state, self.game.view), self.settings)
        return extra(self.game, Guide).situation(notation)


def read_position(
    position: PathLike,
    preset: str | None = None,
    rules: PathLike | None = None,
    changes: Changes | None = None,
    trust: bool = False,
) -> Situation:
    """From a file, or from a file's text. The other arguments are laid over its own settings."""
    game, body, in_file = open_position(position, trust)
    file = None if rules is None else str(rules)
    settings = resolve_settings(
        game, base=in_file, preset=preset, rules=file, changes=changes or (), others=all_games()
    )
    return Situation(game, settings, state_in(game, body, settings), in_file)


def open_position(
    position: PathLike | Document, trust: bool = False, known: Game | None = None
) -> tuple[Game, Document, Settings]:
    """As `read_game_file`. Its keys have the right form, but may describe what cannot be."""
    game, body, in_file = read_game_file(position, "position", FORMAT, trust, known)
    guide, games, keys = extra(game, Guide), all_games(), {fold(str(key)) for key in body.data}
    refuse_other_game(body, game.title, guide.position, {g.title: extra(g, Guide).position for g in games})
    if "choices" in keys:
        raise body.error("this is a record. review takes it, and replay --position K makes a position of it.")
    if not keys & {"you", "seat"}:
        raise body.error('this is not a position: it has neither "you" nor a [seat.1] table.')
    validate(guide.position, body)
    return game, body, in_file


def state_in(game: Game, body: Document, settings: Settings) -> Any:
    """Of a position's keys. What is impossible is refused at its line."""
    model = extra(game, Guide).position
    typed = validate(model, body)
    try:
        return build_state(game, typed, settings)
    except Impossible as error:
        raise conform(body, model).error(str(error), *error.path) from None


def build_state(game: Game, typed: Position, settings: Settings) -> Any:
    """Or `Impossible`."""
    players = typed.count_players()
    try:
        settings.check_players(players)
        state = game.new_state(settings, players)
        extra(game, Guide).build(state, typed, settings)
    except InputError as error:
        raise error if isinstance(error, Impossible) else Impossible(str(error), "seat") from None
    return state


def write_position(game: Game, settings: Settings, view: Any, comments: Sequence[str] = ()) -> str:
    """The text that `read_position` reads back to this view."""
    return write_game_file(game, settings, FORMAT, extra(game, Guide).describe(view, settings), comments)
