"""Says in plain words what went wrong in a user's code, and where."""

from __future__ import annotations

import linecache
import traceback
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, Final

from ..errors import Misuse
from ..kernels.structs import Struct, public_names
from ..names import printable, quoted, suggestion
from ..reading import from_here
from .freezing import is_installed

READ_ONLY: Final = (
    "A policy may not change its view, options, params or global arrays: "
    "work on a copy, such as view.hand.copy(), and keep notes in memory."
)
DECLARE: Final = "Declare it in the decorator: in params, in uses, or with futures=N or features=True."
_OWN_CODE: Final = Path(__file__).parents[1]


@dataclass(frozen=True)
class Place:
    file: str
    line: int | None
    source: str = ""

    def __str__(self) -> str:
        return printable(str(from_here(Path(self.file)))) + (f", line {self.line}" if self.line else "")

    def quotation(self) -> str:
        return f"\n    {printable(self.source[:200])}" if self.source else ""


@dataclass(frozen=True)
class Fault:
    """What a policy did wrong. `what` completes a sentence that begins with the policy."""

    name: str
    place: Place
    what: str
    error: BaseException | None = None


def place_at(file: str, line: int | None) -> Place:
    return Place(file, line, linecache.getline(file, line).strip() if line else "")


def place_of(function: Callable[..., Any], line: int | None = None) -> Place:
    return place_at(function.__code__.co_filename, line)


def is_users_file(file: str, function: Callable[..., Any]) -> bool:
    if file == function.__code__.co_filename:
        return True
    return not (
        file.startswith(("<frozen", "<string>")) or is_installed(file) or _OWN_CODE in Path(file).parents
    )


def sentence(text: str) -> str:
    text = printable(" ".join(text.split())[:300])
    return text if text.endswith((".", "?")) else text + "."


def explain_exception(
    name: str, function: Callable[..., Any], error: BaseException, read_only: str = READ_ONLY
) -> Fault:
    steps = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
    if isinstance(error, RecursionError):  # the stack may run out on any line: blame the one that filled it
        steps = sorted(counts := Counter(steps), key=counts.__getitem__)
        what = "recursed too deeply. Check that every chain of calls reaches a case that ends it."
    else:
        what = _what_happened(error, read_only) + _helper_at_fault(function, error)
    own = next((step for step in reversed(steps) if is_users_file(step[0], function)), None)
    place = place_at(*own) if own else place_of(function)
    return Fault(name, place, what, error)


def _helper_at_fault(function: Callable[..., Any], error: BaseException) -> str:
    """Names the helper of ours that the user's line called, if the error came from inside one."""
    codes = [frame.f_code for frame, _ in traceback.walk_tb(error.__traceback__)]
    own = [index for index, code in enumerate(codes) if is_users_file(code.co_filename, function)]
    if not own or own[-1] == len(codes) - 1:
        return ""
    called = codes[own[-1] + 1]
    if _OWN_CODE in Path(called.co_filename).parents and called.co_varnames[:1] == ("view",):
        return f" That was inside {call_of(called)}: check what it is given."
    return ""


def call_of(code: CodeType) -> str:
    return f"{code.co_name}({', '.join(code.co_varnames[: code.co_argcount])})"


def _what_happened(error: BaseException, read_only: str) -> str:
    text = str(error)
    if isinstance(error, Misuse):
        *_, (frame, _) = traceback.walk_tb(error.__traceback__)
        return text.format_map(frame.f_locals)
    if isinstance(error, AttributeError | ValueError | TypeError) and (
        "read-only" in text or "'Records' object does not support item assignment" in text
    ):
        return f"wrote to what it was shown. {read_only}"
    if isinstance(error, AttributeError) and isinstance(error.obj, Struct) and error.name:
        return f"read a field that does not exist: {no_such_field(type(error.obj), error.name)}"
    if isinstance(error, AttributeError) and isinstance(error.obj, ModuleType) and error.name:
        return f"read a name that does not exist: {no_such_member(error.obj, error.name)}"
    if isinstance(error, IndexError) and "only integers" in text:
        return "used an index that is not a whole number."
    if isinstance(error, IndexError):
        nothing = " In a view or an option, -1 stands for none." * text.startswith("index -1 ")
        return f"indexed out of bounds: {sentence(text)}{nothing}"
    if isinstance(error, AssertionError):
        return sentence(f"failed an assertion{f': {text}' if text else ''}")
    if isinstance(error, ZeroDivisionError):
        return "divided by zero."
    return sentence(f"raised {type(error).__name__}{f': {text}' if text else ''}")


def no_such_field(layout: type[Struct], name: str) -> str:
    public = public_names(layout)
    hint = suggestion(name, public)
    if layout.__name__ == "params" and not public:
        hint = DECLARE
    return f"{layout.__name__} has no field {quoted(name)}. {hint}".rstrip()


def no_such_member(module: ModuleType, name: str) -> str:
    known = getattr(module, "__all__", None) or [each for each in dir(module) if not each.startswith("_")]
    return (
        f"{module.__name__.removesuffix(' (copy)')} has no {quoted(name)}. {suggestion(name, known)}".rstrip()
    )
