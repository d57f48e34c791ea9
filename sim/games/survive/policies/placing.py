"""The set-up: which explorer goes next, onto which tile (S4), and where the boats go (S5)."""

from __future__ import annotations

from typing import Final

from ....kernels.chance import Rng
from ....kernels.kernel import inline, kernel, lowest_bit, scratch
from ....kernels.lanes import ascending, lanes, sum_of, where
from ....kernels.structs import Array, Float, Int, Records, Struct, UnclearedList
from ..limits import MAX_EXPLORERS
from ..state import FOREST, MOUNTAIN, SIDES, Hex, Option, View
from .batches import NARROW, NarrowBatch, batches_for, enter, steps_to
from .outlook import Outlook, Weights, stake
from .ranking import Leader, consider

_CLUSTER: Final = 4  # one's first explorers, which the later ones keep near or away from


class _Neighbours(NarrowBatch):
    worths = Array(Float, NARROW)  # of being beside each


class _Company(Struct):
    batches = Int()
    explorers = UnclearedList(_Neighbours, batches_for(MAX_EXPLORERS, NARROW), length="batches")


@inline
def _join(company: _Company, index: int, here: Hex, worth: float) -> None:
    company.batches = index // NARROW + 1
    batch, lane = enter(company.explorers, index, here.row, here.column)
    batch.worths[lane] = worth


@inline
def _worth_beside(company: _Company, here: Hex, second_ring: float) -> float:
    """Those within a step count in full, and those two steps away by a share."""
    total = ascending(0, NARROW) * 0.0
    for batch in company.explorers:
        steps = steps_to(batch, here.row, here.column)
        total = total + lanes(batch.worths) * where(steps <= 1, 1.0, where(steps == 2, second_ring, 0.0))
    return sum_of(total)


@kernel
def choose_pick(view: View, options: Records[Option], weights: Weights) -> int:
    """The highest value, while the best tiles are still free; for a feint, the lowest."""
    best, sign = 0, -1 if view.seats[view.seat].picked + 0.5 < weights.feint else 1
    for index in range(len(options)):
        if sign * options[index].value > sign * options[best].value:
            best = index
    return best  # explorers of one value are alike, so there is no tie to break


@inline
def _best_berth(view: View, at: int) -> tuple[int, int]:
    """How many of a tile's sides are open sea, and how many of those are nearer an exit."""
    here, berths, ahead = view.hexes[at], 0, 0
    sides = here.sea_sides
    while sides:
        beside = view.hexes[here.neighbours[lowest_bit(sides)]]
        sides &= sides - 1
        berths += not beside.inland
        ahead += (not beside.inland) & (beside.exit_distance < here.exit_distance)
    return berths, ahead


@kernel
def weigh_places(view: View, options: Records[Option], weights: Weights, leader: Leader, rng: Rng) -> None:
    own = view.settings.own_explorers
    first, placed = view.seat * own, view.seats[view.seat].picked - 1
    late, company = placed / own, scratch(_Company)
    for earlier in range(min(placed, _CLUSTER)):
        _join(company, earlier, view.hexes[view.explorers[first + earlier].hex], weights.cluster)
    for index in range(len(options)):
        at = options[index].target
        here = view.hexes[at]
        berths, ahead = _best_berth(view, at)
        score = -here.exit_distance - weights.clear_exit * here.clear_exit_distance
        score += weights.coast * (berths > 0) + weights.cape * berths + weights.outlet * (ahead > 0)
        height = weights.forest * (here.terrain == FOREST) + weights.mountain * (here.terrain == MOUNTAIN)
        score += height * (1 + weights.late_height * late)
        crowd = 0
        for side in range(SIDES):
            crowd += view.hexes[here.neighbours[side]].standing
        consider(leader, rng, index, score - weights.elbow_room * crowd + _worth_beside(company, here, 0.5))


@kernel
def weigh_berths(
    view: View, options: Records[Option], weights: Weights, outlook: Outlook, leader: Leader, rng: Rng
) -> None:
    company, own = scratch(_Company), view.settings.own_explorers
    for index, explorer in enumerate(view.explorers):
        need = stake(view, weights, outlook, explorer.owner, index - explorer.owner * own) / outlook.mean
        need *= need if need > 0 else weights.grudge + weights.precedence * (explorer.owner < view.seat)
        if view.hexes[explorer.hex].boat_sides:
            need *= weights.second_boat
        _join(company, index, view.hexes[explorer.hex], need)
    for index in range(len(options)):
        at = options[index].target
        score = -weights.head_start * view.hexes[at].exit_distance
        score -= weights.clear_berth * view.hexes[at].clear_exit_distance + 10 * view.hexes[at].inland
        consider(leader, rng, index, score + _worth_beside(company, view.hexes[at], weights.hinterland))
