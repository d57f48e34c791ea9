"""Judges one seat's choices in one game, each by playing on from what that seat could see."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Final

from ...sim.engine.guide import Guide
from ...sim.engine.policy import Policy
from ...sim.engine.registry import extra
from ...sim.kernels.chance import subkey
from ...sim.play.match import Match, Tallies
from ...sim.play.plans import Plan
from ..advise.contest import AGAIN, FINAL, TRIAL, Contest, Measured, game_cost
from ..advise.planner import Planner, Told
from ..inputs.lineup import told_apart
from ..replay.story import Decision, Story
from ..runs.matches import other_seed
from ..runs.playouts import Beliefs, Playouts
from ..runs.session import Session
from ..statistics import intervals
from ..statistics.estimate import Estimate
from ..statistics.moments import Moments
from ..statistics.wins import win_shares

GRADES: Final = {"blunder": 0.15, "mistake": 0.10, "inaccuracy": 0.05}  # as on Lichess
_SCREEN, _TRIAL, _MEASURE, _START = 0.22, 0.2, 0.53, 0.05  # shares of the effort
_CAUTION: Final = 1.5  # standard errors by which an option must beat the judge's own
_SUSPICION: Final = 10  # a choice that seems to lose 10 points gets twice the games
_FEWEST_GAMES, _MOST_GAMES = 30, 20_000


@dataclass(frozen=True)
class Judged:
    game: int  # its number
    decision: Decision  # the first of the plan
    kind: str
    when: str
    chosen: Told
    best: Told
    loss: Estimate  # the intervals of one game's losses hold together

    @property
    def grade(self) -> str | None:
        graded = (grade for grade, least in GRADES.items() if self.loss.estimate >= least)
        return next(graded, None) if self.loss.low > 0 else None


@dataclass(frozen=True)
class JudgedGame:
    story: Story
    seat: int
    judges: list[Policy]  # who played on in each seat
    choices: list[Judged]
    lost: dict[str, Estimate]  # by kind of decision
    start: Estimate  # the judge's chance in this seat, before the deal or in the position that it began from
    skill: Estimate  # what the seat's choices added to that, as against the judge's own
    luck: Estimate


@dataclass
class _Case:
    """One plan of the seat. Its `plans` are the judge's own, then the chosen if that differs, then others."""

    decision: Decision
    contest: Contest
    played: Plan
    plans: list[Plan]
    chosen: int  # 0 if it comes to the same as the judge's own, else 1
    cost: float = 0
    best: int = 0
    spread: float = 0.5
    suspected: float = 0

    @property
    def lines(self) -> list[int]:
        """Those to be measured."""
        return sorted({0, self.chosen, self.best})


def _cases(story: Story, seat: int, playouts: Playouts, key: int) -> Iterator[_Case]:
    guide = extra(story.match.game, Guide)
    ahead = (each for each in story.decisions if each.seat == seat + 1 and each.choice is not None)
    for decision in ahead:
        contest = Contest(story.situation_at(decision), playouts, subkey(key, decision.number))
        planner = contest.planner(2 * guide.finalists)
        if (chosen := _whole_plan(planner, decision, ahead)) is not None:
            usual, *others = planner.candidates().plans
            effect = planner.effect_of(chosen)
            others = [plan for plan in others if planner.effect_of(plan) != effect]
            differs = planner.effect_of(usual) != effect
            yield _Case(decision, contest, chosen, [usual, *[chosen] * differs, *others], int(differs))


def _whole_plan(planner: Planner, first: Decision, ahead: Iterator[Decision]) -> Plan | None:
    """It takes from `ahead` the decisions that go with the first. None if the record ends among them."""
    plan: Plan = (first.choice or 0,)
    while count := planner.next_count(plan):
        if count == 1:
            plan += (0,)
        elif following := next(ahead, None):
            plan += (following.choice or 0,)
        else:
            return None
    return plan


def _standard_errors(found: Measured, plan: int, other: int) -> float:
    moments, column = found.moments, found.gap(plan, other)
    return float(moments.total[column] / math.sqrt(moments.squares[column] + 0.5))


def _games_to_screen(trial: int) -> int:
    return round(3 * trial * _SCREEN / _TRIAL)


def _games_to_pick(case: _Case, trial: int) -> int:
    """Roughly, for the progress bar."""
    count, kept = len(case.plans), 2 + case.chosen
    return _games_to_screen(trial) * (count > kept) + trial * min(count, kept) * (count > 1)


def _pick_best(case: _Case, trial: int) -> None:
    """The judge's own option, unless another does clearly better: in few games the top one is mostly luck."""
    sure = 1 + case.chosen
    case.plans = case.contest.screen(case.plans, sure + 1, _games_to_screen(trial), sure)
    if len(case.plans) == 1:
        return
    found = case.contest.measure(case.plans, TRIAL, trial)
    for plan in range(1, len(case.plans)):
        if _standard_errors(found, plan, case.best) > _CAUTION:
            case.best = plan
    squares = max(found.moments.squares[found.gap(line, case.chosen)] for line in case.lines)
    case.spread = math.sqrt((squares + 1) / trial)
    case.suspected = max(found.moments.mean[found.gap(case.best, case.chosen)], 0)


def _share_out(budget: float, claims: Sequence[float], costs: Sequence[float]) -> list[int]:
    """Games for each, so that the sum of their estimates varies least (Neyman 1934)."""
    total = sum(claim * math.sqrt(cost) for claim, cost in zip(claims, costs, strict=True)) or 1
    games = (budget * claim / math.sqrt(cost) / total for claim, cost in zip(claims, costs, strict=True))
    return [int(min(max(each, _FEWEST_GAMES), _MOST_GAMES)) for each in games]


