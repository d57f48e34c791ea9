"""Tips on which cards to play, whatever lies ahead."""

from __future__ import annotations

from functools import partial
from typing import Any

from ....policies.tips import number, tip
from ..helpers import terrain_at
from ..state import BRONZE, CAMP, GOLD, SILVER, SWAMP, VILLAGE, Option, View
from .sight import FIRST, cards_left, held, is_full_play, lead, longest_play, me, river_within, spaces_moved

play = partial(tip, "gisborne", "play")


@play()
def go_far(view: View, option: Option, n: Any) -> float:
    """Go as far as you can."""
    return spaces_moved(view, option)


@play(spaces=number(4))
def go_far_and_draw(view: View, option: Option, n: Any) -> float:
    """Go furthest, adding {spaces space} for each card that you draw."""
    return float(spaces_moved(view, option) + n.spaces * option.refill)


@play()
def whole_colour(view: View, option: Option, n: Any) -> float:
    """Camp, or play as many cards of a colour as you may; from a village, of all colours."""
    return option.colour == CAMP or is_full_play(view, option)


@play(spaces=number(4))
def draw_early(view: View, option: Option, n: Any) -> float:
    """Go furthest, adding for each card drawn as many spaces as there are unlaid tiles, up to {spaces}."""
    return float(spaces_moved(view, option) + min(view.tiles_to_come, n.spaces) * option.refill)


@play(spaces=number(12))
def spend_before_a_river(view: View, option: Option, n: Any) -> float:
    """If a river within {spaces space} would take cards from your present hand, go as far as you can."""
    squeezed = me(view).hand_size >= view.settings.river_limit and river_within(view, n.spaces)
    return spaces_moved(view, option) if squeezed else 0


@play()
def most_cards(view: View, option: Option, n: Any) -> float:
    """Play as many cards as you can."""
    return option.cards


@play(cards=number(2))
def fast_in_bunches(view: View, option: Option, n: Any) -> float:
    """Make no silver play or gold play of fewer than {cards card}."""
    return not (option.colour in (SILVER, GOLD) and option.cards < n.cards)


@play(cards=number(3))
def fly(view: View, option: Option, n: Any) -> float:
    """If you hold at least {cards} gold, play gold."""
    return bool(option.colour == GOLD and held(view, GOLD) >= n.cards)


@play(cards=number(3))
def walk(view: View, option: Option, n: Any) -> float:
    """If you hold at least {cards} bronze, play bronze."""
    return bool(option.colour == BRONZE and held(view, BRONZE) >= n.cards)


@play(spaces=number(5))
def walk_when_ahead(view: View, option: Option, n: Any) -> float:
    """If you lead by {spaces space} or more, play bronze."""
    return bool(option.colour == BRONZE and lead(view) >= n.spaces)


@play(tiles=number(6))
def save_gold(view: View, option: Option, n: Any) -> float:
    """Play no gold until the unlaid tiles are down to {tiles}."""
    gold = 0
    for kind in range(view.settings.first_kind[GOLD], view.settings.first_kind[GOLD + 1]):
        gold += option.counts[kind]
    return bool(gold == 0 or view.tiles_to_come <= n.tiles)


@play(cards=number(3))
def keep_a_hand(view: View, option: Option, n: Any) -> float:
    """Leave yourself at least {cards card}, counting those that you would draw."""
    return bool(cards_left(view, option) + option.refill >= n.cards)


@play(cards=number(7))
def spend_a_big_hand(view: View, option: Option, n: Any) -> float:
    """If you hold {cards card} or more, go as far as you can."""
    return spaces_moved(view, option) if me(view).hand_size >= n.cards else 0


@play(cards=number(2))
def camp_when_short(view: View, option: Option, n: Any) -> float:
    """Camp if you hold {cards card} or fewer."""
    return bool(option.colour == CAMP and me(view).hand_size <= n.cards)


@play(spaces=number(3))
def camp_when_slow(view: View, option: Option, n: Any) -> float:
    """Camp if your longest play is {spaces space} or fewer."""
    return bool(option.colour == CAMP and longest_play(view) <= n.spaces)


@play(spaces=number(3))
def no_short_moves(view: View, option: Option, n: Any) -> float:
    """Camp or go at least {spaces space}: never make a shorter move."""
    return bool(option.colour == CAMP or spaces_moved(view, option) >= n.spaces)


@play()
def never_camp(view: View, option: Option, n: Any) -> float:
    """Never camp."""
    return option.colour != CAMP


@play()
def dash_from_a_village(view: View, option: Option, n: Any) -> float:
    """From a village, go as far as you can."""
    return spaces_moved(view, option) if terrain_at(view, me(view).space) == VILLAGE else 0


@play()
def wade_out(view: View, option: Option, n: Any) -> float:
    """From a swamp, play the lowest sum that moves you."""
    wading = terrain_at(view, me(view).space) == SWAMP and option.distance > 0
    return FIRST - option.total if wading else 0.0


@play(tiles=number(1, least=0))
def sprint(view: View, option: Option, n: Any) -> float:
    """With at most {tiles tile} unlaid, go as far as you can."""
    return spaces_moved(view, option) if view.tiles_to_come <= n.tiles else 0
