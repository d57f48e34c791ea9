"""One bot alone at a table of another: how good a trained network is, and who can be exploited."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Final

from ...sim.engine.policy import Policy
from ...sim.policies.bots import is_slow, used_by
from ...sim.policies.playbook import PLAYBOOK
from ..result import basis_of
from ..runs.reach import games_in_reach
from .alike import plays_as
from .cast import Cast
from .efforts import Effort
from .evidence import Challenge, Evidence
from .lab import Lab, lone, on_other_deals

_REACH: Final = 0.2  # of the playouts that one experiment may have, at an effort of size 1
_FEWEST_GAMES: Final = 20
Pair = tuple[Policy, Policy]  # the challenger, and its table


class Challenges:
    def __init__(self, lab: Lab, cast: Cast, effort: Effort) -> None:
        self._lab, self._cast, self._effort = lab, cast, effort
        self._match, self._game = cast.match, cast.match.game

    def _games(self, pair: Pair, among: int) -> int:
        game, match = self._game, self._match
        if not (self._cast.training and any(is_slow(game, each) for each in pair)):
            return self._effort.games(game, "challenges", among)
        games = self._effort.games(game, "slow")
        if playouts := max(each.params.get("playouts", 0) * each.strategy.slow for each in pair):
            reach = self._lab.session.off_thread(
                games_in_reach, game, match.settings, match.players, playouts
            )
            games = min(games, max(int(reach * _REACH * self._effort.size), _FEWEST_GAMES))
        return games

    def _play(self, pairs: Sequence[Pair]) -> list[Challenge]:
        fresh, found = on_other_deals(self._match, "challenges"), []
        for one, table in pairs:
            games = self._games((one, table), len(pairs))
            share = self._lab.summary(lone(fresh, one, table), games).policy_share(0)
            found.append(Challenge(one.label, table.label, share))
        return found

    def of_learner(self) -> list[Challenge]:
        """At a table of each bot that it is to check, or that it plays in place of."""
        learner, policies = self._cast.learner, self._game.policies
        rivals = self._match.entrants.values()
        if self._cast.leads:
            rivals = {name: policies[name] for name in ("random", self._game.default_policy)}.values()
        return self._play([(learner, rival) for rival in rivals if learner])

    def _with_master(self, master: Policy) -> list[Pair]:
        policies, subject = self._game.policies, self._match.lineup[0]
        is_master = plays_as(subject, master)
        rivals = [policies[self._game.default_policy] if is_master else subject, policies.get(PLAYBOOK)]
        pairs = [(master, subject)] * (not (is_master or self._cast.learner))  # a learner has had its turn
        return pairs + [(each, master) for each in {each.label: each for each in rivals if each}.values()]

    def _at_the_subject(self, found: Evidence, pool: Sequence[Policy]) -> list[Pair]:
        """The bot that did best there in the tournament, and `search` unless even its playouts are slow."""
        subject, search, ones = self._match.lineup[0], self._cast.search, []
        if found.tournament:
            standings = basis_of(found.tournament)
            ones.append(pool[standings.challenger(standings.labels.index(subject.label))])
        if search and not any(is_slow(self._game, each) for each in used_by(self._game, search).values()):
            ones += [search] * (search.label != subject.label)
        return [(one, subject) for one in ones]

    def play(self, master: Policy | None, found: Evidence, pool: Sequence[Policy]) -> list[Challenge]:
        """`master` is the game's own, or a network that has earned its place."""
        pairs = self._with_master(master) if master else []
        if self._cast.learner:
            pairs += self._at_the_subject(found, pool)
        if master and self._effort.trains_response:
            games = self._effort.games(self._game, "best response")
            response = self._lab.practised(master, self._match, games, against=master)
            pairs.append((replace(response, given_label="a network trained to beat it"), master))
        return self._play(list({(one.label, table.label): (one, table) for one, table in pairs}.values()))
