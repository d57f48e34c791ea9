"""The set-up of Survive: rules S1 to S5 of docs/survive.md, and S18."""

from __future__ import annotations

from ...kernels.chance import Rng, random_below, random_unit, subkey, take_random
from ...kernels.kernel import assign, clear, inline, kernel, scratch, tell
from ...kernels.structs import Numbers
from .pieces import add_boat, add_creature, lay_tile, move_explorer
from .state import (
    BACK_COUNT,
    BEACH,
    MOOR,
    MOUNTAIN,
    NONE,
    NOWHERE,
    ON_LAND,
    PICK,
    PLACE,
    SERPENT,
    UNKNOWN,
    UNPLACED,
    Event,
    Option,
    State,
)
from .turns import placer


@inline
def seed_chance(state: State, key: int) -> None:
    state.die_rng.state = subkey(key, 0)
    state.recall_rng.state = subkey(key, 1)
    for seat in range(state.players):
        state.recall[seat] = 1.0


@inline
def equip(state: State, seat: int, traits: Numbers) -> None:
    state.recall[seat] = traits[0]


@inline
def forget_choices(state: State) -> None:
    """Drop what belongs to one turn's decisions."""
    state.moves_left = state.swum = state.tiles_played = 0
    state.tile = state.rolled = state.attacker = NONE
    state.focus = NOWHERE


@kernel
def set_up(state: State, key: int) -> None:
    seed_chance(state, key)
    rng = scratch(Rng)
    rng.state = subkey(key, 2)
    _lay_island(state, rng)
    _hand_out_explorers(state)
    rng.state = subkey(key, 3)
    fixed_start = 0 if state.settings.setup_step > 0 else state.players - 1
    state.setup_first = random_below(rng, state.players) if state.settings.random_start else fixed_start  # S3
    state.turn, state.ending = 0, False
    forget_choices(state)
    state.decision, state.seat, state.mover = PICK, state.setup_first, state.setup_first
    tell(Event.SET_UP)


@kernel
def _lay_island(state: State, rng: Rng) -> None:
    """S1: the tiles are shuffled onto the island, terrain up."""
    rules = state.settings
    assign(state.hexes, rules.empty_board)
    assign(state.contents, rules.empty_contents)
    state.boat_count = state.creature_count = size = 0
    for at, here in enumerate(state.hexes):
        if here.creatures[SERPENT]:
            here.creatures[SERPENT] = 0
            add_creature(state, SERPENT, at)
    clear(state.tiles_left)
    clear(state.seen)
    for terrain in range(BEACH, MOUNTAIN + 1):
        for back in range(BACK_COUNT):
            for _ in range(rules.backs[terrain, back]):
                state.pile[size] = terrain * BACK_COUNT + back
                size += 1
    for index in range(size):
        at, tile = rules.island[index], take_random(rng, state.pile, size - index)
        terrain, state.back[at] = divmod(tile, BACK_COUNT)
        lay_tile(state, at, terrain)
        state.tiles_left[terrain] += 1


@kernel
def _hand_out_explorers(state: State) -> None:
    """S2. An explorer gets its number when it is picked, so that the number says nothing of its value."""
    own = state.settings.own_explorers
    clear(state.hands)
    clear(state.whereabouts)
    for seat, player in enumerate(state.seats):
        clear(player)
        player.groups[UNPLACED] = (1 << own) - 1
        assign(state.to_pick[seat], state.settings.values)
        for explorer in range(seat * own, (seat + 1) * own):
            clear(state.explorers[explorer])
            state.explorers[explorer].owner = seat
        for explorer in range(len(state.value)):
            state.remembered[seat, explorer] = UNKNOWN


@kernel
def pick_explorer(state: State, option: Option) -> None:
    """S4: first the explorer."""
    seat, player, own = state.seat, state.seats[state.seat], state.settings.own_explorers
    explorer, waiting = seat * own + player.picked, state.to_pick[seat]
    state.true_value[explorer] = state.remembered[seat, explorer] = waiting[option.piece]
    player.picked += 1
    for index in range(option.piece, own - player.picked):
        waiting[index] = waiting[index + 1]
    waiting[own - player.picked] = 0
    state.decision = PLACE


@kernel
def place_explorer(state: State, option: Option) -> bool:
    """S4: then its tile. True when every explorer is placed."""
    seat, explorer = state.seat, option.piece
    tell(Event.PLACE, explorer, option.target)
    move_explorer(state, explorer, ON_LAND, option.target)
    state.hexes[option.target].last_placed = seat
    if state.settings.open_values:
        for other in range(state.players):
            state.remembered[other, explorer] = state.true_value[explorer]
    elif random_unit(state.recall_rng) >= state.recall[seat]:  # S18
        state.remembered[seat, explorer] = UNKNOWN
    state.decision = PICK
    state.seat = state.mover = placer(state, seat, 1)
    return state.seats[state.seat].picked == state.settings.own_explorers


@inline
def moor_boat(state: State, option: Option) -> None:
    tell(Event.MOOR, state.seat, option.target)
    add_boat(state, option.target)


@inline
def call_next_boat(state: State) -> bool:
    """S5: ask for the next boat. False if there is none."""
    if state.boat_count == state.settings.boat_count:
        return False
    state.decision = MOOR
    state.seat = state.mover = placer(state, state.setup_first, state.settings.boat_order[state.boat_count])
    return True
