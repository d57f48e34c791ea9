"""What can be guessed of rivals' hands: the cards that they keep are not like those that they draw."""

from __future__ import annotations

from typing import Final

from ...engine.belief import Belief, Lottery, add_ticket, cue_blocks, learn, model_of
from ...kernels.chance import random_below
from ...kernels.kernel import address_of, kernel, scratch
from .helpers import unseen_cards
from .state import CAMP, Option, State, View

_SIZES, _STAGES, _MANY = 12, 12, 4
_HAND, _WHERE, _RANK, _PLAYED = cue_blocks(_SIZES, 3 * _STAGES, 5 * 3, (CAMP + 1) * (_MANY + 1) * 3)
_WATCH_ONE_IN: Final = 2


@kernel
def offer_cards(view: View, seat: int, with_play: bool, lottery: Lottery) -> None:
    """A ticket for each kind of card that the seat to act cannot see."""
    player, rules = view.seats[seat], view.settings
    size, play = min(player.hand_size // 3, 2), player.last_play
    stage = min(player.space * _STAGES // rules.layout_count, _STAGES - 1)
    lottery.count = 0
    for kind in range(rules.kind_count):
        cues = add_ticket(lottery, kind, unseen_cards(view, kind), 0).cues
        cues[0] = _HAND + min(player.hand_size, _SIZES - 1)
        cues[1] = _WHERE + stage * 3 + size
        cues[2] = _RANK + player.rank * 3 + size
        told = (play.colour * (_MANY + 1) + min(play.cards, _MANY)) * with_play
        cues[3] = _PLAYED + told * 3 + size


@kernel
def watch(state: State, option: Option, belief: Belief) -> int:
    seat = random_below(belief.rng, state.players)
    if not state.over and seat != state.seat and random_below(belief.rng, _WATCH_ONE_IN) == 0:
        lottery = scratch(Lottery)
        # A position may leave out the last plays, so it learns to do without them too.
        offer_cards(state, seat, random_below(belief.rng, 3) > 0, lottery)
        for ticket in lottery.tickets:
            ticket.true = state.hands[seat, ticket.label]
        for _ in range(state.seats[seat].hand_size):
            learn(lottery, model_of(address_of(belief), seat), belief.rng)
    return 0
