"""Plays a report's matches in steps, and keeps each step's sums in place of its games."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ...sim.engine.policy import Policy
from ...sim.learning.learned import MASTER, Learned
from ...sim.play.match import Match, Tallies
from ...sim.policies.playbook import MAX_TIPS, book_of
from ...sim.policies.tips import Tips
from ...version import __version__
from ..playbook.edits import TipList
from ..playbook.proof import strike_out
from ..playbook.racing import Races
from ..playbook.search import Search
from ..runs.field import Field
from ..runs.manifest import Design
from ..runs.matches import other_seed
from ..runs.session import Session
from ..runs.steps import Sums, add_up, digest_of
from ..simulate.summary import Columns, Summary
from ..statistics.estimate import Estimate
from ..statistics.intervals import difference, share
from ..statistics.moments import Floats
from ..train.retraining import retrained
from ..worth.interventions import BASELINE, Intervention
from ..worth.result import Worth
from ..worth.study import Study
from .alike import spared


def whole_deals(match: Match, games: int) -> int:
    return -(-games // match.rotations)


def games_of(match: Match, games: int) -> int:
    return whole_deals(match, games) * match.rotations


def table_of(match: Match, policy: Policy) -> Match:
    return replace(match, lineup=(policy,) * match.players)


def on_other_deals(match: Match, purpose: str) -> Match:
    return replace(match, seed=other_seed(match.seed, purpose))


def practice_seed(seed: int) -> int:
    return other_seed(seed, "practice")


def lone(match: Match, one: Policy, others: Policy) -> Match:
    """The match with one seat of a policy at a table of another."""
    return BASELINE.applied(replace(match, lineup=(one, *[others] * (match.players - 1))))


@dataclass(frozen=True)
class Contrast:
    """The first policy's win share in some matches, less that in others on the same deals, or less par."""

    ones: Sequence[Match]
    others: Sequence[Match] = ()

    @classmethod
    def of(cls, match: Match, ones: Sequence[Intervention], others: Sequence[Intervention]) -> Contrast:
        return cls([each.applied(match) for each in ones], [each.applied(match) for each in others])

    @property
    def matches(self) -> list[Match]:
        return [*self.ones, *self.others]

    def deals(self, games: int) -> int:
        """At which it has about so many games in all."""
        return whole_deals(self.ones[0], -(-games // len(self.matches)))

    def games(self, games: int) -> int:
        return self.deals(games) * sum(match.rotations for match in self.matches)


class Lab:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.games = self.truncated = 0

    def name_for(self, purpose: str, matches: Sequence[Match]) -> str:
        """One folder serves any settings and policies."""
        return f"{purpose}-{digest_of(self.session, matches, __version__)[:16]}"

    @contextmanager
    def apart(self, purpose: str, match: Match, size: int) -> Iterator[Session]:
        """The session in a folder of its own, for an experiment whose steps have fixed names."""
        folder = self.session.folder
        self.session.folder = folder and folder.within(f"{self.name_for(purpose, [match])}-{size}")
        try:
            yield self.session
        finally:
            self.session.folder = folder

    def practised(
        self, start: Policy | None, match: Match, games: int, against: Policy | None = None
    ) -> Policy:
        """Under the match's rules. Its table is the rival, or else the game's default policy."""
        rival = against or match.game.policies[match.game.default_policy]
        name = f"{self.name_for('response' if against else 'practice', [table_of(match, rival)])}-{games}"
        if start and isinstance(start.strategy, Learned) and start.name != MASTER and not against:
            name += f"-{start.strategy.trained().network.digest[:12]}"
        rules = match.game, match.settings, [match.players]
        return retrained(self.session, name, start, *rules, games, practice_seed(match.seed), against)

    def _add_up(self, purpose: str, matches: Sequence[Match], deals: int, sums: Sums) -> Sums:
        named = {str(number): spared(match) for number, match in enumerate(matches)}
        add_up(
            self.session,
            f"{self.name_for(purpose, matches)}-0-{deals}",
            named,
            deals,
            [sums],
            may_be_long=True,
        )
        self.games += deals * sum(match.rotations for match in matches)
        self.truncated += sums.truncated
        return sums

    def summary(self, match: Match, games: int, begun: dict[str, Any] | None = None) -> Summary:
        """It goes on from `begun`, the sums of some of those games that have been played already."""
        summary = Summary(Design.of(match))
        sums = Sums(lambda block: summary.columns.per_deal(block[0]), match.players)
        if begun:
            sums.restore(begun)
        self._add_up("table", [match], whole_deals(match, games), sums)
        summary.games, summary.moments, summary.truncated = (
            games_of(match, games),
            sums.moments,
            sums.truncated,
        )
        return summary

    def contrast(self, contrast: Contrast, games: int, family: int = 1) -> Estimate:
        matches, count = contrast.matches, len(contrast.ones)
        layouts = [Columns(Design.of(match)) for match in matches]

        def per_deal(block: list[Tallies]) -> Floats:
            wins = [
                each.per_deal(played)[:, each.policy_wins[0]]
                for each, played in zip(layouts, block, strict=True)
            ]
            others = np.mean(wins[count:], axis=0) if contrast.others else 0
            gains: Floats = (np.mean(wins[:count], axis=0) - others)[:, None]
            return gains

        moments = self._add_up(f"contrast{count}", matches, contrast.deals(games), Sums(per_deal)).moments
        if contrast.others:
            return difference(moments, reach=1, family=family)
        return minus(share(moments, family=family), Estimate.exact(1 / matches[0].players))

    def playbook(self, match: Match, rivals: Sequence[Policy], library: Tips, games: int) -> TipList:
        """The best list that a short search finds."""
        game, tips = match.game, list(library.library.values())
        field, seed = Field(game, match.settings, rivals, [match.players]), other_seed(match.seed, "playbook")
        with self.apart("playbook", lone(match, book_of(game, tips[:MAX_TIPS]), rivals[0]), games) as session:
            search = Search(game, tips, Races(session, field, seed), library.most, seed)
            return search.run((), games, library.games, session.watcher.tell)

    def tips(
        self, match: Match, rival: Policy, tips: TipList, which: Sequence[int], games: int
    ) -> tuple[Estimate, list[Estimate]]:
        """What all the tips win at a table of the rival, and the worth of some. They share the games."""
        field = Field(match.game, match.settings, [rival], [match.players])
        deals = field.deals(-(-games // (1 + len(which))))
        name = self.name_for("tips", [lone(match, book_of(match.game, tips), rival)])
        name += "".join(f"-{number}" for number in (*which, deals))
        worths, sums = strike_out(self.session, name, field, tips, which, match.seed, deals)
        self.games += (1 + len(which)) * field.games(deals)
        self.truncated += sums.truncated
        return share(sums.moments), worths

    def worth(self, study: Study) -> Worth:
        for batch in study.batches:
            self._add_up("worth", list(batch.matches.values()), batch.deals, batch)
        return Worth(study)


def minus(one: Estimate, other: Estimate) -> Estimate:
    """The interval spans all that the two allow, so it is wide enough however they depend on each other."""
    return Estimate(one.estimate - other.estimate, one.low - other.high, one.high - other.low)
