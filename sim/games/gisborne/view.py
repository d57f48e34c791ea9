"""G22: from a state to what a seat knows, and back to a state that it might be."""

from __future__ import annotations

from ...kernels.chance import Rng, random_bits, take_random
from ...kernels.kernel import assign, clear, inline, kernel
from .rules import seed_chance
from .state import PLAY, State, View


@inline
def show(state: State) -> None:
    assign(state.hand, state.hands[state.seat])


@kernel
def sample(view: View, state: State, rng: Rng) -> None:
    assign(state, view)
    seed_chance(state, random_bits(rng))
    # Whoever has chosen in secret chooses again, so no play has to be invented.
    state.to_choose = (1 << view.players) - 1 if view.decision == PLAY else 0
    _list_unseen_pieces(state)
    _deal_unseen_cards(state, rng)


@kernel
def _list_unseen_pieces(state: State) -> None:
    tiles = chips = 0
    for tile in range(1, state.settings.tile_count - 1):
        if not state.tile_laid[tile]:
            state.unlaid[tiles] = tile
            tiles += 1
    for chip in range(state.settings.chip_count):
        if not state.chip_seen[chip]:
            state.stack[chips] = chip
            chips += 1


@kernel
def unseen_cards(view: View, kind: int) -> int:
    """How many cards of a kind are in the deck, the boxes or other players' hands."""
    count: int = view.settings.kinds[kind].count - view.hand[kind] - view.discards[kind]
    for player in view.seats:
        if player.to_move:
            count -= player.last_play.counts[kind]
    return count


@kernel
def _deal_unseen_cards(state: State, rng: Rng) -> None:
    size = 0
    for kind in range(state.settings.kind_count):
        for _ in range(unseen_cards(state, kind)):
            state.deck[size] = kind
            size += 1
    clear(state.hands)
    clear(state.boxes)
    assign(state.hands[state.seat], state.hand)
    for seat in range(state.players):
        for _ in range(0 if seat == state.seat else state.seats[seat].hand_size):
            state.hands[seat, take_random(rng, state.deck, size)] += 1
            size -= 1
        for _ in range(state.seats[seat].boxed):
            state.boxes[take_random(rng, state.deck, size)] += 1
            size -= 1
