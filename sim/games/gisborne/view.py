"""G22: from a state to what a seat knows, and back to a state that it might be."""

from __future__ import annotations

from ...engine.belief import Believing, Lottery, draw, model_of, weigh
from ...kernels.chance import Rng, random_bits, take_random
from ...kernels.kernel import assign, clear, inline, kernel, scratch
from .belief import offer_cards, watch
from .helpers import unseen_cards
from .rules import seed_chance
from .state import PLAY, State, View


@inline
def show(state: State) -> None:
    assign(state.hand, state.hands[state.seat])


@inline
def sample(view: View, state: State, rng: Rng) -> None:
    sample_by(view, state, rng, 0)


@kernel
def sample_by(view: View, state: State, rng: Rng, belief: int) -> None:
    assign(state, view)
    seed_chance(state, random_bits(rng))
    # Whoever has chosen in secret chooses again, so no play has to be invented.
    state.to_choose = (1 << view.players) - 1 if view.decision == PLAY else 0
    _list_unseen_pieces(state)
    clear(state.hands)
    clear(state.boxes)
    if belief:
        _guess_hands(state, rng, belief)
    _deal_unseen_cards(state, rng, belief == 0)
    assign(state.hands[state.seat], state.hand)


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


@inline
def _dealt(state: State, kind: int) -> int:
    count = 0
    for seat in range(state.players):
        count += state.hands[seat, kind]
    return count


@kernel
def _guess_hands(state: State, rng: Rng, belief: int) -> None:
    lottery = scratch(Lottery)
    for seat in range(state.players):
        if seat != state.seat:
            offer_cards(state, seat, True, lottery)
            for ticket in lottery.tickets:
                ticket.copies -= _dealt(state, ticket.label)
            weigh(lottery, model_of(belief, seat))
            for _ in range(state.seats[seat].hand_size):
                state.hands[seat, draw(lottery, rng)] += 1


@kernel
def _deal_unseen_cards(state: State, rng: Rng, to_hands: bool) -> None:
    size = 0
    for kind in range(state.settings.kind_count):
        for _ in range(unseen_cards(state, kind) - _dealt(state, kind)):
            state.deck[size] = kind
            size += 1
    for seat in range(state.players):
        for _ in range(state.seats[seat].hand_size if to_hands and seat != state.seat else 0):
            state.hands[seat, take_random(rng, state.deck, size)] += 1
            size -= 1
        for _ in range(state.seats[seat].boxed):
            state.boxes[take_random(rng, state.deck, size)] += 1
            size -= 1


BELIEVING = Believing(sample_by, watch, games=2_000)
