"""A policy whose behaviour is fixed, so that other implementations can be checked against this one."""

from __future__ import annotations

from typing import Any

from ....engine.policy import built_in
from ..state import BOARD, EMBARK, LAND, PASS, ROW, SWIM, WALK, Option, View


@built_in("survive", scores=True, handles=["move"], fallback="random")
def beeline(view: View, option: Option, params: Any) -> float:
    """Heads for the nearest exit, blind to danger, and does all else at random. A reference policy."""
    action = option.action
    closer = view.hexes[option.target].exit_distance < view.hexes[option.origin].exit_distance
    if action == LAND:
        return 5
    if action == ROW:
        return 4 if closer and view.boats[option.piece].crew[view.seat] else 0
    if action in (EMBARK, BOARD):
        return 3
    if action in (WALK, SWIM):
        return 2 if closer else 0
    return 1 if action == PASS else 0
