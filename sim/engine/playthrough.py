"""One game, a step at a time. The rules run as plain Python, so each event can be heard."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from ..kernels.kernel import as_view, leading, listener
from ..kernels.structs import Records, new_records
from .game import Game
from .loop import engine_for
from .scoring import open_books
from .settings import Settings


class Playthrough:
    """A state and the options of the seat to act. Whoever holds it makes the choices."""

    def __init__(self, game: Game, settings: Settings, state: Any) -> None:
        self.game, self.settings, self.state = game, settings, state
        self.hear: Callable[..., None] | None = None
        self._moves = 0
        self._buffer = new_records(game.option, game.most_options(settings, state.players))

    @contextmanager
    def listening(self) -> Iterator[None]:
        token = listener.set(self.hear)
        try:
            yield
        finally:
            listener.reset(token)

    def view(self) -> Any:
        """What the seat to act sees. It changes with the state."""
        self.game.show(self.state)
        return as_view(self.state, self.game.view)

    def options(self) -> Records[Any]:
        """The legal options, good until the next call."""
        self.game.show(self.state)
        return leading(self._buffer, self.game.list_options(self.state, self._buffer))

    def apply(self, option: Any) -> None:
        self._moves += 1
        with self.listening():
            engine_for(self.game).advance(self.state, option, self._moves)

    def steps(
        self, choose: Callable[[Records[Any]], int], applied: Callable[[], None] = lambda: None
    ) -> Iterator[Any]:
        """Play to the end, giving each chosen option just before it is applied."""
        while not self.state.over:
            options = self.options()
            yield (option := options[choose(options)])
            self.apply(option)
            applied()


def deal(game: Game, settings: Settings, players: int, key: int) -> Playthrough:
    """A new game with nobody seated."""
    state = game.new_state(settings, players)
    handicap = state.lead.handicap.copy()
    game.set_up(state, key)
    open_books(state, handicap)
    return Playthrough(game, settings, state)
