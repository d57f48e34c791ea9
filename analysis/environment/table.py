"""One game at a time, in which some seats are played from outside and the rest by policies."""

from __future__ import annotations

from typing import Any, Final

import numpy as np

from ...sim.engine.features import feature_names
from ...sim.engine.game import Game
from ...sim.engine.policy import Policy
from ...sim.engine.settings import Settings
from ...sim.errors import GameError
from ...sim.kernels.kernel import address_of, as_view, leading
from ...sim.kernels.structs import bytes_of
from ...sim.learning.generic_features import features_of
from ...sim.learning.observing import new_sheet
from ...sim.native.calls import RAISED, call
from ...sim.policies.bots import Bots
from ...sim.policies.branches import APPLY, DEAL, PLAY, new_branch, obeyed
from ...sim.policies.diagnosis import diagnose, fault_error, unexplained
from ...sim.policies.equipment import Case
from ..statistics.wins import win_shares

_MOVES_TO_SEE: Final = 20_000


class Table:
    """A seat of `None` is played from outside. It is asked only if it has two candidates or more."""

    def __init__(self, game: Game, settings: Settings, seats: tuple[Policy | None, ...]) -> None:
        self.game, self.settings, self.seats = game, settings, seats
        branch = self._branch = new_branch(game, settings, len(seats))
        self.state, self._options, _ = vars(branch)["kept"]
        self._bots, self._case = Bots(game, settings, self.state), Case()
        self._case.shown, self._case.options = branch.state, branch.options
        self._sheet = new_sheet(game, settings, len(seats), self._case)
        branch.batch.rotations = 1
        for seat, policy in enumerate(seats):
            branch.batch.bots[seat] = self._bots.address(policy) if policy else address_of(branch.plain)
        self._outside = sum(1 << seat for seat, policy in enumerate(seats) if policy is None)
        self._streams = [address_of(mind.rng) for mind in branch.batch.table.minds]

        features = features_of(game)
        self.situation_names, self.option_names = map(feature_names, (features.situation, features.candidate))
        situation, candidates, _ = vars(self._sheet)["kept"]
        self.situation = bytes_of(situation).view(np.float32)
        self._rows = bytes_of(candidates).view(np.float32).reshape(len(candidates), -1)
        self._indexes = self._rows.view(np.int32)[:, 0]
        self.count = 0  # of the candidates; 0 once the game is over

    @property
    def candidates(self) -> np.ndarray[Any, Any]:
        return self._rows[: self.count, 1:]

    def options(self) -> list[Any]:
        """That of each candidate."""
        return [self._options[index] for index in self._indexes[: self.count].tolist()]

    def deal(self, seed: int, number: int) -> None:
        """The game of this number, from 0, as `simulate` deals it with fixed seats."""
        self._branch.batch.seed = seed
        self._go_on(DEAL, number)

    def choose(self, candidate: int) -> None:
        self._go_on(APPLY, int(self._indexes[candidate]))

    def _go_on(self, order: int, number: int) -> None:
        branch, case, self.count = self._branch, self._case, 0
        try:
            while True:
                obeyed(branch, order, number)
                if obeyed(branch, PLAY, self._outside) == RAISED:
                    raise self._fault()
                if not branch.count:
                    return
                case.count, case.rng = branch.count, self._streams[self.state.seat]
                if (count := call(self._sheet.code, (self._sheet,))) > 1:
                    self.count = count
                    return
                order, number = APPLY, int(self._indexes[0])
        except GameError as error:
            error.game_number = branch.batch.playing + 1
            raise

    def _fault(self) -> BaseException:
        game, state, batch = self.game, self.state, self._branch.batch
        policy, options = self.seats[state.seat], leading(self._options, self._branch.count)
        assert policy
        fault = diagnose(game, self.settings, policy, state, options, batch.table.minds[state.seat])
        fault = fault or unexplained(game, policy, batch.table.choice)
        return fault_error(fault, game, policy, as_view(state, game.view), batch.playing)

    def win_shares(self) -> list[float]:
        shares: list[float] = win_shares(np.array(self.state.tally.won), len(self.seats)).tolist()
        return shares

    def most_candidates(self) -> int:
        """A game's file says nothing of it, so that gets twice the most that random play meets."""
        game, players = self.game, len(self.seats)
        if game.features:
            return game.features.most_candidates or game.most_options(self.settings, players)
        trial, chance, most = Table(game, self.settings, (None,) * players), np.random.default_rng(0), 1
        for move in range(_MOVES_TO_SEE):
            if trial.count:
                trial.choose(int(chance.integers(trial.count)))
            else:
                trial.deal(0, move)
            most = max(most, trial.count)
        return min(2 * most, game.most_options(self.settings, players))
