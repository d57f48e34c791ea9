"""What should I do here?"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

import numpy as np

from ...sim.engine.guide import Guide
from ...sim.engine.policy import Policy
from ...sim.engine.registry import extra
from ...sim.kernels.chance import subkey
from ...sim.play.match import Match
from ...sim.play.plans import Plan
from ..inputs import PathLike, parse_games
from ..inputs.arguments import Changes, fill_seats
from ..inputs.command_lines import settings_words, shell_line
from ..inputs.lineup import PolicyLike, read_policies, write_policy
from ..inputs.positions import Situation, read_position
from ..runs.matches import read_seed
from ..runs.playouts import Playouts
from ..runs.session import Session
from ..statistics import intervals
from ..statistics.estimate import Estimate
from ..statistics.moments import Moments
from ..statistics.wins import win_shares
from .planner import Planner
from .result import Advice, Ranked, Ranking

_PLANS, _PILOT, _FINAL, _AGAIN, _SCREEN = range(5)  # each stage draws samples of its own
_PILOT_GAMES: Final = 16
_SET_UP_COST: Final = 10  # sampling a state takes about as long as this many decisions
_FEWEST_GAMES, _MOST_GAMES = 200, 20_000
_MARGIN_WEIGHT: Final = 0.25


def advise(
    position: PathLike,
    *,
    policies: PolicyLike | Sequence[PolicyLike] | None = None,
    games: float | str | None = None,
    seed: int | str | None = None,
    preset: str | None = None,
    rules: PathLike | None = None,
    settings: Changes | None = None,
    workers: int | str | None = None,
) -> Advice:
    """Rank the options of a position, a file or its text. The other arguments are the command's options.

    The first of the `policies` plays the rest of your game, and the others the seats after yours.
    """
    wanted = None if games is None else parse_games(games)
    situation, drawn = read_position(position, preset, rules, settings), read_seed(seed)
    game, you, players = situation.game, situation.state.seat, situation.state.players
    named = read_policies(game, game.default_policy if policies is None else policies)
    lineup = fill_seats(named, players)
    seats = [lineup[(seat - you) % players] for seat in range(players)]
    with Session(workers=workers) as session, Playouts(session, game, situation.settings, seats) as playouts:
        contest = _Contest(situation, playouts, drawn)
        candidates = session.off_thread(lambda: contest.planner().candidates())
        count = min(len(candidates.plans), extra(game.name, Guide).finalists)
        # The finalists, the best again, and as much as the finalists for any screening.
        shares = count + 1 + count * (len(candidates.plans) > count)
        each = wanted or contest.affordable(candidates.plans[0], shares)
        session.watcher.expect(each * shares + _PILOT_GAMES * (wanted is None))
        ranked, best = contest.rank(contest.screen(candidates.plans, count, each * count), each)
    match = Match(game, situation.settings, tuple(seats), drawn)
    ranking = Ranking(situation, match, ranked, best, candidates, each)
    return Advice(ranking, _command(position, situation, named, each, drawn))


def _command(position: PathLike, situation: Situation, named: list[Policy], games: int, seed: int) -> str:
    file = "POSITION" if "\n" in str(position) else position
    words = ["--policies", ",".join(map(write_policy, named)), "--games", games, "--seed", seed]
    return shell_line(
        [
            "meeplecarlo",
            "advise",
            file,
            *words,
            *settings_words(situation.settings, situation.settings_in_file),
        ]
    )


@dataclass(frozen=True)
class _Contest:
    situation: Situation
    playouts: Playouts
    seed: int

    def planner(self) -> Planner:
        return Planner(self.situation, self.playouts.room(), subkey(self.seed, _PLANS))

    def affordable(self, plan: Plan, shares: int) -> int:
        """Games for each plan that take a few seconds in all. Counted, not timed, so that a seed repeats."""
        pilot = next(
            self.playouts.blocks([(self.situation.state, plan)], subkey(self.seed, _PILOT), _PILOT_GAMES)
        )
        games = (
            extra(self.situation.game.name, Guide).effort
            / (pilot["decisions"].mean() + _SET_UP_COST)
            / shares
        )
        return int(min(max(round(games, -2), _FEWEST_GAMES), _MOST_GAMES))

    def _measure(self, plans: Sequence[Plan], stage: int, games: int, paired: bool = False) -> Moments:
        """Columns: each plan's win, its margin of points, and if `paired` each win less each other."""
        state, total = self.situation.state, None
        for block in self.playouts.blocks([(state, plan) for plan in plans], subkey(self.seed, stage), games):
            wins = win_shares(block["won"], state.players)[..., state.seat]
            gaps = [(wins[:, :, None] - wins[:, None, :]).reshape(len(wins), -1)] if paired else []
            moments = Moments.of(np.hstack([wins, self.playouts.margins(block, state.seat), *gaps]))
            total = moments if total is None else total + moments
        assert total is not None
        return total

    def screen(self, plans: list[Plan], keep: int, budget: int) -> list[Plan]:
        """Successive halving (Karnin, Koren and Somekh 2013). The policy's own plan always stays in."""
        if len(plans) <= keep:
            return plans
        rounds = math.ceil(math.log2(len(plans) / keep))
        alive, sums, played = np.arange(len(plans)), np.zeros((2, len(plans))), 0
        for done in range(rounds):
            games = max(budget // (rounds * len(alive)), 4)
            moments = self._measure([plans[index] for index in alive], _SCREEN + done, games)
            sums[:, alive] += moments.total.reshape(2, -1)
            played += games
            # Wins alone say little in so few games, so the margin of points counts too.
            spread = math.sqrt(moments.squares[len(alive) :].mean() / games) or 1.0
            worth = sums[0, alive] / played + _MARGIN_WEIGHT * np.tanh(sums[1, alive] / played / spread)
            worth[alive == 0] = math.inf
            size = keep if done == rounds - 1 else max(math.ceil(len(alive) / 2), keep)
            alive = alive[np.argsort(-worth, kind="stable")[:size]]
        return [plans[index] for index in alive]

    def rank(self, plans: list[Plan], games: int) -> tuple[list[Ranked], Estimate]:
        """The plans from best to worst, and the best one's chance on samples that did not choose it."""
        count, moments = len(plans), self._measure(plans, _FINAL, games, paired=True)
        order = sorted(range(count), key=lambda n: (-moments.mean[n], -moments.mean[count + n]))
        best, pairs = order[0], max(math.comb(count, 2), 1)
        words = self.playouts.session.off_thread(lambda: list(map(self.planner().in_words, plans)))
        ranked = [
            Ranked(
                words[n],
                intervals.share(moments, n, family=count),
                intervals.difference(
                    moments, (2 + best) * count + n, reach=1, identical=n == best, family=pairs
                ),
                intervals.mean(moments, count + n, family=count),
                usual=n == 0,
            )
            for n in order
        ]
        return ranked, intervals.share(self._measure([plans[best]], _AGAIN, games))
