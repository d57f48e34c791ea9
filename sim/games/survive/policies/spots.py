"""The features of the hexes that a decision's candidates concern."""

from __future__ import annotations

from ....engine.features import ramp
from ....kernels.kernel import address_of, bit_count, inline, kernel, struct_at
from ....kernels.lanes import lanes, most, store, where
from ....kernels.structs import Array, Float32, Int, Int16, Struct, UnclearedList
from ..state import FOREST, MOUNTAIN, NONE, SERPENT, SHARK, SIDES, SINK, WHALE, Hex, View
from .batches import NARROW, NarrowBatch, batches_for, enter, steps_to
from .features import Spot
from .moving import steps_to_a_seat
from .outlook import Outlook, rolls_needed, strokes_out, threats_at, wrecks
from .ranking import LONGEST_LIST
from .scene import Cell, Scene


class _Spots(NarrowBatch):
    """The hexes that the candidates concern, and what a creature in each would threaten."""

    exit_distances = Array(Int16, NARROW)
    inland = Array(Int16, NARROW)
    told = Array(Int, NARROW)  # the address of each one's `Spot`
    reaches_own = Array(Float32, NARROW)
    reaches_rivals = Array(Float32, NARROW)
    reaches_best = Array(Float32, NARROW)
    blocks_own = Array(Float32, NARROW)
    blocks_rivals = Array(Float32, NARROW)


class Lookouts(Struct):
    count = Int()
    batches = Int()
    spots = UnclearedList(_Spots, batches_for(2 * LONGEST_LIST, NARROW), length="batches")


@inline
def _add_lookout(lookouts: Lookouts, here: Hex, told: Spot) -> None:
    index = lookouts.count
    lookouts.count, lookouts.batches = index + 1, index // NARROW + 1
    spots, lane = enter(lookouts.spots, index, here.row, here.column)
    spots.exit_distances[lane], spots.inland[lane] = here.exit_distance, here.inland
    spots.told[lane] = address_of(told)


@inline
def caught(cell: Cell, kind: int) -> tuple[float, float]:
    """One's own worth, and the menace, that a creature would attack in a hex."""
    if kind == SHARK:
        return cell.swimming_own, cell.swimming_menace
    spared = kind == WHALE
    return cell.own - cell.swimming_own * spared, cell.menace - cell.swimming_menace * spared


@inline
def describe_prey(view: View, scene: Scene, lookouts: Lookouts, kind: int) -> None:
    """Finish the spots that were put among the lookouts, all together."""
    reach = view.settings.range[kind]
    for index in range(scene.afloat_count if lookouts.count else 0):
        there = view.hexes[scene.afloat[index]]
        own, menace = caught(scene.cells[scene.afloat[index]], kind)
        weight = 1 / (1 + 0.5 * there.exit_distance)
        for spots in lookouts.spots:
            steps = steps_to(spots, there.row, there.column)
            is_near = (lanes(spots.inland) == there.inland) & (steps > 0) & (steps <= 2 * reach)
            near = where(is_near, where(steps <= reach, weight, 0.25 * weight), 0.0)
            in_the_way = lanes(spots.exit_distances) + steps <= there.exit_distance + 1
            store(spots.reaches_own, 0, lanes(spots.reaches_own) + near * own)
            store(spots.reaches_rivals, 0, lanes(spots.reaches_rivals) + near * menace)
            store(spots.reaches_best, 0, most(lanes(spots.reaches_best), near * menace))
            store(spots.blocks_own, 0, lanes(spots.blocks_own) + where(in_the_way, 0.4 * own, 0.0))
            store(spots.blocks_rivals, 0, lanes(spots.blocks_rivals) + where(in_the_way, 0.2 * menace, 0.0))
    for index in range(lookouts.count):
        spots, lane = lookouts.spots[index // NARROW], index % NARROW
        told = struct_at(spots.told[lane], Spot)
        told.reaches_own, told.reaches_rivals = spots.reaches_own[lane], spots.reaches_rivals[lane]
        told.reaches_best = spots.reaches_best[lane]
        told.blocks_own, told.blocks_rivals = spots.blocks_own[lane], spots.blocks_rivals[lane]


@kernel
def describe_spot(
    view: View, outlook: Outlook, scene: Scene, lookouts: Lookouts, at: int, told: Spot
) -> None:
    here, cell, threats = view.hexes[at], scene.cells[at], threats_at(view, outlook, at)
    told.exit_distance = 0.5 * min(here.exit_distance, 10) - 1.0
    told.clear_exit_distance = 0.4 * min(here.clear_exit_distance, 12) - 1.2
    told.exit, told.near_exit, told.inland = here.exit_distance == 0, here.exit_distance == 1, here.inland
    told.forest, told.mountain = here.terrain == FOREST, here.terrain == MOUNTAIN
    told.lowest, told.whale = here.terrain == outlook.lowest, rolls_needed(threats, WHALE) <= 1
    for index in range(3):
        told.serpent[index] = max(rolls_needed(threats, SERPENT), 1) == index + 1
    for index in range(2):
        told.shark[index] = max(rolls_needed(threats, SHARK), 1) == index + 1
    told.own, told.rivals, told.menace = 0.6 * cell.own, 0.6 * cell.rivals, 0.7 * (cell.menace - cell.rivals)
    if here.boat != NONE:
        boat = view.boats[here.boat]
        told.boat, told.free_seats = 1.0, 0.5 * min(here.free_seats, 4)
        told.shared = boat.aboard > 0 and boat.controllers != 1 << view.seat
    own = rivals = earlier = 0.0
    lowest = seats = inland = wrecking = 0
    for side in range(SIDES):
        near = here.neighbours[side]
        beside, around = view.hexes[near], scene.cells[near]
        own, rivals, earlier = own + around.own, rivals + around.rivals, earlier + around.earlier
        lowest, seats = lowest + (beside.terrain == outlook.lowest), seats + beside.free_seats
        inland, wrecking = inland | int(beside.inland) << side, wrecking | int(wrecks(view, near)) << side
    sea = bit_count(here.sea_sides & ~inland)
    strokes = bit_count(strokes_out(view, at) & ~(inland | wrecking))
    told.own_beside, told.rivals_beside = 0.4 * own, 0.3 * rivals
    told.earlier_rivals_beside = 0.4 * earlier * (view.turn == 0)
    told.lowest_beside, told.sea_beside = 0.4 * lowest, 0.3 * (sea - 3)
    told.strokes_out, told.seats_beside = 0.6 * strokes, 0.3 * min(seats, 10)
    if scene.creature >= 0 or view.decision == SINK:
        told.defended = 0.6 * cell.defended
        _add_lookout(lookouts, here, told)
    elif outlook.seat_count:
        told.near_a_seat = ramp(steps_to_a_seat(view, outlook, at), 5.0)
