"""The legal options of the seat to act."""

from __future__ import annotations

from typing import Final

from ...kernels.kernel import inline, kernel, lowest_bit, put, put_each
from ...kernels.structs import Records
from .pieces import controlled_by, has_occupied_boat, is_at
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
    SERPENT,
    SHARK,
    SIDES,
    SINK,
    SWIM,
    SWIMMING,
    TARGET,
    TILE,
    TRANSFER,
    WALK,
    WHALE,
    WIND,
    Hex,
    Option,
    State,
    View,
)

Options = Records[Option]
_SWIMMER, _EMPTY_BOAT, _OCCUPIED_BOAT = range(3, 6)  # travellers, after the three creatures
_ANY_NUMBER: Final = 2**31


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
    value, count = state.value[explorer], 0
    for tile in range(rules.tile_count):
        at = rules.island[tile]
        count = _offer(options, count, state.hexes[at].standing == 0, (ACT, value, explorer, NOWHERE, at))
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
            count = _list_travels(state, options, count, _SWIMMER, piece, reach)
    elif back == WIND:
        for index, boat in enumerate(state.boats):
            if count < enough and controlled_by(boat, seat):
                traveller = _OCCUPIED_BOAT if boat.aboard else _EMPTY_BOAT
                reach = min(rules.wind_range, wanted)
                count = _list_travels(state, options, count, traveller, (0, index, boat.hex), reach)
    else:
        count = _list_relocations(state, options, count, back - MOVE_SERPENT, enough)
    return count


@inline
def _is_empty_sea(here: Hex) -> bool:
    pieces: int = here.swimmers | here.creatures[SERPENT] | here.creatures[SHARK] | here.creatures[WHALE]
    return (here.terrain == SEA) & (here.boat == NONE) & (pieces == 0)


@kernel
def _list_relocations(state: State, options: Options, count: int, kind: int, enough: int) -> int:
    """S6: any creature of the kind, to any sea hex that holds no piece. The hexes are sought only once."""
    first, found = count, 0
    for index, creature in enumerate(state.creatures):
        if creature.kind != kind or count >= enough:
            continue
        origin = creature.hex
        if count == first:
            for at, here in enumerate(state.hexes):
                count = _offer(options, count, _is_empty_sea(here), (ACT, 0, index, origin, at))
                if count >= enough:
                    break
            found = count - first
        else:
            for earlier in range(first, first + found):
                count = _offer(options, count, True, (ACT, 0, index, origin, options[earlier].target))
    return count


@kernel
def _list_moves(state: State, options: Options) -> int:
    """S7: stop, or any row of the table of moves."""
    count = _offer_pass(options)
    seat, swum = state.seat, state.swum
    groups, first = state.seats[seat].groups, seat * state.settings.own_explorers
    on_land, swimming, aboard = groups[ON_LAND], groups[SWIMMING], groups[ABOARD]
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
        count = put_each(options, count, (ROW, 0, index, boat.hex), here.neighbours, sides)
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
    count = put_each(options, count, (WALK, value, explorer, at), here.neighbours, walks)
    count = put_each(options, count, (EMBARK, value, explorer, at), here.neighbours, embarks)
    return put_each(options, count, (DIVE, value, explorer, at), here.neighbours, dives)


@inline
def _offer_landing(state: State, options: Options, count: int, explorer: int, may_swim: bool) -> int:
    at = state.explorers[explorer].hex
    legal = (state.hexes[at].exit_distance == 0) & (may_swim | (not state.settings.landing_is_swim))
    return _offer(options, count, legal, (LAND, state.value[explorer], explorer, at, NOWHERE))


@inline
def _list_water_moves(state: State, options: Options, count: int, explorer: int, may_swim: bool) -> int:
    at, value = state.explorers[explorer].hex, state.value[explorer]
    here = state.hexes[at]
    count = put_each(options, count, (SWIM, value, explorer, at), here.neighbours, here.sea_sides * may_swim)
    count = _offer(options, count, may_swim & (here.free_seats > 0), (BOARD, value, explorer, at, at))
    if here.inland & may_swim & state.settings.climb_back:
        count = put_each(options, count, (CLIMB, value, explorer, at), here.neighbours, here.land_sides)
    return _offer_landing(state, options, count, explorer, may_swim)


@inline
def _list_passenger_moves(state: State, options: Options, count: int, explorer: int, may_swim: bool) -> int:
    at, value = state.explorers[explorer].hex, state.value[explorer]
    here = state.hexes[at]
    count = _offer(options, count, may_swim, (JUMP, value, explorer, at, at))
    if state.settings.boat_to_boat:
        count = put_each(options, count, (TRANSFER, value, explorer, at), here.neighbours, here.seat_sides)
    return _offer_landing(state, options, count, explorer, may_swim)


@inline
def _must_stop(view: View, traveller: int, here: Hex) -> bool:
    """S10: a piece may not pass through a hex where it would attack or be attacked."""
    if traveller == WHALE:
        return has_occupied_boat(view, here)
    if traveller == SHARK:
        return here.swimmers > 0
    if traveller == SERPENT:
        return here.swimmers > 0 or has_occupied_boat(view, here)
    if traveller == _EMPTY_BOAT:
        return False
    threats: int = here.creatures[SERPENT] + here.creatures[SHARK if traveller == _SWIMMER else WHALE]
    return threats > 0


@kernel
def _list_travels(
    state: State, options: Options, count: int, traveller: int, piece: tuple[int, int, int], reach: int
) -> int:
    """S10: a breadth-first search, whose queue is the options that it has found."""
    state.visit += 1
    state.visited[piece[2]] = state.visit
    ring = count
    if reach > 0:
        count = _offer_steps(state, options, count, traveller, piece, piece[2])
    for _ in range(reach - 1):
        ring_end = count
        for index in range(ring, ring_end):
            at = options[index].target
            if not _must_stop(state, traveller, state.hexes[at]):
                count = _offer_steps(state, options, count, traveller, piece, at)
        ring = ring_end
    return count


@inline
def _offer_steps(
    state: State, options: Options, count: int, traveller: int, piece: tuple[int, int, int], at: int
) -> int:
    (value, index, origin), visit, here = piece, state.visit, state.hexes[at]
    sides = here.sea_sides & ~(here.boat_sides if traveller >= _EMPTY_BOAT else 0)
    known = 0
    for side in range(SIDES):
        to = here.neighbours[side]
        known += (state.visited[to] == visit) << side
        state.visited[to] = visit
    return put_each(options, count, (ACT, value, index, origin), here.neighbours, sides & ~known)


@inline
def lowest_terrain(view: View) -> int:
    """The terrain that sinks next."""
    return BEACH if view.tiles_left[BEACH] else FOREST if view.tiles_left[FOREST] else MOUNTAIN


@kernel
def _list_sinkings(state: State, options: Options) -> int:
    """S12: a tile of the lowest terrain that is beside the sea, or any if none is."""
    count, lowest = 0, lowest_terrain(state)
    for least_sides in (1, 0):
        for tile in range(state.settings.tile_count):
            at = state.settings.island[tile]
            legal = (state.hexes[at].terrain == lowest) & (state.hexes[at].sea_sides >= least_sides)
            count = _offer(options, count, legal, (ACT, 0, NONE, NOWHERE, at))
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
    for index, creature in enumerate(state.creatures):
        if creature.kind == kind:
            count = _list_travels(
                state, options, count, kind, (0, index, creature.hex), state.settings.range[kind]
            )
    return count
