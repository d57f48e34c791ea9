"""Who plays in a report. A game with no `master` has a network trained for it."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Final

from ...sim.engine.policy import Policy
from ...sim.learning.learned import MASTER
from ...sim.play.match import Match
from ...sim.policies.bots import is_slow
from ..inputs.lineup import told_apart
from .efforts import Effort
from .lab import Lab, table_of

LEARNER: Final = "learner"
_PRACTICE: Final = 4  # one part in so many of its training fits the network to other rules


@dataclass(frozen=True)
class Cast:
    """Until it is `trained`, a slow default policy holds the network's places."""

    match: Match
    usual: Policy  # for the ladder and the tips: the default policy, or the network if that is slow
    search: Policy | None
    training: int  # games; none if the game has a `master`
    stands_in: bool  # whether the network is `usual`
    leads: bool  # whether it is the report's own table too
    learner: Policy | None = None

    @classmethod
    def of(cls, match: Match, effort: Effort, is_named: bool) -> Cast:
        """A line-up that `is_named` plays, however slow it is."""
        game = match.game
        usual, search = game.policies[game.default_policy], game.policies.get("search")
        if search and effort.search_playouts:
            search = search.with_params(playouts=effort.search_playouts, label=search.label)
        training = 0 if MASTER in game.policies else effort.training(game)
        stands_in = bool(training) and is_slow(game, usual)
        return cls(match, usual, search, training, stands_in, stands_in and not is_named)

    @property
    def practice(self) -> int:
        return -(-self.training // _PRACTICE)

    def trained(self, lab: Lab) -> Cast:
        if self.learner or not self.training:
            return self
        match = self.match
        network = replace(lab.practised(None, match, self.training), given_label=LEARNER)
        learner = told_apart([*match.game.policies.values(), *match.entrants.values(), network])[-1]
        return replace(
            self,
            match=table_of(match, learner) if self.leads else match,
            usual=learner if self.stands_in else self.usual,
            learner=learner,
        )

    def fitted(self, lab: Lab, match: Match) -> Match:
        """The report's table under other rules, or at another count. A network practises there first."""
        if not (self.leads and self.learner):
            return match
        network = lab.practised(self.learner, match, self.practice)
        return table_of(match, replace(network, given_label=self.learner.label))
