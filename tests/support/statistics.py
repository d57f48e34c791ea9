"""Wilson's interval as an estimate, to set beside those that are meant to be it."""

from scipy.special import ndtri

from meeplecarlo.analysis.statistics.estimate import Estimate, tail
from meeplecarlo.analysis.statistics.intervals import wilson_bounds


def wilson(successes, trials):
    return Estimate(successes / trials, *wilson_bounds(successes / trials, trials, -ndtri(tail(1))))
