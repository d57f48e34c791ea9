"""The one loop that drives any game.

A game is a pure function of the settings, the line-up, the seed and its number. Each deal has a key, from
which the seating, the game's own chance and each seat's policy take separate streams.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, Final

from ..kernels.chance import Rng, random_below, random_unit, subkey
from ..kernels.kernel import (
    address_of,
    as_view,
    assign,
    clear,
    inline,
    kernel,
    leading,
    records_at,
    scratch,
    struct_at,
)
from ..kernels.structs import Array, Bool, Float, Int, Int8, Int32, List, Nested, Records, Struct, fields_of
from ..native.calls import Argument, call
from .game import Game
from .journal import Journal
from .scoring import finish_for, open_books
from .state import MAX_DECISIONS, MAX_SEATS

MAX_TRAITS: Final = 8
GIFT_PARAMS: Final = ("_gift", "_gift_value")  # no user's parameter can have such a name
_SEATING: Final = MAX_SEATS  # the streams below this one are the seats'
_GAME: Final = MAX_SEATS + 1


class Bot(Struct):
    """A policy ready to be called. For each kind of decision: whose code plays it, and with what."""

    code = Array(Int, MAX_DECISIONS)
    params = Array(Int, MAX_DECISIONS)
    noise = Array(Float, MAX_DECISIONS)
    traits = Array(Float, MAX_TRAITS)
    gift = Int()
    gift_value = Int()
    memory = Int()  # the address of a row for each seat, which holds that of all its policies
    memory_size = Int()


class Cell(Struct):
    value = Float()


class Mark(Struct):
    """An option with its score, for whoever asks a policy for more than its choice."""

    option = Int()
    score = Float()


class Opaque(Struct):
    """A policy's parameters, whose names only its own code knows."""

    first_word = Int()


class Mind(Struct):
    """What belongs to one seat for one game."""

    bot = Int()
    rng = Nested(Rng)
    memory = Int()  # an address
    marks = Int()  # if scores are wanted, the address of a mark for each option. The choice then may be any.


_RNG_IN_MIND: Final = fields_of(Mind)["rng"].offset


class Table(Struct):
    players = Int()
    minds = List(Mind, MAX_SEATS, length="players")
    handicap = Array(Int32, MAX_SEATS)
    choice = Int()  # the illegal one, after a fault
    journal = Int()  # its address, while games are recorded


class Batch(Struct):
    """Consecutive games of a line-up, numbered from 0."""

    seed = Int()
    first_game = Int()
    playing = Int()  # the number of the game under way
    rotations = Int()  # games to a deal: 1 for fixed seats, else one for each seat
    bots = Array(Int, MAX_SEATS)
    entrants = Array(Int8, MAX_SEATS)
    table = Nested(Table)


class Control(Struct):
    """Shared by the threads of a run."""

    stop = Bool()


class _Seating(Struct):
    rng = Nested(Rng)
    order = Array(Int8, MAX_SEATS)


@inline
def ask(mind: Mind, view: Any, options: Records[Any]) -> int:
    """The seat's choice among two or more options. It may be illegal."""
    bot = struct_at(mind.bot, Bot)
    noise = bot.noise[view.decision]
    if noise > 0 and random_unit(mind.rng) < noise:
        return random_below(mind.rng, len(options))
    return call(bot.code[view.decision], (view, options, struct_at(bot.params[view.decision], Opaque), mind))


@inline
def mind_of(rng: Rng) -> Mind:
    """From the stream that a policy is given."""
    return struct_at(address_of(rng) - _RNG_IN_MIND, Mind)


@inline
def leave_score(marks: int, index: int, score: float) -> None:
    records_at(marks, Mark, index + 1)[index].score = score


@inline
def ask_in_place(bot: int, view: Any, options: Records[Any], rng: Rng) -> int:
    """For a policy that asks another bot: with the seat's own stream and memory, as if that sat there."""
    mind = mind_of(rng)
    own, mind.bot = mind.bot, bot
    choice = ask(mind, view, options)
    mind.bot = own
    return choice


@inline
def _show_observer(table: Table, state: Any, option: Any) -> None:
    if table.journal:
        journal = struct_at(table.journal, Journal)
        call(journal.observer, (state, option, journal))


