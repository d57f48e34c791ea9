"""Repeats a file's functions as plain Python, which notices some slips that machine code passes over."""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy
from typing import Any, Final

import numpy as np

from ..errors import GameError
from ..kernels.chance import Rng
from ..kernels.kernel import as_score, leading
from ..kernels.structs import Records, bytes_of, fields_of
from ..names import quoted
from .declaration import Declaration
from .fields import blanks_in
from .functions import Functions
from .layouts import layouts_of, new_moves
from .slips import head_of, in_python, slip_at

_AS_PYTHON: Final = (
    "once compiled than as plain Python. Look for `is` between numbers, a global that changes, or a number "
    "beyond 64 bits."
)


class Shadow:
    """Follows one state, which machine code changes. Each method raises a `GameError` for what is wrong."""

    def __init__(self, declared: Declaration, functions: Functions, state: Any) -> None:
        self._declared, self._functions, self._state = declared, functions, state
        self._layouts = layouts_of(declared)

    def slip(self, name: str, what: str) -> GameError:
        return slip_at(head_of(self._functions[name]), what)

    def call(self, name: str, state: Any, *more: Any) -> tuple[Any, Any]:
        """On a copy of the state's game. Gives that, and the result."""
        game = self._layouts.game(bytes_of(state).copy())
        return game, in_python(name, self._functions[name], game, *more)

    def _difference(self, game: Any) -> str | None:
        """A field in which it is not as machine code left it."""
        fields, sets_seat = fields_of(self._layouts.game), not (game.over or game.together)
        for name in (*dict(self._declared.parts), "over", *["seat"] * sets_seat):
            if not np.array_equal(fields[name].bytes_in(game), fields[name].bytes_in(self._state)):
                return name
        return None

    def set_up(self, key: int) -> None:
        (rng := Rng()).state = key
        if name := self._difference(self.call("setup", self._state._start, rng)[0]):
            raise self.slip("setup", f"setup leaves another {name} {_AS_PYTHON}")

    def list_options(self, listed: Records[Any]) -> None:
        self.call("options", self._state, moves := new_moves(self._layouts))
        if not np.array_equal(bytes_of(listed), bytes_of(leading(vars(moves)["options"], len(moves)))):
            raise self.slip("options", f"options gives other moves {_AS_PYTHON}")

    def _applied(self, before: Any, moves: Sequence[Any]) -> Any:
        game, rng = self._layouts.game(bytes_of(before).copy()), copy(before._rng)
        for seat, move in enumerate(moves, start=0 if before.together else before.seat):
            if not game.over:
                game.seat = seat
                in_python("apply", self._functions["apply"], game, move, rng)
        return game

    def apply(self, before: Any, option: Any) -> None:
        """And again with other numbers in the blanks that the move does not have."""
        moves = list(map(copy, self._state._chosen if before.together else [option]))
        if name := self._difference(self._applied(before, moves)):
            raise self.slip("apply", f"apply leaves another {name} {_AS_PYTHON}")
        sentence = self._declared.moves[option.kind]
        for blank in sorted(fields_of(self._layouts.option).keys() - {"kind", *blanks_in(sentence)}):
            setattr(moves[-1], blank, 1)
            if self._difference(self._applied(before, moves)):
                what = f"apply reads move.{blank}, but the move {quoted(sentence)} has no such blank."
                raise self.slip("apply", what)

    def sample(self) -> None:
        """One that only accepts or refuses must accept the game as it is."""
        game, verdict = self.call("sample", self._state, rng := Rng())
        if as_score(verdict) == 0 and rng.state == 0 and not self._difference(game):
            raise self.slip("sample", "sample refuses the real game, so bots could never imagine the truth.")
