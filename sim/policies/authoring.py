"""The decorators with which users write policies."""

from __future__ import annotations

import inspect
import os
import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from types import FunctionType
from typing import Any, Final

from ..engine.game import find_game
from ..engine.policy import Param, Policy, built_in_policy, declare
from ..engine.registry import is_game_file
from ..errors import InputError
from ..kernels import chance
from ..kernels.kernel import inline
from ..names import choose, quoted
from ..reading import PathLike
from ..usercode.freezing import freeze, without_numba

_LARGEST_BOUND: Final = 2**31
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
    return _decorator(game, True, params, handles, fallback, compiled)


def policy(
    game: PathLike | None = None,
    *,
    params: Mapping[str, Param] | None = None,
    handles: Sequence[str] | None = None,
    fallback: str | Policy | None = None,
    compiled: bool = True,
) -> Decorator:
    """Make a policy of a function `(view, options, params, rng)` that returns the index of an option.

    A fifth argument, `memory`, is an array of 64 floats that belongs to the seat and is zeroed for each game.
    The keywords are those of `heuristic`.
    """
    return _decorator(game, False, params, handles, fallback, compiled)


@inline
def random_below(rng: chance.Rng, bound: int) -> int:
    """A whole number from 0 to `bound` - 1, each equally likely."""
    if not 1 <= bound <= _LARGEST_BOUND or bound != int(bound):
        raise ValueError("the bound of random_below must be a whole number from 1 to 2**31")
    return chance.random_below(rng, int(bound))


def _decorator(
    game: Any, scores: bool, params: Any, handles: Any, fallback: Any, compiled: bool
) -> Decorator:
    if not isinstance(game, str | os.PathLike):
        own: Decorator = _of_its_file(
            game, scores, params, (handles, fallback, compiled) == (None, None, True)
        )
        return own
    beside = Path(sys._getframe(2).f_globals.get("__file__") or "").parent / game
    found = find_game(beside if is_game_file(str(game)) and os.path.isfile(beside) else game)  # noqa: PTH113 (never raises)
    _check_params(params)
    if handles is not None:
        kinds = handles if isinstance(handles, list | tuple | set | frozenset) else [handles]
        named = {choose(str(kind), found.decisions, "kind of decision") for kind in kinds}
        if not named:
            raise InputError(f"handles is empty. Leave it out, or choose from: {', '.join(found.decisions)}.")
        handles = tuple(kind for kind in found.decisions if kind in named)
    if fallback is not None:
        if not isinstance(fallback, str | Policy):
            raise InputError("a fallback is the name of a built-in policy, or a decorated function.")
        fallback = built_in_policy(found, fallback)
        if fallback.game != found.name:
            raise InputError(f"the fallback {quoted(fallback.name)} plays {fallback.game}, not {found.name}.")

    def decorate(function: Callable[..., Any]) -> Policy:
        return declare(
            found.name,
            freeze(_checked_function(without_numba(function), scores), copy_data=compiled),
            name=function.__name__.strip("<>"),
            scores=scores,
            params=dict(params or {}),
            handles=handles,
            fallback=fallback,
            compiled=bool(compiled),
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
        return declare("", frozen, scores=scores, params=dict(params or {}))

    return decorate if function is None else decorate(function)


def _checked_function(function: Any, scores: bool) -> FunctionType:
    if not isinstance(function, FunctionType):
        raise InputError(f"a policy is made from a function, not from a {type(function).__name__}.")
    code = function.__code__
    if code.co_flags & (inspect.CO_GENERATOR | inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR):
        raise InputError(f"{function.__name__} must be a plain function, with no yield or async.")
    starred = code.co_kwonlyargcount or code.co_flags & (inspect.CO_VARARGS | inspect.CO_VARKEYWORDS)
    if starred or code.co_argcount not in ((3,) if scores else (4, 5)):
        wanted = (
            "a heuristic takes (view, option, params). For all the options and an rng, use @policy"
            if scores
            else "a policy takes (view, options, params, rng), and perhaps memory. "
            "To score one option at a time, use @heuristic"
        )
        given = ", ".join(inspect.signature(function, follow_wrapped=False).parameters)
        raise InputError(f"{function.__name__} takes ({given}), but {wanted}.")
    return function
