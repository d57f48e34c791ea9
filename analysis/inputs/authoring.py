"""The decorators with which users write policies."""

from __future__ import annotations

import inspect
import os
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from types import FunctionType
from typing import Any, Final

from ...sim.engine.game import Game, find_game
from ...sim.engine.policy import USUAL_MEMORY, Param, Policy, Tool, declare
from ...sim.engine.registry import is_game_file
from ...sim.errors import InputError
from ...sim.learning.observing import features_layout, new_sheet
from ...sim.names import choose, quoted
from ...sim.policies.futures import future_layout, new_future
from ...sim.reading import PathLike
from ...sim.usercode.freezing import freeze, without_numba
from .lineup import read_policy
from .numbers import whole_number

_MOST: Final = {"memory": 1_000_000, "scratch": 1_000_000, "futures": 1_000}
Decorator = Callable[[Callable[..., Any]], Policy]


def heuristic(
    game: PathLike | None = None,
    *,
    params: Mapping[str, Param] | None = None,
    handles: Sequence[str] | None = None,
    fallback: str | Policy | None = None,
    compiled: bool = True,
) -> Decorator:
    """Make a policy of a function `(view, option, params)` that scores one option.

    The option with the highest score is played, and ties break at random. `game` is a name, or the path of a
    game's file as seen from this one. Within a game's own file, leave it out.

    `params` declares the numbers that it reads as `params.NAME`. `handles` names the kinds of decision that
    it makes (default: all), and `fallback` makes the rest (default: `expert`). With `compiled=False` it runs
    as plain Python: slowly, but with any library or a debugger.
    """
    return _decorator(game, True, params, handles, fallback, compiled, _Equipment())


def policy(
    game: PathLike | None = None,
    *,
    params: Mapping[str, Param] | None = None,
    handles: Sequence[str] | None = None,
    fallback: str | Policy | None = None,
    compiled: bool = True,
    uses: Mapping[str, str | Policy] | None = None,
    futures: int = 0,
    features: bool = False,
    memory: int | None = None,
    scratch: int = 0,
) -> Decorator:
    """Make a policy of a function `(view, options, params, rng)` that returns the index of an option.

    It has the keywords of `heuristic`. `uses` names policies to ask, as `params.NAME`, or to be its
    `fallback`. `futures` is the number of imagined games in `params.futures`, and `features` gives it
    `params.features`.

    A further argument is the seat's memory: an array of `memory` floats (default: 64), zeroed for each game.
    With `scratch`, the last argument is an array of so many floats, zeroed for each call.
    """
    return _decorator(
        game, False, params, handles, fallback, compiled, _Equipment(uses, futures, features, memory, scratch)
    )


@dataclass(frozen=True)
class _Equipment:
    """As a user gave it."""

    uses: Any = None
    futures: Any = 0
    features: Any = False
    memory: Any = None
    scratch: Any = 0

    def size(self, name: str) -> int:
        size = whole_number(given := getattr(self, name) or 0)
        if size is None or not 0 <= size <= _MOST[name]:
            raise InputError(f"{name} must be a whole number up to {_MOST[name]:,}, not {given!r}.")
        return size

    def tools(self) -> dict[str, Tool]:
        futures = {"futures": Tool(future_layout, new_future, self.size("futures"))} if self.futures else {}
        return futures | ({"features": Tool(features_layout, new_sheet)} if self.features else {})

    def policies(self, game: Game, folder: Path) -> dict[str, Policy]:
        uses = self.uses or {}
        if not (isinstance(uses, Mapping) and all(isinstance(name, str) for name in uses)):
            raise InputError('write uses as a dict, such as {"base": "expert"}.')
        return {name: read_policy(game, each, folder) for name, each in uses.items()}

    def arrays(self, function: FunctionType) -> dict[str, int]:
        memory, scratch = self.size("memory"), self.size("scratch")
        taken = function.__code__.co_argcount - 4 - bool(scratch)
        names = [*["memory"] * bool(memory or taken > 0), *["scratch"] * bool(scratch)]
        given = function.__code__.co_varnames[4 : function.__code__.co_argcount]
        is_swapped = any({*pair} == {"memory", "scratch"} for pair in zip(names, given, strict=False))
        if scratch + memory and (len(names) != len(given) or is_swapped):
            wanted = ", ".join(["view, options, params, rng", *names])
            raise InputError(f"with these keywords, {function.__name__} must take ({wanted}).")
        return {"memory": (memory or USUAL_MEMORY) * (taken == 1), "scratch": scratch}


