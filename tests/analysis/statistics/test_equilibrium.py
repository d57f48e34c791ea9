from itertools import combinations_with_replacement, product

import numpy as np
import pytest
from support.tallies import tally_of_rows

from meeplecarlo.analysis.statistics.equilibrium import PayoffTable, equilibrium

PAIRS = np.array(list(combinations_with_replacement(range(3), 2)))
ROCK_PAPER_SCISSORS = np.array([[0, -1, 1], [1, 0, -1], [-1, 1, 0]])
# Its equilibrium gives each policy the weight of the contest between the other two.
UNEVEN = np.array([[0, -1, 2], [1, 0, -3], [-2, 3, 0]])
UNEVEN_MIX = np.array([3, 2, 1]) / 6


def payoffs(matrix):
    return matrix[PAIRS, PAIRS[:, ::-1]]


def tally(matrix, deals):
    chances = np.tile(0.5 + payoffs(matrix) / 10, (deals, 1))
    wins = np.random.default_rng(1).multinomial(1, chances)
    return tally_of_rows(np.arange(len(wins)), np.tile(PAIRS, (deals, 1)), wins)


def test_rock_paper_scissors_orbits_and_averages_to_thirds():
    table = PayoffTable.of(PAIRS, payoffs(ROCK_PAPER_SCISSORS), range(3))
    start = np.array([0.5, 0.25, 0.25])
    assert start * table.gains(start) == pytest.approx([0, 0.0625, -0.0625])
    assert table.time_average(start) == pytest.approx([1 / 3] * 3, abs=0.002)


def test_gains_agree_with_a_sum_over_every_seating():
    def earned(lineup):
        return [np.sin(policy + sum(other**2 for other in lineup)) for policy in lineup]

    lineups = list(combinations_with_replacement(range(3), 4))
    mix = np.array([0.5, 0.3, 0.2])
    fitness = np.zeros(3)
    for seating in product(range(3), repeat=4):
        fitness[seating[0]] += mix[list(seating[1:])].prod() * earned(seating)[0]
    table = PayoffTable.of(lineups, [earned(lineup) for lineup in lineups], range(3))
    assert table.gains(mix) == pytest.approx(fitness - mix @ fitness)


def test_a_game_won_by_the_odd_one_out_settles_on_halves():
    lineups = [[0, 0, 0], [0, 0, 1], [0, 1, 1], [1, 1, 1]]
    table = PayoffTable.of(lineups, [[1 / 3] * 3, [0, 0, 1], [1, 0, 0], [1 / 3] * 3], range(2))
    assert table.time_average(np.array([0.9, 0.1])) == pytest.approx([0.5, 0.5])


def test_a_planted_mix_is_found_with_little_regret():
    found = equilibrium(tally(UNEVEN, 5000), [2, 0, 1], seed=1)
    for part, truth in zip(found.mix, UNEVEN_MIX[[2, 0, 1]], strict=True):
        assert part.low < truth < part.high < part.low + 0.1
    mix = np.array([part.estimate for part in found.mix])[[1, 2, 0]]
    assert found.regret.low <= (UNEVEN @ mix).max() / 10 <= found.regret.high < 0.02


def test_among_two_of_the_policies_the_better_takes_all():
    found = equilibrium(tally(UNEVEN, 2000), [0, 1], seed=1)
    assert found.mix[1].low == pytest.approx(1)
    assert found.regret.high == pytest.approx(0)


def test_one_deal_a_lineup_leaves_the_mix_in_doubt():
    found = equilibrium(tally(UNEVEN, 1), range(3), seed=1)
    assert max(part.high - part.low for part in found.mix) > 0.5
    assert found.regret.high > 0.1


def test_a_missing_lineup_is_named():
    with pytest.raises(ValueError, match=r"\(2, 2\)"):
        PayoffTable.of(PAIRS[:-1], payoffs(UNEVEN)[:-1], range(3))
