import numpy as np
import pytest

from meeplecarlo.analysis.statistics.intervals import share
from meeplecarlo.analysis.statistics.moments import Moments
from meeplecarlo.analysis.statistics.stopping import deals_for_precision, precise_enough


def test_no_run_stops_before_a_thousand_deals():
    assert not precise_enough(Moments.empty(1), [0], 0.5)
    assert not precise_enough(Moments.of(np.ones(999)), [0], 0.5)
    assert precise_enough(Moments.of(np.ones(1000)), [0], 0.5)


def test_the_widest_of_the_named_shares_decides():
    moments = Moments.of(np.random.default_rng(1).random((2000, 2)) < [0.01, 0.5])
    assert precise_enough(moments, [0], 0.01)
    assert not precise_enough(moments, [0, 1], 0.01)
    assert deals_for_precision(moments, [0, 1], 0.01) == pytest.approx(9604, rel=0.01)


@pytest.mark.parametrize(("truth", "precision"), [(0.53, 0.02), (0.02, 0.005), (0.001, 0.003)])
def test_a_stopped_run_is_precise_and_still_covered(truth, precision):
    rng = np.random.default_rng(2)
    covered = []
    for _ in range(600):
        moments = Moments.empty(1)
        while not precise_enough(moments, [0], precision):
            moments += Moments.of(rng.random(500) < truth)
        found = share(moments)
        assert found.margin <= precision
        covered.append(found.low <= truth <= found.high)
    assert np.mean(covered) > 0.923  # 95% less three standard errors of the simulation
