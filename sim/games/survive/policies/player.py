"""The one function that every strategy of the library plays with. They differ in their weights."""

from __future__ import annotations

from ....kernels.chance import Rng
from ....kernels.kernel import kernel, scratch
from ....kernels.structs import Records
from ..state import (
    CREATURE,
    MOOR,
    MOVE,
    MOVE_SERPENT,
    PASS,
    PICK,
    PLACE,
    REPEL,
    RESCUE,
    SINK,
    TARGET,
    TILE,
    Option,
    View,
)
from .hunting import choose_sinking, choose_travel
from .moving import choose_move, find_seats
from .outlook import Outlook, Weights, stake, survey
from .placing import choose_berth, choose_pick, choose_place
from .ranking import Leader, consider
from .tiles import choose_ride, choose_tile


@kernel
def _choose_rescue(view: View, options: Records[Option], weights: Weights, outlook: Outlook, rng: Rng) -> int:
    """S13: one's own best explorer, or else the rival's that matters least."""
    leader = scratch(Leader)
    for index in range(len(options)):
        seat, placed = divmod(options[index].piece, view.settings.own_explorers)
        consider(leader, rng, index, stake(view, weights, outlook, seat, placed))
    return leader.choice


@kernel
def play(view: View, options: Records[Option], weights: Weights, rng: Rng) -> int:
    decision = view.decision
    if decision == PICK:
        return choose_pick(view, options, weights)
    if decision == PLACE:
        return choose_place(view, options, weights, rng)
    if decision == REPEL:  # S15: always, since the chance seldom comes twice
        return len(options) - 1 if options[0].action == PASS else 0
    outlook = scratch(Outlook)
    survey(view, weights, outlook, rng)
    if decision in (MOVE, TILE, TARGET):
        find_seats(view, weights, outlook)
    if decision == MOVE:
        return choose_move(view, options, weights, outlook, rng)
    if decision == SINK:
        return choose_sinking(view, options, weights, outlook, rng)
    if decision == TILE:
        return choose_tile(view, options, weights, outlook, rng)
    if decision == MOOR:
        return choose_berth(view, options, weights, outlook, rng)
    if decision == RESCUE:
        return _choose_rescue(view, options, weights, outlook, rng)
    if decision == TARGET and view.tile < MOVE_SERPENT:
        return choose_ride(view, options, weights, outlook, rng)
    kind = view.rolled if decision == CREATURE else view.tile - MOVE_SERPENT
    return choose_travel(view, options, weights, outlook, rng, kind)
