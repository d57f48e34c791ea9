"""What `expert` thinks a hand is worth, in drawn cards."""

from __future__ import annotations

from typing import Any, Final

from ....kernels.kernel import inline, kernel
from ....kernels.lanes import Lanes, lanes, most, where
from ....kernels.structs import Array, Float, Int, Int32, Struct
from ..state import BRONZE, CAMP, GOLD, MIXED, Option, View
from .race import Race

AT_ONCE: Final = 8  # options that are weighed together


class Hand(Struct):
    """By colour."""

    cards = Array(Int, 3)
    pips = Array(Int, 3)
    pip = Array(Float, 3)  # the worth of one pip
    toll = Array(Float, 3)  # the cost of having to play the colour at all


class Spent(Struct):
    """What each of a few options takes from the hand, by colour."""

    cards = Array(Int32, CAMP + 1, AT_ONCE)
    pips = Array(Int32, CAMP + 1, AT_ONCE)


@inline
def burst_of(view: View, cards: Lanes, pips: Lanes) -> Lanes:
    """The pips of the longest play of one colour, roughly."""
    return pips * view.settings.max_play / most(cards, view.settings.max_play)


@kernel
def read_hand(view: View, race: Race, hand: Hand, params: Any) -> None:
    rules = view.settings
    best = max(rules.refill[0], rules.refill[1], rules.refill[2])
    for colour in range(BRONZE, GOLD + 1):
        cards = pips = 0
        for index in range(rules.first_kind[colour], rules.first_kind[colour + 1]):
            cards, pips = cards + view.hand[index], pips + view.hand[index] * rules.kinds[index].value
        hand.cards[colour], hand.pips[colour] = cards, pips
        forgone = min(best - rules.refill[colour], 3)
        hand.pip[colour] = race.per_space * params.pip / (1.0 + params.pip_toll * forgone)
        hand.toll[colour] = params.toll * forgone


@inline
def spend(view: View, spent: Spent, lane: int, option: Option) -> None:
    """The lane must be clear."""
    rules = view.settings
    if option.colour != MIXED:
        spent.cards[option.colour, lane], spent.pips[option.colour, lane] = option.cards, option.total
        return
    for colour in range(BRONZE, GOLD + 1):
        cards = pips = 0
        for index in range(rules.first_kind[colour], rules.first_kind[colour + 1]):
            cards, pips = cards + option.counts[index], pips + option.counts[index] * rules.kinds[index].value
        spent.cards[colour, lane], spent.pips[colour, lane] = cards, pips


@inline
def left_after(view: View, hand: Hand, spent: Spent, params: Any) -> tuple[Lanes, Lanes, Lanes, Lanes]:
    """Of what each option leaves in hand: its worth, its burst, its pips and its cards."""
    total = held = lanes(spent.cards[BRONZE]) * 0
    worth = burst = total * 0.0
    for colour in range(BRONZE, GOLD + 1):
        cards, pips = (
            hand.cards[colour] - lanes(spent.cards[colour]),
            hand.pips[colour] - lanes(spent.pips[colour]),
        )
        colour_worth, longest = pips * hand.pip[colour] - where(cards > 0, hand.toll[colour], 0.0), 1.0 * pips
        if hand.cards[colour] > view.settings.max_play:
            colour_worth = colour_worth - params.overflow * most(cards - view.settings.max_play, 0)
            longest = burst_of(view, cards, pips)
        worth, burst, total, held = worth + colour_worth, most(burst, longest), total + pips, held + cards
    return worth, burst, total, held
