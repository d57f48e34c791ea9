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
from ..kernels.kernel import as_view, assign, kernel
from ..kernels.structs import Int, Nested, Records, Struct, bytes_of, fields_of, new_records, size_of
from ..native.cache import entry_point
from ..native.calls import Argument, call
from ..words import seat_name
from .declaration import Declaration
from .fields import OWN_BACK, OWNER
from .functions import Functions
from .layouts import MOST_OPTIONS, layouts_of, new_moves, unseen_name
from .slips import IMAGINED_WRONGLY, head_of, in_python, slip_at, unexplained

_DEAL, _LIST, _APPLY, _SCORE, _IMAGINE = range(5)
_DEALS_COMPARED: Final = 2
_MOVES_TO_A_PICTURE: Final = 5
_MOVES_TO_A_COMPARISON: Final = 3
_OF_AN_IMAGINED: Final = (
    f"That was in a game as a bot imagines it, with all that is hidden drawn anew. {IMAGINED_WRONGLY}"
)
_AS_PYTHON: Final = (
    "once compiled than as plain Python. Look for `is` between numbers, a global that changes, or a number "
    "beyond 64 bits."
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
        self._layouts, self._settings, self._order = layouts_of(declared), settings, _Order()
        self.state, self._twin = (game.new_state(settings, players) for _ in range(2))
        self._options, self._twins_options = (new_records(game.option, MOST_OPTIONS) for _ in range(2))
        arguments = (
            Argument(_Order),
            Argument(game.state),
            Argument(game.option, many=True),
            Argument(game.state),
        )
        self._entry = entry_point(_operations(game), arguments, f"the checks of {game.title}")
        self.kinds: set[int] = set()  # of the moves that were on offer
        self.vanishing: str | None = None  # places from which a seat's choice takes a card, and shows nothing

    def _do(self, what: int, state: Any, number: int = 0) -> int:
        self._order.what, self._order.number = what, number
        options = self._options if state is self.state or what == _APPLY else self._twins_options
        return call(self._entry.address, (self._order, state, options, self.state))

    def _slip(self, function: str, what: str) -> GameError:
        return slip_at(head_of(self._functions.get(function) or self._functions["setup"]), what)

    def deal(self, key: int) -> None:
        self._key, self._steps = key, 0
        self._do(_DEAL, self.state, key)
        game, rng = self._layouts.game(bytes_of(self.state._start).copy()), Rng()
        rng.state = key
        in_python("setup", self._functions["setup"], game, rng)
        self._compare("setup", game)
        self._check_words(self.state)
        for other in range(_DEALS_COMPARED):
            self._do(_DEAL, self._twin, subkey(key, -1 - other))
            self._refuse_leak("setup", self.state.seat)

    def options(self) -> int:
        """How many the seat to act has."""
        count = self._count = self._do(_LIST, self.state)
        self._steps += 1
        listed = self._rows(self._options, count)
        self.kinds.update(listed[:, 0].tolist())
        if self._steps % _MOVES_TO_A_COMPARISON == 0:
            in_python("options", self._functions["options"], self._copy(), moves := new_moves(self._layouts))
            if not np.array_equal(listed, self._rows(vars(moves)["options"], len(moves))):
                raise self._slip("options", f"options gives other moves {_AS_PYTHON}")
        self._do(_IMAGINE, self._twin, subkey(self._key, self._steps))
        who = seat_name(self.state.seat)
        if changed := self._differences(self.state, self._twin):
            raise self._slip(
                "sample",
                f"sample changed {changed[0]}, which {who} can see. It may change only what is hidden.",
            )
        if not np.array_equal(listed, self._rows(self._twins_options, self._do(_LIST, self._twin))):
            raise self._slip(
                "options",
                f"the moves that options gives {who} depend on what that seat cannot see, and so give it "
                "away. Offer the move anyway, or show the seat what decides it.",
            )
        self._check_invariants(self._twin, _OF_AN_IMAGINED)
        return count

    def apply(self, choice: int) -> None:
        state, twin, seat = self.state, self._twin, self.state.seat
        if "describe" in self._functions:
            self._game.notation(state, self._settings).option(self._options[choice])
        before = copy(state)
        self._do(_APPLY, state, choice)
        if before.together and state._choosers:
            return
        if self._steps % _MOVES_TO_A_COMPARISON == 0 or before.together or state.over:
            self._apply_in_python(before, choice)
        self._check_words(state)
        if not self._declared.hidden_cards():
            return
        if self._twin_follows(before, choice):
            self._refuse_leak("apply", seat)
        if not before.together and self._count > 1 and not self.vanishing:
            assign(twin, before)
            self._do(_APPLY, twin, (choice + 1) % self._count)
            self.vanishing = self._leak((seat + 1) % state.players)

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

    def _copy(self, state: Any = None) -> Any:
        return self._layouts.game(bytes_of(self.state if state is None else state).copy())

    def _apply_in_python(self, before: Any, choice: int) -> None:
        game, rng = self._copy(before), copy(before._rng)
        for seat in range(game.players) if before.together else [before.seat]:
            if not game.over:
                game.seat, move = seat, self.state._chosen[seat] if before.together else self._options[choice]
                in_python("apply", self._functions["apply"], game, move, rng)
        self._compare("apply", game)

    def _compare(self, function: str, game: Any) -> None:
        """With the state that machine code made."""
        names = (
            [name for name, _ in self._declared.parts]
            + ["over"]
            + ["seat"] * (not (game.over or game.together))
        )
        fields = fields_of(self._layouts.game)
        for name in names:
            if not np.array_equal(fields[name].bytes_in(game), fields[name].bytes_in(self.state)):
                raise self._slip(function, f"{function} leaves another {name} {_AS_PYTHON}")

    def _rows(self, options: Records[Any], count: int) -> Any:
        return options._bytes[: count * size_of(self._game.option)].view(np.int64).reshape(count, -1)

    def _check_words(self, state: Any) -> None:
        """The functions that only a replay or the measures would call in a game under way."""
        self._check_invariants(state)
        self._do(_SCORE, state)
        if "picture" in self._functions and (state.over or self._steps % _MOVES_TO_A_PICTURE == 0):
            self._game.notation(state, self._settings).draw()

    def _check_invariants(self, state: Any, when: str = "") -> None:
        if "invariants" in self._functions:
            try:
                in_python("invariants", self._functions["invariants"], self._copy(state))
            except GameError as error:
                error.was_imagined, error.args = bool(when), (f"{error}" + f"\n{when}" * bool(when),)
                raise

    def _differences(self, one: Any, other: Any) -> list[str]:
        """The fields in which their views differ."""
        size = size_of(self._game.view)
        if np.array_equal(bytes_of(one)[:size], bytes_of(other)[:size]):
            return []
        fields = fields_of(self._game.view).values()
        return [each.name for each in fields if not np.array_equal(each.bytes_in(one), each.bytes_in(other))]

    def _hidden_cards(self, state: Any, back: str) -> Any:
        game, counts = self._layouts.game(bytes_of(state)), []
        for name, part in self._declared.hidden_cards()[back]:
            places = getattr(game, name) if part.per_seat else [getattr(game, name)]
            rows = np.array([place._counts for place in places])
            counts.append(rows if back == OWN_BACK else rows.sum(axis=0))
        return np.sum(counts, axis=0)

    def _leak(self, seat: int) -> str | None:
        """The places whose cards `unseen` gives away: it differs in the twin's view, and nothing else."""
        for back, places in self._declared.hidden_cards().items():
            if np.array_equal(self._hidden_cards(self.state, back), self._hidden_cards(self._twin, back)):
                continue
            both = [copy(self.state), copy(self._twin)]
            for each in both:
                each.seat = seat
                self._game.show(each)
            own = {unseen_name(back), *(name for name, part in places if part.seen_by == OWNER)}
            if set(self._differences(*both)) <= own:
                return " or ".join(name for name, _ in places)
        return None

    def _refuse_leak(self, function: str, seat: int) -> None:
        if names := self._leak(seat):
            raise self._slip(
                function,
                f"{function} lets chance add cards to {names}, or lose some, with no trace in the open. "
                "A bot is told which cards are unseen, so it would know too much. Keep cards that leave "
                'play in a pile, with seen_by="nobody" if they leave face down. Make hidden dice a Grid.',
            )