def _decorator(
    game: Any, scores: bool, params: Any, handles: Any, fallback: Any, compiled: bool, equipment: _Equipment
) -> Decorator:
    if not isinstance(game, str | os.PathLike):
        is_plain = (handles, fallback, compiled, equipment) == (None, None, True, _Equipment())
        own: Decorator = _of_its_file(game, scores, params, is_plain)
        return own
    folder = Path(sys._getframe(2).f_globals.get("__file__") or "").parent
    found = find_game(folder / game if is_game_file(str(game)) and os.path.isfile(folder / game) else game)  # noqa: PTH113 (never raises)
    _check_params(params)
    if handles is not None:
        kinds = handles if isinstance(handles, list | tuple | set | frozenset) else [handles]
        named = {choose(str(kind), found.decisions, "kind of decision") for kind in kinds}
        if not named:
            raise InputError(f"handles is empty. Leave it out, or choose from: {', '.join(found.decisions)}.")
        handles = tuple(kind for kind in found.decisions if kind in named)
    uses, tools = equipment.policies(found, folder), equipment.tools()
    if fallback is not None and not (isinstance(fallback, str) and fallback in uses):
        if not isinstance(fallback, str | Path | Policy):
            raise InputError("a fallback is a policy as --policies takes it, or a decorated function.")
        if isinstance(fallback, Policy) and fallback.game != found.name:
            raise InputError(f"the fallback {quoted(fallback.name)} plays {fallback.game}, not {found.name}.")
        fallback = read_policy(found, fallback if isinstance(fallback, Policy) else str(fallback), folder)

    def decorate(function: Callable[..., Any]) -> Policy:
        plain = _checked_function(without_numba(function), scores, bool(equipment.scratch))
        return declare(
            found.name,
            freeze(plain, copy_data=compiled),
            name=function.__name__.strip("<>"),
            scores=scores,
            params=dict(params or {}),
            handles=handles,
            fallback=fallback,
            compiled=bool(compiled),
            uses=uses,
            tools=tools,
            slow="futures" in tools,
            **equipment.arrays(plain),
        )

    return decorate


def _check_params(params: Any) -> None:
    if params is not None and not (isinstance(params, Mapping) and all(isinstance(n, str) for n in params)):
        raise InputError('write params as a dict, such as {"thrift": Param(0.5, low=0, high=3)}.')


def _of_its_file(function: Any, scores: bool, params: Any, is_plain: bool) -> Any:
    """For a game's own file, where the decorator needs no brackets. Loading that file gives it its game."""
    _check_params(params)

    def decorate(function: Any) -> Policy:
        if not isinstance(getattr(function, "__globals__", {}).get("State"), type):
            raise InputError(f'name the game, as in @{"heuristic" if scores else "policy"}("gisborne").')
        if not is_plain:
            raise InputError("a bot in a game's file takes only params. Give this one a file of its own.")
        frozen = freeze(_checked_function(function, scores), copy_data=True)
        return declare("", frozen, scores=scores, params=dict(params or {}), **_Equipment().arrays(frozen))

    return decorate if function is None else decorate(function)


def _checked_function(function: Any, scores: bool, has_scratch: bool = False) -> FunctionType:
    if not isinstance(function, FunctionType):
        raise InputError(f"a policy is made from a function, not from a {type(function).__name__}.")
    code = function.__code__
    if code.co_flags & (inspect.CO_GENERATOR | inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR):
        raise InputError(f"{function.__name__} must be a plain function, with no yield or async.")
    starred = code.co_kwonlyargcount or code.co_flags & (inspect.CO_VARARGS | inspect.CO_VARKEYWORDS)
    if starred or code.co_argcount not in ((3,) if scores else (4, 5, 5 + has_scratch)):
        wanted = (
            "a heuristic takes (view, option, params). For all the options and an rng, use @policy"
            if scores
            else "a policy takes (view, options, params, rng), and perhaps memory. "
            "To score one option at a time, use @heuristic"
        )
        given = ", ".join(inspect.signature(function, follow_wrapped=False).parameters)
        raise InputError(f"{function.__name__} takes ({given}), but {wanted}.")
    return function
