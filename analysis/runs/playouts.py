"""Spreads playouts over a session's threads."""

from __future__ import annotations

import threading
from collections.abc import Iterator, Sequence
from typing import Any, Final, Self

import numpy as np

from ...sim.engine.belief import Belief
from ...sim.engine.game import Game
from ...sim.engine.loop import Control
from ...sim.engine.policy import Policy
from ...sim.engine.settings import Settings
from ...sim.play.match import Tallies
from ...sim.play.plans import Plan, PlanRoom, playouts_entry
from ...sim.policies.bots import is_slow
from ..statistics.moments import Floats
from .session import Session

Line = tuple[Any, Plan | None]  # a state, and the plan to follow from its view; None to play on as it stands
Beliefs = dict[tuple[str, tuple[Policy, ...]], Belief]  # of one game, by its settings and who plays on
_BLOCK: Final = 250  # samples; fixed, so that sums do not depend on the workers
_SLOW_SHARE: Final = 10  # a belief about slow policies is fitted on so many times fewer games


class Playouts:
    """Use it in a `with`, which stops the threads at their next game when it is left."""

    def __init__(
        self,
        session: Session,
        game: Game,
        settings: Settings,
        seats: Sequence[Policy],
        fitted: Beliefs | None = None,
    ) -> None:
        self._fitted = {} if fitted is None else fitted
        self.session, self.players = session, len(seats)
        self._table, self._control, self._local = (game, settings, tuple(seats)), Control(), threading.local()
        self.belief: Belief | None = None
        self.played = 0

    def __enter__(self) -> Self:
        self.session.compile(self._table[0], [playouts_entry], self._table[2])
        return self

    def __exit__(self, *exception: Any) -> None:
        self._control.stop = True

    def room(self) -> PlanRoom:
        """This thread's. It may compile, so keep it off the main thread."""
        if not hasattr(self._local, "room"):
            self._local.room = PlanRoom(*self._table, self._control)
        room: PlanRoom = self._local.room
        return room

    def fit_belief(self) -> None:
        """From now on draw hidden things as this table's policies would have them. Call it off thread."""
        game, settings, seats = self._table
        if (key := (settings.model_dump_json(), seats)) not in self._fitted and game.believing:
            slow = any(is_slow(game, policy) for policy in seats)
            self._fitted[key] = self.room().fit_belief(game.believing.games // (_SLOW_SHARE if slow else 1))
        self.belief = self._fitted.get(key)

    def blocks(self, lines: Sequence[Line], key: int, samples: int) -> Iterator[Tallies]:
        """Play every line on the same samples. Each block is (samples x lines)."""
        firsts = range(0, samples, _BLOCK)
        jobs = (
            (*line, key, first, min(_BLOCK, samples - first), self.belief)
            for first in firsts
            for line in lines
        )
        columns = []
        for tallies in self.session.each_off_thread(lambda job: self.room().play(*job), jobs):
            self.session.watcher.advance(len(tallies))
            self.played += len(tallies)
            columns.append(tallies)
            if len(columns) == len(lines):
                yield np.stack(columns, axis=1)
                columns = []

    def margins(self, block: Tallies, seat: int) -> Floats:
        """The seat's score less the best of the others'."""
        scores = block["score"][..., : self.players].astype(np.float64)
        margins: Floats = scores[..., seat] - np.delete(scores, seat, axis=-1).max(axis=-1)
        return margins
