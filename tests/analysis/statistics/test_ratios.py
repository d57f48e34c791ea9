import numpy as np
import pytest
from scipy import stats

from meeplecarlo.analysis.statistics.ratios import RatioSums, ratios


def clustered(deals, truth, likeness, trials_a_deal, groups=2000):
    """`likeness` is the correlation between two trials of one deal."""
    rng = np.random.default_rng(1)
    trials = rng.poisson(trials_a_deal, (deals, groups))
    size = 1 / likeness - 1
    return rng.binomial(trials, rng.beta(truth * size, (1 - truth) * size, trials.shape)), trials


def coverage(successes, trials, truth):
    return np.mean([one.low <= truth <= one.high for one in ratios(RatioSums.of(successes, trials)) if one])


@pytest.mark.parametrize("deals", [3, 40, 300])
@pytest.mark.parametrize("truth", [0.01, 0.4, 0.9])
@pytest.mark.parametrize(("likeness", "trials_a_deal"), [(0.01, 0.3), (0.6, 5)])
def test_clustered_shares_are_covered(deals, truth, likeness, trials_a_deal):
    assert coverage(*clustered(deals, truth, likeness, trials_a_deal), truth) > 0.925


def test_many_deals_are_covered_without_waste():
    assert 0.935 < coverage(*clustered(500, 0.4, 0.3, 5), 0.4) < 0.965


def test_groups_with_no_trials_no_successes_or_no_spread():
    absent, never, half = ratios(RatioSums.of([[0, 0, 1]] * 100, [[0, 3, 2]] * 100))
    assert absent is None
    assert (never.low, never.high) == pytest.approx(tuple(stats.binomtest(0, 100).proportion_ci()))
    assert (half.low, half.high) == pytest.approx(tuple(stats.binomtest(50, 100).proportion_ci()))


def test_chunks_merge():
    won, tried = clustered(100, 0.4, 0.3, 5, groups=3)
    merged = RatioSums.of(won[:30], tried[:30]) + RatioSums.of(won[30:], tried[30:])
    assert ratios(merged) == ratios(RatioSums.of(won, tried))
    assert [one.estimate for one in ratios(merged)] == pytest.approx(won.sum(axis=0) / tried.sum(axis=0))


def test_more_successes_than_trials_are_refused():
    with pytest.raises(ValueError, match="successes"):
        RatioSums.of([2], [1])
