"""Skill, seat and luck on one scale: points of win share."""

from __future__ import annotations

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import TYPE_CHECKING, Any, Final

from ..sim.match import Match
from ..sim.policy import Policy
from . import phrases
from .run import Run
from .runs.session import Session
from .simulate import Amount, play_run
from .statistics.estimate import Estimate
from .tables import table

if TYPE_CHECKING:
    import polars as pl

LADDER_NOISE: Final = 0.25


@dataclass(frozen=True)
class Step:
    """Two neighbours on the ladder of skill."""

    weaker: str
    stronger: str
    games: int
    gain: Estimate  # over par, of one stronger seat at a table of the weaker
    upset: Estimate  # the win share of one weaker seat at a table of the stronger
    weaker_table: Estimate  # how often any of the weaker seats beats the lone stronger one


@dataclass(frozen=True)
class SkillAndLuck:
    steps: list[Step]
    seat_gap: Estimate
    start_gap: Estimate  # between the seats with a game's best and worst starts
    start: str  # what makes a start good, in words
    par: float

    def _scale(self) -> list[dict[str, Any]]:
        rows = [("skill", f"{step.stronger} over {step.weaker}", step.gain) for step in self.steps]
        rows += [("seat", "the best seat over the worst", self.seat_gap)]
        rows += [("luck", "the best start over the worst", self.start_gap)]
        return [dict(zip(("source", "description", "gain"), row, strict=True)) for row in rows]

    @property
    def tables(self) -> dict[str, pl.DataFrame]:
        return {"skill_seat_luck": table(self._scale()), "ladder": table(map(vars, self.steps))}

    @property
    def findings(self) -> list[str]:
        found = [
            f"One {step.stronger} at a table of {step.weaker} is {phrases.points(step.gain, signed=True)} "
            f"from par. One {step.weaker} at a table of {step.stronger} wins {phrases.percent(step.upset)} "
            f"of games, where par is {phrases.plain_percent(self.par)}."
            for step in self.steps
        ]
        return [
            *found,
            f"The best seat is {phrases.points(self.seat_gap)} ahead of the worst.",
            f"The best start at the table, by {self.start}, is "
            f"{phrases.points(self.start_gap, signed=True)} from the worst.",
        ]


class Ladder:
    """`random`, the default policy with noise, the default policy and, if it is given games, `search`.

    It takes the match's game, settings, players and seed. Tell the session's watcher of `planned_games`.
    """

    def __init__(self, match: Match, games: int, search_games: int = 0) -> None:
        policies = match.game.policies
        expert = policies[match.game.default_policy]
        noisy = expert.with_params(noise=LADDER_NOISE, label=f"noisy {expert.label}")
        self._match, self._games, self._expert = match, games, expert
        self._steps = [(*pair, games) for pair in pairwise((policies["random"], noisy, expert))]
        self._steps += [(expert, policies["search"], search_games)] if search_games else []

    @property
    def planned_games(self) -> int:
        players = self._match.players
        return self._games + sum(2 * players * -(-games // players) for _, _, games in self._steps)

    def _table(self, lone: Policy, others: Policy) -> Match:
        return replace(self._match, lineup=(lone, *[others] * (self._match.players - 1)), fixed_seats=False)

    def play(self, session: Session, prefix: str = "") -> SkillAndLuck:
        """Its runs are stored under names that begin with `prefix`."""

        def run(name: str, lone: Policy, others: Policy, games: int, record: bool = False) -> Run:
            return play_run(session, self._table(lone, others), Amount(games, None), prefix + name, record)

        par, steps = 1 / self._match.players, []
        for number, (weaker, stronger, games) in enumerate(self._steps, start=1):
            up = run(f"step_{number}_up", stronger, weaker, games)._summary
            down = run(f"step_{number}_down", weaker, stronger, games)._summary
            share = up.policy_share(0)
            gain = Estimate(share.estimate - par, share.low - par, share.high - par)
            rest = Estimate(1 - share.estimate, 1 - share.high, 1 - share.low)
            steps.append(Step(weaker.label, stronger.label, up.games, gain, down.policy_share(0), rest))
        equals = run("equals", self._expert, self._expert, self._games, record=True)
        measures = equals._measures
        return SkillAndLuck(
            steps, equals._summary.seat_gap(), measures.starts["gap"], measures.of_game.START, par
        )
