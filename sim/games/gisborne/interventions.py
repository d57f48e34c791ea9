"""What `worth` can bar a seat from, and give it."""

from __future__ import annotations

from ...kernels.chance import take_random
from ...kernels.kernel import kernel
from .rules import overtake
from .state import BOX, MIXED, PLAY, Option, State, View

# Each takes a number: a colour; the largest hand that it applies to (twice); the worst rank, likewise.
NO_COLOUR, NO_CAMP, ONLY_CAMP, BOX_NONE, BOX_ALL, NO_MIXING = range(1, 7)
# A kind of card; a space; how many.
CARD, HEAD_START, BOXED_CARDS = range(1, 4)


@kernel
def allows(view: View, option: Option, ban: int, value: int) -> bool:
    me = view.seats[view.seat]
    if view.decision == BOX:
        if ban == BOX_NONE and me.rank <= value:
            return option.cards == 0
        return ban != BOX_ALL or option.cards == view.due
    if view.decision != PLAY:
        return True
    if ban == NO_COLOUR:
        cards = 0
        for kind in range(view.settings.first_kind[value], view.settings.first_kind[value + 1]):
            cards += option.counts[kind]
        return cards == 0
    if ban in (NO_CAMP, ONLY_CAMP) and me.hand_size <= value:
        return (option.cards == 0) == (ban == ONLY_CAMP)
    return ban != NO_MIXING or option.colour != MIXED


@kernel
def give(state: State, seat: int, gift: int, value: int) -> None:
    """Cards come out of the deck, so that the game has as many as ever."""
    player = state.seats[seat]
    if gift == CARD:
        for index in range(state.deck_size):
            if state.deck[index] == value:
                state.deck_size -= 1
                state.deck[index] = state.deck[state.deck_size]
                state.hands[seat, value] += 1
                player.hand_size += 1
                return
    elif gift == HEAD_START:
        player.space = value
        state.spaces[value].occupied = True
        overtake(state, seat)
    else:
        for _ in range(min(value, state.deck_size)):
            state.boxes[take_random(state.card_rng, state.deck, state.deck_size)] += 1
            state.deck_size -= 1
            player.boxed += 1
