"""Plays a position's plans out against each other, for advice and for reviews."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

import numpy as np

from ...sim.engine.game import Game
from ...sim.engine.policy import Policy
from ...sim.engine.settings import Settings
from ...sim.kernels.chance import subkey
from ...sim.learning.learned import MASTER, Learned
from ...sim.play.plans import Plan
from ..inputs.positions import Situation
from ..runs.playouts import Playouts
from ..statistics.moments import Moments
from ..statistics.wins import win_shares
from .planner import MOST_PLANS, Planner

PLANS, PILOT, FINAL, AGAIN, TRIAL, SCREEN = range(6)  # each stage draws samples of its own
_PILOT_GAMES: Final = 16
_SET_UP_COST: Final = 10  # sampling a state takes about as long as this many decisions
_RANDOM_SPEED: Final = 10  # a move in a small search's playouts, against one of `Guide.effort`
_NETWORK_COST: Final = 3.5  # of a decision, beside a hand-written policy's
_MARGIN_WEIGHT: Final = 0.25


def suitable_master(game: Game, settings: Settings, players: int) -> Policy | None:
    """`master`, if it has learned this very game."""
    master = game.policies.get(MASTER)
    learned = master and master.strategy
    return master if isinstance(learned, Learned) and not learned.misfits(settings, players) else None


def game_cost(seats: Sequence[Policy], decisions: float) -> float:
    """Of a playout, in the decisions of `Guide.effort`. Counted, not timed, so that a seed repeats."""
    return sum(_pace(policy, decisions) for policy in seats) / len(seats) * decisions + _SET_UP_COST


def _pace(policy: Policy, decisions: float) -> float:
    if policy.strategy.slow:
        return policy.params.get("playouts", 1) * decisions / 2 / _RANDOM_SPEED
    return _NETWORK_COST if isinstance(policy.strategy, Learned) else 1


@dataclass(frozen=True)
class Measured:
    """Some plans on the same samples. The columns are each one's win, its margin of points, and its gaps."""

    count: int
    moments: Moments

    def margin(self, plan: int) -> int:
        return self.count + plan

    def gap(self, plan: int, other: int) -> int:
        """The column of the plan's win less the other's."""
        return (2 + plan) * self.count + other


@dataclass(frozen=True)
class Contest:
    situation: Situation
    playouts: Playouts
    seed: int

    def planner(self, most: int = MOST_PLANS) -> Planner:
        """For use off thread."""
        return Planner(self.situation, self.playouts.room(), subkey(self.seed, PLANS), most)

    def decisions_left(self) -> float:
        """In a game from here, on average."""
        plan = self.playouts.session.off_thread(lambda: self.planner().usual())
        lines = [(self.situation.state, plan)]
        return float(
            next(self.playouts.blocks(lines, subkey(self.seed, PILOT), _PILOT_GAMES))["decisions"].mean()
        )

    def measure(self, plans: Sequence[Plan], stage: int, games: int, paired: bool = True) -> Measured:
        state, total = self.situation.state, None
        for block in self.playouts.blocks([(state, plan) for plan in plans], subkey(self.seed, stage), games):
            wins = win_shares(block["won"], state.players)[..., state.seat]
            gaps = [(wins[:, :, None] - wins[:, None, :]).reshape(len(wins), -1)] if paired else []
            moments = Moments.of(np.hstack([wins, self.playouts.margins(block, state.seat), *gaps]))
            total = moments if total is None else total + moments
        assert total is not None
        return Measured(len(plans), total)

    def screen(self, plans: list[Plan], keep: int, budget: int, sure: int = 1) -> list[Plan]:
        """Successive halving (Karnin, Koren and Somekh 2013). The first `sure` plans stay, and stay first."""
        if len(plans) <= keep:
            return plans
        rounds = math.ceil(math.log2(len(plans) / keep))
        alive, sums, played = np.arange(len(plans)), np.zeros((2, len(plans))), 0
        for done in range(rounds):
            games = max(budget // (rounds * len(alive)), 4)
            moments = self.measure([plans[index] for index in alive], SCREEN + done, games, False).moments
            sums[:, alive] += moments.total.reshape(2, -1)
            played += games
            # Wins alone say little in so few games, so the margin of points counts too.
            spread = math.sqrt(moments.squares[len(alive) :].mean() / games) or 1.0
            worth = sums[0, alive] / played + _MARGIN_WEIGHT * np.tanh(sums[1, alive] / played / spread)
            worth[alive < sure] = math.inf
            size = keep if done == rounds - 1 else max(math.ceil(len(alive) / 2), keep)
            alive = alive[np.argsort(-worth, kind="stable")[:size]]
        return [plans[index] for index in alive]
