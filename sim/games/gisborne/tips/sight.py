"""What a player can see or count in a few seconds."""

from __future__ import annotations

from typing import Final

from ....kernels.kernel import inline, kernel
from ..helpers import chip_at, crosses_river, landing, terrain_at
from ..state import BEACH, BRONZE, GOLD, SWAMP, VILLAGE, WOLF, Option, Seat, View

FIRST: Final = 1e6  # what a sentence puts first outweighs all that it puts after


@inline
def me(view: View) -> Seat:
    return view.seats[view.seat]


@inline
def spaces_moved(view: View, option: Option) -> int:
    return landing(view, option) - me(view).space


@inline
def ends_on(view: View, option: Option, terrain: int) -> bool:
    """A pawn that stays where it is ends on nothing."""
    return option.distance > 0 and terrain_at(view, landing(view, option)) == terrain


@inline
def chip_taken(view: View, option: Option) -> int:
    """The beach is left out: whether to end the game is another question."""
    takes = option.distance > 0 and not ends_on(view, option, BEACH)
    return chip_at(view, landing(view, option)) if takes else 0


@inline
def takes_shortcut(view: View, option: Option) -> bool:
    return spaces_moved(view, option) > option.distance


@inline
def feeds_wolf(view: View, option: Option) -> bool:
    return me(view).chip_count > 0 and ends_on(view, option, WOLF)


@inline
def cards_left(view: View, option: Option) -> int:
    return me(view).hand_size - option.cards


@inline
def river_toll(view: View, option: Option) -> int:
    """The cards that a laid river would take."""
    over = cards_left(view, option) + 1 - view.settings.river_limit
    return max(over, 0) if crosses_river(view, landing(view, option)) else 0


@kernel
def river_within(view: View, spaces: int) -> bool:
    return crosses_river(view, me(view).space + spaces)


@inline
def held(view: View, colour: int) -> int:
    cards = 0
    for kind in range(view.settings.first_kind[colour], view.settings.first_kind[colour + 1]):
        cards += view.hand[kind]
    return cards


@inline
def is_full_play(view: View, option: Option) -> bool:
    """Whether no further card could be added to it."""
    if option.cards == 0:
        return False
    mixing = terrain_at(view, me(view).space) == VILLAGE
    most = me(view).hand_size if mixing else held(view, option.colour)
    return option.cards == min(most, view.settings.max_play)


@kernel
def _best_cards(view: View, first_kind: int, end_kind: int) -> int:
    total, room, below = 0, view.settings.max_play, 1_000
    while room > 0:
        value = cards = 0
        for kind in range(first_kind, end_kind):
            each = view.settings.kinds[kind].value
            if view.hand[kind] and value <= each < below:
                value, cards = each, view.hand[kind] + cards * (each == value)
        if cards == 0:
            break
        total, room, below = total + value * min(cards, room), room - cards, value
    return total


@kernel
def longest_play(view: View) -> int:
    """The spaces that the hand can go in one play, before any shortcut."""
    rules, terrain, best = view.settings, terrain_at(view, me(view).space), 0
    if terrain == VILLAGE:
        return _best_cards(view, 0, rules.kind_count)
    for colour in range(BRONZE, GOLD + 1):
        best = max(best, _best_cards(view, rules.first_kind[colour], rules.first_kind[colour + 1]))
    return best // rules.swamp_divisor if terrain == SWAMP else best


@inline
def foremost_rival(view: View) -> int:
    """Its space."""
    return view.seats[view.order[1 if me(view).rank == 0 else 0]].space


@inline
def lead(view: View) -> int:
    """In spaces; below 0 when behind."""
    return me(view).space - foremost_rival(view)
