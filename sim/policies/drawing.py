"""Chance for users' code, which may give any bound."""

from __future__ import annotations

from typing import Final

from ..kernels import chance
from ..kernels.kernel import inline

_LARGEST_BOUND: Final = 2**31


@inline
def random_below(rng: chance.Rng, bound: int) -> int:
    """A whole number from 0 to `bound` - 1, each equally likely."""
    if not 1 <= bound <= _LARGEST_BOUND or bound != int(bound):
        raise ValueError("the bound of random_below must be a whole number from 1 to 2**31")
    return chance.random_below(rng, int(bound))
