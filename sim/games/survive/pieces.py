"""Moves pieces about, and keeps the counts on the hexes and boats true. No rule of play is decided here."""

from __future__ import annotations

from ...kernels.kernel import assign, clear, inline, kernel
from ...kernels.structs import Numbers, Records
from .state import ABOARD, NONE, NOWHERE, ON_LAND, SEA, SIDES, SWIMMING, Boat, Hex, State, View


@inline
def own_bit(view: View, explorer: int) -> int:
    """An explorer's bit in its owner's bit sets."""
    return 1 << (explorer - view.explorers[explorer].owner * view.settings.own_explorers)


@inline
def _count_explorer(state: State, explorer: int, change: int) -> None:
    piece = state.explorers[explorer]
    here = state.hexes[piece.hex]
    state.seats[piece.owner].groups[piece.place] ^= own_bit(state, explorer)
    here.standing += change * (piece.place == ON_LAND)
    here.swimmers += change * (piece.place == SWIMMING)
    if piece.place == ABOARD:
        boat = state.boats[here.boat]
        boat.aboard += change
        boat.crew[piece.owner] += change
        here.free_seats -= change
        _show_boat_to_neighbours(state, here)
        _update_control(state, boat)


@kernel
def move_explorer(state: State, explorer: int, place: int, to: int) -> None:
    _count_explorer(state, explorer, -1)
    state.explorers[explorer].place, state.explorers[explorer].hex = place, to
    _count_explorer(state, explorer, 1)


@inline
def is_at(view: View, explorer: int, place: int, at: int) -> bool:
    return (view.explorers[explorer].hex == at) & (view.explorers[explorer].place == place)


@inline
def count_at(view: View, place: int, at: int) -> int:
    """How many explorers a hex has on land, swimming or aboard."""
    here = view.hexes[at]
    if place == ABOARD:
        return view.boats[here.boat].aboard if here.boat != NONE else 0
    return here.standing if place == ON_LAND else here.swimmers


@inline
def next_at(view: View, explorer: int, place: int, at: int) -> int:
    """The first explorer, from this one on, that has the place in the hex. There must be one."""
    while not is_at(view, explorer, place, at):
        explorer += 1
    return explorer


@kernel
def move_all(state: State, at: int, place: int, new_place: int) -> None:
    """Change the place of every explorer that has it in one hex."""
    explorer = -1
    for _ in range(count_at(state, place, at)):
        explorer = next_at(state, explorer + 1, place, at)
        move_explorer(state, explorer, new_place, at)


@kernel
def _update_control(state: State, boat: Boat) -> None:
    """S9: those with the most aboard control a boat, and so everyone controls an empty one."""
    most = controllers = 0
    for seat in range(state.players):
        most = max(most, boat.crew[seat])
    for seat in range(state.players):
        controllers |= (boat.crew[seat] == most) << seat
    boat.controllers = controllers


@inline
def controlled_by(boat: Boat, seat: int) -> bool:
    """Whether a seat may move a boat."""
    return (boat.controllers >> seat) & 1 == 1


@inline
def _facing(here: Hex, side: int) -> int:
    """The bit by which the neighbour on this side knows this hex. `NOWHERE` knows none."""
    return int(here.neighbours[side] != NOWHERE) << (SIDES - 1 - side)


@kernel
def _show_boat_to_neighbours(state: State, here: Hex) -> None:
    has_boat, has_seat = here.boat != NONE, here.free_seats > 0
    for side in range(SIDES):
        beside, bit = state.hexes[here.neighbours[side]], _facing(here, side)
        beside.boat_sides = beside.boat_sides & ~bit | bit * has_boat
        beside.seat_sides = beside.seat_sides & ~bit | bit * has_seat


@inline
def _float_boat(state: State, index: int, at: int) -> None:
    state.boats[index].hex, state.hexes[at].boat = at, index
    state.hexes[at].free_seats = state.settings.boat_seats - state.boats[index].aboard
    _show_boat_to_neighbours(state, state.hexes[at])


@inline
def _lift_boat(state: State, here: Hex) -> None:
    here.boat, here.free_seats = NONE, 0
    _show_boat_to_neighbours(state, here)


@kernel
def add_boat(state: State, at: int) -> None:
    state.boat_count += 1
    boat = state.boats[state.boat_count - 1]
    clear(boat)
    boat.controllers = (1 << state.players) - 1
    _float_boat(state, state.boat_count - 1, at)


@inline
def move_boat(state: State, index: int, to: int) -> None:
    origin = state.boats[index].hex
    explorer = -1
    for _ in range(state.boats[index].aboard):
        explorer = next_at(state, explorer + 1, ABOARD, origin)
        state.explorers[explorer].hex = to
    _lift_boat(state, state.hexes[origin])
    _float_boat(state, index, to)


@kernel
def remove_boat(state: State, at: int) -> None:
    """Remove an empty boat. The last of the list takes its index."""
    index, last = state.hexes[at].boat, state.boats[state.boat_count - 1]
    state.hexes[last.hex].boat = index
    assign(state.boats[index], last)
    _lift_boat(state, state.hexes[at])
    state.boat_count -= 1


@inline
def has_occupied_boat(view: View, here: Hex) -> bool:
    return (here.boat != NONE) & (here.free_seats < view.settings.boat_seats)


@kernel
def add_creature(state: State, kind: int, at: int) -> None:
    state.creature_count += 1
    creature = state.creatures[state.creature_count - 1]
    creature.kind, creature.hex = kind, at
    state.hexes[at].creatures[kind] += 1


@inline
def move_creature(state: State, index: int, to: int) -> None:
    creature = state.creatures[index]
    state.hexes[creature.hex].creatures[creature.kind] -= 1
    state.hexes[to].creatures[creature.kind] += 1
    creature.hex = to


@kernel
def remove_creature(state: State, index: int) -> None:
    """The last of the list takes its index."""
    creature = state.creatures[index]
    state.hexes[creature.hex].creatures[creature.kind] -= 1
    assign(creature, state.creatures[state.creature_count - 1])
    state.creature_count -= 1


@kernel
def flood(state: State, at: int) -> None:
    """Turn a tile into sea, which may open an inland sea (S8)."""
    here, reaches_exit = state.hexes[at], False
    state.tiles_left[here.terrain] -= 1
    here.terrain, here.inland = SEA, True
    for side in range(SIDES):
        beside = state.hexes[here.neighbours[side]]
        beside.sea_sides |= _facing(here, side)
        beside.land_sides &= ~_facing(here, side)
        reaches_exit |= (beside.terrain == SEA) & (not beside.inland)
    if reaches_exit:
        open_to_the_sea(state.hexes, at, state.pile)


@kernel
def open_to_the_sea(hexes: Records[Hex], at: int, pending: Numbers) -> None:
    """Mark a hex, and all the inland sea that it touches, as joined to an exit."""
    hexes[at].inland, pending[0], count = False, at, 1
    while count > 0:
        count -= 1
        here = hexes[pending[count]]
        for side in range(SIDES):
            if hexes[here.neighbours[side]].inland:
                hexes[here.neighbours[side]].inland = False
                pending[count] = here.neighbours[side]
                count += 1
