from itertools import combinations_with_replacement

import numpy as np
import pytest
from support.tallies import tally_of_rows

from meeplecarlo.analysis.statistics.ratings import log_strengths, rate
from meeplecarlo.analysis.statistics.tally import Tally

TRUTH = np.array([0.6, 0.0, -0.6])


def rows(rng, deals, truth=TRUTH):
    """Three seats, with the line-ups taken in turn."""
    every = np.array(list(combinations_with_replacement(range(len(truth)), 3)))
    lineups = rng.permuted(every[np.arange(deals) % len(every)], axis=1)
    strengths = np.exp(truth)[lineups]
    return np.arange(deals), lineups, rng.multinomial(1, strengths / strengths.sum(axis=1, keepdims=True))


def test_three_games_with_no_prior():
    # Two tables of two and one of three: the empty places go to a policy that cannot win.
    tally = tally_of_rows([0, 1, 2], [[0, 1, 3], [1, 2, 3], [2, 0, 1]], [[1, 0, 0]] * 3)
    fitted = log_strengths(tally, prior=0)[:3]
    assert fitted - fitted.mean() == pytest.approx([0.16040394, -0.32080789, 0.16040394], abs=1e-8)


def test_a_tie_is_a_fraction_of_a_win():
    tally = tally_of_rows([0, 1], [[0, 1], [1, 0]], [[1, 0], [0.5, 0.5]])
    assert np.exp(-np.diff(log_strengths(tally, prior=0))) == pytest.approx([3])


@pytest.mark.parametrize("deals", [40, 2000])
def test_planted_strengths_are_covered(deals):
    rng = np.random.default_rng(2)
    covered = []
    for seed in range(100):
        found = rate(tally_of_rows(*rows(rng, deals)), seed=seed, resamples=100).log_strengths
        covered += [one.low <= truth <= one.high for one, truth in zip(found, TRUTH, strict=True)]
    # So few resamples cost two points of coverage, and the simulation's standard error is one and a half.
    assert 0.885 < np.mean(covered) < 0.985


def test_the_deal_and_not_the_row_is_resampled():
    data = rows(np.random.default_rng(3), 2000)
    once = rate(tally_of_rows(*data), seed=1, resamples=200).lead(0, 2)
    repeated = rate(
        tally_of_rows(*(np.repeat(part, 9, axis=0) for part in data)), seed=1, resamples=200
    ).lead(0, 2)
    assert repeated.margin == pytest.approx(once.margin, rel=0.1)


@pytest.mark.parametrize("deals", [10, 200_000])
def test_a_policy_that_never_wins_has_a_finite_and_doubtful_rating(deals):
    tally = tally_of_rows(*rows(np.random.default_rng(4), deals, np.array([0.5, 0, -50])))
    ratings = rate(tally, seed=1)
    worst = ratings.log_strengths[2]
    assert -50 < worst.low < worst.estimate - 1 < worst.high < 2
    assert ratings.shares[0].low < 1 / (1 + np.exp(-0.5)) < ratings.shares[0].high


def test_the_seed_fixes_the_intervals_and_a_family_widens_them():
    tally = tally_of_rows(*rows(np.random.default_rng(5), 3000))
    ratings = rate(tally, seed=1, resamples=100)
    assert ratings.log_strengths == rate(tally, seed=1, resamples=100).log_strengths
    assert 0 < ratings.lead(0, 1, family=3).low < ratings.lead(0, 1).low


def test_unusable_results_are_refused():
    with pytest.raises(ValueError, match="linked"):
        log_strengths(tally_of_rows([0, 1], [[0, 1], [2, 3]], [[1, 0], [1, 0]]))


def test_the_fit_converges_on_billions_of_one_sided_deals():
    small = tally_of_rows(*rows(np.random.default_rng(6), 5000, np.array([0, -50, -100])))
    ratings = rate(Tally(small.lineups, small.deals * 1e6, small.wins * 1e6), seed=1, resamples=300)
    assert ratings.lead(0, 1).low > 15
    assert ratings.lead(1, 2).low > 15
