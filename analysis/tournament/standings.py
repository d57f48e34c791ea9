"""A tournament's figures, and what they show in sentences. A policy is its number in the pool."""

from __future__ import annotations

import math
from dataclasses import astuple, dataclass
from typing import Final

from ...sim.engine.game import Game
from ...sim.words import listed
from .. import phrases
from ..statistics.equilibrium import Equilibrium
from ..statistics.estimate import Estimate
from ..statistics.invasion import Invasion
from ..statistics.ratings import Ratings
from ..statistics.verdicts import TOLERANCE

_CYCLES_TOLD: Final = 3
_IN_THE_MIX: Final = 0.01


@dataclass(frozen=True)
class Standings:
    game: Game
    labels: list[str]
    ranking: list[int]  # the best first
    ratings: Ratings
    win_shares: list[Estimate]  # at the mixed tables
    invasion: Invasion
    strongest: list[int]  # those that the mix is among
    equilibrium: Equilibrium
    games: int
    truncated: int

    @property
    def leaders(self) -> list[int]:
        """The first, and any that it is not surely ahead of. Any pair could have come out on top."""
        first, *others = self.ranking
        pairs = math.comb(len(self.labels), 2)
        return [first, *(other for other in others if self.ratings.lead(first, other, family=pairs).low <= 0)]

    @property
    def mix(self) -> list[tuple[int, Estimate]]:
        """The greatest share first. A dying policy only nears 0, and what is left of it is rounded away."""
        parts = [Estimate(*(round(end, 6) for end in astuple(part))) for part in self.equilibrium.mix]
        return sorted(zip(self.strongest, parts, strict=True), key=lambda pair: -pair[1].estimate)

    @property
    def invasion_margin(self) -> float:
        return max(cell.margin for row in self.invasion.shares for cell in row)

    def named(self, policies: list[int] | tuple[int, ...]) -> str:
        return listed([self.labels[policy] for policy in policies])

    def about_ranking(self) -> str:
        first, second, *_ = self.ranking
        wins = f"{phrases.percent(self.win_shares[first])} of its games at mixed tables"
        wins += f", where par is {phrases.plain_percent(self.invasion.par)}"
        if rivals := self.leaders[1:]:
            doubt = f"but not surely above {self.named(rivals)}"
            return f"{self.labels[first]} is rated highest, {doubt}. It wins {wins}."
        return (
            f"{self.labels[first]} is the strongest: it wins {wins}. "
            f"Next is {self.labels[second]}, with {phrases.percent(self.win_shares[second])}."
        )

    def about_dominance(self) -> str:
        dominance = self.invasion.dominance()
        if dominance.outcome == "dominant":
            return f"{self.named(dominance.candidates)} dominates: it beats every other strategy of the pool."
        if dominance.outcome == "none":
            return "No strategy dominates: none beats all the others."
        candidates = self.named(dominance.candidates)
        return f"It is undecided whether one strategy beats all the others: {candidates} still could."

    def challenger(self, resident: int) -> int:
        """Whoever won most at its table."""
        others = (other for other in self.ranking if other != resident)
        return max(others, key=lambda other: self.invasion.shares[other][resident].estimate)

    def about_challenger(self) -> str:
        first = self.ranking[0]
        challenger = self.challenger(first)
        won, par = self.invasion.shares[challenger][first], self.invasion.par
        if won.low > par + TOLERANCE:
            end = f"so {self.labels[first]} can be exploited by at least {(won.low - par) * 100:.1f} points"
        elif won.high < par:
            end = "which is below par"
        elif won.high <= par + TOLERANCE:
            end = "which is no gain over par that matters"
        else:
            end = "and it is undecided whether that is a gain over par that matters"
        return (
            f"The best challenger at a table of {self.labels[first]} is {self.labels[challenger]}: "
            f"it wins {phrases.percent(won)}, {end}."
        )

    def about_cycle(self, cycle: tuple[int, ...]) -> str:
        names = [self.labels[policy] for policy in (*cycle, cycle[0])]
        return f"{names[0]} beats {', which beats '.join(names[1:])}"

    def about_cycles(self) -> list[str]:
        cycles = self.invasion.cycles()
        found = [f"There is a cycle: {self.about_cycle(cycle)}." for cycle in cycles[:_CYCLES_TOLD]]
        if len(cycles) > _CYCLES_TOLD:
            found.append(f"In all, {len(cycles)} cycles were found.")
        return found or ["No cycle was found, in which each strategy beats the next."] * (
            len(self.labels) > 2
        )

    def about_mix(self) -> str:
        parts = [
            f"{self.labels[policy]} {phrases.percent(part)}"
            for policy, part in self.mix
            if part.estimate >= _IN_THE_MIX
        ]
        among = (
            f"the {len(self.strongest)} strongest"
            if len(self.strongest) < len(self.labels)
            else "these strategies"
        )
        return (
            f"Players who drift toward what wins, among {among}, settle on {listed(parts)}. "
            f"The most that any of them gains on this mix is {phrases.points(self.equilibrium.regret)}."
        ).replace("(exact)", "(in every resample)")

    def findings(self) -> list[str]:
        found = [self.about_ranking(), self.about_dominance(), self.about_challenger()]
        found += [*self.about_cycles(), self.about_mix()]
        return phrases.with_truncation(found, self.truncated, self.games)
