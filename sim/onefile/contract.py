"""What the engine and the bots rely on in a game's file, checked a move at a time."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from copy import copy
from typing import Any, Final

import numpy as np

from ..engine.game import Game
from ..engine.settings import Settings
from ..errors import GameError
from ..kernels.chance import Rng, subkey
from ..kernels.kernel import as_view, assign, kernel, leading
from ..kernels.structs import (
    Int,
    Nested,
    Records,
    Struct,
    as_array,
    bytes_of,
    new_records,
)
from ..native.cache import entry_point
from ..native.calls import Argument, call
from ..words import seat_name
from .declaration import Declaration
from .flow import GAVE_UP
from .functions import Functions
from .layouts import MOST_OPTIONS
from .leaks import differences, given_away
from .shadow import Shadow
from .slips import IMAGINED_WRONGLY, unexplained

_DEAL, _LIST, _APPLY, _SCORE, _IMAGINE = range(5)
_DEALS_COMPARED: Final = 2
_MOVES_TO_A_PICTURE: Final = 5
_MOVES_TO_A_COMPARISON: Final = 3
_OF_AN_IMAGINED: Final = (
    f"That was in a game as a bot imagines it, with all that is hidden drawn anew. {IMAGINED_WRONGLY}"
)


class _Order(Struct):
    what = Int()
    number = Int()  # a key, or the index of an option
    rng = Nested(Rng)


def _operations(game: Game) -> Callable[..., int]:
    set_up, show, list_options, apply, sample = (
        game.set_up,
        game.show,
        game.list_options,
        game.apply,
        game.sample,
    )
    view, score = game.view, game.score

    @kernel
    def operate(order: _Order, state: Any, options: Records[Any], seen: Any) -> int:
        if order.what == _LIST:
            show(state)
            return list_options(state, options)
        if order.what == _APPLY:
            apply(state, options[order.number])
            return 0
        if order.what == _SCORE:
            for seat in range(state.players):
                score(state, seat)
            return 0
        if order.what == _DEAL:
            set_up(state, order.number)
        else:
            order.rng.state = order.number
            sample(as_view(seen, view), state, order.rng)
        show(state)
        return 0

    return operate


class Referee:
    """Steps through games at one table. Each method raises a `GameError` for what is wrong."""

    def __init__(
        self, game: Game, declared: Declaration, functions: Functions, settings: Settings, players: int
    ) -> None:
        self._game, self._declared, self._functions = game, declared, functions
        self._settings, self._order = settings, _Order()
        self.state, self._twin = (game.new_state(settings, players) for _ in range(2))
        self._shadow = Shadow(declared, functions, self.state)
        self._options, self._twins_options = (new_records(game.option, MOST_OPTIONS) for _ in range(2))
        arguments = (
            Argument(_Order),
            Argument(game.state),
            Argument(game.option, many=True),
            Argument(game.state),
        )
        self._entry = entry_point(_operations(game), arguments, f"the checks of {game.title}")
        self.kinds: set[int] = set()  # of the moves that were on offer
        self.given_up = 0  # times that `sample` refused every try
        self.choosers: set[int] = set()  # the seats that had a choice
        self.vanishing: str | None = None  # places from which a seat's choice takes a card, and shows nothing

    def _do(self, what: int, state: Any, number: int = 0) -> int:
        self._order.what, self._order.number = what, number
        options = self._options if state is self.state or what == _APPLY else self._twins_options
        return call(self._entry.address, (self._order, state, options, self.state))

    def deal(self, key: int) -> None:
        self._key, self._steps = key, 0
        self._do(_DEAL, self.state, key)
        self._shadow.set_up(key)
        self._look_at_table()
        for other in range(_DEALS_COMPARED):
            self._do(_DEAL, self._twin, subkey(key, -1 - other))
            self._refuse_leak("setup", self.state.seat)

    def options(self) -> int:
        """How many the seat to act has."""
        listed = self._listed = leading(self._options, self._do(_LIST, self.state))
        self._steps += 1
        self.choosers.update([self.state.seat] * (len(listed) > 1))
        self.kinds.update(as_array(listed)["kind"].tolist())
        if self._steps % _MOVES_TO_A_COMPARISON == 0:
            self._shadow.list_options(listed)
        self._imagine()
        return len(listed)

    def _imagine(self) -> None:
        """Makes the twin a game that the seat to act cannot tell from the real one."""
        twin, who = self._twin, seat_name(self.state.seat)
        self._do(_IMAGINE, twin, subkey(self._key, self._steps))
        if "sample" in self._functions and self._steps % _MOVES_TO_A_COMPARISON == 0:
            self._shadow.sample()
        if twin._imagined == GAVE_UP:
            self.given_up += 1
            assign(twin, self.state)
        elif changed := differences(self._declared, self.state, twin):
            what = f"sample changed {changed[0]}, which {who} can see. It may change only what is hidden."
            raise self._shadow.slip("sample", what)
        elif not np.array_equal(
            bytes_of(self._listed), bytes_of(leading(self._twins_options, self._do(_LIST, twin)))
        ):
            raise self._shadow.slip(
                "options",
                f"the moves that options gives {who} depend on what that seat cannot see, and so give it "
                "away. Offer the move anyway, or show the seat what decides it.",
            )
        elif "invariants" in self._functions:
            try:
                self._shadow.call("invariants", twin)
            except GameError as error:
                error.was_imagined, error.args = True, (f"{error}\n{_OF_AN_IMAGINED}",)
                raise

    def apply(self, choice: int) -> None:
        state, twin, before, count = self.state, self._twin, copy(self.state), len(self._listed)
        self._game.notation(state, self._settings).option(self._listed[choice])
        self._do(_APPLY, state, choice)
        if before.together and state._choosers:
            return
        if self._steps % _MOVES_TO_A_COMPARISON == 0 or before.together or state.over:
            self._shadow.apply(before, self._listed[choice])
        self._look_at_table()
        if not self._declared.hidden_cards():
            return
        if self._twin_follows(before, choice):
            self._refuse_leak("apply", before.seat)
        if not before.together and count > 1 and not self.vanishing:
            assign(twin, before)
            self._do(_APPLY, twin, (choice + 1) % count)
            self.vanishing = given_away(self._declared, state, twin, (before.seat + 1) % state.players)

    def _twin_follows(self, before: Any, choice: int) -> bool:
        """The rivals' simultaneous choices may be of cards that they do not hold there."""
        if not before.together:
            self._do(_APPLY, self._twin, choice)
            return True
        self._twin._choosers = before._choosers
        assign(self._twin._chosen, before._chosen)
        with suppress(GameError), unexplained():
            self._do(_APPLY, self._twin, choice)
            return True
        return False

    def _look_at_table(self) -> None:
        """Calls the functions that a batch of games would not, or only at the end."""
        if "invariants" in self._functions:
            self._shadow.call("invariants", self.state)
        self._do(_SCORE, self.state)
        is_due = self.state.over or self._steps % _MOVES_TO_A_PICTURE == 0
        if is_due and self._functions.keys() & {"picture", "card_name"}:
            self._game.notation(self.state, self._settings).draw()

    def _refuse_leak(self, function: str, seat: int) -> None:
        if names := given_away(self._declared, self.state, self._twin, seat):
            raise self._shadow.slip(
                function,
                f"{function} lets chance add cards to {names}, or lose some, with no trace in the open. "
                "A bot is told which cards are unseen, so it would know too much. Keep cards that leave "
                'play in a pile, with seen_by="nobody" if they leave face down. Make hidden dice a Grid.',
            )
