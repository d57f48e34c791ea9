"""Readies a state for play: how its games begin, its ranges, and the addresses of the code that it calls."""

from __future__ import annotations

from copy import copy
from functools import cached_property
from typing import Any, Final

import numpy as np

from ..kernels.chance import random_below
from ..kernels.kernel import assign, kernel
from ..kernels.structs import Records, bytes_of, fields_of, new_records
from ..native.cache import entry_point
from ..native.calls import Argument, Entry, call, interpreted
from .declaration import USUAL_MOST_MOVES, Declaration
from .fields import Grid, Number, Setting, start_of
from .flow import flow_of
from .functions import Entries, Functions
from .layouts import MOST_OPTIONS, layouts_of
from .slips import Slips

_MOVES_TO_END: Final = 10 * USUAL_MOST_MOVES


def _write_start(declared: Declaration, state: Any, settings: Any, players: int) -> None:
    """How every game begins, and the range of each of its words."""
    layout = layouts_of(declared).game
    start, places = layout(bytes_of(state._start)), fields_of(layout)
    low, high = state._low.words, state._high.words
    low[:], high[:] = np.iinfo(np.int64).min, np.iinfo(np.int64).max

    def bound(name: str, first: int, least: int, most: int) -> None:
        words = slice(places[name].offset // 8, (places[name].offset + places[name].dtype.itemsize) // 8)
        state._start.words[words], low[words], high[words] = first, least, most

    bound("players", players, players, players)
    bound("seat", 0, 0, players - 1)
    for name, part in declared.parts:
        if isinstance(part, Setting):
            bound(name, *[int(getattr(settings, name))] * 3)
        elif isinstance(part, Number | Grid):
            bound(name, start_of(part), part.low, part.high)
        elif part.full:
            for place in getattr(start, name) if part.per_seat else [getattr(start, name)]:
                for card in reversed(list(part.cards)):
                    place.add(card)
    assign(layouts_of(declared).words(bytes_of(state)), state._start)


class Link:
    """Holds all that the addresses in a state lead to."""

    def __init__(self, declared: Declaration, functions: Functions) -> None:
        self._declared, self._layouts = declared, layouts_of(declared)
        self._entries = Entries(functions, self._layouts, declared.title)
        self._slips = Slips(declared, functions)
        shown = (Argument(self._layouts.state),)
        self._answers = {
            "on_slip": interpreted(self._slips.explain, shown),
            "on_limit": interpreted(self._at_limit, shown),
        }

    def link(self, state: Any) -> None:
        own = {name: entry.address for name, entry in self._answers.items()}
        for name, address in (self._entries.addresses() | own).items():
            setattr(state._code, name, address)

    def prepare(self, state: Any, settings: Any, players: int) -> None:
        _write_start(self._declared, state, settings, players)
        self.link(state)

    @cached_property
    def _play_on(self) -> Entry:
        flow = flow_of(self._declared)
        list_options, apply = flow.list_options, flow.apply

        @kernel
        def play_on(state: Any, options: Records[Any]) -> int:
            state._imagined = 1
            for _ in range(_MOVES_TO_END):
                apply(state, options[random_below(state._rng, list_options(state, options))])
                if state.over:
                    return 1
            return 0

        arguments = Argument(self._layouts.state), Argument(self._layouts.option, many=True)
        return entry_point(play_on, arguments, f"the check that {self._declared.title} can end")

    def _at_limit(self, state: Any) -> int:
        """If play at random can end the game, it was the players who stalled, and it is only stopped."""
        if call(self._play_on.address, (copy(state), new_records(self._layouts.option, MOST_OPTIONS))) == 0:
            raise self._slips.never_ends(_MOVES_TO_END)
        return 0
