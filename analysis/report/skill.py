"""Skill, seat and luck on one scale: points of win share."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from ...sim.engine.policy import Policy
from ...sim.play.match import Match
from ..result import table
from ..runs.matches import careless
from ..simulate.summary import Summary
from ..statistics.estimate import Estimate

if TYPE_CHECKING:
    import polars as pl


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
    seat_gap: Estimate | None  # unless the games stall
    start_gap: Estimate | None  # between the seats with a game's best and worst starts

    def _scale(self) -> list[dict[str, Any]]:
        rows = [("skill", f"{step.stronger} over {step.weaker}", step.gain) for step in self.steps]
        rows += [("seat", "the best seat over the worst", self.seat_gap)] if self.seat_gap else []
        rows += [("luck", "the best start over the worst", self.start_gap)] if self.start_gap else []
        return [dict(zip(("source", "description", "gain"), row, strict=True)) for row in rows]

    @property
    def tables(self) -> dict[str, pl.DataFrame]:
        return {"skill_seat_luck": table(self._scale()), "ladder": table(map(vars, self.steps))}


class Ladder:
    """`random`, the default policy made careless, the default policy and, if it is given games, `search`.

    It takes the match's game, settings, players and seed. A game with nothing better than `random` has none.
    """

    def __init__(self, match: Match, games: int, search_games: int, search: Policy | None) -> None:
        policies = match.game.policies
        expert, self._match = policies[match.game.default_policy], match
        random = policies["random"]
        quick = pairwise((random, careless(expert), expert)) if expert is not random else ()
        self._steps = [(*pair, games, games) for pair in quick]
        if search and search_games and self._steps:
            # A table full of search costs several times what one seat does, and tells less.
            upsets = -(-search_games // match.players)
            self._steps.append((expert, search, search_games, upsets))

    @property
    def planned_games(self) -> int:
        players = self._match.players
        return sum(players * -(-games // players) for step in self._steps for games in step[2:])

    def _table(self, lone: Policy, others: Policy) -> Match:
        return replace(self._match, lineup=(lone, *[others] * (self._match.players - 1)), fixed_seats=False)

    def climb(self, play: Callable[[Match, int], Summary]) -> list[Step]:
        """`play` sums up so many games of a match."""
        par, steps = 1 / self._match.players, []
        for weaker, stronger, games_up, games_down in self._steps:
            up = play(self._table(stronger, weaker), games_up)
            down = play(self._table(weaker, stronger), games_down)
            share = up.policy_share(0)
            gain = Estimate(share.estimate - par, share.low - par, share.high - par)
            rest = Estimate(1 - share.estimate, 1 - share.high, 1 - share.low)
            steps.append(Step(weaker.label, stronger.label, up.games, gain, down.policy_share(0), rest))
        return steps
