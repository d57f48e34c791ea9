"""Tips on bonus cards, and on what to give up at a river."""

from __future__ import annotations

from functools import partial
from typing import Any

from ....kernels.kernel import inline, kernel
from ....policies.tips import number, tip
from ..helpers import next_chip, terrain_at
from ..policies.common import is_last_round
from ..policies.sums import has_sum, sums_left
from ..state import VILLAGE, Option, View
from .sight import FIRST, held, lead, me, river_within

box = partial(tip, "gisborne", "box")
discard = partial(tip, "gisborne", "discard")


@inline
def _box_all_if(option: Option, condition: bool) -> int:
    return option.cards if condition else 0


@inline
def _box_all_or_keep_all(option: Option, boxes: bool) -> int:
    return option.cards if boxes else -option.cards


@inline
def _fill_hand_to(view: View, option: Option, cards: int) -> int:
    return -abs(me(view).hand_size + view.due - option.cards - cards)


@kernel
def _lead_with_cards(view: View, spaces_a_card: int) -> int:
    """Over the rival who comes nearest."""
    least = int(FIRST)
    for seat, rival in enumerate(view.seats):
        if seat != view.seat:
            cards = me(view).hand_size - rival.hand_size
            least = min(least, me(view).space - rival.space + spaces_a_card * cards)
    return least


@kernel
def _most_of_a_rival(view: View) -> tuple[int, int]:
    """Cards in hand, and cards boxed."""
    cards = boxed = 0
    for seat, rival in enumerate(view.seats):
        if seat != view.seat:
            cards, boxed = max(cards, rival.hand_size), max(boxed, rival.boxed)
    return cards, boxed


@box()
def keep_all(view: View, option: Option, n: Any) -> float:
    """Keep all your bonus cards."""
    return -option.cards


@box()
def box_all(view: View, option: Option, n: Any) -> float:
    """Box all your bonus cards."""
    return option.cards


@box(tiles=number(2, least=0))
def box_late(view: View, option: Option, n: Any) -> float:
    """With at most {tiles tile} unlaid, box all your bonus cards; until then, keep them all."""
    return _box_all_or_keep_all(option, view.tiles_to_come <= n.tiles)


@box(spaces=number(8))
def box_when_ahead(view: View, option: Option, n: Any) -> float:
    """If you lead by {spaces space} or more, box all your bonus cards."""
    return _box_all_if(option, lead(view) >= n.spaces)


@box(spaces=number(14), card=number(2))
def box_when_strong(view: View, option: Option, n: Any) -> float:
    """Box all if {spaces space} or more ahead of every rival, counting each held card as {card space}."""
    return _box_all_if(option, _lead_with_cards(view, n.card) >= n.spaces)


@box(cards=number(8))
def fill_your_hand(view: View, option: Option, n: Any) -> float:
    """Keep bonus cards until your hand has {cards card}, and box the rest."""
    return _fill_hand_to(view, option, n.cards)


@box(cards=number(4))
def fill_by_tiles(view: View, option: Option, n: Any) -> float:
    """Keep bonus cards until your hand has {cards card} for each unlaid tile, and box the rest."""
    return _fill_hand_to(view, option, n.cards * view.tiles_to_come)


@box(cards=number(4), spaces=number(12))
def fill_unless_ahead(view: View, option: Option, n: Any) -> float:
    """Box all if {spaces space} ahead; otherwise keep cards until you hold {cards} for each unlaid tile."""
    return _fill_hand_to(view, option, 0 if lead(view) >= n.spaces else n.cards * view.tiles_to_come)


@box(cards=number(3))
def outdraw_the_table(view: View, option: Option, n: Any) -> float:
    """Box all your bonus cards if you hold at least {cards card} more than every rival."""
    return _box_all_if(option, me(view).hand_size >= _most_of_a_rival(view)[0] + n.cards)


@box(cards=number(6))
def answer_a_boxer(view: View, option: Option, n: Any) -> float:
    """Box all your bonus cards if a rival has boxed at least {cards card} more than you."""
    return _box_all_if(option, _most_of_a_rival(view)[1] >= me(view).boxed + n.cards)


@box()
def keep_when_behind(view: View, option: Option, n: Any) -> float:
    """Before the last round, keep all your bonus cards unless you lead the race."""
    return -_box_all_if(option, me(view).rank > 0 and not is_last_round(view))


@box(spaces=number(8), cards=number(6))
def box_before_a_river(view: View, option: Option, n: Any) -> float:
    """With a river within {spaces space}, box all your bonus cards if you hold {cards} or more."""
    return _box_all_if(option, river_within(view, n.spaces) and me(view).hand_size >= n.cards)


@discard()
def discard_lowest(view: View, option: Option, n: Any) -> float:
    """Give up the card with the lowest number."""
    return -option.total


@discard()
def discard_odd_colour(view: View, option: Option, n: Any) -> float:
    """Give up the lowest card of the colour that you hold fewest of."""
    return -FIRST * held(view, option.colour) - option.total


@discard()
def discard_for_a_chip(view: View, option: Option, n: Any) -> float:
    """Keep cards that add up to the distance of the next chip."""
    space = me(view).space
    chip = next_chip(view, space)
    return chip >= 0 and has_sum(sums_left(view, option, terrain_at(view, space) == VILLAGE), chip - space)
