"""A network's weights, and the memory that it thinks in.

Two layers read the situation, once for a decision. They give a `context` and a `gate`, with which each
candidate is scored as `gate · max(context + features @ option, 0) + (1 + trust) * hint`.
The first unit of each hidden layer is held at 1, which gives the next its biases.
"""

from __future__ import annotations

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..engine.features import Features, feature_names
from ..kernels.structs import Array, Float32, Int32, Layout, S, Struct, arrays_of
from ..kernels.vectors import LANES

Matrix = NDArray[np.float32]
# What follows the context and the gate in the outputs. The first two foretell the rewards.
WIN, MARGIN, TRUST = range(3)
REWARDS: Final = 2


class Widths(NamedTuple):
    first: int = 96
    second: int = 48
    option: int = 64


def shapes_of(situation: int, candidate: int, widths: Widths) -> dict[str, tuple[int, int]]:
    """Of each matrix, for so many features."""
    return {
        "first": (situation, widths.first),
        "second": (widths.first, widths.second),
        "outputs": (widths.second, 2 * widths.option + LANES),
        "option": (candidate, widths.option),
    }


@dataclass(frozen=True)
class Layouts:
    weights: Any
    thought: Any  # all that one decision leaves behind, the candidates aside
    outputs: Any  # its beginning, in parts
    candidate: Any  # a candidate, with its features as one row
    units: Any
    reversed: Any  # the transposes through which slopes pass back


def _struct(name: str, **fields: Any) -> Any:
    return Layout(name, (Struct,), fields)


@cache
def layouts_for(features: Features, widths: Widths) -> Layouts:
    inputs, facts = len(feature_names(features.situation)), len(feature_names(features.candidate))
    shapes = shapes_of(inputs, facts, widths)
    zeros = Array(Float32, max(columns for _, columns in shapes.values()))
    return Layouts(
        _struct("Weights", **{name: Array(Float32, *shape) for name, shape in shapes.items()}, zeros=zeros),
        _struct(
            "Thought",
            outputs=Array(Float32, shapes["outputs"][1]),
            first=Array(Float32, widths.first),
            second=Array(Float32, widths.second),
            situation=Array(Float32, inputs),
        ),
        _struct(
            "Outputs",
            context=Array(Float32, widths.option),
            gate=Array(Float32, widths.option),
            rest=Array(Float32, LANES),
        ),
        _struct("Candidate", index=Int32(), features=Array(Float32, facts)),
        _struct("Units", values=Array(Float32, widths.option)),
        _struct("Reversed", **{name: Array(Float32, *shapes[name][::-1]) for name in ("second", "outputs")}),
    )


@dataclass(frozen=True, eq=False)
class Network:
    """The rows of `first` and `option` are in the order of the game's features."""

    matrices: Mapping[str, Matrix]

    @property
    def widths(self) -> Widths:
        return Widths(*(self.matrices[name].shape[1] for name in Widths._fields))

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(
            b"".join(each.astype("<f4").tobytes() for each in self.matrices.values())
        ).hexdigest()

    def as_struct(self, layout: type[S], transposed: bool = False) -> S:
        record = layout()
        for name, numbers in arrays_of(record).items():
            if name in self.matrices:
                numbers[0] = self.matrices[name].T if transposed else self.matrices[name]
        return record


def untrained(features: Features, seed: int, widths: Widths) -> Network:
    """With outputs of 0, so that it begins by following the hints alone."""
    rng = np.random.default_rng(seed)
    inputs, facts = len(feature_names(features.situation)), len(feature_names(features.candidate))
    matrices = {
        name: (rng.normal(size=shape) * (name != "outputs") / np.sqrt(shape[0])).astype(np.float32)
        for name, shape in shapes_of(inputs, facts, widths).items()
    }
    return Network(matrices)
