"""The legal options of the seat to act."""

from __future__ import annotations

from ..kernel import add_fields, assign, clear, inline, kernel
from ..structs import Records
from .state import BOX, MIXED, PLAY, SWAMP, VILLAGE, Option, State


@inline
def list_options(state: State, options: Records[Option]) -> int:
    if state.decision == PLAY:
        return _list_plays(state, options)
    if state.decision == BOX:
        return _list_boxes(state, options)
    return _list_discards(state, options)


@inline
def _add_runs(options: Records[Option], count: int, play: Option, another: Option, most: int) -> int:
    """Append the play with 1, 2, ... `most` more cards of one kind."""
    for _ in range(most):
        add_fields(options[count], play, another)
        play = options[count]
        count += 1
    return count


@kernel
def _list_plays(state: State, options: Records[Option]) -> int:
    """G5: camp, then each distinct play. Every kind of card extends the plays of the kinds before it."""
    rules = state.settings
    max_play = rules.max_play
    terrain = state.spaces[state.seats[state.seat].space].terrain
    may_mix = terrain == VILLAGE
    assign(options[0], rules.camp)
    count, extendable, colour = 1, 1, -1
    for index in range(rules.kind_count):
        kind, held = rules.kinds[index], min(state.hand[index], max_play)
        if kind.colour != colour and not may_mix:
            extendable, colour = count, kind.colour
        if held == 0:
            continue
        for earlier in range(extendable, count):
            play, first_new = options[earlier], count
            count = _add_runs(options, count, play, kind.another, min(held, max_play - play.cards))
            if may_mix and play.colour != kind.colour:
                for new in range(first_new, count):
                    options[new].colour = MIXED
        assign(options[count], kind.alone)
        count = _add_runs(options, count + 1, kind.alone, kind.another, held - 1)
    if may_mix:
        for index in range(1, count):
            options[index].refill = rules.village_refill  # G15
    elif terrain == SWAMP:
        for index in range(1, count):
            options[index].distance = options[index].total // rules.swamp_divisor  # G8
    return count


@kernel
def _list_discards(state: State, options: Records[Option]) -> int:
    """G11: one card of any kind in hand."""
    count = 0
    for index in range(state.settings.kind_count):
        option = options[count]
        assign(option, state.settings.kinds[index].alone)
        option.kind, option.distance, option.refill = index, 0, 0
        count += state.hand[index] > 0
    return count


@kernel
def _list_boxes(state: State, options: Records[Option]) -> int:
    """G17: any number of the cards due."""
    for boxed in range(state.due + 1):
        clear(options[boxed])
        options[boxed].cards = boxed
    return state.due + 1
