"""The functions of a game's file, and their entry points."""

from __future__ import annotations

import threading
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, Final

from ..errors import GameError
from ..kernels.chance import Rng
from ..kernels.kernel import as_score, inline, kernel
from ..native.cache import jit_is_off
from ..native.calls import RAISED, Argument, Entry, interpreted
from ..usercode.compile_errors import Remedies, explain_compile_error
from ..usercode.entries import kept_entry
from .fields import LARGEST
from .layouts import Call, Layouts

Functions = Mapping[str, Callable[..., Any]]

# Each with its arguments.
REQUIRED: Final = {
    "setup": ("game", "rng"),
    "options": ("game", "moves"),
    "apply": ("game", "move", "rng"),
    "score": ("game", "seat"),
}
COMPILED: Final = REQUIRED | {"tie_break": ("game", "seat"), "sample": ("game", "rng")}
CHANGING: Final = ("setup", "apply", "sample")  # those that may change the game
KNOWN: Final = COMPILED | {
    "describe": ("view", "move"),
    "picture": ("game",),
    "invariants": ("game",),
    "card_name": ("card",),
}

REMEDIES: Final = Remedies(
    escape="",
    read_only="Only setup, apply and sample may change the game, and nothing may change a move or a global.",
    chance="Use mc.random_below(rng, n), or draw from a pile.",
    notes="Keep it in a field of State.",
)


@inline
def is_points(number: float) -> bool:
    return abs(number) <= LARGEST and number == int(number)


def _around(name: str, function: Callable[..., Any]) -> Callable[..., int]:
    """The kernel that `flow.py` calls for the function of this name."""

    @kernel
    def setup(game: Any, move: Any, rng: Rng) -> int:
        function(game, rng)
        return 0

    @kernel
    def options(game: Any, moves: Any) -> int:
        function(game, moves)
        return 0

    @kernel
    def apply(game: Any, move: Any, rng: Rng) -> int:
        function(game, move, rng)
        return 0

    @kernel
    def sample(game: Any, move: Any, rng: Rng) -> int:
        """Anything but False accepts the state, None too."""
        return int(as_score(function(game, rng)) != 0)

    @kernel
    def score(game: Any, call: Call) -> int:
        points = as_score(function(game, call.seat))
        return int(points) if is_points(points) else RAISED

    kernels: dict[str, Any] = {"setup": setup, "options": options, "apply": apply, "sample": sample}
    found: Callable[..., int] = kernels.get(name, score)
    return found


def _arguments(name: str, layouts: Layouts) -> tuple[Argument, ...]:
    if name in CHANGING:
        return Argument(layouts.game), Argument(layouts.option, readonly=True), Argument(Rng)
    return Argument(layouts.game, readonly=True), Argument(layouts.moves if name == "options" else Call)


def _as_compiled(function: Callable[..., int], *arguments: Any) -> int:
    try:
        return function(*arguments)
    except Exception:
        return RAISED


class Entries:
    """Compiles them when they are first wanted, and keeps them alive."""

    def __init__(self, functions: Functions, layouts: Layouts, title: str) -> None:
        self._functions, self._layouts, self._title = functions, layouts, title
        self._entries: dict[str, Entry] = {}
        self._refusal: str | None = None  # so that each thread of a run does not try again
        self._lock = threading.Lock()

    def _compile(self, name: str) -> Entry:
        function, arguments = self._functions[name], _arguments(name, self._layouts)
        if jit_is_off():
            return interpreted(partial(_as_compiled, _around(name, function)), arguments)
        try:
            title = f"the rules of {self._title}"
            return kept_entry(function, partial(_around, name), arguments, title, strict=True)
        except Exception as error:  # numba raises many kinds besides its own
            self._refusal = explain_compile_error(name, function, error, REMEDIES)
            raise GameError(self._refusal) from None

    def addresses(self) -> dict[str, int]:
        with self._lock:
            if self._refusal:
                raise GameError(self._refusal)
            for name in COMPILED:
                if name in self._functions and name not in self._entries:
                    self._entries[name] = self._compile(name)
            return {name: entry.address for name, entry in self._entries.items()}