def _chance_before_the_deal(session: Session, match: Match, seat: int, games: int) -> Estimate:
    total = Moments.empty(1)

    def hear(block: list[Tallies]) -> None:
        nonlocal total
        total += Moments.of(win_shares(block[0]["won"], match.players)[:, seat])

    session.play({"start": match}, games, hear, keep=False)
    return intervals.share(total)


class Judge:
    """Of one match's games.

    `games` fixes those for each option measured. Else `efforts` is shared out, in those of `Guide`.
    """

    def __init__(self, session: Session, seed: int, games: int | None, efforts: float) -> None:
        self._session, self._seed, self._games, self._efforts = session, seed, games, efforts
        self._played = 0
        self._beliefs: Beliefs = {}
        self.games_to_come = 0  # to be judged after this one, for the progress bar

    def _expect(self, games: int) -> None:
        self._session.watcher.expect(self._played + games * (1 + self.games_to_come))

    def _sizes(self, effort: float, claims: Sequence[float], costs: Sequence[float]) -> list[int]:
        return [self._games] * len(costs) if self._games else _share_out(effort, claims, costs)

    def judge(self, story: Story, seat: int, judges: list[Policy]) -> JudgedGame | None:
        """None if the seat made no choice."""
        session, game, settings = self._session, story.match.game, story.match.settings
        effort = self._efforts * extra(game, Guide).effort
        key = subkey(other_seed(self._seed, "review"), story.number)
        with Playouts(session, game, settings, judges, self._beliefs) as playouts:
            jobs = (playouts.fit_belief, lambda: list(_cases(story, seat, playouts, key)))
            _, cases = session.each_off_thread(lambda job: job(), jobs)
            if not cases:
                return None
            for case in cases:
                case.cost = game_cost(judges, case.contest.decisions_left())
            costs, even = [case.cost for case in cases], [1.0] * len(cases)
            trials = self._sizes(effort * _TRIAL / 3, even, costs)
            [openings] = self._sizes(effort * _START, [1], costs[:1])
            picking = sum(_games_to_pick(*pair) for pair in zip(cases, trials, strict=True))
            fixed = self._games and 2 * self._games * sum(case.chosen for case in cases)
            self._expect(playouts.played + picking + (fixed or round(3 * sum(trials) * _MEASURE / _TRIAL)))
            for case, trial in zip(cases, trials, strict=True):
                _pick_best(case, trial)
            # The last chance stands in for the result of a game that has none.
            open_cases = [c for c in cases if len(c.lines) > 1 or (c is cases[-1] and not story.winners)]
            sizes = self._sizes(
                effort * _MEASURE,
                [case.spread * (1 + _SUSPICION * case.suspected) for case in open_cases],
                [case.cost * len(case.lines) for case in open_cases],
            )
            left = sum(size * len(case.lines) for case, size in zip(open_cases, sizes, strict=True))
            self._expect(playouts.played + left + openings)
            found = {
                case.decision.number: case.contest.measure([case.plans[n] for n in case.lines], FINAL, size)
                for case, size in zip(open_cases, sizes, strict=True)
            }
            told = session.off_thread(lambda: list(map(_tell, cases)))
            self._played += playouts.played + openings
            if story.as_record().position:
                start = intervals.share(cases[0].contest.measure(cases[0].plans[:1], AGAIN, openings).moments)
            else:
                table = Match(game, settings, tuple(told_apart(judges)), key % 2**63, fixed_seats=True)
                start = _chance_before_the_deal(session, table, seat, openings)
        return _sum_up(story, seat, judges, cases, found, told, start)


def _tell(case: _Case) -> list[Told]:
    return case.contest.planner().tell([case.played, *[case.plans[case.best]] * (case.best != case.chosen)])


def _gap(found: dict[int, Measured], case: _Case, plan: int, other: int, family: int = 1) -> Estimate:
    if plan == other:
        return Estimate.exact(0)
    measured = found[case.decision.number]
    column = measured.gap(case.lines.index(plan), case.lines.index(other))
    return intervals.difference(measured.moments, column, reach=1, family=family)


def _sum_up(
    story: Story,
    seat: int,
    judges: list[Policy],
    cases: list[_Case],
    found: dict[int, Measured],
    told: list[list[Told]],
    start: Estimate,
) -> JudgedGame:
    gap, kinds = partial(_gap, found), extra(story.match.game, Guide).plan_kinds
    family = max(sum(case.best != case.chosen for case in cases), 1)
    choices, losses = [], dict[str, list[Estimate]]()
    for case, words in zip(cases, told, strict=True):
        decision, loss = case.decision, gap(case, case.best, case.chosen, family)
        kind = kinds.get(decision.kind, decision.kind)
        choices.append(Judged(story.number, decision, kind, story.when(decision), words[0], words[-1], loss))
        losses.setdefault(kind, []).append(gap(case, case.best, case.chosen))
    gains = [gap(case, case.chosen, 0) for case in cases]
    if story.winners:
        end, before_end = Estimate.exact((seat in story.winners) / len(story.winners)), gains
    else:
        end, before_end = intervals.share(found[cases[-1].decision.number].moments), gains[:-1]
    # Between one choice and the next the chance moves by luck alone, so luck is what the choices leave.
    luck = intervals.total([end], less=[start, *before_end])
    lost = {kind: intervals.total(each) for kind, each in losses.items()}
    return JudgedGame(story, seat, judges, choices, lost, start, intervals.total(gains), luck)
