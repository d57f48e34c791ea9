import json
from dataclasses import astuple

import numpy as np
import pytest
from scipy import stats
from support.statistics import wilson

from meeplecarlo.analysis.statistics.estimate import Estimate
from meeplecarlo.analysis.statistics.intervals import difference, mean, share, t_margin
from meeplecarlo.analysis.statistics.moments import Moments

RUNS = 2000
# 95% less three standard errors of the simulation.
HONEST = 0.935


def coverage(interval, samples, truth):
    """Each column of `samples` is one run."""
    moments = Moments.of(samples)
    found = [interval(moments, run) for run in range(moments.columns)]
    return np.mean([figure.low <= truth <= figure.high for figure in found])


def test_the_t_interval_of_four_deals():
    moments = Moments.of(np.mean([[1, 0, 0], [1, 1, 0], [0.5, 0, 0], [1, 0.5, 1]], axis=1))
    assert t_margin(moments.squares[0], 4) / stats.t.ppf(0.975, 3) == pytest.approx(0.15214515)
    assert astuple(mean(moments)) == pytest.approx((0.5, 0.01580621, 0.98419379), abs=1e-8)


@pytest.mark.parametrize(("wins", "expected"), [(3, (0.3, 0.1077913, 0.6032219)), (0, (0, 0, 0.2775328))])
def test_wilson_of_ten(wins, expected):
    assert astuple(wilson(wins, 10)) == pytest.approx(expected, abs=1e-7)
    assert share(Moments.of(np.arange(10) < wins)) == wilson(wins, 10)


@pytest.mark.parametrize(
    ("wins", "deals", "few"),
    [(14, 29, True), (15, 30, False), (9, 500, True), (491, 500, True), (10, 500, False), (490, 500, False)],
)
def test_a_share_is_wilsons_only_with_few_deals_wins_or_losses(wins, deals, few):
    found = share(Moments.of(np.arange(deals) < wins))
    assert (found == wilson(wins, deals)) == few


def test_an_ordinary_share_has_the_t_interval_and_a_family_divides_the_error_rate():
    values = np.random.default_rng(1).binomial(4, 0.3, 400) / 4
    for family in (1, 5):
        expected = stats.ttest_1samp(values, 0).confidence_interval(1 - 0.05 / family)
        assert astuple(share(Moments.of(values), family=family))[1:] == pytest.approx(tuple(expected))


@pytest.mark.parametrize("deals", [1, 2, 29, 30, 5000])
@pytest.mark.parametrize("value", [0, 0.25, 1])
@pytest.mark.parametrize("interval", [share, mean, difference])
def test_equal_deals_give_a_finite_interval_with_width(interval, value, deals):
    found = interval(Moments.of([value] * deals))
    assert found.low <= found.estimate == value <= found.high
    assert found.high - found.low > 1 / (2 * deals)
    assert json.loads(json.dumps(found.as_dict(), allow_nan=False))["estimate"] == value


def test_rounding_error_is_not_mistaken_for_spread():
    found = share(Moments.of(0.25 + np.random.default_rng(1).normal(0, 1e-9, 1000)))
    assert astuple(found) == pytest.approx(astuple(share(Moments.of([0.25] * 1000))))


def test_a_counter_never_seen_is_bounded_as_a_share_of_deals():
    bound = stats.binomtest(0, 1000).proportion_ci().high
    assert astuple(mean(Moments.of(np.zeros(1000)), lowest=0)) == pytest.approx((0, 0, bound))
    assert mean(Moments.of([0] * 999 + [7]), lowest=0).low == 0


def test_only_variants_identical_by_construction_differ_by_exactly_zero():
    equal = Moments.of(np.zeros(1000))
    assert difference(equal, identical=True) == Estimate(0, 0, 0)
    assert astuple(difference(equal, reach=1)) == pytest.approx((0, -0.003682, 0.003682), abs=1e-6)
    with pytest.raises(ValueError, match="differ in 2 deals"):
        difference(Moments.of([0, 1, -1]), identical=True)


@pytest.mark.parametrize("deals", [5, 29, 60, 1000])
@pytest.mark.parametrize(
    "chances", [(0.7, 0.1, 0.2), (0.99, 0.004, 0.006), (0.01, 0.98, 0.01), (0.5, 0, 0.5)]
)
def test_shares_with_ties_are_covered(deals, chances):
    samples = np.random.default_rng(2).choice([0, 0.5, 1], (deals, RUNS), p=chances)
    # Whole wins move in steps, so the coverage of any interval on them swings about 95%.
    assert coverage(share, samples, chances[1] / 2 + chances[2]) > 0.925


@pytest.mark.parametrize("deals", [3, 10, 200])
def test_scores_are_covered_without_waste(deals):
    samples = np.random.default_rng(3).normal(20, 6, (deals, RUNS))
    assert HONEST < coverage(mean, samples, 20) < 0.965


@pytest.mark.parametrize("rate", [0.0005, 0.003, 0.01, 0.04, 2])
def test_rare_counters_that_come_in_bursts_are_covered(rate):
    rng = np.random.default_rng(4)
    samples = rng.poisson(2 * rng.poisson(rate, (1000, RUNS)))
    assert coverage(lambda moments, run: mean(moments, run, lowest=0), samples, 2 * rate) > 0.925


@pytest.mark.parametrize("deals", [5, 40, 1000])
@pytest.mark.parametrize(("worse", "better"), [(0, 0.002), (0.001, 0.01), (0, 0.04), (0.1, 0.15)])
def test_paired_differences_are_covered(deals, worse, better):
    samples = np.random.default_rng(5).choice(
        [-1, 0, 1], (deals, RUNS), p=[worse, 1 - worse - better, better]
    )
    assert coverage(lambda moments, run: difference(moments, run, reach=1), samples, better - worse) > HONEST
