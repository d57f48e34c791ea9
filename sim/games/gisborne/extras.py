"""Gisborne, as replays and advice see it."""

from __future__ import annotations

from ...engine.guide import Guide
from ...kernels.chance import Rng, random_bits, take_random
from ...kernels.kernel import inline, kernel
from . import position, reasons
from .helpers import unseen_cards
from .notation import Notation
from .rules import seed_chance
from .state import DISCARD, PLAY, Event, State
from .tips import TIPS
from .witness import Witness


@kernel
def _fill_discards(state: State, rng: Rng) -> None:
    size, missing = 0, state.discard_size
    for kind in range(state.settings.kind_count):
        missing -= state.discards[kind]
        for _ in range(unseen_cards(state, kind)):
            state.deck[size] = kind
            size += 1
    for taken in range(missing):
        state.discards[take_random(rng, state.deck, size - taken)] += 1


@kernel
def fill_gaps(state: State, rng: Rng) -> None:
    """The cards of the discard pile, and the chips lost to wolves, that the position does not name."""
    _fill_discards(state, rng)
    size = 0
    for chip in range(state.settings.chip_count):
        if not state.chip_seen[chip]:
            state.stack[size] = chip
            size += 1
    for taken in range(size - state.chips_in_stack):
        state.chip_seen[take_random(rng, state.stack, size - taken)] = True


@inline
def redraw(state: State, rng: Rng) -> None:
    """The piles have no order, so new streams are a new shuffle."""
    seed_chance(state, random_bits(rng))
    if state.decision == PLAY:
        state.to_choose = (1 << state.players) - 1


@inline
def goes_on(state: State, decision: int, seat: int) -> bool:
    """All the cards given up at one river are one plan."""
    return decision == DISCARD and state.decision == DISCARD and state.seat == seat and not state.over


def decider(state: State, event: Event, first: int) -> int | None:
    return first if event in (Event.CAMP, Event.MOVE, Event.DISCARD, Event.BONUS) else None


def situation(notation: Notation) -> list[str]:
    hand = notation.cards(notation.state.hand.tolist()) or "no movement card"
    return [*notation.draw().split("\n"), f"You hold {hand}."]


_GUIDE = Guide(
    position=position.Position,
    build=position.build,
    describe=position.describe,
    situation=situation,
    reasons=reasons.reasons,
    tells_events=True,
    decider=decider,
    witness=Witness,
    fill_gaps=fill_gaps,
    redraw=redraw,
    goes_on=goes_on,
)
EXTRAS = (_GUIDE, TIPS)
