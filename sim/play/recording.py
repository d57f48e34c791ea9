"""Plays games of a match with their details recorded."""

from __future__ import annotations

from functools import cache
from typing import Final

import numpy as np
from numpy.typing import NDArray

from ..engine.game import Game
from ..engine.journal import Recorder
from ..engine.loop import Control
from ..kernels.kernel import address_of
from ..kernels.structs import as_array, new_records
from ..native.cache import entry_point
from ..native.calls import Argument, Entry
from .match import Match, Room, Tallies
from .score_recorder import score_recorder

Rows = NDArray[np.void]  # a game's `recorder.row` in each record
_ROWS_AT_ONCE: Final = 2**17


def recorder_of(game: Game) -> Recorder:
    return game.recorder or score_recorder(game)


@cache
def observer_entry(game: Game) -> Entry:
    shown = (Argument(game.state, readonly=True), Argument(game.option, readonly=True))
    arguments = (*shown, Argument(recorder_of(game).journal))
    return entry_point(recorder_of(game).observe, arguments, f"the measures of {game.title}")


def play_recorded(
    match: Match, first_game: int, games: int, control: Control | None = None, room: Room | None = None
) -> tuple[Tallies, Rows]:
    """As `Match.play`, with the rows of those games."""
    recorder, room = recorder_of(match.game), room or match.new_room()
    most = recorder.most_rows(match.settings, match.players)
    at_once = min(games, max(1, _ROWS_AT_ONCE // most))
    buffer, journal = new_records(recorder.row, at_once * most), recorder.journal()
    journal.observer, journal.rows = observer_entry(match.game).address, address_of(buffer)
    journal.room, journal.game = len(buffer), first_game
    tallies, rows = bytearray(), bytearray()
    room.batch.table.journal = address_of(journal)
    try:
        for first in range(first_game, first_game + games, at_once):
            journal.count = 0
            played = match.play(first, min(at_once, first_game + games - first), control, room)
            tallies += played.view(np.uint8).data
            rows += as_array(buffer)[: journal.count].view(np.uint8).data
    finally:
        room.batch.table.journal = 0
    return np.frombuffer(tallies, played.dtype), np.frombuffer(rows, as_array(buffer).dtype)
