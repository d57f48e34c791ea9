"""Follows the lead through a game, for the `lead_changes` and `comeback` of its outcome."""

from __future__ import annotations

from ..kernels.kernel import inline, kernel
from ..kernels.structs import Array, Int32, Struct
from .game import MAX_SEATS, Outcome


class Lead(Struct):
    """Part of a state that no view shows and no rule reads."""

    points = Array(Int32, MAX_SEATS)
    deficit = Array(Int32, MAX_SEATS)  # each seat's worst so far
    leader = Int32()  # the last sole leader, from 1; 0 before there is one
    scorings = Int32()  # a count that grows whenever points move, as of the last standings


@inline
def note_standings(lead: Lead, players: int, outcome: Outcome) -> None:
    """Take in `lead.points`. Drawing level, or leading first, is no change of lead."""
    best = lead.points[0]
    for seat in range(1, players):
        best = max(best, lead.points[seat])
    level = first = 0
    for seat in range(players):
        behind = best - lead.points[seat]
        lead.deficit[seat] = max(lead.deficit[seat], behind)
        level += behind == 0
        first += (behind == 0) * (seat + 1)
    leader = first if level == 1 else lead.leader
    outcome.lead_changes += (lead.leader > 0) & (leader != lead.leader)
    lead.leader = leader


@kernel
def note_comeback(lead: Lead, players: int, outcome: Outcome) -> None:
    """The furthest that a winner was ever behind."""
    for seat in range(players):
        outcome.comeback = max(outcome.comeback, lead.deficit[seat] * outcome.won[seat])
