"""Records any game by its scores, at evenly spaced moves and at the end."""

from __future__ import annotations

from functools import cache
from typing import Any, Final

from ..engine.game import Game
from ..engine.journal import Journal, Recorder, Row
from ..engine.scoring import note_standings
from ..engine.state import Lead, Outcome
from ..kernels.kernel import assign, clear, inline, kernel, records_at
from ..kernels.structs import Int, Int8, Int16, Int32, Nested

_MOST_MOMENTS: Final = 64  # in one game; past that, every other one is dropped


class _Standing(Row):
    move = Int32()
    points = Int32()
    deficit = Int32()  # the seat's worst so far
    lead_changes = Int16()
    seat = Int8()


class _ScoreJournal(Journal):
    moves = Int()
    moments = Int()  # kept of this game
    halvings = Int()
    lead = Nested(Lead)
    outcome = Nested(Outcome)


@inline
def _thin_out(journal: _ScoreJournal, players: int) -> None:
    rows, first = records_at(journal.rows, _Standing, journal.room), journal.count - journal.moments * players
    journal.moments, journal.halvings = journal.moments // 2, journal.halvings + 1
    journal.count = first + journal.moments * players
    for row in range(players, journal.moments * players):
        assign(rows[first + row], rows[first + row + row // players * players])


@cache
def score_recorder(game: Game) -> Recorder:
    score = game.score

    @kernel
    def observe(state: Any, option: Any, journal: _ScoreJournal) -> int:
        lead = journal.lead
        for seat in range(state.players):
            lead.points[seat] = score(state, seat)
        note_standings(lead, state.players, journal.outcome)
        if state.over or journal.moves % (1 << journal.halvings) == 0:
            if journal.moments == _MOST_MOMENTS:
                _thin_out(journal, state.players)
            for seat in range(state.players):
                row = records_at(journal.rows, _Standing, journal.room)[journal.count + seat]
                row.game, row.seat, row.move = journal.game, seat, journal.moves
                row.points, row.deficit = lead.points[seat], lead.deficit[seat]
                row.lead_changes = journal.outcome.lead_changes
            journal.count, journal.moments = journal.count + state.players, journal.moments + 1
        journal.moves += 1
        if state.over:
            journal.game += 1
            journal.moves = journal.moments = journal.halvings = journal.outcome.lead_changes = 0
            clear(lead)
        return 0

    return Recorder(_Standing, _ScoreJournal, observe, lambda settings, players: _MOST_MOMENTS * players)
