"""Picks a telling game out of many."""

from __future__ import annotations

from typing import Any, Final

import numpy as np

from ...sim.engine.game import Game
from ...sim.errors import InputError
from ...sim.names import choose
from ...sim.play.match import Tallies
from ...sim.words import counted

KINDS: Final = ("closest", "comeback", "longest", "blowout")


class Finder:
    """Hears consecutive games. Of equally telling ones it keeps the first."""

    def __init__(self, kind: str, game: Game, players: int) -> None:
        self.kind, self._players = choose(kind, KINDS, "kind of game to find"), players
        if self.kind == "comeback" and not game.follows_lead:
            raise InputError(
                f"{game.title} does not keep the lead of every game, so no comeback can be found."
            )
        self._length = game.length_counter
        self._best: tuple[int, ...] = ()
        self.number = self.games = 0

    def _measures(self, tallies: Tallies) -> list[Any]:
        """The greatest wins, and the second measure breaks a tie."""
        scores = np.sort(tallies["score"][:, : self._players], axis=1)
        lead = scores[:, -1] - scores[:, -2]
        if self.kind == "closest":
            return [-lead, scores[:, 0] - scores[:, -1]]
        if self.kind == "blowout":
            return [lead, scores[:, -1]]
        if self.kind == "longest":
            return [tallies[self._length], tallies["decisions"]]
        return [tallies["comeback"], lead]

    def hear(self, tallies: Tallies, first: int | None = None) -> None:
        """`first` is the number of the first game, from 0, if some before it are missing."""
        if len(tallies):
            main, second = self._measures(tallies)
            tied = np.flatnonzero(main == main.max())
            index = int(tied[second[tied].argmax()])
            if (found := (int(main[index]), int(second[index]))) > self._best:
                self._best, self.number = found, (self.games if first is None else first) + index + 1
            self.games += len(tallies)

    @property
    def sentence(self) -> str:
        main, second = map(abs, self._best)
        what = {
            "closest": f"the closest: {counted(main, 'point')} between first and second, and {second} "
            "between first and last",
            "blowout": f"the widest win: by {counted(main, 'point')}",
            "longest": f"the longest: {main:,} {self._length} and {counted(second, 'decision')}",
            "comeback": f"the greatest comeback: its winner was once {counted(main, 'point')} behind",
        }[self.kind]
        return f"Of {counted(self.games, 'game')}, game {self.number:,} is {what}."
