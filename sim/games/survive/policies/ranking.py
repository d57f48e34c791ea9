"""Keeps the best of the options scored so far, or the best few. Ties break at random."""

from __future__ import annotations

from typing import Final

from ....engine.loop import leave_score
from ....kernels.chance import Rng, random_below, random_unit
from ....kernels.kernel import assign, inline, kernel, records_at, struct_at
from ....kernels.structs import Float, Int, List, Struct
from ..state import Option

HOPELESS: Final = 1e12  # more than any score can lose
_TIE: Final = 1e-9  # sums in another order differ by rounding, which must not favour a direction
LONGEST_LIST: Final = 12


class Leader(Struct):
    score = Float()  # with a shortlist, the least that could get onto it
    choice = Int()
    ties = Int()  # 0 until that score is set
    shortlist = Int()  # an address, if the best few are wanted
    marks = Int()  # an address, if every score is


class Listed(Struct):
    score = Float()
    index = Int()
    group = Int()


class Shortlist(Struct):
    options = Int()  # their address
    length = Int()
    most_alike = Int()  # of one piece and one action, so that the list holds different ideas
    count = Int()
    best = List(Listed, LONGEST_LIST, length="count")


@inline
def bar_to_pass(leader: Leader) -> float:
    """The score below which an option need not be considered."""
    return leader.score - _TIE if leader.ties else -HOPELESS


@kernel
def _enlist(leader: Leader, index: int, score: float) -> None:
    listed = struct_at(leader.shortlist, Shortlist)
    option = records_at(listed.options, Option, index + 1)[index]
    group, alike, place = 16 * option.piece + option.action, 0, 0
    for rank, entry in enumerate(listed.best):
        alike += entry.group == group
        place = rank if entry.group == group else place
    if alike < listed.most_alike:
        place = min(listed.count, listed.length - 1)
        is_new = listed.count < listed.length
        listed.count += is_new
        if is_new:
            listed.best[place].score = -HOPELESS
    if score < listed.best[place].score:
        return
    while place and listed.best[place - 1].score < score:
        assign(listed.best[place], listed.best[place - 1])
        place -= 1
    entry = listed.best[place]
    entry.score, entry.index, entry.group = score, index, group
    leader.score, leader.ties = listed.best[listed.count - 1].score, listed.count == listed.length


@inline
def consider(leader: Leader, rng: Rng, index: int, score: float) -> None:
    if score < bar_to_pass(leader):
        return
    if leader.shortlist:
        _enlist(leader, index, score + _TIE * random_unit(rng))
    elif leader.marks:
        leave_score(leader.marks, index, score)
    elif leader.ties == 0 or score > leader.score + _TIE:
        leader.score, leader.choice, leader.ties = score, index, 1
    else:
        leader.ties += 1
        if random_below(rng, leader.ties) == 0:
            leader.choice = index
