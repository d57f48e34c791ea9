"""Survive, as replays and advice see it."""

from __future__ import annotations

from collections.abc import Hashable, Sequence

from ...engine.guide import Guide
from ...kernels.chance import Rng, random_below, random_bits
from ...kernels.kernel import inline, kernel
from ...kernels.structs import as_array
from ...words import counted, seat_name
from . import position, position_backs, position_keys, reasons, state as s
from .notation import PASSES, Notation, back_name
from .opening import seed_chance
from .state import (
    BEACH,
    MOUNTAIN,
    MOVE,
    PICK,
    RESCUE,
    TARGET,
    Event,
    Option,
    State,
)
from .tips import TIPS
from .witness import Witness


@kernel
def redraw(state: State, rng: Rng) -> None:
    """New rolls, and the backs shuffled among the standing tiles of each terrain."""
    seed_chance(state, random_bits(rng))
    for terrain in range(BEACH, MOUNTAIN + 1):
        size = 0
        for tile in range(state.settings.tile_count):
            at = state.settings.island[tile]
            if state.hexes[at].terrain == terrain:
                state.pile[size] = at
                size += 1
                other = state.pile[random_below(rng, size)]
                state.back[at], state.back[other] = state.back[other], state.back[at]


@inline
def goes_on(state: State, decision: int, seat: int) -> bool:
    """A plan is an explorer and its place, a turn's tiles and moves, or all who board a new boat."""
    now = state.decision
    in_turn = now in (TARGET, MOVE) or state.tiles_played > 0
    return not state.over and (decision == PICK or in_turn or decision == now == RESCUE)


def effect(decision: int, taken: Sequence[Option], state: State, seat: int) -> Hashable:
    """Where the pieces stand, whichever of two equal ones it is and whatever the order of the moves."""
    if decision in (s.SINK, s.CREATURE, s.REPEL):  # what follows these turns on hidden things
        return tuple((option.action, option.origin, option.target) for option in taken)
    pieces = zip(as_array(state.explorers).tolist(), state.remembered[seat].tolist(), strict=False)
    first, swum = seat * state.settings.own_explorers, state.swum
    explorers = (
        (owner, place, at * (place < s.SAFE), value, owner == seat and swum >> (index - first) & 1)
        for index, ((owner, place, at), value) in enumerate(pieces)
    )
    return (
        (state.decision, state.moves_left, state.tile, state.tiles_played, state.hands[seat].tobytes()),
        tuple(sorted(explorers)),
        tuple(sorted(as_array(state.boats)["hex"].tolist())),
        tuple(sorted(as_array(state.creatures).tolist())),
    )


def decider(state: State, event: Event, first: int) -> int | None:
    chosen = (Event.PLACE, Event.MOOR, Event.PLAY_TILE, Event.CHOICE, Event.SINK, Event.REPEL)
    return state.seat if event in chosen else None


def unspoken(state: State, option: Option) -> str | None:
    if option.action != s.PASS or state.decision == s.REPEL:
        return None
    verb, *rest = PASSES[state.decision].split()
    return " ".join([f"{verb.capitalize()}s", *rest]) + "."


def situation(notation: Notation) -> list[str]:
    state, lines = notation.state, notation.board_lines()
    for seat, player in enumerate(state.seats):
        on_board = sum(player.groups[place].bit_count() for place in (s.ON_LAND, s.SWIMMING, s.ABOARD))
        lines.append(
            f"{seat_name(seat)}: {on_board} on the board, {player.saved} safe, "
            f"{player.groups[s.LOST].bit_count()} lost, {counted(player.hand_size, 'tile')} in hand"
        )
    hand = [back_name(back) for back, count in enumerate(state.hand.sum(axis=0)) for _ in range(count)]
    return lines + [f"You hold: {', '.join(hand)}."] * bool(hand)


_GUIDE = Guide(
    position=position_keys.Position,
    build=position.build,
    describe=position_keys.describe,
    situation=situation,
    effect=effect,
    reasons=reasons.reasons,
    ruinous=reasons.ruinous,
    plan_kinds={"pick": "place", "tile": "move", "target": "move"},
    tells_events=True,
    decider=decider,
    unspoken=unspoken,
    witness=Witness,
    fill_gaps=position_backs.fill_gaps,
    redraw=redraw,
    goes_on=goes_on,
    effort=2_000_000,
    finalists=6,
)
EXTRAS = (_GUIDE, TIPS)
