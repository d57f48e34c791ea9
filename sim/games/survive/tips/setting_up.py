"""Tips on placing explorers and boats."""

from __future__ import annotations

from functools import partial
from typing import Any

from ....kernels.kernel import inline, kernel
from ....policies.tips import number, tip
from ..state import BEACH, MOUNTAIN, ON_LAND, SEA, SIDES, Option, View
from .sight import FIRST, SECOND, own_at, own_group, steps_to_exit, steps_to_own

pick = partial(tip, "survive", "pick")
place = partial(tip, "survive", "place")
moor = partial(tip, "survive", "moor")


@kernel
def _open_sides(view: View, at: int) -> int:
    sides = 0
    for side in range(SIDES):
        beside = view.hexes[view.hexes[at].neighbours[side]]
        sides += beside.terrain == SEA and not beside.inland
    return sides


@inline
def _is_beach(view: View, option: Option) -> bool:
    return view.hexes[option.target].terrain == BEACH


@kernel
def _beside(view: View, at: int) -> tuple[int, int, int]:
    """Around a berth: one's points and highest explorer, of those with no boat beside them; and rivals."""
    points = highest = rivals = 0
    for side in range(SIDES):
        tile = view.hexes[at].neighbours[side]
        count, own, best = own_at(view, ON_LAND, tile)
        rivals += view.hexes[tile].standing - count
        if not view.hexes[tile].boat_sides:
            points, highest = points + own, max(highest, best)
    return points, highest, rivals


@pick()
def highest_first(view: View, option: Option, n: Any) -> float:
    """Place your highest explorers first."""
    return option.value


@pick()
def lowest_first(view: View, option: Option, n: Any) -> float:
    """Place your lowest explorers first."""
    return -option.value


@place(steps=number(3))
def place_near_an_exit(view: View, option: Option, n: Any) -> float:
    """Choose the tile nearest an exit, counting a beach tile as {steps step} further away."""
    return float(-steps_to_exit(view, option.target) - n.steps * _is_beach(view, option))


@place()
def place_on_a_high_coast(view: View, option: Option, n: Any) -> float:
    """Choose forest or mountain; of those, one on the coast; of those, the nearest an exit."""
    coast = _open_sides(view, option.target) > 0
    return SECOND * coast - FIRST * _is_beach(view, option) - steps_to_exit(view, option.target)


@place()
def place_on_the_coast(view: View, option: Option, n: Any) -> float:
    """Choose a tile on the coast; of those, forest or mountain; of those, the nearest an exit."""
    coast = _open_sides(view, option.target) > 0
    return FIRST * coast - SECOND * _is_beach(view, option) - steps_to_exit(view, option.target)


@place(sides=number(3))
def place_on_a_cape(view: View, option: Option, n: Any) -> float:
    """Choose the tile with most sides on the open sea, taking {sides} off for a beach."""
    return float(_open_sides(view, option.target) - n.sides * _is_beach(view, option))


@place(value=number(4))
def best_on_mountains(view: View, option: Option, n: Any) -> float:
    """Put explorers worth {value} or more on mountains."""
    return bool(option.value >= n.value and view.hexes[option.target].terrain == MOUNTAIN)


@place(value=number(4), steps=number(2, least=2))
def spread_out(view: View, option: Option, n: Any) -> float:
    """Choose a tile at least {steps step} from each of your explorers worth {value} or more."""
    return bool(steps_to_own(view, own_group(view, ON_LAND), option.target, n.value) >= n.steps)


@moor()
def moor_by_your_best(view: View, option: Option, n: Any) -> float:
    """Moor beside your highest boatless explorer; of those hexes, the nearest an exit."""
    return FIRST * _beside(view, option.target)[1] - steps_to_exit(view, option.target)


@moor(points=number(2))
def moor_away_from_rivals(view: View, option: Option, n: Any) -> float:
    """Moor where your boatless explorers alongside add up highest, less {points} for each rival alongside."""
    points, _, rivals = _beside(view, option.target)
    return float(points - n.points * rivals)


@moor(points=number(2))
def moor_with_a_head_start(view: View, option: Option, n: Any) -> float:
    """Moor beside your highest boatless explorer, taking {points point} off for each step to an exit."""
    return float(_beside(view, option.target)[1] - n.points * steps_to_exit(view, option.target))


@moor()
def moor_near_an_exit(view: View, option: Option, n: Any) -> float:
    """Moor nearest an exit."""
    return -steps_to_exit(view, option.target)
