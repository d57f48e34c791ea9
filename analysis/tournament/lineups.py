"""Who sits with whom. A line-up is the numbers of its policies in the pool."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from itertools import combinations, combinations_with_replacement, permutations
from typing import Final

import numpy as np

Lineup = tuple[int, ...]

_MOST_MIXED: Final = 300
_MOST_IN_MIX: Final = 6
_MOST_FOR_MIX: Final = 40  # line-ups beyond those of the invasion matrix


def lineup_of(seats: Iterable[int]) -> Lineup:
    """One order for each table: the odd one out comes first, as `simulate --policies A,B` has it."""
    held = list(seats)
    return tuple(sorted(held, key=lambda policy: (held.count(policy), policy)))


def invading(invader: int, resident: int, players: int) -> Lineup:
    return lineup_of([invader, *[resident] * (players - 1)])


def invasions(policies: int, players: int) -> list[Lineup]:
    return list(
        dict.fromkeys(invading(one, other, players) for one, other in permutations(range(policies), 2))
    )


def mixed_tables(policies: int, players: int, seed: int) -> list[Lineup]:
    """Every table with as few repeats as may be; or if they are too many, a sample that seats all equally."""
    rounds, extra = divmod(players, policies)
    if math.comb(policies, extra) <= _MOST_MIXED:
        return [
            lineup_of([*range(policies)] * rounds + [*more]) for more in combinations(range(policies), extra)
        ]
    # Each table is shifted through the whole pool. The first is of neighbours, which links everyone.
    rng = np.random.default_rng(seed)
    drawn = [
        rng.choice(policies, players, replace=False).tolist() for _ in range(_MOST_MIXED // policies - 1)
    ]
    return [
        lineup_of((policy + shift) % policies for policy in table)
        for table in (range(players), *drawn)
        for shift in range(policies)
    ]


def tables_for_mix(strongest: Sequence[int], players: int) -> list[Lineup]:
    """The line-ups of these policies that are neither of one policy nor in the invasion matrix."""
    tables = combinations_with_replacement(sorted(strongest), players)
    return [lineup_of(table) for table in tables if max(map(table.count, table)) < players - 1]


def size_of_mix(policies: int, players: int) -> int:
    sizes = range(2, min(policies, _MOST_IN_MIX) + 1)
    return max(size for size in sizes if len(tables_for_mix(range(size), players)) <= _MOST_FOR_MIX)
