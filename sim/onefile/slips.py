"""Says what a game's file did wrong, and on which line. Machine code tells only that it did."""

from __future__ import annotations

import dis
import reprlib
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from copy import copy
from functools import cache
from types import FrameType
from typing import Any, Final, NoReturn

import numpy as np

from ..errors import GameError
from ..kernels.kernel import as_score
from ..kernels.structs import bytes_of, fields_of, read_only, size_of
from ..native.calls import ENDLESS, outcome
from ..native.fingerprint import code_objects
from ..usercode.faults import Place, explain_exception, is_users_file, place_at, place_of
from ..words import seat_name
from .declaration import USUAL_MOST_MOVES, Declaration
from .fields import LARGEST, Setting
from .functions import CHANGING, COMPILED, REMEDIES, Functions, is_points
from .layouts import layouts_of, new_moves
from .notation import sentence_for

_MOST_ROUNDS: Final = 2_000  # of one loop as plain Python, once machine code has found one to be endless
IMAGINED_WRONGLY: Final = (
    "If no real game can come to that, write or mend sample(game, rng), or give cards that stay with a seat "
    'back="own".'
)
_COMPILED_ONLY: Final = (
    "went wrong once compiled, though not as plain Python. Compiled, whole numbers have 64 bits, a variable "
    "that is a fraction on any path is one on all, and an array that is passed to a function takes no "
    "negative index."
)


_unexplained: ContextVar[bool] = ContextVar("unexplained", default=False)


@contextmanager
def unexplained() -> Iterator[None]:
    """For a search among failing games, which needs to know only that they fail."""
    token = _unexplained.set(True)
    try:
        yield
    finally:
        _unexplained.reset(token)


class _Endless(BaseException):
    """No `except Exception` of the user's may catch it."""


def _goes_round_while(frame: FrameType, last_step: int) -> bool:
    """Whether it has just jumped back, and not to the head of a `for`."""
    steps = frame.f_code.co_code[frame.f_lasti :: 2]
    return (
        frame.f_lasti <= last_step
        and next(op for op in steps if op != dis.EXTENDED_ARG) != dis.opmap["FOR_ITER"]
    )


class _Watch:
    """Follows a call line by line."""

    def __init__(self, function: Callable[..., Any], word: Any, is_endless: bool) -> None:
        """`word` is a slice of one number, or of none."""
        self._is_endless = is_endless
        self._function, self._word, self._value = function, word, word.tolist()
        self._is_users = cache(lambda file: is_users_file(file, function))
        self._rounds: Counter[tuple[FrameType, int]] = Counter()
        self._last: dict[FrameType, tuple[int, int]] = {}  # its line, and its step in the bytecode
        self.changed_at = self.returned_at = head_of(function)

    def _note(self, frame: FrameType, event: str, _: Any) -> Any:
        file, line = frame.f_code.co_filename, frame.f_lineno
        if event == "call":
            return self._note if self._is_users(file) else None
        last_line, last_step = self._last.get(frame, (line, -1))
        self._last[frame] = line, frame.f_lasti
        if self._value and self._word.tolist() != self._value:
            self._value, self.changed_at = self._word.tolist(), place_at(file, last_line)
        if event == "return":
            self.returned_at = place_at(file, self._last.pop(frame)[0])
        elif event == "line" and self._is_endless and _goes_round_while(frame, last_step):
            self._rounds[frame, line] += 1
            if self._rounds[frame, line] > _MOST_ROUNDS:
                raise _Endless(place_at(file, min(line, last_line)))
        return self._note

    def call(self, *arguments: Any) -> Any:
        usual = sys.gettrace()
        sys.settrace(self._note)
        try:
            return self._function(*arguments)
        finally:
            sys.settrace(usual)


def slip_at(place: Place, what: str, when: str = "") -> GameError:
    error = GameError(f"{place}: {what}{place.quotation()}" + f"\n{when}" * bool(when))
    error.was_in_play = True
    return error


def _raised(name: str, function: Callable[..., Any], error: Exception, when: str = "") -> GameError:
    fault = explain_exception(name, function, error, REMEDIES.read_only)
    return slip_at(fault.place, f"{name} {fault.what}", when)


def in_python(name: str, function: Callable[..., Any], *arguments: Any) -> Any:
    """Call one of a file's functions as plain Python."""
    try:
        return function(*arguments)
    except Exception as error:
        raise _raised(name, function, error) from error