@inline
def seat_bot(table: Table, seat: int, bot: int, key: int) -> None:
    mind = table.minds[seat]
    mind.bot = bot
    mind.rng.state = subkey(key, seat)
    size = struct_at(bot, Bot).memory_size
    mind.memory = struct_at(bot, Bot).memory + 8 * size * seat
    if size:
        clear(records_at(mind.memory, Cell, size))


@kernel
def _draw_seating(seating: _Seating, players: int, key: int, shuffled: bool) -> None:
    seating.rng.state = subkey(key, _SEATING)
    for seat in range(players):
        other = random_below(seating.rng, seat + 1) if shuffled else seat
        seating.order[seat] = seating.order[other]
        seating.order[other] = seat


def deal_key(seed: int, deal: int) -> int:
    """What `begin` gives to `set_up`."""
    return subkey(subkey(seed, deal), _GAME)


@dataclass(frozen=True)
class Engine:
    """The loop's kernels for one game."""

    take_seat: Callable[[Any, Table, int, int, int], None]
    begin: Callable[[Any, Batch, int], None]
    advance: Callable[[Any, Any, int], None]
    play_out: Callable[[Any, Table, Records[Any]], bool]
    play_batch: Callable[[Any, Batch, Records[Any], Records[Any], Control], int]
    batch_arguments: tuple[Argument, ...]


@cache
def engine_for(game: Game) -> Engine:
    view, set_up, equip, give = game.view, game.set_up, game.equip, game.give
    show, list_options, apply, most_moves = game.show, game.list_options, game.apply, game.most_moves
    finish = finish_for(game)

    @inline
    def take_seat(state: Any, table: Table, seat: int, bot: int, key: int) -> None:
        seat_bot(table, seat, bot, key)
        equip(state, seat, struct_at(bot, Bot).traits)

    @kernel
    def begin(state: Any, batch: Batch, number: int) -> None:
        """Deal a game and seat the line-up."""
        players = state.players
        key = subkey(batch.seed, number // batch.rotations)
        rotation = number % batch.rotations
        batch.playing, state.over = number, False
        set_up(state, subkey(key, _GAME))
        open_books(state, batch.table.handicap)
        seating = scratch(_Seating)
        _draw_seating(seating, players, key, batch.rotations > 1)
        for seat in range(players):
            place = seating.order[seat + rotation - (players if seat + rotation >= players else 0)]
            take_seat(state, batch.table, seat, batch.bots[place], key)
            bot = struct_at(batch.bots[place], Bot)
            if bot.gift:
                give(state, seat, bot.gift, bot.gift_value)
            state.tally.entrant[seat] = batch.entrants[place]

    @inline
    def advance(state: Any, option: Any, moves: int) -> None:
        """Make a move, which brings the count to `moves`. If it is the last, score the game."""
        apply(state, option)
        if state.over or moves >= most_moves:
            finish(state)

    @kernel
    def play_out(state: Any, table: Table, options: Records[Any]) -> bool:
        """Play to the end. False if a policy's choice was illegal: the state is then as it saw it."""
        forced, moves_left = 0, most_moves
        while moves_left and not state.over:
            show(state)
            count = list_options(state, options)
            choice = 0
            if count > 1:
                choice = ask(table.minds[state.seat], as_view(state, view), leading(options, count))
                if choice < 0 or choice >= count:
                    table.choice = choice
                    return False
            else:
                forced += 1
            _show_observer(table, state, options[choice])
            apply(state, options[choice])
            moves_left -= 1
        finish(state)
        _show_observer(table, state, options[0])
        state.tally.decisions += most_moves - moves_left - forced
        return True

    @kernel
    def play_batch(
        state: Any, batch: Batch, options: Records[Any], results: Records[Any], control: Control
    ) -> int:
        """Fill the results. Returns how many games were finished before any stop or fault."""
        for index in range(len(results)):
            if control.stop:
                return index
            begin(state, batch, batch.first_game + index)
            if not play_out(state, batch.table, options):
                return index
            assign(results[index], state.tally)
        return len(results)

    arguments = (
        Argument(game.state),
        Argument(Batch),
        Argument(game.option, many=True),
        Argument(game.tally, many=True),
        Argument(Control),
    )
    return Engine(take_seat, begin, advance, play_out, play_batch, arguments)
