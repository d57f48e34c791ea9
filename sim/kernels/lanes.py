"""Arithmetic on a few numbers at once, with no branch.

In Python, lanes are a NumPy array; compiled (`native/lanes.py`), they are one of LLVM's vectors, of the type
that NumPy would give. So whole numbers keep the width of their row, and wrap. They take `abs`, comparisons
and `+ - * / & | >>`, with each other or with a number, but not `+=` and the like. Users' code has none.
"""

from __future__ import annotations

from typing import Any, TypeAlias

import numpy as np

from .kernel import inline, put, span
from .structs import Numbers, Records

Lanes: TypeAlias = Any


def lanes(row: Numbers, first: int = 0, count: int = 0) -> Lanes:
    """A copy of `count` numbers, which must be a constant; by default, of the whole row."""
    return np.asarray(row)[np.arange(first, first + (count or len(row)))]


def ascending(first: int, count: int) -> Lanes:
    """Lanes of `Int16`. `count` must be a constant."""
    return np.arange(first, first + count, dtype=np.int16)


def store(row: Numbers, first: int, values: Lanes) -> None:
    np.asarray(row)[np.arange(first, first + len(values))] = values


def where(flags: Lanes, chosen: Lanes, other: Lanes) -> Lanes:
    """Of single numbers too, as are the next two, so that one formula serves for both."""
    return np.where(flags, chosen, other) if isinstance(flags, np.ndarray) else chosen if flags else other


@inline
def least(first: Lanes, second: Lanes) -> Lanes:
    return where(second < first, second, first)


@inline
def most(first: Lanes, second: Lanes) -> Lanes:
    return where(second > first, second, first)


def roots(fractions: Lanes) -> Lanes:
    return np.sqrt(fractions)


def bits_of(flags: Lanes) -> int:
    """A bit for each of up to 32 lanes that is true."""
    return sum(1 << int(lane) for lane in np.flatnonzero(flags))


def union_of(numbers: Lanes) -> int:
    """The bits that are set in any lane."""
    return int(np.bitwise_or.reduce(numbers))


def least_of(numbers: Lanes) -> int:
    return int(numbers.min())


def sum_of(fractions: Lanes) -> float:
    """One half is added to the other, again and again, so the count is a power of two."""
    while half := len(fractions) // 2:
        fractions = fractions[:half] + fractions[half:]
    return float(fractions[0])


def put_each(records: Records[Any], count: int, values: tuple[int, ...], lasts: Lanes, wanted: int) -> int:
    """Append a one-word struct for each of up to eight lanes of `Int16` whose bit is set in `wanted`.

    `values` are its other fields. Compiled, this stores whole vectors, so it needs room for eight.
    Returns the new count.
    """
    span(records, count, 8)
    for index, last in enumerate(lasts.tolist()):
        if wanted >> index & 1:
            put(records[count], (*values, last))
            count += 1
    return count


@inline
def add_counts(target: Numbers, counts: Numbers, times: int) -> None:
    """Add a multiple of one row of numbers to another of the same length."""
    store(target, 0, lanes(target) + times * lanes(counts))
