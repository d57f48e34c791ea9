from dataclasses import astuple

import numpy as np
import pytest
from scipy import stats

from meeplecarlo.analysis.statistics.estimate import Estimate
from meeplecarlo.analysis.statistics.moments import Moments
from meeplecarlo.analysis.statistics.seats import seat_difference, seat_gap, seat_gap_change
from meeplecarlo.analysis.statistics.verdicts import judge

FAIR = [0.25] * 4
TILTED = [0.29, 0.25, 0.24, 0.22]
RUNS = 500
# 95% less three standard errors of the simulation.
HONEST = 0.92


def wins(luck, shares):
    """A row for each number in `luck`, which picks the deal's winner."""
    return np.eye(len(shares))[np.searchsorted(np.cumsum(shares)[:-1], luck)]


def gaps(shares, deals, ties=0.0):
    rng = np.random.default_rng(1)
    for _ in range(RUNS):
        first, second = wins(rng.random(deals), shares), wins(rng.random(deals), shares)
        table = np.where(rng.random((deals, 1)) < ties, (first + second) / 2, first)
        yield seat_gap(Moments.of(table, len(shares)), range(len(shares)))


def change(rng, before, after, deals, redrawn):
    luck = rng.random(deals)
    other = np.where(rng.random(deals) < redrawn, rng.random(deals), luck)
    table = np.hstack([wins(luck, before), wins(other, after)])
    columns = range(table.shape[1])
    return seat_gap_change(Moments.of(table, len(columns)), columns[: len(before)], columns[len(before) :])


def test_two_seats_differ_by_the_paired_t_interval():
    table = wins(np.random.default_rng(1).random(500), TILTED)
    expected = stats.ttest_rel(table[:, 3], table[:, 1]).confidence_interval()
    assert astuple(seat_difference(Moments.of(table, 4), 3, 1))[1:] == pytest.approx(tuple(expected))


def test_a_fair_game_shows_a_gap_but_is_not_called_unfair():
    found = list(gaps(FAIR, 2000))
    assert np.mean([gap.estimate for gap in found]) == pytest.approx(0.023, abs=0.0015)
    assert np.mean([gap.low == 0 for gap in found]) > HONEST
    assert np.mean([judge(gap, 2000).outcome == "outside" for gap in found]) < 0.01


@pytest.mark.parametrize("deals", [1, 3, 30, 1000])
@pytest.mark.parametrize(
    ("shares", "ties"),
    [(FAIR, 0.3), (TILTED, 0), ([0.53, 0.47], 0.1), ([0.995, 0.005], 0), ([0.9, 0.1, 0], 0)],
)
def test_the_gap_is_covered(shares, ties, deals):
    found = list(gaps(shares, deals, ties))
    assert all(0 <= gap.low <= gap.estimate <= gap.high <= 1 and gap.low < gap.high for gap in found)
    assert np.mean([gap.low <= np.ptp(shares) <= gap.high for gap in found]) > HONEST


def test_games_that_all_tie_leave_room_for_a_gap():
    gap = seat_gap(Moments.of(np.full((1000, 4), 0.25), 4), range(4))
    assert gap.low == gap.estimate == 0 < gap.high < 0.01


@pytest.mark.parametrize(("deals", "redrawn"), [(2, 1), (1000, 0.002), (1000, 1)])
@pytest.mark.parametrize(
    ("before", "after"),
    [
        (FAIR, FAIR),
        (TILTED, FAIR),
        (TILTED, TILTED[::-1]),
        (FAIR, [0.4, 0.3, 0.3]),
        ([0.6, 0.4], [0.598, 0.402]),
    ],
)
def test_the_change_in_the_gap_is_covered(before, after, deals, redrawn):
    rng = np.random.default_rng(2)
    found = [change(rng, before, after, deals, redrawn) for _ in range(RUNS // 2)]
    assert all(-1 <= one.low <= one.estimate <= one.high <= 1 and one.low < one.high for one in found)
    assert np.mean([one.low <= np.ptp(after) - np.ptp(before) <= one.high for one in found]) > HONEST


def test_a_planted_handicap_is_found_with_its_sign():
    rng = np.random.default_rng(3)
    assert judge(change(rng, TILTED, FAIR, 50_000, 0.5), 50_000).direction == -1
    assert judge(change(rng, FAIR, TILTED, 50_000, 0.5), 50_000).direction == 1


def test_pairing_narrows_the_change_even_when_no_seat_stands_out():
    rng = np.random.default_rng(4)
    paired, unpaired = change(rng, FAIR, FAIR, 20_000, 0.01), change(rng, FAIR, FAIR, 20_000, 1)
    assert paired.high - paired.low < (unpaired.high - unpaired.low) / 5


def test_the_gap_changes_by_exactly_zero_only_by_construction():
    table = wins(np.random.default_rng(5).random(1000), TILTED)
    same = Moments.of(np.hstack([table, table]), 8)
    assert seat_gap_change(same, range(4), range(4, 8), identical=True) == Estimate(0, 0, 0)
    found = seat_gap_change(same, range(4), range(4, 8))
    assert found.low < 0 < found.high
    assert found.estimate == pytest.approx(0)
    with pytest.raises(ValueError, match="identical"):
        seat_gap_change(same, [0, 1], [2, 3], identical=True)


def test_seats_must_be_crossed():
    with pytest.raises(ValueError, match="crossed"):
        seat_gap(Moments.of(np.eye(4), 2), range(4))
