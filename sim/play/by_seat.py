"""Plays games for their counters seat by seat, which a tally has no room for."""

from __future__ import annotations

from functools import cache
from typing import Any

from ..engine.game import Game
from ..engine.loop import Batch, Control
from ..errors import PolicyError
from ..kernels.kernel import assign, clear, kernel, scratch, span
from ..kernels.structs import Int, Records, Struct, as_array, new_records
from ..native.cache import entry_point
from ..native.calls import Argument, Entry, call
from .match import Match, Tallies, engine_entry


class _Engine(Struct):
    code = Int()


@kernel
def _count(
    state: Any,
    batch: Batch,
    options: Records[Any],
    results: Records[Any],
    seats: Records[Any],
    engine: _Engine,
) -> int:
    """Returns how many games were finished before any fault."""
    for index in range(len(results)):
        clear(state.tally_by_seat)
        if call(engine.code, (state, batch, options, span(results, index, 1), scratch(Control))) != 1:
            return index
        assign(span(seats, index * state.players, state.players), state.tally_by_seat)
        batch.first_game += 1
    return len(results)


@cache
def _entry(game: Game) -> Entry:
    rows = (Argument(each, many=True) for each in (game.option, game.tally, game.counters))
    return entry_point(
        _count, (Argument(game.state), Argument(Batch), *rows, Argument(_Engine)), "the counting"
    )


def play_by_seat(match: Match, first_game: int, games: int) -> tuple[Tallies, Tallies]:
    """The tallies, and (games x seats) of the game's `seat_counters`."""
    game, room, engine = match.game, match.new_room(), _Engine()
    results, seats = new_records(game.tally, games), new_records(game.counters, games * match.players)
    room.batch.first_game, engine.code = first_game, engine_entry(game).address
    if call(_entry(game).address, (room.state, room.batch, room.options, results, seats, engine)) < games:
        match.play(first_game, games)  # which explains it
        raise PolicyError("a policy failed in a game that it had played before. Try check-policy on it.")
    return as_array(results), as_array(seats).reshape(games, match.players)
