"""One game, a step at a time. The rules run as plain Python, so each event can be heard."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from .engine import ask, engine_for
from .errors import PolicyError
from .game import Game
from .kernel import as_view, leading, listener
from .match import Match, Room
from .names import quoted
from .settings import Settings
from .structs import Records, new_records


class Playthrough:
    """A state and the options of the seat to act. Whoever holds it makes the choices."""

    def __init__(self, game: Game, settings: Settings, state: Any) -> None:
        self.game, self.settings, self.state = game, settings, state
        self.hear: Callable[..., None] | None = None
        self._buffer = new_records(game.option, game.most_options(settings, state.players))

    @contextmanager
    def listening(self) -> Iterator[None]:
        token = listener.set(self.hear)
        try:
            yield
        finally:
            listener.reset(token)

    def view(self) -> Any:
        """What the seat to act sees. It changes with the state: keep a `snapshot`."""
        self.game.show(self.state)
        return as_view(self.state, self.game.view)

    def options(self) -> Records[Any]:
        """The legal options, good until the next call."""
        self.game.show(self.state)
        return leading(self._buffer, self.game.list_options(self.state, self._buffer))

    def apply(self, option: Any) -> None:
        with self.listening():
            self.game.apply(self.state, option)


def deal(game: Game, settings: Settings, players: int, key: int) -> Playthrough:
    """A new game with nobody seated."""
    state = game.new_state(settings, players)
    game.set_up(state, key)
    return Playthrough(game, settings, state)


class Rerun(Playthrough):
    """A numbered game of a match, whose policies choose as they do in a batch."""

    def __init__(self, match: Match, number: int) -> None:
        self.match, self.number = match, number
        self.room: Room = match.new_room()
        super().__init__(match.game, match.settings, self.room.state)

    def begin(self) -> None:
        with self.listening():
            engine_for(self.game).begin(self.state, self.room.batch, self.number)

    def label(self, seat: int) -> str:
        return list(self.match.entrants)[int(self.state.tally.entrant[seat])]

    def choose(self, options: Records[Any]) -> int:
        if len(options) == 1:
            return 0
        seat = self.state.seat
        choice = ask(self.room.batch.table.minds[seat], as_view(self.state, self.game.view), options)
        if not 0 <= choice < len(options):
            raise PolicyError(f"{quoted(self.label(seat))} made an illegal choice in game {self.number + 1}.")
        self.state.tally.decisions += 1
        return choice
