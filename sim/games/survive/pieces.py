"""Moves pieces about, and keeps the counts on the hexes and boats true. No rule of play is decided here."""

from __future__ import annotations

from ...kernels.kernel import assign, clear, inline, kernel, lowest_bit
from ...kernels.lanes import bits_of, lanes
from ...kernels.structs import Numbers, Records
from .state import (
    ABOARD,
    HAS_BOAT,
    HAS_CREW,
    HAS_SERPENT,
    HAS_STANDER,
    HAS_SWIMMER,
    IS_COAST,
    IS_LAND,
    NONE,
    NOWHERE,
    ON_LAND,
    SCANNED,
    SEA,
    SIDES,
    SWIMMING,
    TERRAIN_BITS,
    Boat,
    Hex,
    State,
    View,
)


@inline
def _note(state: State, at: int, changed: int, bits: int) -> None:
    state.contents[at] = state.contents[at] & ~changed | bits


@inline
def own_bit(view: View, explorer: int) -> int:
    """An explorer's bit in its owner's bit sets."""
    return 1 << (explorer - view.explorers[explorer].owner * view.settings.own_explorers)


@inline
def _count_explorer(state: State, owner: int, place: int, at: int, change: int) -> None:
    here = state.hexes[at]
    if place == ABOARD:
        boat = state.boats[here.boat]
        boat.aboard += change
        boat.crew[owner] += change
        here.free_seats -= change
        _note(state, at, HAS_CREW, HAS_CREW * (boat.aboard > 0))
        _show_boat_to_neighbours(state, here)
        _update_control(state, boat)
    else:
        standing = here.standing = here.standing + change * (place == ON_LAND)
        swimmers = here.swimmers = here.swimmers + change * (place == SWIMMING)
        present = HAS_STANDER * (standing > 0) | HAS_SWIMMER * (swimmers > 0)
        _note(state, at, HAS_STANDER | HAS_SWIMMER, present)


@inline
def _whereabouts(place: int, at: int) -> int:
    return at << 3 | place


@inline
def _put_explorer(state: State, explorer: int, place: int, at: int) -> None:
    state.explorers[explorer].place, state.explorers[explorer].hex = place, at
    state.whereabouts[explorer] = _whereabouts(place, at)


@kernel
def move_explorer(state: State, explorer: int, place: int, to: int) -> None:
    piece, bit = state.explorers[explorer], own_bit(state, explorer)
    owner, old_place, origin = piece.owner, piece.place, piece.hex
    state.seats[owner].groups[old_place] ^= bit
    state.seats[owner].groups[place] ^= bit
    _put_explorer(state, explorer, place, to)
    _count_explorer(state, owner, old_place, origin, -1)
    _count_explorer(state, owner, place, to, 1)


@kernel
def find_explorers(state: State, seat: int) -> None:
    """After a seat's explorers have swapped their numbers."""
    own, groups = state.settings.own_explorers, state.seats[seat].groups
    clear(groups)
    for index in range(own):
        piece = state.explorers[seat * own + index]
        groups[piece.place] |= 1 << index
        _put_explorer(state, seat * own + index, piece.place, piece.hex)


@inline
def is_at(view: View, explorer: int, place: int, at: int) -> bool:
    return bool(view.whereabouts[explorer] == _whereabouts(place, at))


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
    while True:
        found = bits_of(lanes(view.whereabouts, explorer, SCANNED) == _whereabouts(place, at))
        if found:
            return explorer + lowest_bit(found)
        explorer += SCANNED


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
def _facing(side: int) -> int:
    """The bit by which the neighbour on this side knows a hex."""
    return 1 << (SIDES - 1 - side)


@kernel
def _show_boat_to_neighbours(state: State, here: Hex) -> None:
    has_boat, has_seat = -int(here.boat != NONE), -int(here.free_seats > 0)
    for side in range(SIDES):
        beside, bit = state.hexes[here.neighbours[side]], _facing(side)
        beside.boat_sides = beside.boat_sides & ~bit | bit & has_boat
        beside.seat_sides = beside.seat_sides & ~bit | bit & has_seat
    state.hexes[NOWHERE].boat_sides = state.hexes[NOWHERE].seat_sides = 0  # cheaper than a test for an edge


@inline
def _float_boat(state: State, index: int, at: int) -> None:
    aboard = state.boats[index].aboard
    state.boats[index].hex, state.hexes[at].boat = at, index
    state.hexes[at].free_seats = state.settings.boat_seats - aboard
    _note(state, at, 0, HAS_BOAT | HAS_CREW * (aboard > 0))
    _show_boat_to_neighbours(state, state.hexes[at])


@inline
def _lift_boat(state: State, at: int) -> None:
    state.hexes[at].boat, state.hexes[at].free_seats = NONE, 0
    _note(state, at, HAS_BOAT | HAS_CREW, 0)
    _show_boat_to_neighbours(state, state.hexes[at])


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
        _put_explorer(state, explorer, ABOARD, to)
    _lift_boat(state, origin)
    _float_boat(state, index, to)


@kernel
def remove_boat(state: State, at: int) -> None:
    """Remove an empty boat. The last of the list takes its index."""
    index, last = state.hexes[at].boat, state.boats[state.boat_count - 1]
    state.hexes[last.hex].boat = index
    assign(state.boats[index], last)
    _lift_boat(state, at)
    state.boat_count -= 1


@inline
def holds(view: View, at: int, bits: int) -> bool:
    """Whether a hex has any of these contents."""
    return bool(view.contents[at] & bits)


@inline
def _count_creature(state: State, kind: int, at: int, change: int) -> None:
    count = state.hexes[at].creatures[kind] = state.hexes[at].creatures[kind] + change
    _note(state, at, HAS_SERPENT << kind, (HAS_SERPENT << kind) * (count > 0))


@kernel
def add_creature(state: State, kind: int, at: int) -> None:
    state.creature_count += 1
    creature = state.creatures[state.creature_count - 1]
    creature.kind, creature.hex = kind, at
    _count_creature(state, kind, at, 1)


@inline
def move_creature(state: State, index: int, to: int) -> None:
    creature = state.creatures[index]
    _count_creature(state, creature.kind, creature.hex, -1)
    _count_creature(state, creature.kind, to, 1)
    creature.hex = to


@kernel
def remove_creature(state: State, index: int) -> None:
    """The last of the list takes its index."""
    creature = state.creatures[index]
    _count_creature(state, creature.kind, creature.hex, -1)
    assign(creature, state.creatures[state.creature_count - 1])
    state.creature_count -= 1


@inline
def lay_tile(state: State, at: int, terrain: int) -> None:
    state.hexes[at].terrain = terrain
    _note(state, at, TERRAIN_BITS, terrain)


@kernel
def flood(state: State, at: int) -> None:
    """Turn a tile into sea, which may open an inland sea (S8)."""
    here, reaches_exit = state.hexes[at], False
    state.tiles_left[here.terrain] -= 1
    here.terrain, here.inland = SEA, True
    _note(state, at, TERRAIN_BITS | IS_LAND, SEA)
    for side in range(SIDES):
        near = here.neighbours[side]
        beside = state.hexes[near]
        reaches_exit |= (beside.terrain == SEA) & (not beside.inland)
        beside.sea_sides |= _facing(side)
        beside.land_sides &= ~_facing(side)
        _note(state, near, 0, IS_COAST)
    state.hexes[NOWHERE].sea_sides = state.contents[NOWHERE] = 0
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
