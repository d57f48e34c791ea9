"""The set-up: which explorer goes next, onto which tile (S4), and where the boats go (S5)."""

from __future__ import annotations

from ....kernels.chance import Rng
from ....kernels.kernel import inline, kernel, lowest_bit, scratch
from ....kernels.structs import Array, Float, Records, Struct
from ..helpers import distance
from ..limits import MAX_EXPLORERS
from ..state import FOREST, MOUNTAIN, SIDES, Option, View
from .outlook import Outlook, Weights, stake
from .ranking import Leader, consider


class _Needs(Struct):
    boat = Array(Float, MAX_EXPLORERS)  # what a boat beside each explorer would gain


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
    late = placed / own
    for index in range(len(options)):
        at = options[index].target
        here = view.hexes[at]
        berths, ahead = _best_berth(view, at)
        score = -here.exit_distance - weights.clear_exit * here.clear_exit_distance
        score += weights.coast * (berths > 0) + weights.cape * berths + weights.outlet * (ahead > 0)
        height = weights.forest * (here.terrain == FOREST) + weights.mountain * (here.terrain == MOUNTAIN)
        score += height * (1 + weights.late_height * late)
        for side in range(SIDES):
            score -= weights.elbow_room * view.hexes[here.neighbours[side]].standing
        for earlier in range(min(placed, 4)):
            steps = distance(view, at, view.explorers[first + earlier].hex)
            score += weights.cluster * ((steps <= 1) + 0.5 * (steps == 2))
        consider(leader, rng, index, score)


@kernel
def weigh_berths(
    view: View, options: Records[Option], weights: Weights, outlook: Outlook, leader: Leader, rng: Rng
) -> None:
    needs, own = scratch(_Needs), view.settings.own_explorers
    for index, explorer in enumerate(view.explorers):
        need = stake(view, weights, outlook, explorer.owner, index - explorer.owner * own) / outlook.mean
        need *= need if need > 0 else weights.grudge + weights.precedence * (explorer.owner < view.seat)
        if view.hexes[explorer.hex].boat_sides:
            need *= weights.second_boat
        needs.boat[index] = need
    for index in range(len(options)):
        at = options[index].target
        score = -weights.head_start * view.hexes[at].exit_distance
        score -= weights.clear_berth * view.hexes[at].clear_exit_distance + 10 * view.hexes[at].inland
        for explorer_index, explorer in enumerate(view.explorers):
            steps = distance(view, at, explorer.hex)
            score += needs.boat[explorer_index] * ((steps == 1) + weights.hinterland * (steps == 2))
        consider(leader, rng, index, score)
