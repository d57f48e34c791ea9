import json

import numpy as np
import pytest

from meeplecarlo.analysis.statistics.estimate import Estimate
from meeplecarlo.analysis.statistics.intervals import share
from meeplecarlo.analysis.statistics.moments import Moments
from meeplecarlo.analysis.statistics.verdicts import judge


@pytest.mark.parametrize(
    ("figure", "outcome", "direction"),
    [
        (Estimate(0.26, 0.255, 0.265), "within", 0),
        (Estimate.exact(0.25), "within", 0),
        (Estimate(0.29, 0.28, 0.30), "outside", 1),
        (Estimate(0.21, 0.20, 0.22), "outside", -1),
        (Estimate(0.28, 0.26, 0.30), "undecided", 0),
        (Estimate(0.25, 0.20, 0.30), "undecided", 0),
    ],
)
def test_the_three_outcomes(figure, outcome, direction):
    verdict = judge(figure, 1000, par=0.25)
    assert (verdict.outcome, verdict.direction) == (outcome, direction)
    assert (verdict.games_needed is None) == (outcome != "undecided")
    assert json.loads(json.dumps(verdict.as_dict()))["effect"]["low"] == figure.low - 0.25


@pytest.mark.parametrize("effect", [-0.05, -0.01, 0, 0.015, 0.03])
def test_the_games_needed_just_decide_if_the_estimate_holds(effect):
    def after(games):
        return judge(Estimate(effect, effect - games**-0.5, effect + games**-0.5), games)

    needed = after(100).games_needed
    assert after(needed + 1).outcome != "undecided"
    assert after(needed - 2).outcome == "undecided"


def test_no_number_of_games_decides_on_the_tolerance_itself():
    verdict = judge(Estimate(0.27, 0.26, 0.28), 100, par=0.25)
    assert (verdict.outcome, verdict.games_needed) == ("undecided", None)


@pytest.mark.parametrize("family", [1, 5])
def test_wrong_verdicts_at_the_tolerance_stay_within_the_rate(family):
    runs, deals = 1000, 6000  # enough deals for an interval to fit within the tolerance
    rng = np.random.default_rng(1)
    wrong = 0
    for _ in range(runs):
        moments = Moments.of(rng.random((deals, family)) < 0.27)
        figures = [share(moments, column, family=family) for column in range(family)]
        wrong += any(judge(figure, deals, par=0.25).outcome != "undecided" for figure in figures)
    assert wrong / runs == pytest.approx(0.05, abs=3 * (0.05 * 0.95 / runs) ** 0.5)
