"""Plackett-Luce ratings from winners alone: a seat wins in proportion to its policy's strength."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit, ndtri, softmax

from .estimate import Estimate, Floats, tail
from .tally import Tally, block_weights, percentile_interval

PRIOR = 0.5
RESAMPLES = 1000
NEWTON_STEPS = 200


@dataclass(frozen=True, eq=False)
class Ratings:
    """Centred log-strengths by policy number, as fitted and in each resample."""

    fitted: Floats
    resampled: Floats

    @property
    def log_strengths(self) -> list[Estimate]:
        return list(map(percentile_interval, self.fitted, self.resampled.T))

    @property
    def shares(self) -> list[Estimate]:
        """Each policy's part of all strength, which a hopeless policy does not blur as it does the centre."""
        return list(map(percentile_interval, softmax(self.fitted), softmax(self.resampled, axis=1).T))

    def lead(self, policy: int, other: int, *, family: int = 1) -> Estimate:
        """One log-strength minus another."""
        alone = percentile_interval(
            self.fitted[policy] - self.fitted[other], self.resampled[:, policy] - self.resampled[:, other]
        )
        # The resamples are too few to read a family's far tails from, so the arms are stretched instead.
        stretch = ndtri(tail(family)) / ndtri(tail(1))
        low, high = (alone.estimate + stretch * (end - alone.estimate) for end in (alone.low, alone.high))
        return Estimate(alone.estimate, low, high)


def rate(tally: Tally, *, seed: int, resamples: int = RESAMPLES) -> Ratings:
    """Fit the ratings and bootstrap them over deals."""
    fitted = log_strengths(tally)
    seats, wins = _seats_and_wins(tally)
    rng = np.random.default_rng(seed)
    # The prior's games are reweighted too, or a policy that never won would have a rating with no doubt.
    priors = rng.gamma(PRIOR, size=(resamples, 2, len(fitted)))
    resampled = [
        _fit(
            seats,
            np.einsum("b,bl->l", weight, tally.deals),
            np.einsum("b,bp->p", weight, wins),
            prior,
            fitted,
        )
        for weight, prior in zip(block_weights(rng, resamples), priors, strict=True)
    ]
    return Ratings(fitted, np.array(resampled))


def log_strengths(tally: Tally, prior: float = PRIOR) -> Floats:
    """The centred fit. Each policy is credited `prior` wins and as many losses against strength 1."""
    seats, wins = _seats_and_wins(tally)
    policies = seats.shape[1]
    if not _connected(seats):
        raise ValueError("Ratings need every policy to be linked to every other by tables that they shared.")
    priors = np.full((2, policies), float(prior))
    return _fit(seats, tally.deals.sum(axis=0), wins.sum(axis=0), priors, np.zeros(policies))


def _seats_and_wins(tally: Tally) -> tuple[Floats, Floats]:
    """Seats held (line-ups x policies) and wins (blocks x policies)."""
    holder = np.eye(tally.lineups.max() + 1)[tally.lineups]
    return holder.sum(axis=1), np.einsum("bls,lsp->bp", tally.wins, holder)


def _connected(seats: Floats) -> bool:
    reached = np.arange(seats.shape[1]) == 0
    for _ in range(seats.shape[1]):
        reached = seats[seats[:, reached].any(axis=1)].sum(axis=0) > 0
    return bool(reached.all())


def _fit(seats: Floats, deals: Floats, wins: Floats, prior: Floats, start: Floats) -> Floats:
    """Newton's method on the concave log-posterior; `prior` is a row of wins and a row of losses."""
    theta = start.copy()
    for _ in range(NEWTON_STEPS):
        chances = seats * softmax(theta)
        chances /= chances.sum(axis=1, keepdims=True)
        expected = deals[:, None] * chances
        beats_anchor = expit(theta)
        gradient = wins - expected.sum(axis=0) + prior[0] - prior.sum(axis=0) * beats_anchor
        diagonal = expected.sum(axis=0) + prior.sum(axis=0) * beats_anchor * (1 - beats_anchor)
        # The slight ridge keeps the system solvable with no prior, where only differences are defined.
        curvature = np.diag(diagonal * (1 + 1e-12)) - np.einsum("lp,lq->pq", expected, chances)
        step = np.linalg.solve(curvature, gradient)
        # Far from the top a full step overshoots, so no two strengths move apart by more than a factor e.
        theta += step / max(1, np.ptp(step), np.abs(step).max() if prior.any() else 0)
        # What is left to gain is judged for each deal, since rounding error grows with their number.
        if (gradient * step).sum() < 1e-12 * deals.sum():
            centred: Floats = theta - theta.mean()
            return centred
    raise ValueError("The ratings did not converge.")
