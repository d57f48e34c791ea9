"""From a game's scores to its outcome: the handicap, the winners, and how the lead moved."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ..kernels.kernel import assign, clear, inline, kernel
from ..kernels.structs import Numbers
from .game import Game
from .state import Lead, Outcome


@inline
def open_books(state: Any, handicap: Numbers) -> None:
    """Once a state is set up or sampled, whatever that did to the tally and the lead."""
    clear(state.tally)
    clear(state.lead)
    assign(state.lead.handicap, handicap)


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


def finish_for(game: Game) -> Callable[[Any], None]:
    """The kernel that scores a game once it is over, or stops it. A second call changes nothing."""
    score, tie_break = game.score, game.tie_break

    @kernel
    def finish(state: Any) -> None:
        tally, best = state.tally, 0
        tally.truncated |= not state.over
        state.over = True
        for seat in range(state.players):
            tally.score[seat] = score(state, seat) + state.lead.handicap[seat]
            if (tally.score[seat], tie_break(state, seat)) > (tally.score[best], tie_break(state, best)):
                best = seat
        for seat in range(state.players):
            if tally.score[seat] == tally.score[best] and tie_break(state, seat) == tie_break(state, best):
                tally.won[seat] = 1
                tally.comeback = max(tally.comeback, state.lead.deficit[seat])

    return finish
