"""What `worth` can bar a seat from, and give it."""

from __future__ import annotations

from ...kernels.kernel import inline, kernel
from . import state as s
from .state import Option, State, View

NO_SWIMMING, NO_SHARING, NO_MAJORITY, NO_CREATURES, NO_TILES = range(1, 6)
# Each takes a number: rounds; a terrain; a hex, or `NOWHERE` to leave the choice free; a hex.
WAIT, BEST_ON_TERRAIN, BEST_ON_HEX, FIRST_BOAT_AT = range(6, 10)
HIGH_FIRST, LOW_FIRST = range(10, 12)  # the order in which its explorers leave land
EXTRA_TILE, GO_FIRST = range(1, 3)  # the first takes a back


@inline
def _is_next_to_leave(view: View, value: int, high_first: bool) -> bool:
    own = view.settings.own_explorers
    for explorer in range(view.seat * own, (view.seat + 1) * own):
        other = view.value[explorer]
        waits = view.explorers[explorer].place == s.ON_LAND and other != s.UNKNOWN
        if waits and (other > value if high_first else other < value):
            return False
    return True


@inline
def _allows_move(view: View, option: Option, ban: int, value: int) -> bool:
    action = option.action
    if ban == NO_SWIMMING:
        return action not in (s.DIVE, s.SWIM, s.JUMP)
    if ban == WAIT:
        return view.turn > value * view.players or action not in (s.DIVE, s.EMBARK)
    if ban in (HIGH_FIRST, LOW_FIRST) and action in (s.DIVE, s.EMBARK):
        return _is_next_to_leave(view, option.value, ban == HIGH_FIRST)
    if ban in (NO_SHARING, NO_MAJORITY) and action in (s.EMBARK, s.BOARD, s.TRANSFER):
        boat, rival = view.boats[view.hexes[option.target].boat], 0
        for seat in range(view.players):
            rival = max(rival, boat.crew[seat] * (seat != view.seat))
        own: int = boat.crew[view.seat]
        return rival == 0 if ban == NO_SHARING else own == 0 or own < rival
    return True


@inline
def _allows_placing(view: View, option: Option, ban: int, value: int) -> bool:
    """The most valuable explorer goes first, while every tile is free."""
    picked = view.seats[view.seat].picked
    if view.decision == s.PICK and picked == 0:
        best = 0
        for index in range(view.settings.own_explorers):
            best = max(best, view.unplaced[index])
        return option.value == best
    if view.decision == s.PLACE and picked == 1:
        return value == (view.hexes[option.target].terrain if ban == BEST_ON_TERRAIN else option.target)
    return True


@kernel
def allows(view: View, option: Option, ban: int, value: int) -> bool:
    decision = view.decision
    if option.action == s.PASS:
        return True
    if decision == s.MOVE:
        return _allows_move(view, option, ban, value)
    if ban == NO_CREATURES:
        return decision != s.CREATURE and not (decision == s.TILE and option.piece >= s.MOVE_SERPENT)
    if ban == NO_TILES:
        return decision not in (s.TILE, s.REPEL)
    if ban in (BEST_ON_TERRAIN, BEST_ON_HEX):
        return _allows_placing(view, option, ban, value)
    if ban == FIRST_BOAT_AT and decision == s.MOOR:
        for boat in range(view.boat_count):
            if view.settings.boat_order[boat] == view.settings.boat_order[view.boat_count]:
                return True
        return option.target == value
    return True


@kernel
def give(state: State, seat: int, gift: int, back: int) -> None:
    if gift == GO_FIRST:
        state.setup_first = state.seat = state.mover = seat
        return
    terrain, backs = s.BEACH, state.settings.backs
    for other in range(s.FOREST, s.MOUNTAIN + 1):
        terrain = other if backs[other, back] > backs[terrain, back] else terrain
    state.hands[seat, terrain, back] += 1
    state.seats[seat].held[terrain] += 1
    state.seats[seat].hand_size += 1
    # The island keeps all its tiles. Owing one to `seen` keeps every count of unseen backs true.
    state.seen[terrain, back] -= 1
