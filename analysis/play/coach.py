"""Hints, tips and warnings. Each rests on the seat's view and a fixed seed, so it tells nothing hidden."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

from ...sim.engine.game import Game
from ...sim.engine.guide import Guide
from ...sim.engine.policy import Policy
from ...sim.engine.registry import extra
from ...sim.errors import InputError
from ...sim.policies.bots import Bots
from ...sim.policies.playbook import PLAYBOOK, allowed_by, book_of, tips_of
from ...sim.policies.tips import Tips
from ..advise.contest import FINAL, TRIAL, Contest, game_cost
from ..advise.planner import Told
from ..advise.play import rank_options, strongest_in_time
from ..advise.result import Advice
from ..inputs import PathLike
from ..inputs.lineup import read_policy
from ..inputs.positions import Situation
from ..replay.story import Decision
from ..review.judging import GRADES
from ..runs.playouts import Beliefs, Playouts
from ..runs.session import Session
from ..statistics import intervals
from ..statistics.estimate import Estimate
from .bout import Bout

SEED: Final = 1
_LOOK: Final = 0.04  # of `Guide.effort`, for each of the plans that a warning tries
_FEWEST_GAMES, _MOST_GAMES = 100, 400
_CLOSER: Final = 4  # times as many games, to measure what seems a blunder


@dataclass(frozen=True)
class Blunder:
    chosen: Told  # with the rest of its plan, as the coach would play that
    better: Told
    loss: Estimate


def read_tips(game: Game, file: PathLike | None) -> Sequence[Policy]:
    """Those of a playbook; by default the shipped one, or else all that a game's file has."""
    if file is None:
        shipped = game.policies.get(PLAYBOOK)
        return tips_of(shipped.strategy) if shipped else list(extra(game, Tips).library.values())
    if not (tips := tips_of(read_policy(game, str(file)).strategy)):
        raise InputError(
            f"{file} has no tips. --playbook takes a playbook.toml, as playbook --out DIR writes."
        )
    return tips


class Coach:
    def __init__(self, tips: Sequence[Policy], workers: int | str | None = None) -> None:
        self.tips, self._workers = tips, workers
        self._beliefs: Beliefs = {}

    def _seats(self, session: Session, bout: Bout, situation: Situation) -> tuple[list[Policy], str]:
        """The rivals play on as themselves, where they are fast enough."""
        [strongest], why = strongest_in_time(session, situation)
        return [policy or strongest for policy in bout.fast_policies()], why

    def hint(self, bout: Bout, decision: Decision) -> Advice:
        situation = bout.situation_at(decision)
        with Session(workers=self._workers) as session:
            seats, why = self._seats(session, bout, situation)
            return Advice(rank_options(session, situation, seats, None, SEED, why, self._beliefs), "")

    def deciding_tips(self, bout: Bout, decision: Decision) -> tuple[list[Policy], list[int]]:
        """The tips that rule an option out, in their order, and the options that they leave."""
        game, settings, state = bout.match.game, bout.match.settings, bout.situation_at(decision).state
        bots, left, deciding = Bots(game, settings, state), list(range(len(decision.options))), []
        for count, tip in enumerate(self.tips, start=1):
            allowed = allowed_by(
                bots.address(book_of(game, self.tips[:count])), decision.view, decision.options
            )
            if 0 < len(allowed) < len(left):
                left = allowed
                deciding.append(tip)
        return deciding, left

    def blunder(self, bout: Bout, decision: Decision, option: int) -> Blunder | None:
        """The best rival plan is picked on some samples, and the loss measured on others."""
        situation, guide = bout.situation_at(decision), extra(bout.match.game, Guide)
        with Session(workers=self._workers) as session:
            seats, _ = self._seats(session, bout, situation)
            with Playouts(session, situation.game, situation.settings, seats, self._beliefs) as playouts:
                session.off_thread(playouts.fit_belief)
                contest = Contest(situation, playouts, SEED)
                planner = contest.planner(guide.finalists)
                others = [plan for plan in planner.candidates().plans if plan[0] != option]
                if not others:
                    return None
                games = int(_LOOK * guide.effort / game_cost(seats, contest.decisions_left()))
                games = min(max(games, _FEWEST_GAMES), _MOST_GAMES)
                session.watcher.restart()
                session.watcher.expect(5 * games)
                plans = [planner.usual((option,)), *contest.screen(others, 2, 2 * games)]
                chances = contest.measure(plans, TRIAL, games, paired=False).moments.mean[: len(plans)]
                if chances.max() - chances[0] < GRADES["blunder"] / 2:
                    return None
                pair = [plans[0], plans[int(chances.argmax())]]
                session.watcher.expect((5 + 2 * _CLOSER) * games)
                found = contest.measure(pair, FINAL, _CLOSER * games)
                loss = intervals.difference(found.moments, found.gap(1, 0), reach=1)
                chosen, better = planner.tell(pair)
        return Blunder(chosen, better, loss) if loss.low > 0 and loss.estimate >= GRADES["blunder"] else None
