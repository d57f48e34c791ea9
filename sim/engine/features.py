"""What a network is told of a decision. Each feature is a `Float32` field of a struct, and has its name."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..kernels.chance import Rng
from ..kernels.kernel import inline
from ..kernels.lanes import least, most
from ..kernels.structs import Float32, Int32, Records, Struct, arrays_of, size_of


class Situation(Struct):
    """How the features of a view begin."""

    always = Float32()  # 1, which gives the first layer its biases
    same_turn = Float32()  # 1 if no rival has acted since the seat's last decision, so that little was luck


class Candidate(Struct):
    """How the features of an option begin."""

    index = Int32()  # among the options; not a feature
    hint = Float32()  # the log-odds that it has before any training


@dataclass(frozen=True)
class Features:
    """Trained files know a feature by its name. So add new ones, but never change what one means.

    Keep each within a few units of 0, and do without `exp` and `log`, whose last bit varies by system.
    """

    situation: type[Situation]
    candidate: type[Candidate]
    # A kernel of (view, options, situation, candidates, rng, the address of its workspace). The situation
    # is zeroed. It clears and fills a candidate for each option worth weighing, and returns their count.
    describe: Callable[[Any, Records[Any], Any, Records[Any], Rng, int], int]
    workspace: Callable[[Any, int], Struct] = lambda settings, players: Struct()  # for one thread
    most_candidates: int = 0  # if that is less than the most options
    usual_games: int = 200_000  # of training: about a minute
    curiosity: float = 0.04  # the first reward for trying other options; less where each matters little
    reach: float = 0.75  # the share of a later surprise that is put down to a choice, for each turn between


def feature_names(layout: type[Struct]) -> list[str]:
    """In the order of their memory. A gap has an empty name."""
    record = layout()
    names = [""] * (size_of(layout) // 4)
    for name, numbers in arrays_of(record).items():
        first = (numbers.ctypes.data - record._bytes.ctypes.data) // 4
        for place, index in enumerate(np.ndindex(numbers.shape[1:])):
            names[first + place] = name + "".join(f"[{each}]" for each in index)
    return names[issubclass(layout, Candidate) :]


@inline
def clamp(number: float, low: float, high: float) -> float:
    """This and the next also take lanes."""
    clamped: float = least(most(number, low), high)
    return clamped


@inline
def squash(number: float) -> float:
    """An S-curve from -1 to 1. Unlike `tanh`, it gives the same bits on every machine."""
    return number / (1.0 + abs(number))


@inline
def ramp(number: float, reach: float) -> float:
    """From 1 at 0 and below, down to 0 at `reach`."""
    return clamp(1.0 - number / reach, 0.0, 1.0)
