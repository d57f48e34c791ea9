"""What a player can see or count in a few seconds."""

from __future__ import annotations

from typing import Final

from ....kernels.kernel import inline, kernel, lowest_bit
from ..helpers import distance
from ..pieces import holds
from ..state import (
    ABOARD,
    BOARD,
    DIVE,
    EMBARK,
    HAS_CREW,
    JUMP,
    LAND,
    NONE,
    ON_LAND,
    PASS,
    ROW,
    SERPENT,
    SHARK,
    SWIM,
    SWIMMING,
    TRANSFER,
    UNKNOWN,
    WHALE,
    Option,
    View,
)

# What a sentence puts first outweighs all that it puts second, and that all that comes after.
FIRST: Final = 1e10
SECOND: Final = 1e5
FAR: Final = 99  # the steps to something that is not there


@inline
def value_of(view: View, explorer: int) -> int:
    """Of one's own explorer. A forgotten value counts as 1."""
    value: int = view.value[explorer]
    return 1 if value == UNKNOWN else value


@inline
def own_explorer(view: View, group: int) -> int:
    """The first of a group of one's own, which has a bit for each."""
    return view.seat * view.settings.own_explorers + lowest_bit(group)


@inline
def own_group(view: View, place: int) -> int:
    group: int = view.seats[view.seat].groups[place]
    return group


@kernel
def own_at(view: View, place: int, at: int) -> tuple[int, int, int]:
    """Of one's own explorers that have this place in a hex: how many, their points, and the highest."""
    count = points = highest = 0
    group = own_group(view, place)
    while group:
        explorer = own_explorer(view, group)
        group &= group - 1
        if view.explorers[explorer].hex == at:
            value = value_of(view, explorer)
            count, points, highest = count + 1, points + value, max(highest, value)
    return count, points, highest


@inline
def points_moved(view: View, option: Option) -> int:
    """One's own points in the explorer or the boat that a move takes."""
    if option.action == ROW:
        return own_at(view, ABOARD, option.origin)[1] if view.boats[option.piece].crew[view.seat] else 0
    return 0 if option.action == PASS else value_of(view, option.piece)


@kernel
def steps_to_exit(view: View, at: int) -> int:
    """To the nearest that has no serpent in it, or to any if all have one."""
    steps = FAR
    for index in range(view.settings.exit_count):
        way_out = view.settings.exits[index]
        if view.hexes[way_out].creatures[SERPENT] == 0:
            steps = min(steps, distance(view, at, way_out))
    return steps if steps < FAR else view.hexes[at].exit_distance


@inline
def steps_gained(view: View, option: Option) -> int:
    """Towards the nearest exit."""
    return steps_to_exit(view, option.origin) - steps_to_exit(view, option.target) if option.target else 0


@inline
def boards(option: Option) -> bool:
    return option.action in (EMBARK, BOARD)


@inline
def ends_swimming(option: Option) -> bool:
    return option.action in (DIVE, SWIM, JUMP)


@inline
def ends_aboard(view: View, option: Option) -> bool:
    """Whether the move puts one's own explorers in a boat in its target."""
    if option.action == ROW:
        return bool(view.boats[option.piece].crew[view.seat] > 0)
    return option.action in (EMBARK, BOARD, TRANSFER)


@inline
def is_deadly(view: View, at: int, hunter: int) -> bool:
    """For a swimmer if the hunter is the shark, and for a boat if it is the whale."""
    creatures = view.hexes[at].creatures
    return bool(creatures[SERPENT] > 0 or creatures[hunter] > 0)


@inline
def meets_creature(view: View, option: Option) -> bool:
    if ends_swimming(option):
        return is_deadly(view, option.target, SHARK)
    return ends_aboard(view, option) and is_deadly(view, option.target, WHALE)


@inline
def is_progress(view: View, option: Option) -> bool:
    """Landing, boarding, or a step nearer an exit; never onto a creature that would attack."""
    if option.action == LAND:
        return True
    return (steps_gained(view, option) > 0 or boards(option)) and not meets_creature(view, option)


@kernel
def steps_to_creature(view: View, kind: int, at: int) -> int:
    steps = FAR
    for creature in view.creatures:
        if creature.kind == kind:
            steps = min(steps, distance(view, at, creature.hex))
    return steps


@inline
def within_reach(view: View, kind: int, at: int) -> bool:
    return bool(steps_to_creature(view, kind, at) <= view.settings.range[kind])


@kernel
def steps_to_free_seat(view: View, at: int) -> int:
    steps = FAR
    for boat in view.boats:
        if boat.aboard < view.settings.boat_seats:
            steps = min(steps, distance(view, at, boat.hex))
    return steps


@kernel
def best_waiting(view: View, at: int, steps: int) -> int:
    """One's highest explorer that is on land or swimming within so many steps of a hex, or `NONE`."""
    best, group = NONE, own_group(view, ON_LAND) | own_group(view, SWIMMING)
    while group:
        explorer = own_explorer(view, group)
        group &= group - 1
        is_near = distance(view, at, view.explorers[explorer].hex) <= steps
        if is_near and (best == NONE or value_of(view, explorer) > value_of(view, best)):
            best = explorer
    return best


@inline
def prey_of(view: View, kind: int, seat: int) -> int:
    """A bit for each of a seat's explorers that this kind of creature could attack."""
    groups = view.seats[seat].groups
    prey: int = groups[SWIMMING] * (kind != WHALE) | groups[ABOARD] * (kind != SHARK)
    return prey


@kernel
def caught(view: View, kind: int, at: int) -> tuple[int, int]:
    """One's own explorers, and the rivals', that a creature arriving in a hex would attack."""
    here, own, everyone = view.hexes[at], 0, 0
    if kind != WHALE and here.swimmers:
        own, everyone = own_at(view, SWIMMING, at)[0], here.swimmers
    if kind != SHARK and holds(view, at, HAS_CREW):
        boat = view.boats[here.boat]
        own, everyone = own + boat.crew[view.seat], everyone + boat.aboard
    return own, everyone - own


@kernel
def own_points_near(view: View, kind: int, at: int, steps: int) -> int:
    """Of one's own prey within so many steps of a hex."""
    points, group = 0, prey_of(view, kind, view.seat)
    while group:
        explorer = own_explorer(view, group)
        group &= group - 1
        if distance(view, at, view.explorers[explorer].hex) <= steps:
            points += value_of(view, explorer)
    return points


@kernel
def rivals_near(view: View, kind: int, at: int, steps: int) -> int:
    """How many of the rivals' prey are within so many steps of a hex."""
    count = 0
    for seat in range(view.players):
        group = prey_of(view, kind, seat) if seat != view.seat else 0
        while group:
            explorer = view.explorers[seat * view.settings.own_explorers + lowest_bit(group)]
            group &= group - 1
            count += distance(view, at, explorer.hex) <= steps
    return count


@kernel
def steps_to_own(view: View, group: int, at: int, least: int) -> int:
    """To the nearest of a group of one's own that is worth at least so much."""
    steps = FAR
    while group:
        explorer = own_explorer(view, group)
        group &= group - 1
        if value_of(view, explorer) >= least:
            steps = min(steps, distance(view, at, view.explorers[explorer].hex))
    return steps


@inline
def on_the_board(view: View) -> int:
    return own_group(view, ON_LAND) | own_group(view, SWIMMING) | own_group(view, ABOARD)
