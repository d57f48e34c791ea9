from itertools import permutations

import numpy as np
import pytest

from meeplecarlo.analysis.statistics.estimate import Estimate
from meeplecarlo.analysis.statistics.invasion import Dominance, Invasion
from meeplecarlo.analysis.statistics.moments import Moments


def planted(policies, wins, deals=4000, seed=1, edge=0.1):
    """A game of four in which each (winner, loser) of `wins` is worth `edge` either way."""
    rng = np.random.default_rng(seed)
    cells = {
        pair: Moments.of(rng.random(deals) < 0.25 + edge * ((pair in wins) - (pair[::-1] in wins)))
        for pair in permutations(range(policies), 2)
    }
    return Invasion.of(cells, players=4)


def test_a_planted_cycle_is_found_in_its_direction():
    matrix = planted(4, {(0, 2), (2, 1), (1, 0), (0, 3), (1, 3), (2, 3)})
    assert matrix.cycles() == [(0, 2, 1)]
    assert matrix.dominance() == Dominance("none", ())
    assert matrix.shares[2][2] == Estimate.exact(0.25)


def test_a_longer_ring_is_found():
    assert planted(4, {(0, 1), (1, 2), (2, 3), (3, 0)}).cycles() == [(0, 1, 2, 3)]


def test_a_ladder_has_a_dominant_policy_once_the_games_suffice():
    ladder = {(1, 0), (1, 2), (0, 2)}
    assert planted(3, ladder).cycles() == []
    assert planted(3, ladder).dominance() == Dominance("dominant", (1,))
    assert planted(3, ladder, deals=20).dominance().outcome == "undecided"


def test_a_cycle_too_slight_to_matter_needs_a_lower_tolerance():
    matrix = planted(3, {(0, 1), (1, 2), (2, 0)}, deals=200_000, edge=0.01)
    assert matrix.cycles() == []
    assert matrix.cycles(tolerance=0) == [(0, 1, 2)]


def test_policies_that_invade_each_other_beat_neither():
    strong = Moments.of(np.arange(1000) < 400)
    matrix = Invasion.of({(0, 1): strong, (1, 0): strong}, players=4)
    assert (matrix.cycles(), matrix.dominance().outcome) == ([], "none")


def test_the_intervals_of_equal_policies_hold_all_together():
    matrices = [planted(4, set(), deals=1000, seed=seed) for seed in range(400)]
    held = [all(cell.low <= 0.25 <= cell.high for row in one.shares for cell in row) for one in matrices]
    assert np.mean(held) > 0.917  # 95% less three standard errors of the simulation
    assert not any(one.cycles(tolerance=0) for one in matrices)


def test_a_missing_pair_is_named():
    with pytest.raises(ValueError, match=r"\(1, 0\)"):
        Invasion.of({(0, 1): Moments.of([1])}, players=2)
