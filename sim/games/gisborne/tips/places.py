"""Tips on where a play should end."""

from __future__ import annotations

from typing import Any

from ....kernels.kernel import inline
from ....policies.tips import number
from ..helpers import landing, next_chip
from ..policies.common import points_ahead
from ..state import BEACH, SWAMP, VILLAGE, Option, View
from .plays import play
from .sight import (
    cards_left,
    chip_taken,
    ends_on,
    feeds_wolf,
    foremost_rival,
    longest_play,
    me,
    river_toll,
    spaces_moved,
    takes_shortcut,
)


@inline
def _meets_hazard(view: View, option: Option) -> bool:
    return ends_on(view, option, SWAMP) or feeds_wolf(view, option)


@play(points=number(2))
def land_on_a_chip(view: View, option: Option, n: Any) -> float:
    """Land on a chip worth {points} or more."""
    return bool(chip_taken(view, option) >= n.points)


@play(points=number(2), spaces=number(4, least=0))
def chip_on_the_way(view: View, option: Option, n: Any) -> float:
    """Land on a chip worth {points} or more, unless your longest play is over {spaces space} longer."""
    return bool(chip_taken(view, option) >= n.points and longest_play(view) - option.distance <= n.spaces)


@play(draw=number(4), point=number(2))
def go_far_for_chips(view: View, option: Option, n: Any) -> float:
    """Go furthest, adding {draw space} for each card that you draw, and {point} for each chip point."""
    return float(spaces_moved(view, option) + n.draw * option.refill + n.point * chip_taken(view, option))


@play(draw=number(4), prize=number(3))
def go_far_for_prizes(view: View, option: Option, n: Any) -> float:
    """Go furthest, adding {draw space} for each card drawn, and {prize} for a village, chip or shortcut."""
    prize = ends_on(view, option, VILLAGE) or chip_taken(view, option) > 0 or takes_shortcut(view, option)
    return float(spaces_moved(view, option) + n.draw * option.refill + n.prize * prize)


@play(draw=number(4), village=number(4), point=number(2))
def go_far_for_points(view: View, option: Option, n: Any) -> float:
    """Go furthest, adding {draw space} per card drawn, {village} for a village and {point} per chip point."""
    prizes = n.village * ends_on(view, option, VILLAGE) + n.point * chip_taken(view, option)
    return float(spaces_moved(view, option) + n.draw * option.refill + prizes)


@play(tiles=number(3), draw=number(2))
def hurry(view: View, option: Option, n: Any) -> float:
    """With at most {tiles tile} unlaid, go furthest, adding {draw} per card drawn and per chip point."""
    extras = n.draw * (option.refill + chip_taken(view, option))
    return float(spaces_moved(view, option) + extras) if view.tiles_to_come <= n.tiles else 0.0


@play(spaces=number(3, least=0))
def chip_in_the_lead(view: View, option: Option, n: Any) -> float:
    """Land on a chip that lies at least {spaces space} beyond every rival."""
    return bool(chip_taken(view, option) > 0 and landing(view, option) - foremost_rival(view) >= n.spaces)


@play(spaces=number(4, least=0))
def village_on_the_way(view: View, option: Option, n: Any) -> float:
    """Land on a village, unless your longest play goes over {spaces space} further."""
    return bool(ends_on(view, option, VILLAGE) and longest_play(view) - option.distance <= n.spaces)


@play(points=number(3))
def stop_short_of_a_chip(view: View, option: Option, n: Any) -> float:
    """Do not go past the next chip if it is worth {points} or more."""
    chip = next_chip(view, me(view).space)
    matters = 0 <= chip < view.space_count and view.spaces[chip].chip >= n.points
    return not (matters and landing(view, option) > chip)


@play()
def sweep(view: View, option: Option, n: Any) -> float:
    """In last place, reach or pass a chip that every rival has passed."""
    chip, last = next_chip(view, me(view).space), view.players - 1
    left_behind = me(view).rank == last and 0 <= chip < view.seats[view.order[last - 1]].space
    return left_behind and landing(view, option) >= chip


@play()
def take_a_shortcut(view: View, option: Option, n: Any) -> float:
    """Take a shortcut."""
    return takes_shortcut(view, option)


@play()
def avoid_swamps(view: View, option: Option, n: Any) -> float:
    """Never land on a swamp."""
    return not ends_on(view, option, SWAMP)


@play()
def avoid_wolves(view: View, option: Option, n: Any) -> float:
    """Never land on a wolf while you hold a chip."""
    return not feeds_wolf(view, option)


@play()
def avoid_hazards(view: View, option: Option, n: Any) -> float:
    """Land on no swamp and, if you hold a chip, on no wolf."""
    return not _meets_hazard(view, option)


@play()
def pick_your_ground(view: View, option: Option, n: Any) -> float:
    """Take a shortcut; failing that, land on no swamp and, if you hold a chip, on no wolf."""
    return 2 if takes_shortcut(view, option) else int(not _meets_hazard(view, option))


@play(cards=number(3, least=0))
def land_on_a_village(view: View, option: Option, n: Any) -> float:
    """Land on a village if that leaves you {cards card} or more before you draw."""
    return bool(ends_on(view, option, VILLAGE) and cards_left(view, option) >= n.cards)


@play(cards=number(2))
def mind_the_river(view: View, option: Option, n: Any) -> float:
    """Never cross a river that would take {cards card} or more from you."""
    return bool(river_toll(view, option) < n.cards)


@play(spaces=number(5))
def break_away(view: View, option: Option, n: Any) -> float:
    """End at least {spaces space} ahead of where the foremost rival stands now."""
    return bool(landing(view, option) - foremost_rival(view) >= n.spaces)


@play()
def explore(view: View, option: Option, n: Any) -> float:
    """Land on a tile that is not laid yet."""
    return landing(view, option) >= view.space_count


@play(points=number(6, least=0))
def finish(view: View, option: Option, n: Any) -> float:
    """Step onto the beach, unless a rival has over {points point} more than you: then stay off it."""
    return ends_on(view, option, BEACH) * (1 if -points_ahead(view) <= n.points else -1)
