"""The legal options of the seat to act."""

from __future__ import annotations

from typing import Final

from ...kernels.kernel import inline, kernel, lowest_bit, put
from ...kernels.lanes import ascending, bits_of, lanes, put_each
from ...kernels.structs import Records
from .pieces import controlled_by, is_at
from .state import (
    ABOARD,
    ACT,
    BEACH,
    BOARD,
    CLIMB,
    CREATURE,
    DIVE,
    DOLPHIN,
    EMBARK,
    FOREST,
    HAS_CREW,
    HAS_PIECE,
    HAS_SERPENT,
    HAS_SHARK,
    HAS_STANDER,
    HAS_SWIMMER,
    HAS_WHALE,
    IS_COAST,
    IS_LAND,
    JUMP,
    LAND,
    MOOR,
    MOUNTAIN,
    MOVE,
    MOVE_SERPENT,
    MOVE_WHALE,
    NONE,
    NOWHERE,
    ON_LAND,
    PASS,
    PICK,
    PLACE,
    RESCUE,
    ROW,
    SEA,
    SHARK,
    SINK,
    SWIM,
    SWIMMING,
    TARGET,
    TERRAIN_BITS,
    TILE,
    TRANSFER,
    WALK,
    WHALE,
    WIND,
    Option,
    State,
    View,
)
from .travels import Piece, list_travels

Options = Records[Option]
_ANY_NUMBER: Final = 2**31
_HEXES_AT_ONCE: Final = 8


@inline
def list_options(state: State, options: Options) -> int:
    decision = state.decision
    if decision == MOVE:
        return _list_moves(state, options)
    if decision == CREATURE:
        return _list_creature_travels(state, options)
    if decision == SINK:
        return _list_sinkings(state, options)
    if decision == PICK:
        return _list_picks(state, options)
    if decision == PLACE:
        return _list_places(state, options)
    if decision == TILE:
        return _list_tiles(state, options)
    if decision == TARGET:
        return _list_uses(state, options, 0, state.tile, _ANY_NUMBER)
    if decision == MOOR:
        return _list_berths(state, options)
    if decision == RESCUE:
        return _list_rescues(state, options)
    return _offer(options, _offer_pass(options), True, (ACT, 0, state.attacker, state.focus, NOWHERE))  # S15


@inline
def _offer(options: Options, count: int, legal: bool, option: tuple[int, int, int, int, int]) -> int:
    """Write the option, and keep it only if it is legal: cheaper than a branch that cannot be predicted."""
    put(options[count], option)
    return count + legal


@inline
def _offer_pass(options: Options) -> int:
    return _offer(options, 0, True, (PASS, 0, NONE, NOWHERE, NOWHERE))


@inline
def _offer_hexes(
    state: State, options: Options, count: int, piece: Piece, first: int, mask: int, wanted: int
) -> int:
    """Of a few hexes from `first` on, those whose contents under the mask are as wanted."""
    found = bits_of(lanes(state.contents, first, _HEXES_AT_ONCE) & mask == wanted)
    return put_each(
        options, count, (ACT, piece[0], piece[1], piece[2]), ascending(first, _HEXES_AT_ONCE), found
    )


@inline
def _offer_tiles(state: State, options: Options, piece: Piece, mask: int, wanted: int) -> int:
    island, count = state.settings.island, 0
    for first in range(island[0], island[state.settings.tile_count - 1] + 1, _HEXES_AT_ONCE):
        count = _offer_hexes(state, options, count, piece, first, mask, wanted)
    return count


@kernel
def _list_picks(state: State, options: Options) -> int:
    """S4: any unplaced explorer."""
    count = state.settings.own_explorers - state.seats[state.seat].picked
    for index in range(count):
        put(options[index], (ACT, state.unplaced[index], index, NOWHERE, NOWHERE))
    return count


@kernel
def _list_places(state: State, options: Options) -> int:
    """S4: an empty tile, or failing that one that holds a single explorer of another colour."""
    seat, rules = state.seat, state.settings
    explorer = seat * rules.own_explorers + state.seats[seat].picked - 1
    value = state.value[explorer]
    count = _offer_tiles(state, options, (value, explorer, NOWHERE), IS_LAND | HAS_STANDER, IS_LAND)
    if count == 0:
        for tile in range(rules.tile_count):
            at = rules.island[tile]
            legal = (state.hexes[at].standing == 1) & (state.hexes[at].last_placed != seat)
            count = _offer(options, count, legal, (ACT, value, explorer, NOWHERE, at))
    return count


