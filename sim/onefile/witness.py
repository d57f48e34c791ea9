"""A declared game as one seat sees it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from ..engine.witness import Witness
from ..words import counted, seat_name
from .declaration import Declaration
from .fields import EVERYONE
from .notation import Words, plain_sentence, view_changes, view_lines


def witness_for(declared: Declaration, words: Words, open_moves: bool) -> type[Witness]:
    """A file's `picture` and `score`, and its `describe` of a rival's move, may read hidden things."""
    is_open = all(getattr(part, "seen_by", EVERYONE) == EVERYONE for _, part in declared.parts)

    class Derived(Witness):
        _unrevealed: tuple[str, ...] = ()  # the moves of a simultaneous choice

        def drawing(self, state: Any) -> str:
            if is_open or state.over:
                return self.game.notation(state, self.settings).draw()
            return "\n".join(view_lines(declared, words, self.seen(state))[1:])

        def standing(self, state: Any, seat: int) -> str:
            if not is_open:
                return ""
            return f"{counted(int(self.game.score(state, seat) + state.lead.handicap[seat]), 'point')}."

        def _move(self, option: Any) -> Iterator[str]:
            seat, together = self._state.seat, self._state.together
            if seat == self.seat or is_open:
                told = [f"{seat_name(seat)}: {self.option(option)}."]
            else:
                told = [f"{seat_name(seat)}: {plain_sentence(declared, words, option)}."] * open_moves
            if together:
                self._unrevealed += tuple(told)
                yield f"{seat_name(seat)} has chosen."
            else:
                yield from told or [f"{seat_name(seat)} moves."]

        def _changes(self) -> list[str]:
            if self._state._choosers:
                return []
            revealed, self._unrevealed = self._unrevealed, ()
            return [
                *revealed,
                *view_changes(declared, words, self.seen(self._before), self.seen(self._state)),
            ]

    return Derived
