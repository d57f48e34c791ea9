"""From a game's scores to its outcome: the handicap, the winners, and how the lead moved."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ..kernels.kernel import inline, kernel
from ..kernels.structs import Array, Int32, Struct
from .game import Game
from .state import MAX_SEATS, Outcome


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


@inline
def _leave_to_the_rules(state: Any) -> None:
    pass


def scoring_for(game: Game) -> tuple[Callable[[Any], None], Callable[[Any], None]]:
    """The kernels for after each move, and for after the last."""
    score, tie_break = game.score, game.tie_break

    @inline
    def follow_lead(state: Any) -> None:
        moved = False
        for seat in range(state.players):
            points = score(state, seat) + state.handicap[seat]
            moved |= points != state.lead.points[seat]
            state.lead.points[seat] = points
        if moved:
            note_standings(state.lead, state.players, state.tally)

    @kernel
    def finish(state: Any) -> None:
        tally, best = state.tally, 0
        tally.truncated |= not state.over
        state.over = True
        for seat in range(state.players):
            tally.score[seat] = score(state, seat) + state.handicap[seat]
            if (tally.score[seat], tie_break(state, seat)) > (tally.score[best], tie_break(state, best)):
                best = seat
        for seat in range(state.players):
            if tally.score[seat] == tally.score[best] and tie_break(state, seat) == tie_break(state, best):
                tally.won[seat] = 1
                tally.comeback = max(tally.comeback, state.lead.deficit[seat])

    return _leave_to_the_rules if game.follows_lead else follow_lead, finish
