"""Makes a user's function an entry point: compiled with checks, or as plain Python on copies."""

from __future__ import annotations

import math
import reprlib
import sys
import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..engine.loop import Bot, Mind
from ..engine.policy import Strategy
from ..errors import GameError, PolicyError
from ..kernels.kernel import as_index, as_score, assign, floats_at, struct_at
from ..kernels.structs import Records, Struct, bytes_of
from ..names import quoted
from ..native.cache import jit_is_off
from ..native.calls import RAISED, Argument, Entry, call, interpreted
from ..usercode.compile_errors import Remedies, explain_compile_error
from ..usercode.entries import kept_entry
from ..usercode.faults import Fault, explain_exception, place_of
from ..usercode.freezing import settled
from .choosers import NOT_A_NUMBER, NOT_AN_INDEX, Chooser, distrusting
from .equipment import AskedInVain

_COMPILED_ONLY = (
    "once compiled, though not as plain Python. Compiled, a variable or a result that is a float on any "
    "path is a float on all, and whole numbers have 64 bits."
)


class _Latest(threading.local):
    fault: Fault | None = None


_latest = _Latest()


def take_fault() -> Fault | None:
    """What went wrong in the last policy that this thread ran as plain Python, if anything did."""
    fault, _latest.fault = _latest.fault, None
    return fault


def user_entry(strategy: Strategy, arguments: tuple[Argument, ...], title: str) -> Entry:
    function = settled(strategy.function)
    if not strategy.compiled or jit_is_off():
        return interpreted(in_python(strategy), arguments)
    try:
        return kept_entry(function, distrusting(strategy), arguments, title)
    except Exception as error:  # numba raises many kinds besides its own
        subject, remedies = (
            f"the policy {quoted(strategy.name)}",
            Remedies(escape="") if strategy.built_in else Remedies(),
        )
        raise PolicyError(explain_compile_error(subject, function, error, remedies)) from None


def memory_of(mind: Mind) -> np.ndarray[Any, Any]:
    """That of its bot's policies, shared and not copied."""
    size = struct_at(mind.bot, Bot).memory_size if mind.bot else 0
    return floats_at(mind.memory, size) if size else np.zeros(0)


def copy_of(mind: Mind) -> Mind:
    """With a memory of its own, so that a call can be made again."""
    twin, memory = Mind(bytes_of(mind).copy()), np.append(memory_of(mind), 0.0)
    twin.memory, vars(twin)["kept"] = memory.ctypes.data, memory
    return twin


def watched_entry(strategy: Strategy, entry: Entry, arguments: tuple[Argument, ...]) -> Entry:
    """Compiled code tells only that it failed, so this repeats each failed call as plain Python."""

    def choose(view: Struct, options: Records[Any], params: Struct, mind: Mind) -> int:
        before = copy_of(mind)
        choice = call(entry.address, (view, options, params, mind))
        if choice < 0:
            what = f"{symptom(choice)} {_COMPILED_ONLY}"
            _latest.fault = Fault(strategy.name, place_of(strategy.function), what)
            in_python(strategy)(view, options, params, before)
        return choice

    return interpreted(choose, arguments)


def symptom(choice: int) -> str:
    symptoms = {
        RAISED: "raised an error or indexed out of bounds",
        NOT_A_NUMBER: "gave a score that is NaN or not a number",
        NOT_AN_INDEX: "returned something that is not the index of an option",
    }
    return symptoms.get(choice, f"chose the option {choice}, which does not exist")


def _copied(thing: Any) -> Any:
    """A copy in memory that can never be written, and that leads nowhere else."""
    memory = np.frombuffer(bytes_of(thing).tobytes(), np.uint8)
    return Records(thing._layout, memory) if isinstance(thing, Records) else type(thing)(memory)


@dataclass(frozen=True)
class _OwnMind:
    """With a stream that leads nowhere else."""

    rng: Any
    memory: int
    marks: int


class _BadResult(Exception):
    def __init__(self, value: Any, arguments: tuple[Any, ...]) -> None:
        self.value, self.arguments = value, arguments


def in_python(strategy: Strategy) -> Chooser:
    """The chooser that runs the function as plain Python, and leaves any fault for `take_fault`."""
    # Not the strategy itself: its entry point is kept only for as long as something else holds it.
    function, name = settled(strategy.function), strategy.name
    scores = strategy.scores

    def with_copies(arguments: tuple[Any, ...]) -> tuple[Any, ...]:
        return (*arguments[:4], *map(np.array, arguments[4:]))

    def watched(*arguments: Any) -> Any:
        given = with_copies(arguments)
        value = function(*given)
        if math.isnan(as_score(value)) if scores else not 0 <= as_index(value) < len(arguments[1]):
            raise _BadResult(value, arguments)
        for array, changed in zip(arguments[4:], given[4:], strict=True):
            array[:] = changed
        return value

    chooser = distrusting(strategy)(watched)

    def choose(view: Struct, options: Records[Any], params: Struct, mind: Mind) -> int:
        own: Any = _OwnMind(type(mind.rng)(bytes_of(mind.rng).copy()), mind.memory, mind.marks)
        try:
            choice = chooser(_copied(view), _copied(options), _copied(params), own)
        except _BadResult as bad:
            assign(own.rng, mind.rng)
            line = _line_that_returns(function, with_copies(bad.arguments), bad.value)
            _latest.fault = Fault(name, place_of(function, line), _bad_result(bad, scores, len(options)))
            return NOT_A_NUMBER if scores else NOT_AN_INDEX
        except AskedInVain:
            return RAISED
        except BaseException as error:  # nothing may unwind through machine code
            if isinstance(error, GameError) and error.was_in_play:  # but a slip of the rules waits for that
                raise
            _latest.fault = explain_exception(name, function, error)
            return RAISED
        assign(mind.rng, own.rng)
        return choice

    return choose


def _line_that_returns(function: Callable[..., Any], arguments: tuple[Any, ...], value: Any) -> int | None:
    """Call the function again, to see which of its returns gives the value."""
    lines = []

    def note(frame: Any, event: str, _: Any) -> None:
        if event == "return" and frame.f_code is function.__code__:
            lines.append(frame.f_lineno)

    usual = sys.getprofile()
    sys.setprofile(note)
    try:
        return lines[-1] if repr(function(*arguments)) == repr(value) else None
    except Exception:
        return None
    finally:
        sys.setprofile(usual if callable(usual) else None)


def _bad_result(bad: _BadResult, scores: bool, count: int) -> str:
    value = bad.value.item() if isinstance(bad.value, np.generic) else bad.value
    shown = "an option" if isinstance(value, Struct) else reprlib.repr(value)
    wanted = "a number" if scores else f"the index of an option: here a whole number from 0 to {count - 1}"
    if value is None:
        return f"returned None. Every path through it must return {wanted}."
    if scores and isinstance(value, float):
        return f"gave NaN as the score of {bad.arguments[1]}. Look for inf - inf, or inf * 0."
    return f"returned {shown}, but must return {wanted}."
