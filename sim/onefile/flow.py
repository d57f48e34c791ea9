"""The kernels that the engine calls. They call a file's functions by address, and check what those did.

So they depend on the declaration alone, and an edit of the rules compiles only the functions that changed.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, Final

import numpy as np

from ..kernels.chance import Rng, random_bits
from ..kernels.kernel import address_of, assign, inline, kernel, struct_at
from ..kernels.lanes import bits_of, lanes
from ..kernels.structs import Array, Int, Int32, Layout, Records, Struct, fields_of, size_of
from ..native.calls import RAISED, call
from .declaration import USUAL_MOST_MOVES, Declaration
from .fields import EVERYONE, Deck, Grid, Number, Pile
from .hiding import reshuffle, show_and_imagine
from .layouts import Layouts, layouts_of

_MOST_LANES: Final = 16
MOST_TRIES: Final = 1_000  # at a state that the file's `sample` accepts
GAVE_UP: Final = 2  # as a state's `_imagined`


@dataclass(frozen=True)
class Flow:
    set_up: Callable[[Any, int], None]
    show: Callable[[Any], None]
    list_options: Callable[[Any, Records[Any]], int]
    apply: Callable[[Any, Any], None]
    sample: Callable[[Any, Any, Rng], None]
    score: Callable[[Any, int], int]
    tie_break: Callable[[Any, int], int]


def _spans(declared: Declaration, layouts: Layouts) -> tuple[int, int]:
    """In words of `game`: where its public numbers end, and where its hidden ones begin."""
    fields, end = fields_of(layouts.game), size_of(layouts.game)
    others = [fields[name].offset for name, _ in declared.of_kind(Pile, Deck)]
    hidden = [
        fields[name].offset for name, part in declared.of_kind(Number, Grid) if part.seen_by != EVERYONE
    ]
    gap = [fields["_shown"].offset] if "_shown" in fields else []
    return min([end, *others, *hidden, *gap]) // 8, min([end, *hidden]) // 8


def _counting(
    declared: Declaration, layouts: Layouts
) -> tuple[Callable[[Any], None], Callable[[Any, int], None]]:
    """The first copies the counted numbers to the tally. The second puts a move's changes down to a seat."""
    game, tally = fields_of(layouts.game), fields_of(layouts.counters)
    pairs = [(tally[name].offset // 4, game[name].offset // 8) for name in declared.counted]
    table, count, words = np.array([*pairs, (0, 0)]), len(pairs), layouts.words
    halves: Any = Layout("halves", (Struct,), {"halves": Array(Int32, size_of(layouts.counters) // 4)})

    @inline
    def count_up(state: Any) -> None:
        target, source = struct_at(address_of(state.tally), halves), struct_at(address_of(state), words)
        for row in range(count):
            target.halves[table[row, 0]] = source.words[table[row, 1]]

    @inline
    def credit(state: Any, seat: int) -> None:
        target, now = (
            struct_at(address_of(state.tally_by_seat[seat]), halves),
            struct_at(address_of(state), words),
        )
        for row in range(count):
            target.halves[table[row, 0]] += now.words[table[row, 1]] - state._before.words[table[row, 1]]

    return count_up, credit


def _range_check(first: int, end: int) -> Callable[[Any], bool]:
    """For these words of `game`. The last block overlaps the one before it, so all have one size."""
    size = max(min(end - first, _MOST_LANES), 1)
    block: Any = Layout("block", (Struct,), {"words": Array(Int, size)})

    @inline
    def is_out_of_range(state: Any) -> bool:
        is_out = False
        for word in range(first, end, size):
            offset = 8 * min(word, end - size)
            low = lanes(struct_at(address_of(state._low) + offset, block).words)
            high = lanes(struct_at(address_of(state._high) + offset, block).words)
            now = lanes(struct_at(address_of(state) + offset, block).words)
            is_out |= bits_of((now < low) | (now > high)) != 0
        return is_out

    return is_out_of_range


@kernel
def _stop(state: Any) -> None:
    """Python finds out what went wrong, and raises it once the machine code has returned."""
    call(state._code.on_slip, (state,))
    raise RuntimeError


@cache
def flow_of(declared: Declaration) -> Flow:
    layouts = layouts_of(declared)
    words, state_layout = layouts.words, layouts.state
    public_end, hidden_start = _spans(declared, layouts)
    public_is_out = _range_check(0, public_end)
    hidden_is_out = _range_check(hidden_start, size_of(layouts.game) // 8)
    (reveal, imagine), (count_up, credit) = show_and_imagine(declared, layouts), _counting(declared, layouts)
    most_moves, may_stall = declared.most_moves or USUAL_MOST_MOVES, declared.most_moves is not None
    counts_turns = declared.length not in declared.counted
    turns: Any = Layout("turns", (Struct,), {"turns": Int32()})
    turns_at = fields_of(layouts.counters)[declared.length].offset

    @inline
    def change(state: Any, function: int, move: Any, rng: Rng) -> int:
        """Call one of the functions that may change the game."""
        game, seat = struct_at(address_of(state), words), state.seat
        assign(state._before, game)
        chance = rng.state
        result = call(function, (game, move, rng))
        if state.over or state.together:
            state.seat = seat
        if result == RAISED or public_is_out(state) or hidden_is_out(state):
            state._call.function, state._call.rng.state = function, chance
            assign(state._move, move)
            _stop(state)
        return result

    @kernel
    def set_up(state: Any, key: int) -> None:
        assign(struct_at(address_of(state), words), state._start)
        state._rng.state, state._played, state._choosers, state._imagined = key, 0, 0, 0
        change(state, state._code.setup, state._move, state._rng)

    @inline
    def show(state: Any) -> None:
        reveal(state, 0)

    @inline
    def list_options(state: Any, options: Records[Any]) -> int:
        state._moves._rows, state._moves._count = address_of(options), 0
        if call(state._code.options, (state, state._moves)) == RAISED or state._moves._count == 0:
            state._call.function = state._code.options
            _stop(state)
        return int(state._moves._count)

    @kernel
    def apply_all(state: Any) -> None:
        """Every seat has chosen. Until now their choices lay outside `game`, where nobody could see them."""
        state._choosers = 0
        for seat in range(state.players):
            state.seat = seat
            change(state, state._code.apply, state._chosen[seat], state._rng)
            credit(state, seat)
            if state.over:
                break

    @inline
    def apply(state: Any, option: Any) -> None:
        seat = state.seat
        if state.together:
            assign(state._chosen[seat], option)
            state._choosers += 1
            state.seat = seat + 1 if seat + 1 < state.players else 0
            ends_turn = state._choosers == state.players
            if ends_turn:
                apply_all(state)
        else:
            change(state, state._code.apply, option, state._rng)
            credit(state, seat)
            ends_turn = state.over or state.together != 0 or state.seat != seat
        if state.together and ends_turn:
            state.seat = 0
        if counts_turns:
            struct_at(address_of(state.tally) + turns_at, turns).turns += ends_turn
        state._played += 1
        is_stalled = state._played == most_moves and not (state.over or may_stall)
        if is_stalled and call(state._code.on_limit, (state,)) == RAISED:
            raise RuntimeError

    @kernel
    def sample(view: Any, state: Any, rng: Rng) -> None:
        """In a simultaneous choice, those who have chosen are asked again, after the seat itself."""
        state._played, state._choosers, state._imagined = 0, 0, 1
        for _ in range(MOST_TRIES):
            assign(state, view)
            imagine(state, rng)
            if state._code.sample == 0 or change(state, state._code.sample, state._move, rng):
                break
        else:
            state._imagined = GAVE_UP
        state._rng.state = random_bits(rng)

    @inline
    def ask(state: Any, function: int, seat: int) -> int:
        own = struct_at(address_of(state), state_layout)  # an observer's is read-only
        own._call.function, own._call.seat = function, seat
        points = call(function, (own, own._call))
        if points == RAISED:
            _stop(own)
        return points

    @inline
    def score(state: Any, seat: int) -> int:
        if state.over and seat == 0:  # however the game has ended
            count_up(struct_at(address_of(state), state_layout))
        return ask(state, state._code.score, seat)

    @inline
    def tie_break(state: Any, seat: int) -> int:
        return ask(state, state._code.tie_break, seat) if state._code.tie_break else 0

    return Flow(set_up, show, list_options, apply, sample, score, tie_break)


@cache
def redraw_of(declared: Declaration) -> Callable[[Any, Rng], None]:
    """For `Guide`: it keeps what each seat holds."""
    deal_again = reshuffle(declared, layouts_of(declared))

    @kernel
    def redraw(state: Any, rng: Rng) -> None:
        deal_again(state, rng)
        state._rng.state, state._played, state._imagined = random_bits(rng), 0, 1

    return redraw
