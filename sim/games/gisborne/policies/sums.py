"""The distances that a hand can make, kept as the bits of one number."""

from __future__ import annotations

from typing import Final

from ....kernels.kernel import inline
from ..state import BRONZE, GOLD, Option, View

LONGEST_SUM: Final = 31
_ALL_SUMS: Final = (1 << (LONGEST_SUM + 1)) - 1


@inline
def add_cards(view: View, sums: int, cards: int, value: int) -> int:
    """Extend some sums by cards of one kind. `max_play` limits only each kind."""
    cards, most = min(cards, view.settings.max_play), 1
    # One card, then two more, then four: as many steps for any hand, so that the loop is predicted.
    while most <= view.settings.max_play:
        taken = min(cards, most)
        sums |= sums << min(taken * value, LONGEST_SUM + 1) & _ALL_SUMS
        cards, most = cards - taken, 2 * most
    return sums


@inline
def sums_left(view: View, option: Option, mixing: bool) -> int:
    """The sums of the plays that the cards left by an option allow."""
    rules, found = view.settings, 1
    for colour in range(BRONZE, GOLD + 1):
        sums = found if mixing else 1
        for index in range(rules.first_kind[colour], rules.first_kind[colour + 1]):
            sums = add_cards(view, sums, view.hand[index] - option.counts[index], rules.kinds[index].value)
        found |= sums
    return found


@inline
def has_sum(sums: int, total: int) -> bool:
    return total <= LONGEST_SUM and sums >> total & 1 == 1
