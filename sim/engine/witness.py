"""A game as one seat sees it, for a person who plays that seat."""

from __future__ import annotations

from collections.abc import Iterator
from copy import copy
from typing import Any

from ..kernels.kernel import as_view, assign
from ..words import seat_name
from .game import Game
from .notation import Narrator
from .settings import Settings


class Witness(Narrator):
    """It looks at a state only through the seat's view. This one tells a rival's move by what it changed."""

    can_remind = False  # whether the rules hide things of a player's own, which `reminded` shows

    def __init__(self, game: Game, settings: Settings, state: Any, seat: int, reminded: bool) -> None:
        super().__init__(game.notation(state, settings))
        self.game, self.settings, self.seat, self.reminded = game, settings, seat, reminded

    def seen(self, state: Any) -> Any:
        """A blank state with the seat's view copied in, so that what draws it has nothing to give away."""
        shown, seen = copy(state), self.game.state()
        shown.seat = self.seat
        self.game.show(shown)
        assign(seen, as_view(shown, self.game.view))
        seen.seat = state.seat
        return seen

    def _in_words(self, state: Any) -> Any:
        return self.game.notation(as_view(self.seen(state), self.game.view), self.settings)

    def drawing(self, state: Any) -> str:
        drawn: str = self._in_words(state).draw()
        return drawn

    def standing(self, state: Any, seat: int) -> str:
        """What is known of a seat's points and holdings."""
        return ""

    def option(self, option: Any) -> str:
        """One of the seat's own."""
        return self._notation.option(option)

    def hear(self, event: Any, first: int, second: int, third: int) -> str | None:
        """As `Notation.hear`. None if the seat would not notice."""
        notation = self.game.notation(self.seen(self._state), self.settings)
        return notation.hear(event, first, second, third)

    def may_tell_pass(self) -> bool:
        """False if that the seat to act had a choice at all would give away what it holds."""
        return True

    def _move(self, option: Any) -> Iterator[str]:
        seat = self._state.seat
        yield from super()._move(option) if seat == self.seat else [f"{seat_name(seat)} moves."]

    def _changes(self) -> list[str]:
        changes: list[str] = self._in_words(self._state).changes(self._in_words(self._before).state)
        return changes
