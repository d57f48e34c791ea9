"""G22: Gisborne as one seat sees it."""

from __future__ import annotations

from ...engine import witness
from ...words import counted
from .notation import Notation
from .rules import points
from .state import BOX, Event, Option, State


class Witness(witness.Witness):
    _notation: Notation

    def seen(self, state: State) -> State:
        seen: State = super().seen(state)
        seen.hands[self.seat] = seen.hand
        return seen

    def standing(self, state: State, seat: int) -> str:
        player = (seen := self.seen(state)).seats[seat]
        chips = ", ".join(map(str, player.chips[: player.chip_count].tolist())) or "none"
        return (
            f"{counted(points(seen, seat), 'point')}. Chips: {chips}. {player.boxed} boxed, "
            f"{counted(player.hand_size, 'card')} in hand."
        )

    def option(self, option: Option) -> str:
        drawn = f", draw {self._state.due - option.cards}" if self._state.decision == BOX else ""
        return super().option(option) + drawn

    def hear(self, event: Event, first: int, second: int, third: int) -> str | None:
        if event == Event.REFILL and first != self.seat:
            return f"  {self._notation.arrival(first, second)}."
        return super().hear(event, first, second, third)
