"""Tips on the tiles in hand: when to play one, and where."""

from __future__ import annotations

from functools import partial
from typing import Any

from ....kernels.kernel import inline, kernel
from ....policies.tips import number, tip
from ..pieces import controlled_by
from ..state import (
    ABOARD,
    DOLPHIN,
    MOVE_SERPENT,
    PASS,
    SHARK,
    SWIMMING,
    TARGET,
    TILE,
    WHALE,
    WIND,
    Option,
    View,
)
from .sight import (
    FIRST,
    SECOND,
    is_deadly,
    on_the_board,
    own_at,
    own_explorer,
    own_group,
    own_points_near,
    rivals_near,
    steps_to_exit,
    steps_to_own,
    value_of,
)

tile = partial(tip, "survive", "tile", "target")


@kernel
def _best_rider(view: View, back: int) -> int:
    """The most points of one's own, short of an exit, that a dolphin or the wind could carry."""
    best, swimmers = 0, own_group(view, SWIMMING) * (back == DOLPHIN)
    while swimmers:
        explorer = own_explorer(view, swimmers)
        swimmers &= swimmers - 1
        if steps_to_exit(view, view.explorers[explorer].hex) > 0:
            best = max(best, value_of(view, explorer))
    for boat in view.boats:
        if back == WIND and controlled_by(boat, view.seat) and steps_to_exit(view, boat.hex) > 0:
            best = max(best, own_at(view, ABOARD, boat.hex)[1])
    return best


@inline
def _is_ride(back: int) -> bool:
    return back in (DOLPHIN, WIND)


@inline
def _places_creature(view: View) -> bool:
    return view.decision == TARGET and view.tile >= MOVE_SERPENT


@inline
def _picks_creature_tile(view: View, option: Option) -> bool:
    return view.decision == TILE and option.piece >= MOVE_SERPENT


@inline
def _nearest_creature(view: View, option: Option) -> float:
    return -FIRST * steps_to_own(view, on_the_board(view), option.origin, 0)


@tile(points=number(2))
def ride(view: View, option: Option, n: Any) -> float:
    """Play dolphin or wind to bring your richest nearest an exit, but never for under {points point}."""
    if view.decision == TILE:
        if not _is_ride(option.piece):
            return 0.0
        points = _best_rider(view, option.piece)
        return points if points >= n.points else -1.0
    if not _is_ride(view.tile):
        return 0.0
    by_dolphin = view.tile == DOLPHIN
    is_home = steps_to_exit(view, option.origin) == 0
    if is_home or is_deadly(view, option.target, SHARK if by_dolphin else WHALE):
        return -FIRST
    points = value_of(view, option.piece) if by_dolphin else own_at(view, ABOARD, option.origin)[1]
    return SECOND * points - steps_to_exit(view, option.target)


@tile()
def banish(view: View, option: Option, n: Any) -> float:
    """Play a move-creature tile: put the creature nearest your explorers as far from them as you can."""
    if not _places_creature(view):
        return _picks_creature_tile(view, option)
    return _nearest_creature(view, option) + steps_to_own(view, on_the_board(view), option.target, 0)


@tile()
def set_on_rivals(view: View, option: Option, n: Any) -> float:
    """Play a move-creature tile: put it within reach of no prey of yours, and of most rival prey."""
    if not _places_creature(view):
        return _picks_creature_tile(view, option)
    kind = view.tile - MOVE_SERPENT
    reach = view.settings.range[kind]
    spares = own_points_near(view, kind, option.target, reach) == 0
    return FIRST * spares + rivals_near(view, kind, option.target, reach)


@tile()
def block_a_rival(view: View, option: Option, n: Any) -> float:
    """Play a move-creature tile: put the one nearest your explorers beside rival prey, nearest an exit."""
    if not _places_creature(view):
        return _picks_creature_tile(view, option)
    beside = rivals_near(view, view.tile - MOVE_SERPENT, option.target, 1) > 0
    return _nearest_creature(view, option) + SECOND * beside - steps_to_exit(view, option.target)


@tile()
def block_an_exit(view: View, option: Option, n: Any) -> float:
    """Play a move-creature tile: put the creature nearest your explorers into the exit furthest from them."""
    if not _places_creature(view):
        return _picks_creature_tile(view, option)
    away = steps_to_own(view, on_the_board(view), option.target, 0)
    return _nearest_creature(view, option) + SECOND * (steps_to_exit(view, option.target) == 0) + away


@tip("survive", "tile")
def keep_your_tiles(view: View, option: Option, n: Any) -> float:
    """Play no tile."""
    return option.action == PASS


@tip("survive", "tile", tiles=number(16))
def save_the_dolphin(view: View, option: Option, n: Any) -> float:
    """Keep a dolphin until the island has lost {tiles tile}."""
    return not (option.piece == DOLPHIN and view.turn <= n.tiles)