@kernel
def _list_berths(state: State, options: Options) -> int:
    """S5: a sea hex beside a tile, with no boat or serpent."""
    count = 0
    for berth in range(state.settings.berth_count):
        at = state.settings.berths[berth]
        count = _offer(options, count, state.hexes[at].boat == NONE, (ACT, 0, NONE, NOWHERE, at))
    return count


@inline
def in_hand(view: View, back: int) -> int:
    """How many tiles with this back you hold; 0 for `NONE`."""
    held: int = view.hand[BEACH, back] + view.hand[FOREST, back] + view.hand[MOUNTAIN, back]
    return 0 if back == NONE else held


@kernel
def _list_tiles(state: State, options: Options) -> int:
    """S6: nothing, or any kind in hand that has a legal use."""
    count = _offer_pass(options)
    for back in range(DOLPHIN, MOVE_WHALE + 1):
        if in_hand(state, back):
            has_use = _list_uses(state, options, count, back, 1) > count
            count = _offer(options, count, has_use, (ACT, 0, back, NOWHERE, NOWHERE))
    return count


@kernel
def _list_uses(state: State, options: Options, count: int, back: int, wanted: int) -> int:
    """S6: a tile's pieces and destinations. With `wanted` at 1 it looks no further than for one."""
    rules, seat, enough = state.settings, state.seat, count + wanted
    if back == DOLPHIN:
        swimmers, reach = state.seats[seat].groups[SWIMMING], min(rules.dolphin_range, wanted)
        while swimmers and count < enough:
            explorer = seat * rules.own_explorers + lowest_bit(swimmers)
            swimmers &= swimmers - 1
            piece = (state.value[explorer], explorer, state.explorers[explorer].hex)
            count = list_travels(state, options, count, piece, reach, HAS_SERPENT | HAS_SHARK, False)
    elif back == WIND:
        for index, boat in enumerate(state.boats):
            if count < enough and controlled_by(boat, seat):
                stops, reach = (HAS_SERPENT | HAS_WHALE) * (boat.aboard > 0), min(rules.wind_range, wanted)
                count = list_travels(state, options, count, (0, index, boat.hex), reach, stops, True)
    else:
        count = _list_relocations(state, options, count, back - MOVE_SERPENT, enough)
    return count


@inline
def _pile_creatures(state: State, kind: int) -> int:
    """Those of one kind, found first: a branch on each would often be mispredicted."""
    size = 0
    for index, creature in enumerate(state.creatures):
        state.pile[size] = index
        size += creature.kind == kind
    return size


@inline
def _list_relocations(state: State, options: Options, count: int, kind: int, enough: int) -> int:
    """S6: any creature of the kind, to any sea hex that holds no piece."""
    for found in range(_pile_creatures(state, kind)):
        index = state.pile[found]
        piece = (0, index, state.creatures[index].hex)
        for first in range(0, state.hex_count, _HEXES_AT_ONCE):
            count = _offer_hexes(state, options, count, piece, first, TERRAIN_BITS | HAS_PIECE, SEA)
            if count >= enough:
                return count
    return count


@kernel
def _list_moves(state: State, options: Options) -> int:
    """S7: stop, or any row of the table of moves."""
    count = _offer_pass(options)
    seat, swum = state.seat, state.swum
    groups, first = state.seats[seat].groups, seat * state.settings.own_explorers
    on_land, swimming, aboard = groups[ON_LAND], groups[SWIMMING], groups[ABOARD]
    swimming &= ~(swum * state.settings.landing_is_swim)  # they have no move left
    while on_land:
        own = lowest_bit(on_land)
        on_land &= on_land - 1
        count = _list_land_moves(state, options, count, first + own, (swum >> own) & 1 == 0)
    while swimming:
        own = lowest_bit(swimming)
        swimming &= swimming - 1
        count = _list_water_moves(state, options, count, first + own, (swum >> own) & 1 == 0)
    while aboard:
        own = lowest_bit(aboard)
        aboard &= aboard - 1
        count = _list_passenger_moves(state, options, count, first + own, (swum >> own) & 1 == 0)
    for index, boat in enumerate(state.boats):
        here = state.hexes[boat.hex]
        sides = (here.sea_sides & ~here.boat_sides) * controlled_by(boat, seat)
        count = put_each(options, count, (ROW, 0, index, boat.hex), lanes(here.neighbours), sides)
    return count


