"""Ranks lists of tips on shared deals, by sequential halving (Karnin et al. 2013)."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Final

import numpy as np

from ...sim.play.match import Tallies
from ...sim.policies.playbook import book_of
from ..runs.field import Field
from ..runs.matches import other_seed
from ..runs.session import Session
from ..runs.steps import remembered
from ..statistics.moments import Floats
from ..statistics.wins import win_shares
from .edits import TipList

_THINNING: Final = 3  # one in so many goes on to the next heat
_HOPE: Final = 0.5  # standard errors, granted between heats: else changes that do nothing crowd the rest out
_WEIGHT_OF_WINS: Final = 0.3
_COST_OF_A_TIP: Final = 0.002  # so that one which does nothing gives up its place


def merit(games: Tallies, players: int) -> Floats:
    """Each seat's win, blended with its margin over the best rival: early lists never win.

    The margin is measured against the spread of the game's scores, so it suits any rules.
    """
    scores = games["score"][:, :players].astype(np.float64)
    ranked = np.sort(scores, axis=1)
    best, second = ranked[:, -1:], ranked[:, -min(2, players) :][:, :1]
    margin = scores - np.where(scores == best, second, best)
    softness = np.maximum(np.abs(scores).mean(axis=1, keepdims=True) / 4, 1)
    closeness = 0.5 + 0.5 * margin / (np.abs(margin) + softness)
    blend: Floats = _WEIGHT_OF_WINS * win_shares(games["won"], players) + (1 - _WEIGHT_OF_WINS) * closeness
    return blend


class Races:
    """Each race has deals of its own, and is a step that the session's folder keeps."""

    def __init__(self, session: Session, field: Field, seed: int) -> None:
        self._session, self._field, self._seed = session, field, seed
        self.played = 0

    def _heats(self, lists: int, games: int) -> list[tuple[int, int]]:
        """The lists and the deals of each. All have about as many games."""
        sizes = [lists]
        while sizes[-1] > _THINNING + 1:
            sizes.append(1 + math.ceil((sizes[-1] - 1) / _THINNING))
        return [(size, self._field.deals(max(games // len(sizes) // size, 1))) for size in sizes]

    def rank(self, name: str, lists: Sequence[TipList], games: int, caution: float = 0) -> list[int]:
        """Their indices, the best first. The first list is in every heat, and wins unless another beats it
        by `caution` standard errors.
        """
        if len(lists) == 1:
            return [0]
        field, seed, heats = self._field, other_seed(self._seed, name), self._heats(len(lists), games)

        def race() -> list[int]:
            books = [book_of(field.game, tips) for tips in lists]
            matches = list(field.matches(books, seed).values())
            tables, order, played = len(matches) // len(lists), list(range(len(lists))), 0
            gains, squares = np.zeros(len(lists)), np.zeros(len(lists))  # over the first list, summed
            costs = _COST_OF_A_TIP * np.array([len(tips) - len(lists[0]) for tips in lists])

            def hear(block: list[Tallies]) -> None:
                merits = field.by_deal(block, merit)
                gains[running] += (merits - merits[0]).sum(axis=1)
                squares[running] += np.square(merits - merits[0]).sum(axis=1)

            for size, deals in heats:
                running = [0, *[index for index in order if index][: size - 1]]
                playing = {f"{i} {t}": matches[i * tables + t] for i in running for t in range(tables)}
                self._session.play(playing, played + deals, hear, keep=False, bounds=[played, played + deals])
                played += deals
                errors = -caution if size == heats[-1][0] else _HOPE
                standing = (gains + errors * np.sqrt(squares)) / played - costs
                ranked = sorted(running, key=lambda index: -standing[index])
                order = ranked + [index for index in order if index not in running]
            return order

        total = sum(size * field.games(deals) for size, deals in heats)
        self.played += total
        key = [[tip.label for tip in tips] for tips in lists]
        order: list[int] = remembered(self._session, name, race, total, key)
        return order
