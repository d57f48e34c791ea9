"""The one function that every strategy of the library plays with. They differ in their weights."""

from __future__ import annotations

from ....engine.loop import mind_of
from ....kernels.chance import Rng
from ....kernels.kernel import inline, kernel, scratch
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
from .hunting import weigh_sinkings, weigh_travels
from .moving import find_seats, weigh_moves
from .outlook import Outlook, Weights, stake, survey
from .placing import choose_pick, weigh_berths, weigh_places
from .ranking import Leader, consider
from .tiles import weigh_rides, weigh_tiles


@kernel
def _weigh_rescues(
    view: View, options: Records[Option], weights: Weights, outlook: Outlook, leader: Leader, rng: Rng
) -> None:
    """S13: one's own best explorer, or else the rival's that matters least."""
    for index in range(len(options)):
        seat, placed = divmod(options[index].piece, view.settings.own_explorers)
        consider(leader, rng, index, stake(view, weights, outlook, seat, placed))


@inline
def weigh(
    view: View, options: Records[Option], weights: Weights, outlook: Outlook, leader: Leader, rng: Rng
) -> None:
    """Any decision from the mooring on, but for repelling, once the position has been surveyed."""
    decision = view.decision
    if decision in (MOVE, TILE, TARGET):
        find_seats(view, weights, outlook)
    if decision == MOVE:
        weigh_moves(view, options, weights, outlook, leader, rng)
    elif decision == SINK:
        weigh_sinkings(view, options, weights, outlook, leader, rng)
    elif decision == TILE:
        weigh_tiles(view, options, weights, outlook, leader, rng)
    elif decision == MOOR:
        weigh_berths(view, options, weights, outlook, leader, rng)
    elif decision == RESCUE:
        _weigh_rescues(view, options, weights, outlook, leader, rng)
    elif decision == TARGET and view.tile < MOVE_SERPENT:
        weigh_rides(view, options, weights, outlook, leader, rng)
    else:
        kind = view.rolled if decision == CREATURE else view.tile - MOVE_SERPENT
        weigh_travels(view, options, weights, outlook, leader, rng, kind)


@kernel
def play(view: View, options: Records[Option], weights: Weights, rng: Rng) -> int:
    decision, leader = view.decision, scratch(Leader)
    leader.marks = mind_of(rng).marks
    if decision == PICK:
        return choose_pick(view, options, weights)
    if decision == REPEL:  # S15: always, since the chance seldom comes twice
        return len(options) - 1 if options[0].action == PASS else 0
    if decision == PLACE:
        weigh_places(view, options, weights, leader, rng)
    else:
        outlook = scratch(Outlook)
        survey(view, weights, outlook, rng)
        weigh(view, options, weights, outlook, leader, rng)
    return leader.choice
