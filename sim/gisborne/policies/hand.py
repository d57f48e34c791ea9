"""What `expert` thinks a hand is worth."""

from __future__ import annotations

from typing import Any, Final

from ...kernel import inline, kernel
from ...structs import Array, Float, Int, Struct
from ..state import BRONZE, GOLD, MIXED, Option, View
from .race import Race

LONGEST_GAP: Final = 31  # the sums that a hand can make are kept as the bits of one number
_ALL_GAPS: Final = (1 << (LONGEST_GAP + 1)) - 1


class Hand(Struct):
    """By colour."""

    cards = Array(Int, 3)
    pips = Array(Int, 3)
    pip = Array(Float, 3)  # the worth of one pip, in drawn cards
    toll = Array(Float, 3)  # the cost of having to play the colour at all
    worth = Array(Float, 3)
    burst = Array(Float, 3)  # the pips of its longest play, roughly


@inline
def _colour_worth(hand: Hand, colour: int, cards: int, pips: int, params: Any) -> float:
    worth: float = pips * hand.pip[colour] + cards * params.card - hand.toll[colour] * min(cards, 1)
    return worth


@inline
def _burst(view: View, cards: int, pips: int) -> float:
    return pips if cards <= view.settings.max_play else pips * view.settings.max_play / cards


@kernel
def read_hand(view: View, race: Race, hand: Hand, params: Any) -> None:
    rules = view.settings
    for index in range(rules.kind_count):
        kind = rules.kinds[index]
        hand.cards[kind.colour] += view.hand[index]
        hand.pips[kind.colour] += view.hand[index] * kind.value
    most = max(rules.refill[0], rules.refill[1], rules.refill[2])
    for colour in range(BRONZE, GOLD + 1):
        forgone = min(most - rules.refill[colour], 4)
        hand.pip[colour] = race.per_space * params.pip / (1.0 + params.pip_toll * forgone)
        hand.toll[colour] = params.toll * forgone - params.variety
        hand.worth[colour] = _colour_worth(hand, colour, hand.cards[colour], hand.pips[colour], params)
        hand.burst[colour] = _burst(view, hand.cards[colour], hand.pips[colour])


@inline
def left_after(view: View, hand: Hand, option: Option, params: Any) -> tuple[float, float]:
    """The worth, in drawn cards, of what an option leaves in hand, and the pips of its longest play."""
    rules = view.settings
    worth = burst = 0.0
    for colour in range(BRONZE, GOLD + 1):
        cards, pips = hand.cards[colour], hand.pips[colour]
        if option.colour == colour:
            cards, pips = cards - option.cards, pips - option.total
        elif option.colour == MIXED:
            for index in range(rules.first_kind[colour], rules.first_kind[colour + 1]):
                cards -= option.counts[index]
                pips -= option.counts[index] * rules.kinds[index].value
        else:
            worth += hand.worth[colour]
            burst = max(burst, hand.burst[colour])
            continue
        worth += _colour_worth(hand, colour, cards, pips, params)
        burst = max(burst, _burst(view, cards, pips))
    return worth, burst


@kernel
def can_make(view: View, option: Option, total: int, mixing: bool) -> bool:
    """Whether some of the cards that an option leaves in hand add up to a total."""
    if total > LONGEST_GAP:
        return False
    rules, sums, made = view.settings, 1, 0
    for colour in range(BRONZE, GOLD + 1):
        for index in range(rules.first_kind[colour], rules.first_kind[colour + 1]):
            value = rules.kinds[index].value
            if value <= total:
                for _ in range(min(view.hand[index] - option.counts[index], rules.max_play)):
                    sums |= (sums << value) & _ALL_GAPS
        made |= sums
        if not mixing:
            sums = 1
    return made >> total & 1 == 1
