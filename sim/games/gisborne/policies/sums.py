"""The distances that a hand can make, kept as the bits of one number."""

from __future__ import annotations

from typing import Final

from ....kernels.kernel import inline
from ..state import BRONZE, GOLD, Option, View

LONGEST_SUM: Final = 31
_ALL_SUMS: Final = (1 << (LONGEST_SUM + 1)) - 1


@inline
def add_colour(view: View, option: Option, colour: int, sums: int) -> int:
    """Extend some sums by the cards of a colour that an option leaves. `max_play` limits only each kind."""
    rules = view.settings
    for index in range(rules.first_kind[colour], rules.first_kind[colour + 1]):
        value = rules.kinds[index].value
        if value <= LONGEST_SUM:
            for _ in range(min(view.hand[index] - option.counts[index], rules.max_play)):
                sums |= (sums << value) & _ALL_SUMS
    return sums


@inline
def sums_left(view: View, option: Option, mixing: bool) -> int:
    """The sums of the plays that the cards left by an option allow."""
    sums = 1
    for colour in range(BRONZE, GOLD + 1):
        sums |= add_colour(view, option, colour, sums if mixing else 1)
    return sums


@inline
def has_sum(sums: int, total: int) -> bool:
    return total <= LONGEST_SUM and sums >> total & 1 == 1
