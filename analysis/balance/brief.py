"""What one search is asked, and the candidates that it may try."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Final

import numpy as np

from ...sim.engine.game import Game
from ...sim.engine.levers import Lever
from ...sim.engine.policy import Policy
from ...sim.engine.settings import Settings
from ...sim.learning.learned import Learned, trained_policy
from ...sim.learning.trained import Trained
from ...sim.play.match import Match
from ..compare.figures import SEAT_GAP
from ..compare.readings import Reading, games_to_read, read
from ..inputs.arguments import fill_seats
from ..runs.matches import other_seed
from ..runs.session import Session
from .goals import Outcome, Target, worst
from .levers import Levers

Readings = list[Reading]  # one for each count of players


@dataclass(frozen=True)
class Candidate:
    """Levers that are pulled together."""

    levers: frozenset[Lever] = frozenset()

    @property
    def _in_order(self) -> list[Lever]:
        return sorted(self.levers, key=lambda lever: (-lever.cost, lever.text))

    @property
    def settings(self) -> dict[str, Any]:
        return {key: value for lever in self._in_order for key, value in lever.settings.items()}

    @property
    def text(self) -> str:
        return " ".join(lever.text for lever in self._in_order)

    @property
    def terms(self) -> set[str]:
        return {term for lever in self.levers for term in lever.terms}

    @property
    def cost(self) -> float:
        return math.fsum(lever.cost for lever in self.levers)

    def nudged(self) -> list[Candidate]:
        """With one of its numbers a step higher or lower."""
        pairs = ((lever, near) for lever in self._in_order for near in lever.neighbours())
        return [Candidate(self.levers - {lever} | {near}) for lever, near in pairs]

    def with_one_of(self, levers: Sequence[Lever]) -> list[Candidate]:
        taken = self.settings.keys()
        return [Candidate(self.levers | {lever}) for lever in levers if not taken & lever.settings.keys()]


BASELINE: Final = Candidate()


@dataclass(frozen=True)
class Brief:
    game: Game
    settings: Settings
    seed: int
    counts: Sequence[int]
    policies: Sequence[Policy]  # the last fills the table
    targets: Sequence[Target]
    levers: Levers
    games: int  # at each count, for each fix on fresh deals. Every other size is a multiple of it.

    @property
    def names(self) -> list[str]:
        return [target.name for target in self.targets]

    @property
    def is_about_seats(self) -> bool:
        return SEAT_GAP in self.names

    def settings_of(self, candidate: Candidate) -> Settings:
        return self.levers.applied(candidate.settings)

    def miss(self, readings: Readings) -> float:
        """At most 1, if every estimate is within its range."""
        if any(reading.stalled for reading in readings):
            return math.inf
        return float(np.max([t.miss(reading.means(t.name)) for t in self.targets for reading in readings]))

    def blur(self, readings: Readings) -> float:
        """About the greatest miss that chance alone would show in the brief's games."""
        return max(target.blur(reading, self.games) for target in self.targets for reading in readings)

    def furthest(self, readings: Readings, target: Target | None = None) -> tuple[Target, Reading]:
        """The target, and the count of players, that is missed by most."""
        pairs = [(each, reading) for each in ([target] if target else self.targets) for reading in readings]
        return max(pairs, key=lambda pair: float(pair[0].miss(pair[1].means(pair[0].name))))

    def outcome(self, readings: Readings, family: int = 1) -> Outcome:
        family *= len(self.targets) * len(self.counts)
        return worst([target.outcome(reading, family) for target in self.targets for reading in readings])

    def match(self, candidate: Candidate, policies: Sequence[Policy], count: int, purpose: str) -> Match:
        settings = self.settings_of(candidate)
        lineup = fill_seats([self._at_ease(policy, settings) for policy in policies], count)
        return Match(self.game, settings, lineup, other_seed(self.seed, purpose))

    def _at_ease(self, policy: Policy, settings: Settings) -> Policy:
        """A network would give notice of each candidate's rules. The proof retrains it instead."""
        strategy = policy.strategy
        if not isinstance(strategy, Learned) or not strategy.trained().other_settings(settings):
            return policy
        same = trained_policy(self.game, Trained(strategy.trained().network, settings, tuple(self.counts)))
        return replace(same, changes=policy.changes, given_label=policy.label)

    def deals(self, match: Match, size: float) -> int:
        return math.ceil(self.games * size / match.rotations)

    def games_for(self, size: float) -> int:
        """To read one candidate."""
        matches = [self.match(BASELINE, self.policies, count, "") for count in self.counts]
        return sum(games_to_read([match], self.names, self.deals(match, size)) for match in matches)

    def read(
        self,
        session: Session,
        step: str,
        candidates: Sequence[Candidate],
        size: float,
        *,
        deals_of: str = "",
        tables: Sequence[Sequence[Policy]] = (),
    ) -> list[Readings]:
        """On `size` times the games, of deals that are the step's own or named. Each may have its table."""
        by_count = []
        for count in self.counts if candidates else ():
            pairs = zip(candidates, tables or [self.policies] * len(candidates), strict=True)
            matches = [self.match(candidate, table, count, deals_of or step) for candidate, table in pairs]
            deals = self.deals(matches[0], size)
            by_count.append(read(session, f"{step}-{count}", matches, self.names, deals))
        return [list(readings) for readings in zip(*by_count, strict=True)]
