import json
from dataclasses import replace

import numpy as np
import pytest

from meeplecarlo.analysis.statistics.estimate import Estimate
from meeplecarlo.analysis.statistics.intervals import share
from meeplecarlo.analysis.statistics.moments import Moments
from meeplecarlo.analysis.statistics.seats import seat_gap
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
    assert verdict.games_needed is None or outcome == "undecided"
    assert json.loads(json.dumps(verdict.as_dict()))["effect"]["low"] == figure.low - 0.25


def of_share(rng, effect, games):
    won = rng.binomial(games, 0.25 + effect) / games
    arm = 1.96 * (won * (1 - won) / games) ** 0.5
    return judge(Estimate(won, won - arm, won + arm), games, par=0.25)


def of_gap(rng, gap, games):
    shares = rng.multinomial(games, 0.25 + gap * np.array([-0.4, -0.25, 0.05, 0.6])) / games
    products = games * (np.diag(shares) - np.outer(shares, shares))
    moments = replace(Moments.of(np.eye(4), 4), deals=games, total=games * shares, products=products)
    return judge(seat_gap(moments, range(4)), games, inflated=True)


def followed(play, truths, games):
    """For each undecided run, whether its number of games decides; None if it gives none."""
    rng = np.random.default_rng(1)
    firsts = [(truth, play(rng, truth, games)) for truth in truths]
    return [
        first.games_needed and play(rng, truth, first.games_needed).outcome != "undecided"
        for truth, first in firsts
        if first.outcome == "undecided"
    ]


@pytest.mark.parametrize(
    ("play", "games"),
    [(of_share, 1000), (of_share, 5000), (of_share, 100_000), (of_gap, 5000), (of_gap, 20_000)],
)
def test_the_games_needed_decide_four_times_in_five(play, games):
    runs = followed(play, np.linspace(0, 0.04, 1500), games)
    told = [run for run in runs if run is not None]
    assert np.mean(told) > 0.8
    assert len(told) > 0.15 * len(runs)


@pytest.mark.parametrize("play", [of_share, of_gap])
def test_a_small_run_cannot_tell_how_many_games_would_decide(play):
    assert set(followed(play, np.linspace(0, 0.1, 300), 200)) == {None}


@pytest.mark.parametrize(("play", "truth"), [(of_share, 0.01), (of_share, 0.03), (of_gap, 0)])
def test_a_run_that_nearly_decides_mostly_gives_a_number(play, truth):
    runs = followed(play, [truth] * 500, 20_000)
    assert runs.count(True) > 0.7 * len(runs)


@pytest.mark.parametrize("play", [of_share, of_gap])
def test_a_truth_that_nothing_decides_misleads_one_run_in_five_at_most(play):
    runs = 1000
    assert followed(play, [0.02] * runs, 20_000).count(False) / runs < 0.2 + 2 * (0.2 * 0.8 / runs) ** 0.5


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
