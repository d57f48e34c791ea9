"""Accounts for the tiles' backs in a typed position of Survive, which may leave out those seen."""

from __future__ import annotations

from ...engine.position import Impossible
from ...words import counted
from . import state as s
from .helpers import unseen_backs
from .notation import back_name
from .position_keys import LANDS, Position, read_tiles
from .state import BACK_COUNT, State, View
from .view import held_by_rivals, unnamed_backs


def count_creatures(view: View, kind: int) -> int:
    return sum(creature.kind == kind for creature in view.creatures)


def _spare(state: State, land: int) -> int:
    """The unseen backs of the kinds that are kept, beyond those that the rivals' hands need."""
    kept = sum(unseen_backs(state, land, back) for back in range(s.DOLPHIN, BACK_COUNT))
    return kept - held_by_rivals(state, land)


def count_backs(state: State, position: Position, serpents: int) -> None:
    for land, back, path in read_tiles(position.seen, "seen"):
        if back is None or (back == s.VOLCANO and not state.ending):
            why = 'name the backs, as in "beach shark".' if back is None else "the volcano ends the game."
            raise Impossible(why, *path)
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
        raise Impossible(f"so many {name} tiles have sunk that the volcano has ended the game.", name)


def _must_have_seen(state: State, back: int, count: int, what: str, key: str) -> None:
    """What the board shows to have been turned up counts as seen. The lower terrains sank first."""
    count -= int(state.seen[:, back].sum())
    for land in LANDS:
        spare = _spare(state, land) if back >= s.DOLPHIN else count
        found = max(0, min(count, spare, unseen_backs(state, land, back), unnamed_backs(state, land)))
        state.seen[land, back] += found
        count -= found
    if count > 0:
        raise Impossible(f"too few {back_name(back)} tiles can have sunk to account for {what}.", key)