class Slips:
    def __init__(self, declared: Declaration, functions: Functions) -> None:
        self._declared, self._functions, self._layouts = declared, functions, layouts_of(declared)

    def _copies(self, name: str, state: Any) -> dict[str, Any]:
        """Of all that the failed call was given."""
        layouts = self._layouts
        game = bytes_of(state._before if name in CHANGING else state)[: size_of(layouts.game)].copy()
        return {
            "game": layouts.game(game if name in CHANGING else read_only(game)),
            "moves": new_moves(layouts),
            "move": layouts.option(read_only(bytes_of(state._move))),
            "rng": copy(state._call.rng),
            "seat": state._call.seat,
            "call": state._call,
        }

    def explain(self, state: Any) -> int:
        try:
            if _unexplained.get():
                raise GameError("")
            self._call_again(state)
        except GameError as slip:
            slip.was_imagined = bool(state._imagined)
            raise

    def _call_again(self, state: Any) -> NoReturn:
        """As plain Python, on copies. It raises what that shows."""
        name = next(name for name in COMPILED if getattr(state._code, name) == state._call.function)
        given, words = self._copies(name, state), self._layouts.words
        again = {"options": ("game", "moves"), "score": ("game", "call"), "tie_break": ("game", "call")}
        arguments = tuple(given[each] for each in again.get(name, ("game", "move", "rng")))
        is_endless = outcome(state._call.function, arguments)[0] == ENDLESS
        given, now = self._copies(name, state), words(bytes_of(state)).words
        when = self._when(name, state, given["game"].seat)
        wrong = np.flatnonzero((now < state._low.words) | (now > state._high.words))[
            : name in CHANGING
        ].tolist()
        word = words(bytes_of(given["game"])).words[slice(wrong[0], wrong[0] + 1) if wrong else slice(0)]
        watch = _Watch(function := self._functions[name], word, is_endless)
        try:
            result = watch.call(*(given[argument] for argument in COMPILED[name]))
        except _Endless as endless:
            slip = slip_at(endless.args[0], f"{name} never leaves this loop.", when)
            slip.is_slow = True
            raise slip from None
        except Exception as error:
            raise _raised(name, function, error, when) from error
        if wrong:
            raise slip_at(watch.changed_at, f"{name} {self._out_of_range(state, wrong[0])}", when)
        if what := _bad_result(name, result, len(given["moves"])):
            raise slip_at(
                watch.returned_at if name != "options" else head_of(function), f"{name} {what}", when
            )
        raise slip_at(head_of(function), f"{name} {_COMPILED_ONLY}", when)

    def _when(self, name: str, state: Any, seat: int) -> str:
        hint = f" {IMAGINED_WRONGLY}" * bool(state._imagined)
        where = "in a game that a bot imagined" if state._imagined else f"at move {state._played + 1:,}"
        who = (
            f'as {seat_name(seat)} chose "{sentence_for(self._declared, state._move)}"'
            if name == "apply"
            else f"with {seat_name(seat)} to choose"
        )
        return f"That was {where}, {who}.{hint}" * (name in ("apply", "options"))

    def _out_of_range(self, state: Any, word: int) -> str:
        fields = fields_of(self._layouts.game).values()
        field = max((each for each in fields if each.offset <= 8 * word), key=lambda each: each.offset)
        index = np.unravel_index(word - field.offset // 8, field.dtype.shape)
        name = field.name + (f"[{', '.join(map(str, index))}]" if index else "")
        value, low, high = (
            each.words[word] for each in (self._layouts.words(bytes_of(state)), state._low, state._high)
        )
        if name == "players" or isinstance(dict(self._declared.parts).get(name), Setting):
            return f"changed {name}, which the rules may only read."
        if name == "seat":
            return f"left seat at {value:,}, but seats count from 0 to {high}. Wrap it with % game.players."
        limit = f"below its low of {low:,}" if value < low else f"above its high of {high:,}"
        return f"left {name} at {value:,}, which is {limit}."

    def never_ends(self, moves: int) -> GameError:
        function = self._functions["apply"]
        ends = line_that_sets("over", function)
        what = (
            f"a game had not ended after {USUAL_MOST_MOVES:,} moves, nor after {moves:,} more at random. "
            + ("This line ends a game, but is not reached." if ends else "Nothing sets game.over.")
            + " Mend the ending, or set MOST_MOVES to stop and score a game after so many."
        )
        slip = slip_at(ends or head_of(function), what)
        slip.is_endless = True
        return slip


def head_of(function: Callable[..., Any]) -> Place:
    return place_of(function, function.__code__.co_firstlineno)


def line_that_sets(field: str, function: Callable[..., Any]) -> Place | None:
    """In the function or its helpers."""
    for helper, file in vars(function)["files"]:
        for code in code_objects(helper.__code__):
            for step in dis.get_instructions(code):
                if (step.opname, step.argval) == ("STORE_ATTR", field) and step.positions:
                    return place_at(file, step.positions.lineno)
    return None


def _bad_result(name: str, result: Any, moves: int) -> str | None:
    if name == "options" and not moves:
        hint = " It must call moves.add, and not return them." * (result is not None)
        return f"added no move. Add one, such as a pass, or have apply skip the seat or end the game.{hint}"
    if name in ("score", "tie_break") and not is_points(as_score(result)):
        return f"returned {reprlib.repr(result)}, but must return a whole number within {LARGEST:,} of 0."
    return None
