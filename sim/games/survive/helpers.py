"""What a policy for Survive may ask about a view. Built-in strategies and users' policies share these."""

from __future__ import annotations

from ...kernels.kernel import inline, kernel, scratch
from ...kernels.lanes import Lanes, most
from ...kernels.structs import Array, Int16, Struct
from .limits import MAX_HEXES
from .pieces import controlled_by
from .state import (
    BACK_COUNT,
    BEACH,
    BLANK,
    DOLPHIN,
    FOREST,
    MOUNTAIN,
    NONE,
    NOWHERE,
    SEA,
    SERPENT,
    SHARK,
    SIDES,
    UNKNOWN,
    VOLCANO,
    WHALE,
    View,
)


@inline
def steps_across(rows: Lanes, columns: Lanes) -> Lanes:
    """The steps between two hexes that are so many rows and columns apart. They may be lanes."""
    return most(abs(rows), (abs(rows) + abs(columns)) >> 1)


@inline
def distance(view: View, origin: int, target: int) -> int:
    """Steps from one hex to another in a straight line, whatever lies between. Neither may be `NOWHERE`."""
    here, there = view.hexes[origin], view.hexes[target]
    steps: int = steps_across(here.row - there.row, here.column - there.column)
    return steps


@inline
def exit_distance(view: View, at: int) -> int:
    """Steps from a hex to the nearest exit, over land and sea alike; 0 in an exit.

    `NOWHERE` counts as far from all, though it is the `target` of `LAND`: score that action on its own.
    """
    return view.hexes[at].exit_distance


class _Flood(Struct):
    steps = Array(Int16, MAX_HEXES + 1)  # one more than from the origin; 0 until it is reached
    queue = Array(Int16, MAX_HEXES + 1)


@kernel
def sea_distance(view: View, origin: int, target: int) -> int:
    """Steps from one hex to another by the shortest way through sea hexes, ignoring all pieces.

    It is `NONE`, which is -1, if there is no way. The origin may be a tile, but there is no way to one. With
    `NOWHERE` as the target, it is to the nearest exit.
    """
    flood, done, found = scratch(_Flood), 0, 1
    if view.hexes[origin].terrain < SEA or view.hexes[target].terrain > SEA:
        return 0 if origin == target != NOWHERE else NONE
    flood.queue[0], flood.steps[origin] = origin, 1
    while done < found:
        at, done = flood.queue[done], done + 1
        if at == target or (target == NOWHERE and view.hexes[at].exit_distance == 0):
            return int(flood.steps[at] - 1)
        for side in range(SIDES):
            near = view.hexes[at].neighbours[side]
            if view.hexes[near].terrain == SEA and not flood.steps[near]:
                flood.queue[found], flood.steps[near] = near, flood.steps[at] + 1
                found += 1
    return NONE


@inline
def controls(view: View, boat: int, seat: int) -> bool:
    """Whether a seat may move the boat with this index."""
    return controlled_by(view.boats[boat], seat)


@kernel
def in_reach(view: View, kind: int, at: int) -> bool:
    """Whether a creature of this kind is within its range of a hex.

    The range is taken in a straight line, but nothing crosses between an inland sea and the open sea.
    """
    for creature in view.creatures:
        same_sea = view.hexes[creature.hex].inland == view.hexes[at].inland
        if (
            creature.kind == kind
            and same_sea
            and distance(view, creature.hex, at) <= view.settings.range[kind]
        ):
            return True
    return False


@inline
def roll_chance(view: View, kind: int) -> float:
    die = view.settings.die
    chance: float = die[kind] / (die[SERPENT] + die[SHARK] + die[WHALE])
    return chance


@kernel
def _threat(view: View, hunter: int, at: int) -> float:
    if view.hexes[at].creatures[SERPENT] or view.hexes[at].creatures[hunter]:
        return 1.0
    by_serpent = roll_chance(view, SERPENT) * in_reach(view, SERPENT, at)
    return by_serpent + roll_chance(view, hunter) * in_reach(view, hunter, at)


