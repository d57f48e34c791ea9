"""S17: Survive as one seat sees it. As at a table, its own values lie face down once placed."""

from __future__ import annotations

from copy import copy

from ...engine import witness
from ...words import counted
from . import state as s
from .helpers import is_kept
from .notation import ON_BOARD, Notation, back_name, values_at
from .state import Event, Option, State


class Witness(witness.Witness):
    can_remind = True
    _notation: Notation

    def _knows(self, seat: int) -> bool:
        return bool(self._state.settings.open_values) or (self.reminded and seat == self.seat)

    def seen(self, state: State) -> State:
        seen: State = super().seen(state)
        seen.true_value[:] = seen.value if self._knows(self.seat) else s.UNKNOWN
        seen.hands[self.seat] = seen.hand
        for at in seen.settings.island[: seen.settings.tile_count].tolist():
            if seen.hexes[at].terrain == s.SEA and not is_kept(state.back[at]):
                seen.back[at] = state.back[at]
        return seen

    def standing(self, state: State, seat: int) -> str:
        seen = self.seen(state)
        counts = []
        for words, places in (("on the board", ON_BOARD), ("safe", (s.SAFE,)), ("lost", (s.LOST,))):
            values = values_at(seen, seat, *places)
            named = f" ({', '.join(map(str, values))})" * (bool(values) and s.UNKNOWN not in values)
            counts.append(f"{len(values)} {words}{named}")
        hand = [
            back_name(back) for back, count in enumerate(seen.hands[seat].sum(axis=0)) for _ in range(count)
        ]
        lands = [s.TERRAINS[land] for land, count in enumerate(seen.seats[seat].held) for _ in range(count)]
        held = f" Holds {counted(len(lands), 'tile')}: {', '.join(hand or lands)}." * bool(lands)
        return f"{', '.join(counts)}.{held}"

    def option(self, option: Option) -> str:
        if self._state.decision not in (s.PICK, s.PLACE) and not self._knows(self.seat):
            option = copy(option)
            option.value = s.UNKNOWN
        return super().option(option)

    def hear(self, event: Event, first: int, second: int, third: int) -> str | None:
        state = self._state
        if state.over or (event == Event.PLACE and self._knows(state.seat)):
            return self._notation.hear(event, first, second, third)
        if state.seat != self.seat and event == Event.REPEL and not second:
            return None
        if state.seat != self.seat and event == Event.SINK and is_kept(second):
            second = s.NONE
        return super().hear(event, first, second, third)

    def may_tell_pass(self) -> bool:
        return bool(self._state.seat == self.seat or self._state.decision != s.TILE)
