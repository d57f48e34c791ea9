import pytest

from meeplecarlo.analysis.statistics.drama import leader_wins
from meeplecarlo.sim.engine.scoring import note_standings
from meeplecarlo.sim.engine.state import Lead, Outcome

STANDINGS = [(40, 30, 30), (20, 50, 30), (30, 30, 40), (60, 20, 20), (90, 5, 5)]


def lead_changes(standings):
    lead, outcome = Lead(), Outcome()
    for points in standings:
        lead.points[: len(points)] = points
        note_standings(lead, len(points), outcome)
    return outcome.lead_changes


def test_five_standings_hold_three_lead_changes():
    assert lead_changes(STANDINGS) == 3


def test_ties_favour_no_seat():
    level_at_first = [(0, 0), (0, 1), (1, 1), (1, 2)]
    overtaken_by_way_of_a_tie = [(1, 0), (1, 1), (1, 2), (2, 2)]
    assert (lead_changes(level_at_first), lead_changes(overtaken_by_way_of_a_tie)) == (0, 1)


def test_level_leaders_share_the_credit():
    standings = [(0, 0, 0), (1, 1, 0), (1, 2, 0), (3, 2, 0)]
    assert leader_wins(standings, [1, 0, 0]) == pytest.approx([1 / 3, 1 / 2, 0, 1])
