"""Plackett-Luce ratings from winners alone: a seat wins in proportion to its policy's strength."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit, ndtri, softmax

from .estimate import Estimate, tail
from .moments import Floats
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
    weights = block_weights(rng, resamples)
    deals, wins = np.einsum("rb,bl->rl", weights, tally.deals), np.einsum("rb,bp->rp", weights, wins)
    return Ratings(fitted, _fit(seats, deals, wins, priors, fitted))


def log_strengths(tally: Tally, prior: float = PRIOR) -> Floats:
    """The centred fit. Each policy is credited `prior` wins and as many losses against strength 1."""
    seats, wins = _seats_and_wins(tally)
    policies = seats.shape[1]
    if not _connected(seats):
        raise ValueError("Ratings need every policy to be linked to every other by tables that they shared.")
    deals, wins = tally.deals.sum(axis=0, keepdims=True), wins.sum(axis=0, keepdims=True)
    fitted: Floats = _fit(seats, deals, wins, np.full((1, 2, policies), float(prior)), np.zeros(policies))[0]
    return fitted


def _seats_and_wins(tally: Tally) -> tuple[Floats, Floats]:
    """Seats held (line-ups x policies) and wins (blocks x policies)."""
    holder = np.eye(tally.lineups.max() + 1)[tally.lineups]
    return holder.sum(axis=1), np.einsum("bls,lsp->bp", tally.wins, holder)


def _connected(seats: Floats) -> bool:
    reached = np.arange(seats.shape[1]) == 0
    for _ in range(seats.shape[1]):
        reached = seats[seats[:, reached].any(axis=1)].sum(axis=0) > 0
    return bool(reached.all())


def _fit(seats: Floats, deals: Floats, wins: Floats, priors: Floats, start: Floats) -> Floats:
    """Newton's method on the concave log-posterior, for each row of `deals`, `wins` and `priors` at once."""
    fitted, open_rows = np.tile(start, (len(wins), 1)), np.arange(len(wins))
    for _ in range(NEWTON_STEPS):
        step, gain = _newton_step(
            seats, deals[open_rows], wins[open_rows], priors[open_rows], fitted[open_rows]
        )
        # Far from the top a full step overshoots, so no two strengths move apart by more than a factor e.
        reach = np.maximum(np.ptp(step, axis=1), np.abs(step).max(axis=1) if priors.any() else 0)
        fitted[open_rows] += step / np.maximum(1, reach)[:, None]
        # What is left to gain is judged for each deal, since rounding error grows with their number.
        open_rows = open_rows[~(gain < 1e-12 * deals[open_rows].sum(axis=1))]
        if not len(open_rows):
            centred: Floats = fitted - fitted.mean(axis=1, keepdims=True)
            return centred
    raise ValueError("The ratings did not converge.")


def _newton_step(
    seats: Floats, deals: Floats, wins: Floats, priors: Floats, theta: Floats
) -> tuple[Floats, Floats]:
    """With twice what it is expected to gain. Each row's prior is a row of wins and a row of losses."""
    strengths, beats_anchor, prior_games = softmax(theta, axis=1), expit(theta), priors.sum(axis=1)
    at_table = np.einsum("lp,rp->rl", seats, strengths)
    expected = strengths * np.einsum("rl,lp->rp", deals / at_table, seats)
    gradient = wins - expected + priors[:, 0] - prior_games * beats_anchor
    diagonal = expected + prior_games * beats_anchor * (1 - beats_anchor)
    together = np.einsum("rl,lpq->rpq", deals / at_table**2, seats[:, :, None] * seats[:, None, :])
    # The slight ridge keeps the system solvable with no prior, where only differences are defined.
    curvature = np.eye(theta.shape[1]) * (diagonal * (1 + 1e-12))[:, None, :]
    curvature -= together * strengths[:, :, None] * strengths[:, None, :]
    step = np.linalg.solve(curvature, gradient[..., None])[..., 0]
    return step, (gradient * step).sum(axis=1)
