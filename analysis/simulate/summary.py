"""Sums up one match's games, in constant memory. The deal, not the game, is the unit of every interval."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import Any

import numpy as np

from ...sim.play.match import Tallies
from ..runs.manifest import Design
from ..statistics.estimate import Estimate
from ..statistics.intervals import Bounds, clipped, mean, share
from ..statistics.moments import Floats, Moments
from ..statistics.seats import end_seats, seat_gap
from ..statistics.verdicts import stalls
from ..statistics.wins import win_shares
from .bounds import FigureBounds


class Columns:
    """Where each figure stands in a table with a row for each deal."""

    def __init__(self, design: Design) -> None:
        players, entrants = design.players, len(design.entrants)
        ends = np.cumsum([0, players, entrants, players, entrants, len(design.game.counter_docs)]).tolist()
        self.seat_wins, self.policy_wins, self.seat_scores, self.policy_scores, self.counters = map(
            range, ends, ends[1:]
        )
        self.width: int = ends[-1]
        self.design = design

    def per_deal(self, tallies: Tallies) -> Floats:
        """Each figure's average over each deal's games."""
        design, players = self.design, self.design.players
        table = np.empty((self.width, len(tallies)))
        wins, scores = (table[seats.start : seats.stop] for seats in (self.seat_wins, self.seat_scores))
        wins[:], scores[:] = win_shares(tallies["won"], players).T, tallies["score"][:, :players].T
        entrants = np.ascontiguousarray(tallies["entrant"][:, :players].T)
        for index, label in enumerate(design.entrants):
            held, seats = entrants == index, design.lineup.count(label)
            table[self.policy_wins[index]] = (wins * held).sum(axis=0) / seats
            table[self.policy_scores[index]] = (scores * held).sum(axis=0) / seats
        for column, name in zip(self.counters, design.game.counter_docs, strict=True):
            table[column] = tallies[name]
        turns = [table[:, turn :: design.rotations] for turn in range(design.rotations)]
        averages: Floats = table if len(turns) == 1 else reduce(np.add, turns) / len(turns)
        return averages.T


@dataclass(frozen=True)
class Standing:
    """How a seat or a policy fared."""

    win_share: Estimate
    score: Estimate

    def as_dict(self) -> dict[str, Any]:
        return {"win_share": self.win_share.as_dict(), "score": self.score.as_dict()}


class Summary:
    def __init__(self, design: Design) -> None:
        self.design, self.columns = design, Columns(design)
        self.moments = Moments.empty(self.columns.width, design.players)
        self.games = self.truncated = self.decisions = 0

    def add(self, tallies: Tallies) -> Floats:
        """Take in a block of whole deals, and return its table."""
        table = self.columns.per_deal(tallies)
        self.moments += Moments.of(table, self.design.players)
        self.games += len(tallies)
        self.truncated += int(np.count_nonzero(tallies["truncated"]))
        self.decisions += int(tallies["decisions"].sum(dtype=np.int64))
        return table

    @property
    def par(self) -> float:
        return 1 / self.design.players

    @property
    def stalled(self) -> bool:
        return stalls(self.truncated, self.games)

    @property
    def uncertain_shares(self) -> list[int]:
        """The columns of the win shares that chance can move: a lone policy's is par by construction."""
        return [*self.columns.seat_wins, *(self.columns.policy_wins if len(self.design.entrants) > 1 else ())]

    def policy_share(self, index: int, family: int = 1) -> Estimate:
        """Per seat that the policy holds. Its seats together win a share between 0 and 1."""
        if len(self.design.entrants) == 1:
            return Estimate.exact(self.par)
        seats = self.design.lineup.count(self.design.entrants[index])
        together = share(self.moments.scaled(seats), self.columns.policy_wins[index], family=family)
        return Estimate(together.estimate / seats, together.low / seats, together.high / seats)

    @cached_property
    def bounds(self) -> dict[int, Bounds]:
        """Of each column."""
        design, columns, known = self.design, self.columns, FigureBounds(self.design)
        shares = [(0, 1 / design.lineup.count(label)) for label in design.entrants]
        return {
            **dict.fromkeys(columns.seat_wins, (0, 1)),
            **dict(zip(columns.policy_wins, shares, strict=True)),
            **dict(zip(columns.seat_scores, known.seat_scores, strict=True)),
            **dict.fromkeys(columns.policy_scores, known.measures["score"]),
            **dict(zip(columns.counters, known.counters.values(), strict=True)),
        }

    def _mean(self, column: int, lowest: float = -math.inf) -> Estimate:
        return clipped(mean(self.moments, column, lowest=lowest), self.bounds[column])

    def seats(self) -> list[Standing]:
        pairs = zip(self.columns.seat_wins, self.columns.seat_scores, strict=True)
        return [Standing(share(self.moments, wins), self._mean(scores)) for wins, scores in pairs]

    def policies(self) -> dict[str, Standing]:
        return {
            label: Standing(self.policy_share(index), self._mean(self.columns.policy_scores[index]))
            for index, label in enumerate(self.design.entrants)
        }

    def seat_gap(self, family: int = 1) -> Estimate:
        return seat_gap(self.moments, self.columns.seat_wins, family=family)

    def end_seats(self) -> tuple[list[int], list[int]]:
        """The seats, from 0, that may be the best, and those that may be the worst."""
        return end_seats(self.moments, self.columns.seat_wins)

    def counters(self) -> dict[str, Estimate]:
        pairs = zip(self.design.game.counter_docs, self.columns.counters, strict=True)
        return {name: self._mean(column, lowest=0) for name, column in pairs}

    def as_dict(self) -> dict[str, Any]:
        return {
            "game": self.design.game.name,
            "players": self.design.players,
            "games": self.games,
            "seed": self.design.seed,
            "truncated": self.truncated,
            "decisions": self.decisions,
            "seats": [
                {"seat": seat, **standing.as_dict()} for seat, standing in enumerate(self.seats(), start=1)
            ],
            "policies": [
                {"policy": label, **standing.as_dict()} for label, standing in self.policies().items()
            ],
            "seat_gap": self.seat_gap().as_dict(),
            "counters": {name: estimate.as_dict() for name, estimate in self.counters().items()},
        }
