import pytest

from meeplecarlo.analysis.statistics.drama import lead_changes, leader_wins

STANDINGS = [(0.4, 0.3, 0.3), (0.2, 0.5, 0.3), (0.3, 0.3, 0.4), (0.6, 0.2, 0.2), (0.9, 0.05, 0.05)]


def test_five_standings_hold_three_lead_changes():
    assert lead_changes(STANDINGS) == 3


def test_ties_favour_no_seat_and_games_are_counted_apart():
    level_at_first = [(0, 0), (0, 1), (1, 1), (1, 2)]
    overtaken_by_way_of_a_tie = [(1, 0), (1, 1), (1, 2), (2, 2)]
    assert lead_changes([level_at_first, overtaken_by_way_of_a_tie]).tolist() == [0, 1]


def test_level_leaders_share_the_credit():
    standings = [(0, 0, 0), (1, 1, 0), (1, 2, 0), (3, 2, 0)]
    assert leader_wins(standings, [1, 0, 0]) == pytest.approx([1 / 3, 1 / 2, 0, 1])
