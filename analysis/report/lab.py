"""Plays a report's matches in steps, and keeps each step's sums in place of its games."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from ...sim.engine.policy import Policy
from ...sim.play.match import Match, Tallies
from ...sim.policies.bots import deciders
from ...version import __version__
from ..runs.manifest import Design, describe_match
from ..runs.matches import other_seed
from ..runs.session import Session
from ..simulate.summary import Columns, Summary
from ..statistics.estimate import Estimate, Floats
from ..statistics.intervals import difference, share
from ..statistics.moments import Moments
from ..worth.interventions import BASELINE, Intervention
from ..worth.play import Study, Worth

PerDeal = Callable[[list[Tallies]], Floats]
_STEPS_IN_A_MINUTE = 6  # a step is what an interruption can lose
_SEARCH_GAMES_IN_STEP = 24
_PLAIN_PYTHON_SLOWDOWN = 1000


def whole_deals(match: Match, games: int) -> int:
    return -(-games // match.rotations)


def games_of(match: Match, games: int) -> int:
    return whole_deals(match, games) * match.rotations


def games_in_step(match: Match) -> int:
    strategies = [each for policy in match.entrants.values() for each in deciders(match.game, policy)]
    if any(strategy.slow for strategy in strategies):
        return _SEARCH_GAMES_IN_STEP
    games = match.game.games_in_a_minute // _STEPS_IN_A_MINUTE
    return games if all(strategy.compiled for strategy in strategies) else games // _PLAIN_PYTHON_SLOWDOWN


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
        """It follows from all that decides the games, so that one folder serves any settings and policies."""
        signatures = [self.session.signatures(match) for match in matches] if self.session.folder else None
        described = json.dumps([list(map(describe_match, matches)), signatures, __version__], sort_keys=True)
        return f"{purpose}-{hashlib.sha256(described.encode()).hexdigest()[:16]}"

    def _step(self, matches: Sequence[Match], deals: int, per_deal: PerDeal, crossed: int) -> dict[str, Any]:
        blocks: list[Moments] = []
        truncated = 0

        def hear(block: list[Tallies]) -> None:
            nonlocal truncated
            moments = Moments.of(per_deal(block), crossed)
            blocks[:] = [blocks[0] + moments if blocks else moments]
            truncated += sum(int(np.count_nonzero(tallies["truncated"])) for tallies in block)

        self.session.play({str(n): match for n, match in enumerate(matches)}, deals, hear, keep=False)
        return {"moments": blocks[0].as_dict(), "truncated": truncated}

    def _moments(
        self, purpose: str, matches: Sequence[Match], deals: int, per_deal: PerDeal, crossed: int = 0
    ) -> tuple[Moments, int]:
        """With how many games were truncated. Each step after the first has deals from a seed of its own."""
        first, per_deal_games = matches[0], sum(match.rotations for match in matches)
        in_step = min(map(games_in_step, matches))
        size, name, steps = max(1, in_step // per_deal_games), self.name_for(purpose, matches), []
        for start in range(0, deals, size):
            count = min(size, deals - start)
            seed = other_seed(first.seed, f"deal {start}") if start else first.seed
            play = partial(
                self._step, [replace(each, seed=seed) for each in matches], count, per_deal, crossed
            )
            steps.append(self.session.remember(f"{name}-{start}-{count}", play, games=count * per_deal_games))
        moments = [Moments.from_dict(step["moments"]) for step in steps]
        truncated = sum(step["truncated"] for step in steps)
        self.games += deals * per_deal_games
        self.truncated += truncated
        return sum(moments[1:], moments[0]), truncated

    def summary(self, match: Match, games: int) -> Summary:
        summary = Summary(Design.of(match))
        summary.games = games_of(match, games)
        summary.moments, summary.truncated = self._moments(
            "table",
            [match],
            whole_deals(match, games),
            lambda block: summary.columns.per_deal(block[0]),
            match.players,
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

        moments, _ = self._moments(f"contrast{count}", matches, contrast.deals(games), per_deal)
        if contrast.others:
            return difference(moments, reach=1, family=family)
        return minus(share(moments, family=family), Estimate.exact(1 / matches[0].players))

    def worth(self, study: Study) -> Worth:
        for batch in study.batches:
            batch.moments, batch.truncated = self._moments(
                "worth", list(batch.matches.values()), batch.deals, batch.per_deal, batch.crossed
            )
        return Worth(study)


def minus(one: Estimate, other: Estimate) -> Estimate:
    """The interval spans all that the two allow, so it is wide enough however they depend on each other."""
    return Estimate(one.estimate - other.estimate, one.low - other.high, one.high - other.low)
