"""Gives each form of policy the one signature that the engine calls."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any, Final

from .chance import random_below
from .engine import Mind
from .kernel import kernel
from .native.calls import RAISED
from .structs import Records

NOT_A_NUMBER: Final = RAISED + 1  # the choice of a heuristic that scored an option as NaN

Chooser = Callable[[Any, Records[Any], Any, Mind], int]


def best_by(score: Callable[..., float]) -> Chooser:
    @kernel
    def choose(view: Any, options: Records[Any], params: Any, mind: Mind) -> int:
        best, choice, ties = -math.inf, 0, 0
        for index in range(len(options)):
            worth = score(view, options[index], params)
            if worth > best:
                best, choice, ties = worth, index, 1
            elif worth == best:
                ties += 1
                if random_below(mind.rng, ties) == 0:
                    choice = index
            elif worth != worth:
                return NOT_A_NUMBER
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
