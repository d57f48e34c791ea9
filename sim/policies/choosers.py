"""Gives each form of policy the one signature that the engine calls."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any, Final

from ..engine.loop import Mind
from ..kernels.chance import random_below
from ..kernels.kernel import as_index, as_score, inline, kernel, records_at
from ..kernels.structs import Float, Int, Records, Struct
from ..native.calls import RAISED

NOT_A_NUMBER: Final = RAISED + 1  # the choice of a heuristic that scored an option as NaN, or not as a number
NOT_AN_INDEX: Final = RAISED + 2  # of a user's policy, for anything but the index of an option

Chooser = Callable[[Any, Records[Any], Any, Mind], int]


class Mark(Struct):
    """An option that a playbook still allows."""

    option = Int()
    score = Float()


def best_by(score: Callable[..., float]) -> Chooser:
    @kernel
    def choose(view: Any, options: Records[Any], params: Any, mind: Mind) -> int:
        best, choice, ties = -math.inf, 0, 0
        for index in range(len(options)):
            worth = score(view, options[index], params)
            if worth != worth:
                return NOT_A_NUMBER
            if mind.marks:
                records_at(mind.marks, Mark, len(options))[index].score = worth
            elif worth > best:
                best, choice, ties = worth, index, 1
            elif worth == best:
                ties += 1
                if random_below(mind.rng, ties) == 0:
                    choice = index
        return choice

    return choose


def chosen_by(function: Callable[..., int], remembers: bool) -> Chooser:
    @kernel
    def choose(view: Any, options: Records[Any], params: Any, mind: Mind) -> int:
        return function(view, options, params, mind.rng)

    @kernel
    def choose_with_memory(view: Any, options: Records[Any], params: Any, mind: Mind) -> int:
        return function(view, options, params, mind.rng, mind.memory)

    return choose_with_memory if remembers else choose


def distrusting(function: Callable[..., Any], scores: bool, remembers: bool) -> Chooser:
    """The chooser for a user's function, which may return anything."""

    @inline
    def score(view: Any, option: Any, params: Any) -> float:
        return as_score(function(view, option, params))

    @kernel
    def choose(view: Any, options: Records[Any], params: Any, mind: Mind) -> int:
        index = as_index(function(view, options, params, mind.rng))
        return index if 0 <= index < len(options) else NOT_AN_INDEX

    @kernel
    def choose_with_memory(view: Any, options: Records[Any], params: Any, mind: Mind) -> int:
        index = as_index(function(view, options, params, mind.rng, mind.memory))
        return index if 0 <= index < len(options) else NOT_AN_INDEX

    return best_by(score) if scores else choose_with_memory if remembers else choose
