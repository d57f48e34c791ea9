"""Position files: what one player can see at the table."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Final

from ...sim.engine.game import Game, all_games
from ...sim.engine.guide import Guide
from ...sim.engine.position import Impossible
from ...sim.engine.registry import extra
from ...sim.engine.settings import Settings
from ...sim.errors import InputError
from ...sim.kernels.kernel import as_view
from ...sim.names import fold
from ...sim.reading import PathLike
from .arguments import Changes
from .conform import conform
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
    game, body, in_file = read_game_file(position, "position", FORMAT, trust)
    guide, games, keys = extra(game, Guide), all_games(), {fold(str(key)) for key in body.data}
    refuse_other_game(body, game.title, guide.position, {g.title: extra(g, Guide).position for g in games})
    if "choices" in keys:
        raise body.error("this is a record. review takes it, and replay --position K makes a position of it.")
    if not keys & {"you", "seat"}:
        raise body.error('this is not a position: it has neither "you" nor a [seat.1] table.')
    typed = validate(guide.position, body)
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


def write_position(game: Game, settings: Settings, view: Any, comments: Sequence[str] = ()) -> str:
    """The text that `read_position` reads back to this view."""
    return write_game_file(game, settings, FORMAT, extra(game, Guide).describe(view, settings), comments)