@kernel
def swimmer_threat(view: View, at: int) -> float:
    """The chance that one roll of the die shows a serpent or shark `in_reach` of a hex; 1 if one is in it."""
    return _threat(view, SHARK, at)


@kernel
def boat_threat(view: View, at: int) -> float:
    """The chance that one roll of the die shows a serpent or whale `in_reach` of a hex; 1 if one is in it."""
    return _threat(view, WHALE, at)


@inline
def is_kept(back: int) -> bool:
    """S13: whether it goes to the hand. All others are shown as they sink."""
    return DOLPHIN <= back < BLANK


@inline
def unseen_backs(view: View, terrain: int, back: int) -> int:
    """How many tiles of a terrain with this back are on the island or in rivals' hands; 0 for `NONE`."""
    unseen: int = view.settings.backs[terrain, back] - view.seen[terrain, back] - view.hand[terrain, back]
    return 0 if back == NONE else unseen


@kernel
def back_chance(view: View, terrain: int, back: int) -> float:
    """The chance that a tile of this terrain on the island has this back, given what you have seen."""
    tiles: int = view.tiles_left[terrain]
    if tiles == 0:
        return 0.0
    if not is_kept(back):
        return unseen_backs(view, terrain, back) / tiles
    # Other players' hands hold some of the backs that are kept, and none of the rest.
    kept, kept_on_island = 0, tiles
    for other in range(BACK_COUNT):
        kept += unseen_backs(view, terrain, other) * is_kept(other)
        kept_on_island -= unseen_backs(view, terrain, other) * (not is_kept(other))
    return unseen_backs(view, terrain, back) * kept_on_island / (max(kept, 1) * tiles)


@inline
def volcanoes_to_go(view: View) -> int:
    """S16: how many more must sink to end the game."""
    sunk: int = view.seen[BEACH, VOLCANO] + view.seen[FOREST, VOLCANO] + view.seen[MOUNTAIN, VOLCANO]
    return view.settings.volcanoes - sunk


@inline
def sinkings_to_come(view: View) -> tuple[float, float]:
    """How many tiles to count on sinking yet, the last included, and how many more are expected to.

    Policies take the end to be evenly spread over twice the second. Where that would reach past the last
    tile that can end the game, as when it takes the second of two volcanoes, the spread begins later.
    """
    sure, wanted = 0.0, volcanoes_to_go(view)
    if view.ending:
        return sure, 0.0
    for terrain in range(BEACH, MOUNTAIN + 1):
        volcanoes, tiles = unseen_backs(view, terrain, VOLCANO), view.tiles_left[terrain]
        if volcanoes >= wanted:
            more = wanted * (tiles - volcanoes) / (volcanoes + 1)
            later = max(2 * more - (tiles - volcanoes), 0.0)
            return sure + wanted + later, more - later
        sure, wanted = sure + tiles, wanted - volcanoes
    return sure, 0.0


@kernel
def sinkings_left(view: View) -> float:
    """How many more tiles are expected to sink before the game ends. Each turn sinks one."""
    sure, more = sinkings_to_come(view)
    return sure + more


@kernel
def expected_value(view: View, explorer: int) -> float:
    """An explorer's value if you know it, else the mean of the values that it might have."""
    if view.value[explorer] != UNKNOWN:
        return float(view.value[explorer])
    own, total = view.settings.own_explorers, view.settings.value_total
    owner = view.explorers[explorer].owner
    if owner != view.seat:
        hidden = own
        for other in range(owner * own, (owner + 1) * own if view.settings.open_values else 0):
            total, hidden = total - max(view.value[other], 0), hidden - (view.value[other] != UNKNOWN)
        return total / hidden
    first, picked, unknown = view.seat * own, view.seats[view.seat].picked, 0
    if explorer - first >= picked:
        total = 0
        for index in range(own - picked):
            total += view.unplaced[index]
        return total / (own - picked)
    for index in range(own):
        known = view.value[first + index] if index < picked else view.unplaced[index - picked]
        total -= max(known, 0)
        unknown += known == UNKNOWN
    return total / unknown
