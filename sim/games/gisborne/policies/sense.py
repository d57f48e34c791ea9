"""The plain good sense that every named strategy has. A plan adds its own preferences and limits to it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Final

from ....engine.features import clamp, squash
from ....engine.policy import Param, Policy, built_in
from ....kernels.chance import Rng
from ....kernels.kernel import inline, kernel, scratch
from ....kernels.structs import Bool, Float, Int, Records, Struct
from ..helpers import (
    chip_at,
    crosses_river,
    landing,
    mean_card,
    next_chip,
    spaces_to_go,
    terrain_at,
    wolf_loss,
)
from ..state import BEACH, BOX, DISCARD, SWAMP, VILLAGE, WOLF, Option, View
from .common import (
    Best,
    box,
    consider,
    drawable,
    front,
    is_last_round,
    mire,
    points_ahead,
    rounds_overdue,
    scarcity,
)
from .sums import has_sum, sums_left

RULE: Final = 1e6  # a preference that outweighs all of good sense

_SHARED: Final = {
    "thrift": Param(
        0.5, 0, 1.5, "The cost of playing a stride's worth of cards. Moving a stride is worth 1."
    ),
    "draw": Param(1, 0, 3, "The worth of drawing a card."),
    "chip": Param(1, 0, 4, "The worth of a point in a chip that it lands on."),
    "lead": Param(1, 0, 6, "The worth of ending well ahead of the foremost rival."),
    "caution": Param(1, 0, 4, "The cost of a swamp, and of each point that a wolf would take."),
    "hand": Param(
        8, 0, 20, "In a settlement it fills its hand to this size, and boxes the rest.", whole=True
    ),
    "late": Param(6, 0, 25, "With the leader this many strides from the beach, it boxes everything."),
    "dash": Param(6, 0, 12, "With the leader this many strides from the beach, it stops saving cards."),
}


class Sight(Struct):
    """What a player takes in at a glance."""

    stride = Float()  # the mean value of a card
    space = Int()
    held = Int()
    foremost = Int()  # the spaces of the first and last rivals
    hindmost = Int()
    dashing = Bool()  # the beach is near, so a plan that saves cards is over
    overdue = Float()
    scarcity = Float()


Preference = Callable[[View, Option, Sight, Any], float]


@kernel
def _glance(view: View, sight: Sight, params: Any) -> None:
    me, last = view.seats[view.seat], view.players - 1
    sight.stride, sight.space, sight.held = mean_card(view), me.space, me.hand_size
    sight.foremost = view.seats[view.order[1 if me.rank == 0 else 0]].space
    sight.hindmost = view.seats[view.order[last - 1 if me.rank == last else last]].space
    beach = spaces_to_go(view, 0)
    sight.dashing = beach - front(view) <= params.dash * sight.stride
    sight.overdue, sight.scarcity = rounds_overdue(view, sight.stride, beach), scarcity(view)


@kernel
def _play_worth(view: View, option: Option, sight: Sight, params: Any) -> float:
    space, rules = landing(view, option), view.settings
    terrain = terrain_at(view, space)
    worth = (space - sight.space) / sight.stride * (1.0 + 0.2 * sight.overdue)
    worth += params.lead * squash((space - sight.foremost) / sight.stride - 2.0)
    if option.distance > 0:
        worth += params.chip * chip_at(view, space)
        worth -= params.caution * wolf_loss(view, view.seat) * (terrain == WOLF)
    worth -= params.caution * mire(view, sight.stride) * (terrain == SWAMP)
    if terrain == BEACH:
        wins = points_ahead(view) + rules.goal_chip + rules.bonus[0] - rules.bonus[1] >= 0
        worth += 10.0 if wins else -params.chip * rules.goal_chip
        return float(worth)
    spent = option.total / sight.stride
    if crosses_river(view, space):
        spent += max(sight.held - option.cards + 1 - rules.river_limit, 0)
    worth += params.draw * sight.scarcity * drawable(view, option.refill)
    worth -= params.thrift * sight.scarcity * spent * (0.5 if sight.dashing else 1.0)
    return float(worth)


@kernel
def keeps_aim(view: View, option: Option, space: int) -> bool:
    """Whether the cards that an option leaves would land on the next chip from a space."""
    target, terrain = next_chip(view, space), terrain_at(view, space)
    gap = (target - space) * (view.settings.swamp_divisor if terrain == SWAMP else 1)
    return target >= 0 and has_sum(sums_left(view, option, terrain == VILLAGE), gap)


@kernel
def _discard_worth(view: View, option: Option, sight: Sight) -> float:
    """The lowest card goes, unless it is needed for the next chip; of two alike, the one that draws less."""
    refill: int = view.settings.refill[option.colour]
    return keeps_aim(view, option, sight.space) - option.total / sight.stride - 0.1 * squash(refill)


@inline
def _cards_to_box(view: View, sight: Sight, params: Any) -> int:
    if is_last_round(view) or spaces_to_go(view, front(view)) <= params.late * sight.stride:
        # Without a refill, bonus cards may be the only way to the beach.
        return 0 if sight.overdue > 0 and sight.held == 0 and not is_last_round(view) else view.due
    return view.due - int(clamp(params.hand + sight.overdue - sight.held, 0.0, view.due))


def plan(**params: Param | float) -> Callable[[Preference], Policy]:
    """Make a strategy from a function that adds to the worth of each play.

    A number gives a shared parameter its default. A `Param` adds one, or narrows a shared one to the plan.
    """
    declared = _SHARED | {
        name: value if isinstance(value, Param) else replace(_SHARED[name], default=value)
        for name, value in params.items()
    }

    def declare(function: Preference) -> Policy:
        prefer = kernel(function)

        def choose(view: View, options: Records[Option], params: Any, rng: Rng) -> int:
            sight, best = scratch(Sight), scratch(Best)
            _glance(view, sight, params)
            if view.decision == BOX:
                return box(options, _cards_to_box(view, sight, params), rng)
            for index in range(len(options)):
                option = options[index]
                if view.decision == DISCARD:
                    worth = _discard_worth(view, option, sight)
                else:
                    worth = _play_worth(view, option, sight, params)
                    if sight.overdue == 0:
                        worth += prefer(view, option, sight, params)
                consider(best, index, worth, rng)
            return best.choice

        choose.__doc__ = function.__doc__
        return built_in("gisborne", name=function.__name__, params=declared)(choose)

    return declare


def narrowed(name: str, default: float, low: float, high: float) -> Param:
    """A shared parameter, within bounds that keep a strategy to its plan."""
    return replace(_SHARED[name], default=default, low=low, high=high)
