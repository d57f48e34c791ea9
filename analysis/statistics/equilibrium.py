"""The mix of policies that a population settles on, by replicator dynamics on whole line-ups."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import ndtri

from .estimate import Estimate, tail
from .moments import Floats
from .tally import Tally, block_weights, percentile_interval

RESAMPLES = 200
STEPS = 2000


@dataclass(frozen=True, eq=False)
class PayoffTable:
    """What one seat of each policy earns against each field of opponents.

    Leading axes of `payoffs`, and of the mixes passed in, are separate tables that are worked on at once.
    """

    fields: NDArray[np.int64]  # fields x opponents
    orderings: Floats  # the ways to draw each field
    payoffs: Floats  # ... x policies x fields

    @classmethod
    def of(cls, lineups: ArrayLike, payoffs: ArrayLike, policies: Sequence[int]) -> "PayoffTable":
        """Take line-ups (rows x places), among them all those of `policies`, and each place's payoff."""
        rows, earned = np.asarray(lineups, dtype=np.int64), np.asarray(payoffs, dtype=np.float64)
        if not policies or len(set(policies)) < len(policies):
            raise ValueError(f"Expected one or more different policies, not {list(policies)}.")
        row_of = {tuple(sorted(lineup)): row for row, lineup in enumerate(rows.tolist())}
        fields = list(combinations_with_replacement(range(len(policies)), rows.shape[1] - 1))
        # The tables are many and the policies few, so numpy is quickest with the tables side by side.
        table = np.empty((*earned.shape[:-2], len(policies), len(fields)), order="F")
        for column, field in enumerate(fields):
            for place, policy in enumerate(policies):
                lineup = tuple(sorted([policy, *(policies[opponent] for opponent in field)]))
                if lineup not in row_of:
                    raise ValueError(f"No games for the line-up {lineup}.")
                row = row_of[lineup]
                table[..., place, column] = earned[..., row, rows[row] == policy].mean(axis=-1)
        return cls(np.array(fields), np.array([_orderings(field) for field in fields], dtype=float), table)

    def gains(self, mix: Floats) -> Floats:
        """What each policy earns above the mix itself, at a table drawn from the mix."""
        chances = self.orderings * mix[..., self.fields].prod(axis=-1)
        earned: Floats = np.einsum("...pf,...f->...p", self.payoffs, chances)
        gains: Floats = earned - (mix * earned).sum(axis=-1, keepdims=True)
        return gains

    def time_average(self, start: Floats | None = None) -> Floats:
        """The average mix along the path from `start` (by default even), after the first quarter."""
        logs = np.zeros(self.payoffs.shape[:-1], order="F")
        logs += 0 if start is None else np.log(start)
        # Time runs in units of the payoffs' range, so close policies part as surely as distant ones.
        spread = np.ptp(self.payoffs, axis=(-2, -1))[..., None]
        step = 1 / np.where(spread > 0, spread, 1)
        total = np.zeros_like(logs)
        for number in range(STEPS):
            # Runge-Kutta on the logarithms: shares stay positive, and orbits do not spiral out as Euler's do.
            mix = _normalise(logs)
            first = step * self.gains(mix)
            second = step * self.gains(_normalise(logs + first / 2))
            third = step * self.gains(_normalise(logs + second / 2))
            fourth = step * self.gains(_normalise(logs + third))
            logs += (first + 2 * second + 2 * third + fourth) / 6
            if number >= STEPS // 4:
                total += mix
        return _shares(total)


@dataclass(frozen=True)
class Equilibrium:
    mix: tuple[Estimate, ...]  # in the order of the policies asked for
    regret: Estimate  # the most win share that one of those policies gains against the mix


def equilibrium(
    tally: Tally, policies: Sequence[int], *, seed: int, resamples: int = RESAMPLES
) -> Equilibrium:
    """The time-averaged mix of `policies` and its regret, with a bootstrap over deals."""
    table = PayoffTable.of(tally.lineups, _shares(tally.wins.sum(axis=0)), policies)
    mix = table.time_average()

    rng = np.random.default_rng(seed)
    played = np.isin(tally.lineups, policies).all(axis=1)
    wins = np.einsum("rb,bls->rls", block_weights(rng, resamples), tally.wins[:, played])
    # One more deal, split at random, keeps a line-up whose few deals all agree from looking certain.
    wins += rng.gamma(1 / wins.shape[-1], size=wins.shape)
    resampled = PayoffTable.of(tally.lineups[played], _shares(wins), policies)

    gains = table.gains(mix)
    margins = -ndtri(tail(len(policies))) * resampled.gains(mix).std(axis=0, ddof=1)
    regret = (np.clip(figure.max(), 0, 1) for figure in (gains, gains - margins, gains + margins))
    return Equilibrium(tuple(map(percentile_interval, mix, resampled.time_average().T)), Estimate(*regret))


def _orderings(field: tuple[int, ...]) -> int:
    return math.factorial(len(field)) // math.prod(map(math.factorial, Counter(field).values()))


def _shares(amounts: Floats) -> Floats:
    shares: Floats = amounts / amounts.sum(axis=-1, keepdims=True)
    return shares


def _normalise(logs: Floats) -> Floats:
    return _shares(np.exp(logs - logs.max(axis=-1, keepdims=True)))
