"""Entry points, and calls to them by address, in any mix of Python and machine code.

An entry point takes structs and rows of structs and returns a whole number. It has numba's own calling
convention, which is C's with two leading pointers: one for the result and one for an exception.
"""

from __future__ import annotations

import ctypes
import threading
import weakref
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, Final

from ..errors import GameError
from ..kernels.kernel import address_of
from ..kernels.structs import Records, Struct, bytes_at, read_only, size_of

RAISED: Final = -(2**62)  # what a call gives in place of an exception
ENDLESS: Final = 99  # the status of a call that was stopped in a loop


@dataclass(frozen=True)
class Argument:
    """One argument of an entry point: a struct, or with `many` a row of them."""

    layout: type[Struct]
    many: bool = False
    readonly: bool = False


@dataclass(frozen=True, eq=False)
class Entry:
    """Code that can be called. Its address is good for as long as this object lives."""

    address: int
    owner: object


@cache
def _prototype(words: int) -> Any:
    return ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.POINTER(ctypes.c_int64), *[ctypes.c_void_p] * (words + 1))


class _Unwinding(threading.local):
    """Nothing may unwind through machine code, so a slip of the rules waits here until that has returned."""

    error: BaseException | None = None


_unwinding = _Unwinding()


def call(address: int, arguments: tuple[Any, ...]) -> int:
    """Call an entry point. Machine code runs without the GIL."""
    if (direct := _interpreted.get(address)) is not None:
        return direct(*_words(arguments))
    status, result = outcome(address, arguments)
    return RAISED if status else result


def outcome(address: int, arguments: tuple[Any, ...]) -> tuple[int, int]:
    """The status of a call, which is 0 if all went well, and its result."""
    words = _words(arguments)
    result, exception = ctypes.c_int64(), ctypes.c_void_p()
    status = _prototype(len(words))(address)(ctypes.byref(result), ctypes.byref(exception), *words)
    if error := _unwinding.error:
        _unwinding.error = None
        raise error
    return status, result.value


def _words(arguments: tuple[Any, ...]) -> list[int]:
    words = []
    for argument in arguments:
        words.append(address_of(argument))
        if isinstance(argument, Records):
            words.append(len(argument))
    return words


# Python calls these directly, so that a debugger and a traceback see through the call.
_interpreted: weakref.WeakValueDictionary[int, Callable[..., int]] = weakref.WeakValueDictionary()


def interpreted(function: Callable[..., int], arguments: tuple[Argument, ...]) -> Entry:
    """An entry point that runs a function as plain Python."""

    def run(*words: int) -> int:
        remaining = iter(words)
        values: list[Any] = []
        for argument in arguments:
            address = next(remaining)
            memory = bytes_at(address, size_of(argument.layout) * (next(remaining) if argument.many else 1))
            memory = read_only(memory) if argument.readonly else memory
            values.append(Records(argument.layout, memory) if argument.many else argument.layout(memory))
        return function(*values)

    def run_for_machine_code(result: Any, exception: int, *words: int) -> int:
        try:
            result[0] = run(*words)
        except BaseException as error:
            _unwinding.error = error if isinstance(error, GameError | KeyboardInterrupt) else None
            return 1
        return 0

    callback = _prototype(sum(1 + argument.many for argument in arguments))(run_for_machine_code)
    address = ctypes.cast(callback, ctypes.c_void_p).value or 0
    _interpreted[address] = run
    return Entry(address, callback)
