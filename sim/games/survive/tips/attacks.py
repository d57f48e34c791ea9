"""Tips on sinking a tile, and on moving a creature."""

from __future__ import annotations

from functools import partial
from typing import Any

from ....kernels.kernel import inline, kernel
from ....policies.tips import number, tip
from ..state import ABOARD, ON_LAND, PASS, SWIMMING, UNKNOWN, Option, View
from .sight import (
    FAR,
    FIRST,
    SECOND,
    caught,
    on_the_board,
    own_at,
    own_group,
    own_points_near,
    prey_of,
    rivals_near,
    steps_to_exit,
    steps_to_own,
    value_of,
)

sink = partial(tip, "survive", "sink")
creature = partial(tip, "survive", "creature")


@inline
def _holds_own(view: View, at: int) -> bool:
    return own_at(view, ON_LAND, at)[0] > 0


@inline
def _own_in_reach(view: View, at: int) -> int:
    """The points of one's own that would be its prey, with the creature rolled in this hex."""
    return own_points_near(view, view.rolled, at, view.settings.range[view.rolled])


@inline
def _rivals_on(view: View, at: int) -> int:
    return view.hexes[at].standing - own_at(view, ON_LAND, at)[0]


@inline
def _rivals_caught(view: View, option: Option) -> int:
    """None count if one's own are caught too."""
    own, rivals = caught(view, view.rolled, option.target)
    return 0 if own else rivals


@inline
def _driving_off(view: View, option: Option, own: int, least: int) -> float:
    """With no explorer to guard, all options are alike."""
    near = FAR if option.action == PASS else steps_to_own(view, own, option.origin, least)
    return 0.0 if near == FAR else FIRST - SECOND * near + steps_to_own(view, own, option.target, least)


@kernel
def _most_saved_at(view: View, at: int) -> int:
    """Among the rivals that the creature would catch there."""
    most = 0
    for index, explorer in enumerate(view.explorers):
        if explorer.hex == at and explorer.owner != view.seat:
            own = index - explorer.owner * view.settings.own_explorers
            if prey_of(view, view.rolled, explorer.owner) >> own & 1:
                most = max(most, view.seats[explorer.owner].saved)
    return most


@sink()
def sink_rivals(view: View, option: Option, n: Any) -> float:
    """Sink a tile without your explorers on it; of those, one with most rivals on it."""
    return _rivals_on(view, option.target) - FIRST * _holds_own(view, option.target)


@sink()
def sink_the_leaders(view: View, option: Option, n: Any) -> float:
    """Sink the tile nearest an exit that has a rival on it and none of yours."""
    fits = _rivals_on(view, option.target) > 0 and not _holds_own(view, option.target)
    return FIRST - steps_to_exit(view, option.target) if fits else 0.0


@sink(value=number(3))
def sink_far_away(view: View, option: Option, n: Any) -> float:
    """Sink the tile furthest from your explorers that are worth {value} or more."""
    return steps_to_own(view, on_the_board(view), option.target, n.value)


@sink()
def sink_away_from_the_afloat(view: View, option: Option, n: Any) -> float:
    """Sink a tile without your explorers on it; of those, the furthest from your explorers afloat."""
    afloat = own_group(view, SWIMMING) | own_group(view, ABOARD)
    return steps_to_own(view, afloat, option.target, 0) - FIRST * _holds_own(view, option.target)


@tip("survive", "rescue")
def rescue_your_best(view: View, option: Option, n: Any) -> float:
    """When a new boat has too few seats, put your own highest explorer aboard."""
    is_own = view.explorers[option.piece].owner == view.seat
    return value_of(view, option.piece) if is_own else UNKNOWN


@creature()
def catch_most(view: View, option: Option, n: Any) -> float:
    """Catch as many rivals as you can; never catch your own."""
    return -1 if caught(view, view.rolled, option.target)[0] else _rivals_caught(view, option)


@creature(steps=number(3))
def catch_near_an_exit(view: View, option: Option, n: Any) -> float:
    """Catch as many rivals as you can who are within {steps step} of an exit; never catch your own."""
    if caught(view, view.rolled, option.target)[0]:
        return -1
    return _rivals_caught(view, option) if steps_to_exit(view, option.target) <= n.steps else 0


@creature()
def catch_the_nearest_home(view: View, option: Option, n: Any) -> float:
    """Catch the rivals nearest an exit; never catch your own."""
    if caught(view, view.rolled, option.target)[0]:
        return -1.0
    return FIRST - steps_to_exit(view, option.target) if _rivals_caught(view, option) else 0.0


@creature()
def catch_the_leader(view: View, option: Option, n: Any) -> float:
    """Catch an explorer of the rival who has saved most; never catch your own."""
    if caught(view, view.rolled, option.target)[0]:
        return -1
    return 1 + _most_saved_at(view, option.target) if _rivals_caught(view, option) else 0


@creature(points=number(3))
def lead_it_away(view: View, option: Option, n: Any) -> float:
    """If moving a creature frees a net {points} or more of your points from its threat, free the most."""
    if option.action == PASS:
        return 0
    freed = _own_in_reach(view, option.origin) - _own_in_reach(view, option.target)
    return freed if freed >= n.points else 0


@creature()
def never_near_your_own(view: View, option: Option, n: Any) -> float:
    """Never move a creature to within reach of prey of yours."""
    return option.action == PASS or _own_in_reach(view, option.target) == 0


@creature(value=number(3))
def drive_it_off(view: View, option: Option, n: Any) -> float:
    """Drive off the creature nearest your explorers that are worth {value} or more."""
    return _driving_off(view, option, on_the_board(view), n.value)


@creature(value=number(2))
def guard_the_afloat(view: View, option: Option, n: Any) -> float:
    """Drive off the creature that is nearest to prey of yours worth {value} or more."""
    return _driving_off(view, option, prey_of(view, view.rolled, view.seat), n.value)


@creature()
def stalk(view: View, option: Option, n: Any) -> float:
    """Move a creature within reach of as much rival prey as you can, and none of yours."""
    if option.action == PASS:
        return 0
    rivals = rivals_near(view, view.rolled, option.target, view.settings.range[view.rolled])
    return -1 if _own_in_reach(view, option.target) else rivals


@creature()
def leave_it(view: View, option: Option, n: Any) -> float:
    """Move no creature."""
    return option.action == PASS


@tip("survive", "repel")
def repel(view: View, option: Option, n: Any) -> float:
    """Repel a creature whenever you can."""
    return option.action != PASS
