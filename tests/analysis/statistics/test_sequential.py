"""The sequential test's errors on planted truths. Run this file for the table in docs/methods.md."""

from itertools import pairwise

import numpy as np
import pytest

from meeplecarlo.analysis.runs.schedule import block_ends
from meeplecarlo.analysis.statistics.intervals import wilson_bounds
from meeplecarlo.analysis.statistics.moments import Moments
from meeplecarlo.analysis.statistics.sequential import FIRST_LOOK, USUAL_GAIN, SequentialTest

# How often a deal's win share differs between the two policies, and by how much.
KINDS = {"most deals": (0.9, 0.25), "one deal in ten": (0.1, 0.25), "rarely, by a whole win": (0.02, 1.0)}


def decided(chance, truth, differs, size, gain):
    weights = [(differs - truth / size) / 2, 1 - differs, (differs + truth / size) / 2]
    moments = Moments.empty(1)
    for first, end in pairwise(e for part in ([0], block_ends(10**9, 8, FIRST_LOOK)) for e in part):
        moments += Moments.of(np.repeat([-size, 0, size], chance.multinomial(end - first, weights)))
        if (test := SequentialTest(moments, 0, gain)).outcome != "undecided":
            return test
    raise AssertionError


def rates(truth, kind, trials, gain=USUAL_GAIN):
    """The share that is called better, the share whose interval holds the truth, and the mean deals."""
    chance = np.random.default_rng(1)
    tests = [decided(chance, truth, *KINDS[kind], gain) for _ in range(trials)]
    figures = [
        (t.outcome == "better", t.change.low <= truth <= t.change.high, t.moments.deals) for t in tests
    ]
    return np.mean(figures, axis=0)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("is_better", [False, True])
def test_it_errs_no_more_than_it_says_and_its_interval_holds(kind, is_better):
    better, held, _ = rates(0.02 * is_better, kind, 300, gain=0.02)
    assert wilson_bounds(abs(better - is_better), 300, 2.58)[0] <= 0.05
    assert held >= 0.95


def test_a_clear_difference_is_decided_sooner():
    deals = [rates(truth, "most deals", 40)[2] for truth in (0.005, 0.01, 0.05, -0.05)]
    assert deals[0] > deals[1] > 4 * max(deals[2:])


def test_equal_deals_decide_only_once_a_rare_gain_would_have_shown():
    least = np.log(0.05) / np.log(1 - USUAL_GAIN)
    outcomes = [
        SequentialTest(Moments.of(np.zeros(int(n))), 0, USUAL_GAIN).outcome for n in (least, 2 * least)
    ]
    assert outcomes == ["undecided", "not better"]


if __name__ == "__main__":
    for kind in KINDS:
        for truth in (0, USUAL_GAIN):
            better, held, deals = rates(truth, kind, 10_000)
            wrong = abs(better - bool(truth))
            low, high = wilson_bounds(wrong, 10_000, 1.96)
            errors = f"{wrong:.1%} ({100 * low:.1f} to {100 * high:.1f})"
            print(f"| {kind} | {100 * truth:g} | {errors} | {held:.1%} | {deals:,.0f} |")
