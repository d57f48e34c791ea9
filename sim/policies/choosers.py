"""Gives each form of policy the one signature that the engine calls."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any, Final

from ..engine.loop import Mind, leave_score
from ..engine.policy import Strategy
from ..kernels.chance import random_below
from ..kernels.kernel import as_index, as_score, floats_at, inline, kernel
from ..kernels.structs import Records
from ..native.calls import RAISED
from .equipment import open_case

NOT_A_NUMBER: Final = RAISED + 1  # the choice of a heuristic that scored an option as NaN, or not as a number
NOT_AN_INDEX: Final = RAISED + 2  # of a user's policy, for anything but the index of an option

Chooser = Callable[[Any, Records[Any], Any, Mind], int]


def best_by(score: Callable[..., float]) -> Chooser:
    @kernel
    def choose(view: Any, options: Records[Any], params: Any, mind: Mind) -> int:
        best, choice, ties = -math.inf, 0, 0
        for index in range(len(options)):
            worth = score(view, options[index], params)
            if worth != worth:
                return NOT_A_NUMBER
            if mind.marks:
                leave_score(mind.marks, index, worth)
            elif worth > best:
                best, choice, ties = worth, index, 1
            elif worth == best:
                ties += 1
                if random_below(mind.rng, ties) == 0:
                    choice = index
        return choice

    return choose


def chosen_by(function: Callable[..., int]) -> Chooser:
    @kernel
    def choose(view: Any, options: Records[Any], params: Any, mind: Mind) -> int:
        return function(view, options, params, mind.rng)

    return choose


def distrusting(strategy: Strategy) -> Callable[[Callable[..., Any]], Chooser]:
    """What makes the chooser for a user's function, which may return anything."""
    scores, is_equipped = strategy.scores, strategy.is_equipped
    first, end = int(not strategy.memory), 1 + bool(strategy.scratch)

    def wrap(function: Callable[..., Any]) -> Chooser:
        @inline
        def score(view: Any, option: Any, params: Any) -> float:
            return as_score(function(view, option, params))

        @kernel
        def choose(view: Any, options: Records[Any], params: Any, mind: Mind) -> int:
            index = as_index(function(view, options, params, mind.rng))
            return index if 0 <= index < len(options) else NOT_AN_INDEX

        @kernel
        def choose_equipped(view: Any, options: Records[Any], params: Any, mind: Mind) -> int:
            case = open_case(params.workspace, view, options, mind)
            memory = floats_at(case.memories + case.memory_at, case.memory_size)
            arrays = (memory, floats_at(case.scratch, case.scratch_size))
            index = as_index(function(view, options, params, mind.rng, *arrays[first:end]))
            return index if 0 <= index < len(options) else NOT_AN_INDEX

        return best_by(score) if scores else choose_equipped if is_equipped else choose

    return wrap
