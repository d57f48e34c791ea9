"""What `expert` thinks a hand is worth, in drawn cards."""

from __future__ import annotations

from typing import Any

from ....kernels.kernel import inline, kernel
from ....kernels.structs import Array, Float, Int, Struct
from ..state import BRONZE, GOLD, MIXED, Option, View
from .race import Race


class Hand(Struct):
    """By colour."""

    cards = Array(Int, 3)
    pips = Array(Int, 3)
    pip = Array(Float, 3)  # the worth of one pip
    toll = Array(Float, 3)  # the cost of having to play the colour at all
    worth = Array(Float, 3)
    burst = Array(Float, 3)  # the pips of its longest play, roughly


@inline
def _colour_worth(view: View, hand: Hand, colour: int, cards: int, pips: int, params: Any) -> float:
    worth = pips * hand.pip[colour] - hand.toll[colour] * min(cards, 1)
    return float(worth - params.overflow * max(cards - view.settings.max_play, 0))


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
        forgone = min(most - rules.refill[colour], 3)
        hand.pip[colour] = race.per_space * params.pip / (1.0 + params.pip_toll * forgone)
        hand.toll[colour] = params.toll * forgone
        hand.worth[colour] = _colour_worth(view, hand, colour, hand.cards[colour], hand.pips[colour], params)
        hand.burst[colour] = _burst(view, hand.cards[colour], hand.pips[colour])


@inline
def left_after(view: View, hand: Hand, option: Option, params: Any) -> tuple[float, float, int]:
    """Of what an option leaves in hand: its worth, the pips of its longest play, and all its pips."""
    rules = view.settings
    worth, burst, total = 0.0, 0.0, 0
    for colour in range(BRONZE, GOLD + 1):
        cards, pips = hand.cards[colour], hand.pips[colour]
        if option.colour == colour:
            cards, pips = cards - option.cards, pips - option.total
        elif option.colour == MIXED:
            for index in range(rules.first_kind[colour], rules.first_kind[colour + 1]):
                cards -= option.counts[index]
                pips -= option.counts[index] * rules.kinds[index].value
        else:
            worth, burst, total = worth + hand.worth[colour], max(burst, hand.burst[colour]), total + pips
            continue
        worth += _colour_worth(view, hand, colour, cards, pips, params)
        burst, total = max(burst, _burst(view, cards, pips)), total + pips
    return worth, burst, total
