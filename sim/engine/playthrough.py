"""One game, a step at a time. The rules run as plain Python, so each event can be heard."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, Final

from ..errors import PolicyError
from ..kernels.kernel import as_view, leading, listener
from ..kernels.structs import Records, bytes_of, new_records
from ..play.match import Match, Room
from ..policies.diagnosis import diagnose, fault_error, unexplained, users_within
from ..policies.guarded import take_fault
from ..usercode.faults import Fault
from .game import Game
from .loop import Mind, ask, engine_for
from .policy import Policy
from .settings import Settings

_TRIAL_GAMES: Final = 1_000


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
        mind, view = self.room.batch.table.minds[self.state.seat], as_view(self.state, self.game.view)
        before = Mind(bytes_of(mind).copy())
        choice = ask(mind, view, options)
        if not 0 <= choice < len(options):
            policy = self.match.policy_to_act(self.state)
            fault = take_fault() or diagnose(self.game, policy, view, options, before, choice)
            fault = fault or self._fault_in_playout(policy, choice)
            raise fault_error(fault, self.game, policy, view, self.number)
        self.state.tally.decisions += 1
        return choice

    def _fault_in_playout(self, policy: Policy, choice: int) -> Fault:
        """A playout leaves no trace, but the policy that played it will most likely fail at the table too."""
        fault = unexplained(self.game, policy, choice)
        for suspect in users_within(self.game, policy):
            try:
                replace(self.match, lineup=(suspect,) * self.match.players).play(0, _TRIAL_GAMES)
            except PolicyError as error:
                return replace(fault, what=f"{fault.what} It also fails when it plays for itself:\n{error}")
        return fault
