"""The ladder of skill: what one better player gains, and what one weaker player still wins."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

from ...sim.engine.policy import Policy
from ...sim.play.match import Match
from ..runs.matches import careless
from ..simulate.summary import Summary
from ..statistics.estimate import Estimate


@dataclass(frozen=True)
class Step:
    """Two neighbours on the ladder of skill."""

    weaker: str
    stronger: str
    games: int
    gain: Estimate  # over par, of one stronger seat at a table of the weaker
    upset: Estimate  # the win share of one weaker seat at a table of the stronger
    weaker_table: Estimate  # how often any of the weaker seats beats the lone stronger one


class Ladder:
    """The `expert` made careless, the `expert` and, if it is given games, `search`.

    It takes the match's game, settings, players and seed. A game with nothing better than `random` has none.
    """

    def __init__(
        self, match: Match, expert: Policy, games: int, search_games: int, search: Policy | None
    ) -> None:
        policies, self._match = match.game.policies, match
        self._steps = [(careless(expert), expert, games, games)] * (expert is not policies["random"])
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
