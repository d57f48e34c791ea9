"""What a list of tips wins, and what each tip is worth. No figure here comes from the deals of the search."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Final

import numpy as np

from ...sim.engine.policy import Policy
from ...sim.play.match import Tallies
from ...sim.policies.playbook import book_of
from ...sim.policies.tips import kinds_of
from ..runs.field import Field
from ..runs.matches import other_seed
from ..runs.session import Session
from ..runs.steps import Sums, add_up
from ..statistics.estimate import Estimate
from ..statistics.intervals import difference, share
from ..statistics.moments import Floats
from .edits import TipList, conduct, without
from .racing import Races

_SMALLER: Final = 3  # the steps of growth have so many times fewer games than the other figures


@dataclass(frozen=True)
class Proof:
    """All but `shares` is against the first of the pool."""

    tips: TipList
    worths: list[Estimate]
    left_out: list[tuple[Policy, Estimate]]
    learning_order: list[int]
    growth: list[Estimate]  # with none of the tips, the first in that order, the first two, and so on
    shares: dict[str, Estimate]  # by rival
    start: Estimate
    gain: Estimate  # on the start
    games: int  # for each share and worth
    truncated: int  # among the games behind the shares


def games_to_prove(tips: int, rivals: int, games: int) -> int:
    """If none is left out."""
    return (tips + 2 + rivals) * games + 2 * tips * games // _SMALLER


def _beside_first(
    session: Session, name: str, field: Field, lists: Sequence[TipList], seed: int, deals: int
) -> Sums:
    """Columns: each list's win share, then how much more the first list wins than each."""

    def per_deal(block: list[Tallies]) -> Floats:
        shares = field.by_deal(block)
        return np.vstack([shares, shares[0] - shares]).T

    books, sums = [book_of(field.game, tips) for tips in lists], Sums(per_deal)
    key = [[tip.label for tip in tips] for tips in lists]
    add_up(session, name, field.matches(books, seed), deals, [sums], key=[key, deals])
    return sums


def strike_out(
    session: Session, name: str, field: Field, tips: TipList, which: Sequence[int], seed: int, deals: int
) -> tuple[list[Estimate], Sums]:
    """The wins lost without each of these tips. The sums' first column is the whole list's win share."""
    lists = [tips, *(without(tips, index) for index in which)]
    sums = _beside_first(session, name, field, lists, seed, deals)
    return [difference(sums.moments, len(lists) + 1 + n, reach=1) for n in range(len(which))], sums


class Prover:
    def __init__(self, session: Session, field: Field, races: Races, seed: int, games: int) -> None:
        self._session, self._field, self._races, self._seed = session, field, races, seed
        self._first = replace(field, pool=field.pool[:1])
        self._deals = self._first.deals(games)
        self._games = self._first.games(self._deals)
        self.played = 0

    def _measure(self, name: str, field: Field, lists: Sequence[TipList], deals: int) -> Sums:
        self.played += len(lists) * field.games(deals)
        return _beside_first(self._session, name, field, lists, other_seed(self._seed, name), deals)

    def _worths(self, name: str, tips: TipList) -> list[Estimate]:
        self.played += (1 + len(tips)) * self._games
        seed = other_seed(self._seed, name)
        return strike_out(self._session, name, self._first, tips, range(len(tips)), seed, self._deals)[0]

    def _unproven(self, tips: TipList, worths: list[Estimate]) -> list[int]:
        """Of those that speak of one decision only the weakest, since each may be standing in for another."""
        going: list[int] = []
        spoken_of: set[str] = set()
        for index in sorted(range(len(tips)), key=lambda index: worths[index].estimate):
            kinds = kinds_of(self._field.game, tips[index])
            if worths[index].low <= 0 and spoken_of.isdisjoint(kinds):
                going.append(index)
                spoken_of.update(kinds)
        return going

    def _learning_order(self, tips: TipList) -> list[int]:
        """Found backwards, by giving up the tip that is least missed."""
        kept, given_up = list(range(len(tips))), []
        while len(kept) > 1:
            lists = [tuple(tips[index] for index in kept if index != gone) for gone in kept]
            given_up.append(
                kept.pop(self._races.rank(f"order-{len(kept)}", lists, self._games // _SMALLER)[0])
            )
        return kept + given_up[::-1]

    def prove(self, tips: TipList, start: TipList, rivals: Sequence[Policy]) -> Proof:
        """The rivals begin with the first of the pool."""
        session, left_out = self._session, list[tuple[Policy, Estimate]]()
        while True:
            played = self._races.played + self.played
            session.watcher.expect(played + games_to_prove(len(tips), len(rivals), self._games))
            worths = self._worths(f"worth-{len(tips)}", tips)
            if not (going := self._unproven(tips, worths)):
                break
            left_out += [(tips[index], worths[index]) for index in going]
            tips = tuple(tip for index, tip in enumerate(tips) if index not in going)

        order = self._learning_order(tips)
        parts = [tuple(tips[index] for index in sorted(order[:count])) for count in range(len(tips))]
        growth = []
        if parts:
            moments = self._measure("growth", self._first, parts, -(-self._deals // _SMALLER)).moments
            growth = [share(moments, index) for index in range(len(parts))]
        sums = [self._measure("against-1", self._first, [tips, start], self._deals)]
        for number, rival in enumerate(rivals[1:], start=2):
            sums.append(
                self._measure(f"against-{number}", replace(self._first, pool=[rival]), [tips], self._deals)
            )
        first = sums[0].moments
        return Proof(
            tips,
            worths,
            left_out,
            order,
            [*growth, share(first)],
            {rival.label: share(each.moments) for rival, each in zip(rivals, sums, strict=True)},
            share(first, 1),
            difference(
                first,
                3,
                reach=1,
                identical=conduct(self._field.game, tips) == conduct(self._field.game, start),
            ),
            self._games,
            sum(each.truncated for each in sums),
        )
