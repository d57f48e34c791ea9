"""What sets the named strategies' moves apart: the moves that each plan rules out, and those it favours."""

from __future__ import annotations

from typing import Final

from ....kernels.kernel import inline, kernel, lowest_bit
from ..helpers import distance
from ..state import (
    ABOARD,
    BEACH,
    BOARD,
    DIVE,
    EMBARK,
    FOREST,
    MOUNTAIN,
    ON_LAND,
    ROW,
    SAFE,
    TRANSFER,
    Boat,
    Option,
    View,
)
from .outlook import NO_BOAT, Outlook, Weights, own_worth

NO_PLAN, CAPTAIN, PASSENGER, SWIMMER, HIGHLANDER, FERRY, DECOY = range(7)

_RULED_OUT: Final = -1e6  # still ranked, in case nothing else is on offer


@inline
def would_board(view: View, weights: Weights, boat: Boat) -> bool:
    """Whether the plan lets one more explorer into a boat."""
    own, plan = boat.crew[view.seat], weights.plan
    if boat.aboard == view.settings.boat_seats or plan == SWIMMER:
        return False
    if plan == CAPTAIN:
        return bool(own == boat.aboard)
    if plan == PASSENGER:
        return bool(own == 0 or 2 * own < boat.aboard)
    if plan == FERRY:
        return bool(own > 0 or view.seats[view.seat].groups[ABOARD] == 0)
    return True


@inline
def _is_early(view: View, weights: Weights) -> bool:
    left = view.tiles_left[BEACH] + view.tiles_left[FOREST] + view.tiles_left[MOUNTAIN]
    return bool(left > (1 - weights.patience) * view.settings.tile_count)


@kernel
def _nearest(view: View, place: int, at: int) -> int:
    """Steps to the nearest of one's own explorers that has this place. A safe one is where it landed."""
    best, group = NO_BOAT, view.seats[view.seat].groups[place]
    while group:
        explorer = view.explorers[view.seat * view.settings.own_explorers + lowest_bit(group)]
        group &= group - 1
        best = min(best, distance(view, at, explorer.hex))
    return best


@inline
def _is_on_route(view: View, at: int) -> bool:
    """Whether a hex lies off an exit where one's explorers have landed."""
    return _nearest(view, SAFE, at) <= view.hexes[at].exit_distance + 1


@inline
def _is_way_back(view: View, option: Option) -> bool:
    """Whether a stroke takes an empty boat from where one's explorers landed to those who wait."""
    origin, target = option.origin, option.target
    if view.boats[option.piece].aboard or view.seats[view.seat].groups[ABOARD]:
        return False
    if not _is_on_route(view, origin):
        return False
    return 1 <= _nearest(view, ON_LAND, target) < _nearest(view, ON_LAND, origin)


@kernel
def habit(view: View, weights: Weights, outlook: Outlook, option: Option) -> float:
    """What the plan adds to a move's score."""
    plan, action = weights.plan, option.action
    zeal: float = weights.zeal * outlook.mean * outlook.leisure
    if action == ROW:
        boat = view.boats[option.piece]
        if plan == FERRY:
            return zeal * _is_way_back(view, option)
        shared = boat.aboard > boat.crew[view.seat]
        return -zeal if plan == PASSENGER and shared else 0.0
    sets_out = action in (EMBARK, DIVE)
    if plan == HIGHLANDER and sets_out and _is_early(view, weights):
        return _RULED_OUT
    if plan == DECOY and sets_out and _is_early(view, weights):
        return zeal if own_worth(view, weights, outlook, option.piece) <= outlook.mean else _RULED_OUT
    if action in (EMBARK, BOARD, TRANSFER):
        boat = view.boats[view.hexes[option.target].boat]
        if not would_board(view, weights, boat):
            return _RULED_OUT
        if plan == FERRY:
            return zeal * _is_on_route(view, option.target)
        return zeal * (boat.aboard > 0) if plan in (CAPTAIN, PASSENGER) else 0.0
    return 0.0
