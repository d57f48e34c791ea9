"""Accounts for the tiles' backs in a typed position of Survive, which may leave out those seen."""

from __future__ import annotations

from copy import copy

from ...engine.position import Impossible
from ...kernels.chance import Rng, random_unit
from ...kernels.kernel import assign, kernel, scratch
from ...kernels.structs import Array, Int16, Struct
from ...words import counted
from . import state as s
from .helpers import is_kept, unseen_backs, volcanoes_to_go
from .limits import MAX_PLAYERS
from .notation import back_name
from .position_keys import ANY_LAND, LANDS, Position, read_tiles
from .state import BACK_COUNT, State, View
from .view import held_by_rivals, unnamed_backs


def count_creatures(view: View, kind: int) -> int:
    return sum(creature.kind == kind for creature in view.creatures)


@kernel
def _spare(state: State, land: int) -> int:
    """The unseen backs of the kinds that are kept, beyond those that the rivals' hands need."""
    spare = -held_by_rivals(state, land)
    for back in range(s.DOLPHIN, s.BLANK):
        spare += unseen_backs(state, land, back)
    return spare


@kernel
def _draw_land(state: State, back: int, rng: Rng, at_random: bool) -> int:
    """The terrain of a held tile with this back, or with any for `NONE`; `NONE` if there can be none."""
    total, drawn = 0.0, s.NONE
    for land in range(s.BEACH, s.MOUNTAIN + 1):
        spare, sunk = _spare(state, land), unnamed_backs(state, land)
        fitting = spare if back == s.NONE else unseen_backs(state, land, back)
        if min(spare, sunk, fitting) > 0:
            odds = fitting * sunk / (sunk + state.tiles_left[land])
            total += odds
            if drawn == s.NONE or (at_random and random_unit(rng) * total < odds):
                drawn = land
    return drawn


@kernel
def _draw_lands(state: State, rng: Rng, at_random: bool) -> int:
    """Give every held tile a terrain, yours first. Returns a seat with one that fits none, or `NONE`."""
    for back in range(BACK_COUNT):
        while state.hand[ANY_LAND, back]:
            land = _draw_land(state, back, rng, at_random)
            if land == s.NONE:
                return state.seat
            state.hand[ANY_LAND, back] -= 1
            state.hand[land, back] += 1
            state.seats[state.seat].held[ANY_LAND] -= 1
            state.seats[state.seat].held[land] += 1
    for seat, player in enumerate(state.seats):
        while player.held[ANY_LAND]:
            land = _draw_land(state, s.NONE, rng, at_random)
            if land == s.NONE:
                return seat
            player.held[ANY_LAND] -= 1
            player.held[land] += 1
    return s.NONE


class _Hands(Struct):
    own = Array(Int16, 5, BACK_COUNT)
    held = Array(Int16, MAX_PLAYERS, 5)


@kernel
def fill_gaps(state: State, rng: Rng) -> None:
    """The terrains that a position leaves out. If a draw ends badly, the lowest that fit will do."""
    typed = scratch(_Hands)
    assign(typed.own, state.hand)
    for seat, player in enumerate(state.seats):
        assign(typed.held[seat], player.held)
    if _draw_lands(state, rng, True) != s.NONE:
        assign(state.hand, typed.own)
        for seat, player in enumerate(state.seats):
            assign(player.held, typed.held[seat])
        _draw_lands(state, rng, False)


def count_backs(state: State, position: Position, serpents: int) -> None:
    volcanoes = state.settings.volcanoes
    for land, back, path in read_tiles(position.seen, "seen"):
        if back is None:
            raise Impossible('name the backs, as in "beach shark".', *path)
        if back == s.VOLCANO and not state.ending and volcanoes_to_go(state) == 1:
            ending = "the volcano ends" if volcanoes == 1 else f"{volcanoes} volcanoes end"
            raise Impossible(f"{ending} the game.", *path)
        state.seen[land, back] += unseen_backs(state, land, back) >= 0  # one too many is enough to refuse
    for land in LANDS:
        _check_backs(state, position, land)
    _must_have_seen(
        state, s.NEW_SHARK, count_creatures(state, s.SHARK), "the sharks on the board", "creatures"
    )
    _must_have_seen(
        state, s.NEW_WHALE, count_creatures(state, s.WHALE), "the whales on the board", "creatures"
    )
    _must_have_seen(state, s.NEW_BOAT, state.boat_count - state.settings.boat_count, "the boats", "boats")
    missing = count_creatures(state, s.SERPENT) < serpents
    _must_have_seen(state, s.WHIRLPOOL, missing, f"fewer than {counted(serpents, 'serpent')}", "creatures")
    if state.decision == s.TARGET:
        _must_have_seen(state, state.tile, 1, "the tile being played", "playing")
    if (seat := _draw_lands(copy(state), Rng(), False)) != s.NONE:
        whose = "your tiles" if seat == state.seat else "all the tiles in hands"
        raise Impossible(
            f"too few tiles of the right kinds can have sunk to account for {whose}.",
            "seat",
            seat + 1,
            "tiles",
        )


def _check_backs(state: State, position: Position, land: int) -> None:
    name = s.TERRAINS[land]
    hand = ("seat", position.you, "tiles")
    for back in range(BACK_COUNT):
        if unseen_backs(state, land, back) < 0:
            have = counted(state.settings.backs[land, back], f"{name} tile")
            path = hand if state.hand[land, back] else ("seen",)
            raise Impossible(f"the game has only {have} with a {back_name(back)}.", *path)
    if (unnamed := unnamed_backs(state, land)) < 0:
        sunk = int(state.settings.backs[land].sum()) - state.tiles_left[land]
        raise Impossible(f"{sunk - unnamed} {name} tiles are seen or held, but only {sunk} have sunk.", name)
    if _spare(state, land) < 0:
        raise Impossible(
            f"the others hold more {name} tiles than are left of the kinds that are kept.", "seat"
        )
    if not state.ending and unseen_backs(state, land, s.VOLCANO) > state.tiles_left[land]:
        what = (
            "the volcano has ended the game"
            if volcanoes_to_go(state) == 1
            else f'a volcano was among them. Name each one in "seen", as "{name} volcano"'
        )
        raise Impossible(f"so many {name} tiles have sunk that {what}.", name)


def _must_have_seen(state: State, back: int, count: int, what: str, key: str) -> None:
    """What the board shows to have been turned up counts as seen. The lower terrains sank first."""
    count -= int(state.seen[:, back].sum())
    for land in LANDS:
        spare = _spare(state, land) if is_kept(back) else count
        found = max(0, min(count, spare, unseen_backs(state, land, back), unnamed_backs(state, land)))
        state.seen[land, back] += found
        count -= found
    if count > 0:
        raise Impossible(f"too few {back_name(back)} tiles can have sunk to account for {what}.", key)