@inline
def _list_land_moves(state: State, options: Options, count: int, explorer: int, may_swim: bool) -> int:
    at, value = state.explorers[explorer].hex, state.value[explorer]
    here = state.hexes[at]
    walks, dives, embarks = (
        here.land_sides,
        here.sea_sides * may_swim,
        here.seat_sides * state.settings.land_to_boat,
    )
    count = put_each(options, count, (WALK, value, explorer, at), lanes(here.neighbours), walks)
    count = put_each(options, count, (EMBARK, value, explorer, at), lanes(here.neighbours), embarks)
    return put_each(options, count, (DIVE, value, explorer, at), lanes(here.neighbours), dives)


@inline
def _offer_landing(state: State, options: Options, count: int, explorer: int, may_swim: bool) -> int:
    at = state.explorers[explorer].hex
    if state.hexes[at].exit_distance:
        return count
    legal = may_swim | (not state.settings.landing_is_swim)
    return _offer(options, count, legal, (LAND, state.value[explorer], explorer, at, NOWHERE))


@inline
def _list_water_moves(state: State, options: Options, count: int, explorer: int, may_swim: bool) -> int:
    at, value = state.explorers[explorer].hex, state.value[explorer]
    here = state.hexes[at]
    count = put_each(
        options, count, (SWIM, value, explorer, at), lanes(here.neighbours), here.sea_sides * may_swim
    )
    if here.free_seats:
        count = _offer(options, count, may_swim, (BOARD, value, explorer, at, at))
    if here.inland:
        climbs = here.land_sides * (may_swim & state.settings.climb_back)
        count = put_each(options, count, (CLIMB, value, explorer, at), lanes(here.neighbours), climbs)
    return _offer_landing(state, options, count, explorer, may_swim)


@inline
def _list_passenger_moves(state: State, options: Options, count: int, explorer: int, may_swim: bool) -> int:
    at, value = state.explorers[explorer].hex, state.value[explorer]
    here = state.hexes[at]
    count = _offer(options, count, may_swim, (JUMP, value, explorer, at, at))
    if state.settings.boat_to_boat:
        count = put_each(
            options, count, (TRANSFER, value, explorer, at), lanes(here.neighbours), here.seat_sides
        )
    return _offer_landing(state, options, count, explorer, may_swim)


@inline
def lowest_terrain(view: View) -> int:
    """The terrain that sinks next."""
    return BEACH if view.tiles_left[BEACH] else FOREST if view.tiles_left[FOREST] else MOUNTAIN


@kernel
def _list_sinkings(state: State, options: Options) -> int:
    """S12: a tile of the lowest terrain that is beside the sea, or any if none is."""
    count, lowest = 0, lowest_terrain(state)
    for coast in (IS_COAST, 0):
        count = _offer_tiles(state, options, (0, NONE, NOWHERE), TERRAIN_BITS | coast, lowest | coast)
        if count:
            break
    return count


@kernel
def _list_rescues(state: State, options: Options) -> int:
    """S13: any swimmer beside the new boat."""
    count, at = 0, state.focus
    for explorer in range(state.explorer_count):
        legal = is_at(state, explorer, SWIMMING, at)
        count = _offer(options, count, legal, (ACT, state.value[explorer], explorer, at, at))
    return count


@kernel
def _list_creature_travels(state: State, options: Options) -> int:
    """S14: nothing, or any creature of the kind rolled to any hex in its range."""
    count, kind = _offer_pass(options), state.rolled
    prey = HAS_SWIMMER * (kind != WHALE) | HAS_CREW * (kind != SHARK)
    for found in range(_pile_creatures(state, kind)):
        index = state.pile[found]
        piece = (0, index, state.creatures[index].hex)
        count = list_travels(state, options, count, piece, state.settings.range[kind], prey, False)
    return count
