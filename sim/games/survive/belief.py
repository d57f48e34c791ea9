"""What can be guessed of rivals' values and tiles. The cues are those that any typed position holds."""

from __future__ import annotations

from typing import Final

from ...engine.belief import (
    MAX_LABELS,
    Belief,
    Lottery,
    Ticket,
    add_ticket,
    cue_blocks,
    draw,
    learn,
    model_of,
    weigh,
)
from ...kernels.chance import Rng, random_below
from ...kernels.kernel import address_of, assign, inline, kernel, scratch
from ...kernels.structs import Array, Int, Int8, List, Struct
from .helpers import unseen_backs
from .limits import MAX_OWN_EXPLORERS
from .pieces import controlled_by, find_explorers
from .state import (
    ABOARD,
    BEACH,
    BLANK,
    DOLPHIN,
    FOREST,
    MOUNTAIN,
    ON_LAND,
    SWIMMING,
    UNKNOWN,
    Explorer,
    Option,
    State,
    View,
)

_STAGES, _FAR, _HEXES, _SLOTS = 9, 7, 200, 20
_PLACE, _WHEN, _WHERE, _WAY, _WATER, _BOAT, _HEX, _SLOT, _PHASE, _HELD, _HAND, _USES = cue_blocks(
    *(6, 6 * _STAGES, 3 * 2 * 3, 3 * 3 * (_FAR + 1), 6 * 8, 3 * 4 * 2, _HEXES),  # of a value
    *(_SLOTS, 1 + _SLOTS // 4),  # of the order of placing
    *(3 * _STAGES, 4, 4),  # of a tile
)
_WATCH_ONE_IN: Final = 3


class _Values(Struct):
    """Those of one seat that are to be placed, from the highest, and whose they might be."""

    count = Int()
    value = Array(Int8, MAX_OWN_EXPLORERS)
    own = Array(Int8, MAX_OWN_EXPLORERS)  # the explorer of each ticket, counted within its seat


class _Line(Struct):
    """One seat's explorers, as they were numbered."""

    count = Int()
    explorers = List(Explorer, MAX_OWN_EXPLORERS, length="count")
    value = Array(Int8, MAX_OWN_EXPLORERS)
    remembered = Array(Int8, MAX_OWN_EXPLORERS)


@inline
def _stage(view: View) -> int:
    """0 in the set-up, and then by the tiles sunk."""
    tiles = view.settings.tile_count
    sunk: int = tiles - view.tiles_left[BEACH] - view.tiles_left[FOREST] - view.tiles_left[MOUNTAIN]
    return (view.turn > 0) + sunk * (_STAGES - 1) // (tiles + 1)


@kernel
def _label(view: View, value: int) -> int:
    """Equal values share one, and so may near ones if there are many."""
    rules, above = view.settings, 0
    for index in range(rules.own_explorers):
        above += rules.values[index] > value
    return above * MAX_LABELS // max(rules.own_explorers, MAX_LABELS)


@kernel
def _describe_explorer(view: View, piece: Explorer, ticket: Ticket) -> None:
    place, stage, cues = piece.place, _stage(view), ticket.cues
    cues[0], cues[1] = _PLACE + place, _WHEN + place * _STAGES + stage
    if place not in (ON_LAND, SWIMMING, ABOARD):  # where it left the board need not be typed
        return
    here = view.hexes[piece.hex]
    cues[2] = _WAY + ((place - ON_LAND) * 3 + stage // 3) * (_FAR + 1) + min(here.exit_distance, _FAR)
    if place == ON_LAND:
        shore = 2 if here.seat_sides else int(here.sea_sides != 0)
        cues[3] = _WHERE + ((here.terrain - BEACH) * 2 + (stage > 0)) * 3 + shore
        cues[4] = _HEX + piece.hex % _HEXES
    elif place == SWIMMING:
        cues[3] = _WATER + (stage // 3 * 2 + here.inland) * 8 + min(here.clear_exit_distance, _FAR)
    else:
        boat = view.boats[here.boat]
        crew = min(boat.crew[piece.owner], 4) - 1
        cues[3] = _BOAT + (stage // 3 * 4 + crew) * 2 + controlled_by(boat, piece.owner)


@kernel
def _offer_explorers(state: State, seat: int, hidden_only: bool, lottery: Lottery, values: _Values) -> None:
    """A ticket for each explorer, or for each whose value the seat to act does not know."""
    own, picked = state.settings.own_explorers, state.seats[seat].picked
    lottery.count = values.count = 0
    for index in range(own):
        explorer = seat * own + index
        if hidden_only and seat == state.seat and (index >= picked or state.value[explorer] != UNKNOWN):
            continue
        _describe_explorer(state, state.explorers[explorer], add_ticket(lottery, 0, 1, 0))
        value, at = _value_of(state, seat, index), values.count
        while at and values.value[at - 1] < value:
            values.value[at] = values.value[at - 1]
            at -= 1
        values.value[at], values.own[values.count] = value, index
        values.count += 1


@inline
def _value_of(state: State, seat: int, index: int) -> int:
    picked = state.seats[seat].picked
    value: int = (
        state.true_value[seat * state.settings.own_explorers + index]
        if index < picked
        else state.to_pick[seat, index - picked]
    )
    return value


@inline
def _ask_for(view: View, lottery: Lottery, value: int) -> None:
    label = _label(view, value)
    for ticket in lottery.tickets:
        ticket.label = label


@kernel
def redeal_values(state: State, seat: int, rng: Rng, belief: int) -> None:
    """The highest value goes to the explorer that seems to have it, then the next, and so on."""
    lottery, values = scratch(Lottery), scratch(_Values)
    _offer_explorers(state, seat, True, lottery, values)
    first, picked = seat * state.settings.own_explorers, state.seats[seat].picked
    for turn in range(values.count):
        value = values.value[turn]
        if turn == 0 or value != values.value[turn - 1]:
            _ask_for(state, lottery, value)
            weigh(lottery, model_of(belief, seat))
        index = values.own[draw(lottery, rng)]
        if index >= picked:
            state.to_pick[seat, index - picked] = value
        else:
            state.true_value[first + index] = value
            if seat != state.seat:
                state.remembered[seat, first + index] = value


@kernel
def _learn_values(state: State, seat: int, belief: Belief) -> None:
    lottery, values = scratch(Lottery), scratch(_Values)
    _offer_explorers(state, seat, False, lottery, values)
    for turn in range(values.count):
        value = values.value[turn]
        if value == values.value[values.count - 1]:  # the lowest go to whoever is left
            break
        _ask_for(state, lottery, value)
        for index, ticket in enumerate(lottery.tickets):
            ticket.true = ticket.copies * (_value_of(state, seat, index) == value)
        learn(lottery, model_of(address_of(belief), seat), belief.rng)


@kernel
def offer_backs(view: View, seat: int, terrain: int, lottery: Lottery) -> None:
    """A ticket for each back that is kept. A tile that is still held is often one that cannot be played."""
    player = view.seats[seat]
    lottery.count = 0
    for back in range(DOLPHIN, BLANK):
        cues = add_ticket(lottery, back, unseen_backs(view, terrain, back), 0).cues
        cues[0] = _HELD + (terrain - BEACH) * _STAGES + _stage(view)
        cues[1] = _HAND + min(player.hand_size, 4) - 1
        cues[2] = _USES + 2 * (player.groups[SWIMMING] != 0) + (player.groups[ABOARD] != 0)


@kernel
def _learn_backs(state: State, seat: int, belief: Belief) -> None:
    lottery = scratch(Lottery)
    for terrain in range(BEACH, MOUNTAIN + 1):
        if state.seats[seat].held[terrain]:
            offer_backs(state, seat, terrain, lottery)
            for ticket in lottery.tickets:
                ticket.true = state.hands[seat, terrain, ticket.label]
            for _ in range(state.seats[seat].held[terrain]):
                learn(lottery, model_of(address_of(belief), seat), belief.rng)


@kernel
def _offer_for_placing(state: State, seat: int, lottery: Lottery) -> None:
    lottery.count = 0
    for index in range(state.seats[seat].picked):
        add_ticket(lottery, _label(state, _value_of(state, seat, index)), 1, 0)


@inline
def _ask_for_slot(view: View, lottery: Lottery, slot: int) -> None:
    near = slot * _SLOTS // max(view.settings.own_explorers, _SLOTS)
    for ticket in lottery.tickets:
        ticket.cues[0], ticket.cues[1], ticket.cues[2] = _SLOT + near, _PHASE + 1 + near // 4, _PHASE


@kernel
def reorder(state: State, rng: Rng, belief: int) -> None:
    """Policies read the explorers' numbers as the order of placing, so draw one that suits their values."""
    if state.settings.open_values:  # then they read the values themselves
        return
    lottery, line = scratch(Lottery), scratch(_Line)
    for seat, player in enumerate(state.seats):
        first, line.count = seat * state.settings.own_explorers, player.picked
        for index in range(line.count):
            assign(line.explorers[index], state.explorers[first + index])
            line.value[index] = state.true_value[first + index]
            line.remembered[index] = state.remembered[seat, first + index]
        _offer_for_placing(state, seat, lottery)
        for slot in range(line.count):
            _ask_for_slot(state, lottery, slot)
            weigh(lottery, model_of(belief, seat))
            index = draw(lottery, rng)
            assign(state.explorers[first + slot], line.explorers[index])
            state.true_value[first + slot] = line.value[index]
            state.remembered[seat, first + slot] = line.remembered[index]
        find_explorers(state, seat)


@kernel
def _learn_order(state: State, seat: int, belief: Belief) -> None:
    lottery = scratch(Lottery)
    _offer_for_placing(state, seat, lottery)
    for slot in range(lottery.count - 1):
        _ask_for_slot(state, lottery, slot)
        lottery.tickets[slot].true = 1
        learn(lottery, model_of(address_of(belief), seat), belief.rng)


@kernel
def watch(state: State, option: Option, belief: Belief) -> int:
    if state.over:
        for seat in range(state.players):
            _learn_order(state, seat, belief)
    elif random_below(belief.rng, _WATCH_ONE_IN) == 0:
        seat = random_below(belief.rng, state.players)
        _learn_values(state, seat, belief)
        if seat != state.seat:
            _learn_backs(state, seat, belief)
    return 0
