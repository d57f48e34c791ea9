"""Keeps the best of the options scored so far, with ties broken at random."""

from __future__ import annotations

from typing import Final

from ....kernels.chance import Rng, random_below
from ....kernels.kernel import inline
from ....kernels.structs import Float, Int, Struct

HOPELESS: Final = 1e12  # more than any score can lose
_TIE: Final = 1e-9  # sums in another order differ by rounding, which must not favour a direction


class Leader(Struct):
    score = Float()
    choice = Int()
    ties = Int()  # 0 until an option has been scored


@inline
def bar_to_pass(leader: Leader) -> float:
    """The score below which an option need not be considered."""
    return leader.score - _TIE if leader.ties else -HOPELESS


@inline
def consider(leader: Leader, rng: Rng, index: int, score: float) -> None:
    if score < bar_to_pass(leader):
        return
    if leader.ties == 0 or score > leader.score + _TIE:
        leader.score, leader.choice, leader.ties = score, index, 1
    else:
        leader.ties += 1
        if random_below(rng, leader.ties) == 0:
            leader.choice = index
