"""S17, S18: from a state to what a seat knows, and back to a state that it might be."""

from __future__ import annotations

from typing import Final

from ...engine.belief import Believing, Lottery, draw, model_of, weigh
from ...kernels.chance import Rng, random_bits, take_random
from ...kernels.kernel import assign, clear, inline, kernel, scratch
from ...kernels.lanes import lanes, store
from .belief import offer_backs, redeal_values, reorder, watch
from .helpers import unseen_backs
from .limits import MAX_EXPLORERS
from .opening import seed_chance
from .state import BACK_COUNT, BEACH, BLANK, DOLPHIN, MOUNTAIN, UNKNOWN, UNPLACED, VOLCANO, State, View

_VALUES_AT_ONCE: Final = MAX_EXPLORERS // 5


@inline
def show(state: State) -> None:
    seat, first = state.seat, 0
    while first < state.explorer_count:
        store(state.value, first, lanes(state.remembered[seat], first, _VALUES_AT_ONCE))
        first += _VALUES_AT_ONCE
    assign(state.unplaced, state.to_pick[seat])
    assign(state.hand, state.hands[seat])


@inline
def sample(view: View, state: State, rng: Rng) -> None:
    sample_by(view, state, rng, 0)


@kernel
def sample_by(view: View, state: State, rng: Rng, belief: int) -> None:
    assign(state, view)
    seed_chance(state, random_bits(rng))
    clear(state.hands)
    clear(state.to_pick)
    assign(state.hands[view.seat], view.hand)
    for terrain in range(BEACH, MOUNTAIN + 1):
        _deal_unseen_backs(state, terrain, rng, belief)
    for seat in range(view.players):
        if seat == view.seat:
            _deal_forgotten_values(state, rng)
        elif view.settings.open_values:
            _copy_open_values(state, seat)
        else:
            _deal_rival_values(state, seat, rng)
        if belief and not view.settings.open_values:
            redeal_values(state, seat, rng, belief)


@kernel
def held_by_rivals(view: View, terrain: int) -> int:
    held = 0
    for seat in range(view.players):
        held += view.seats[seat].held[terrain] * (seat != view.seat)
    return held


@kernel
def unnamed_backs(view: View, terrain: int) -> int:
    """The sunk tiles of a terrain that are in no hand, and whose backs are not among those seen."""
    count: int = -view.tiles_left[terrain] - held_by_rivals(view, terrain)
    for back in range(BACK_COUNT):
        count += unseen_backs(view, terrain, back)
    return count


@kernel
def _pile_backs(state: State, size: int, terrain: int, first: int, end: int) -> int:
    for back in range(first, end):
        for _ in range(unseen_backs(state, terrain, back)):
            state.pile[size] = back
            size += 1
    return size


@kernel
def _guess_tiles(state: State, seat: int, terrain: int, size: int, rng: Rng, belief: int) -> int:
    """Fill a rival's hand from the pile, and give the size that is left."""
    lottery = scratch(Lottery)
    offer_backs(state, seat, terrain, lottery)
    for ticket in lottery.tickets:
        for earlier in range(seat):
            ticket.copies -= state.hands[earlier, terrain, ticket.label] * (earlier != state.seat)
    weigh(lottery, model_of(belief, seat))
    for _ in range(state.seats[seat].held[terrain]):
        back = lottery.tickets[draw(lottery, rng)].label
        state.hands[seat, terrain, back] += 1
        size = _set_aside(state, size, back)
    return size


@kernel
def _deal_unseen_backs(state: State, terrain: int, rng: Rng, belief: int) -> None:
    """The hands come first, since they can hold only the backs that are kept."""
    size = _pile_backs(state, 0, terrain, DOLPHIN, BLANK)
    for seat in range(state.players):
        held = 0 if seat == state.seat else state.seats[seat].held[terrain]
        if belief and held:
            size = _guess_tiles(state, seat, terrain, size, rng, belief)
            continue
        for _ in range(held):
            state.hands[seat, terrain, take_random(rng, state.pile, size)] += 1
            size -= 1
    # A position need not name the backs that were seen, but for the volcanoes, if play goes on.
    size = _pile_backs(state, size, terrain, BLANK, BACK_COUNT)
    size = _pile_backs(state, size, terrain, 0, VOLCANO + state.ending)
    for _ in range(unnamed_backs(state, terrain)):
        state.seen[terrain, take_random(rng, state.pile, size)] += 1
        size -= 1
    size = _pile_backs(state, size, terrain, VOLCANO + state.ending, DOLPHIN)
    for tile in range(state.settings.tile_count):
        at = state.settings.island[tile]
        if state.hexes[at].terrain == terrain:
            state.back[at] = take_random(rng, state.pile, size)
            size -= 1


@inline
def _pile_values(state: State) -> int:
    for index in range(state.settings.own_explorers):
        state.pile[index] = state.settings.values[index]
    return state.settings.own_explorers


@kernel
def _deal_rival_values(state: State, seat: int, rng: Rng) -> None:
    own, picked = _pile_values(state), state.seats[seat].picked
    for explorer in range(len(state.value)):
        state.remembered[seat, explorer] = UNKNOWN
    for index in range(own):
        value, explorer = take_random(rng, state.pile, own - index), seat * own + index
        if index < picked:
            state.true_value[explorer] = state.remembered[seat, explorer] = value
        else:
            state.to_pick[seat, index - picked] = value


@kernel
def _set_aside(state: State, size: int, value: int) -> int:
    for index in range(size):
        if state.pile[index] == value:
            state.pile[index] = state.pile[size - 1]
            return size - 1
    return size


@kernel
def _copy_open_values(state: State, seat: int) -> None:
    """A rival sees what has been placed, and has yet to pick the rest of its own values."""
    size = own = _pile_values(state)
    assign(state.remembered[seat], state.value)
    for explorer, piece in enumerate(state.explorers):
        if piece.place == UNPLACED:
            state.remembered[seat, explorer] = UNKNOWN
    for explorer in range(seat * own, seat * own + state.seats[seat].picked):
        state.true_value[explorer] = state.value[explorer]
        size = _set_aside(state, size, state.value[explorer])
    for index in range(size):
        state.to_pick[seat, index] = state.pile[index]


@kernel
def _deal_forgotten_values(state: State, rng: Rng) -> None:
    seat, picked = state.seat, state.seats[state.seat].picked
    size = own = _pile_values(state)
    assign(state.remembered[seat], state.value)
    assign(state.to_pick[seat], state.unplaced)
    for index in range(own):
        known = state.value[seat * own + index] if index < picked else state.unplaced[index - picked]
        size = _set_aside(state, size, known)
    for explorer in range(seat * own, seat * own + picked):
        state.true_value[explorer] = state.value[explorer]
        if state.value[explorer] == UNKNOWN:
            state.true_value[explorer] = take_random(rng, state.pile, size)
            size -= 1


BELIEVING = Believing(sample_by, watch, games=400, reorder=reorder)
