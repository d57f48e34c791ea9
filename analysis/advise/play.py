"""What should I do here?"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Final

from ...sim.engine.guide import Guide
from ...sim.engine.policy import Policy
from ...sim.engine.registry import extra
from ...sim.learning.learned import MASTER
from ...sim.play.match import Match
from ...sim.play.plans import Plan
from ..inputs import PathLike, parse_games
from ..inputs.arguments import Changes, seats_from
from ..inputs.command_lines import settings_words, shell_line
from ..inputs.lineup import PolicyLike, read_policies, write_policy
from ..inputs.positions import Situation, read_position
from ..runs.matches import read_seed
from ..runs.playouts import Beliefs, Playouts
from ..runs.reach import player_for
from ..runs.session import Session
from ..statistics import intervals
from ..statistics.estimate import Estimate
from .contest import AGAIN, FINAL, Contest, game_cost, suitable_master
from .result import Advice, Ranked, Ranking

_FEWEST_GAMES, _MOST_GAMES = 200, 20_000
_ENOUGH_GAMES: Final = 400  # for each finalist; with fewer, `master` would tell too few options apart
_MASTER_EFFORTS: Final = 1.5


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
    trust: bool = False,
) -> Advice:
    """Rank the options of a position, a file or its text. The other arguments are the command's options.

    The first of the `policies` plays the rest of your game, and the others the seats after yours.
    """
    wanted = None if games is None else parse_games(games)
    situation, drawn = read_position(position, preset, rules, settings, trust), read_seed(seed)
    with Session(workers=workers) as session:
        named, why = (
            strongest_in_time(session, situation)
            if policies is None
            else (read_policies(situation.game, policies), "")
        )
        seats = seats_from(situation.state.seat, named, situation.state.players)
        ranking = rank_options(session, situation, seats, wanted, drawn, why)
    return Advice(
        ranking, _command(position, situation, [] if policies is None else named, ranking.games, drawn)
    )


def rank_options(
    session: Session,
    situation: Situation,
    seats: Sequence[Policy],
    games: int | None,
    seed: int,
    why_not_master: str,
    beliefs: Beliefs | None = None,
) -> Ranking:
    game, guide = situation.game, extra(situation.game, Guide)
    with Playouts(session, game, situation.settings, seats, beliefs) as playouts:
        contest = Contest(situation, playouts, seed)
        # The plans do not turn on the belief, so the two are made side by side.
        jobs = (playouts.fit_belief, lambda: contest.planner().candidates())
        _, candidates = session.each_off_thread(lambda job: job(), jobs)
        count = min(len(candidates.plans), guide.finalists)
        # The finalists, the best again, and as much as the finalists for any screening.
        shares = count + 1 + count * (len(candidates.plans) > count)
        each = games or _affordable(guide, seats, contest.decisions_left(), shares)
        session.watcher.restart()
        session.watcher.expect(each * shares)
        ranked, best = _rank(contest, contest.screen(candidates.plans, count, each * count), each)
    match = Match(game, situation.settings, tuple(seats), seed)
    return Ranking(situation, match, ranked, best, candidates, each, why_not_master)


def _affordable(guide: Guide, seats: Sequence[Policy], decisions: float, shares: int) -> int:
    """Games for each plan that take a few seconds in all."""
    effort = guide.effort * (_MASTER_EFFORTS if any(policy.name == MASTER for policy in seats) else 1)
    games = effort / game_cost(seats, decisions) / shares
    return int(min(max(round(games, -2), _FEWEST_GAMES), _MOST_GAMES))


def strongest_in_time(session: Session, situation: Situation) -> tuple[list[Policy], str]:
    """Who plays on if nobody is named, and if that is not `master`, why. No seed changes it."""
    game, players, guide = situation.game, situation.state.players, extra(situation.game, Guide)
    usual = player_for(_ENOUGH_GAMES * guide.finalists, game, situation.settings, players)
    if usual.name != game.default_policy:
        return [usual], f"{game.default_policy} would take too long. Give --policies a bot that train made"
    if (master := suitable_master(game, situation.settings, players)) is None:
        return [usual], f"{MASTER} has not learned these settings" * (MASTER in game.policies)
    with Playouts(session, game, situation.settings, [usual] * players) as playouts:
        decisions = Contest(situation, playouts, 0).decisions_left()
    if _affordable(guide, [master], decisions, 2 * guide.finalists + 1) >= _ENOUGH_GAMES:
        return [master], ""
    return [usual], f"with so much of the game to come, {MASTER} would take too long"


def _command(position: PathLike, situation: Situation, named: list[Policy], games: int, seed: int) -> str:
    file = "POSITION" if "\n" in str(position) else position
    words = [
        *["--policies", ",".join(map(write_policy, named))] * bool(named),
        "--games",
        games,
        "--seed",
        seed,
        *["--trust"] * bool(situation.game.source),
    ]
    return shell_line(
        [
            "meeplecarlo",
            "advise",
            file,
            *words,
            *settings_words(situation.settings, situation.settings_in_file),
        ]
    )


def _rank(contest: Contest, plans: list[Plan], games: int) -> tuple[list[Ranked], Estimate]:
    """The plans from best to worst, and the best one's chance on samples that did not choose it."""
    count, found = len(plans), contest.measure(plans, FINAL, games)
    moments, pairs = found.moments, max(math.comb(count, 2), 1)
    order = sorted(range(count), key=lambda n: (-moments.mean[n], -moments.mean[found.margin(n)]))
    best, told = order[0], contest.playouts.session.off_thread(lambda: contest.planner().tell(plans))
    ranked = [
        Ranked(
            told[n],
            intervals.share(moments, n, family=count),
            intervals.difference(moments, found.gap(best, n), reach=1, identical=n == best, family=pairs),
            intervals.mean(moments, found.margin(n), family=count),
            usual=n == 0,
        )
        for n in order
    ]
    return ranked, intervals.share(contest.measure([plans[best]], AGAIN, games).moments)
