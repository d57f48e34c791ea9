"""All that a report's games showed, and what a game may add to its report."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

import polars as pl

from ...sim.engine.registry import extra
from ...sim.play.match import Match
from ..result import basis_of
from ..runs.manifest import Design
from ..simulate.measures import Measures, Tables
from ..simulate.result import Run
from ..simulate.summary import Summary
from ..statistics.estimate import Estimate
from ..tournament.result import Tournament
from ..worth.effects import Effect
from ..worth.findings import about_effect
from ..worth.result import Worth
from .blocks import Claim, Exhibit, Section
from .lab import Contrast
from .skill import Step


@dataclass(frozen=True)
class GameReport:
    seats: str = "Seats are numbered from 1."  # how they differ
    assumed: str = ""  # what no source settles
    how_to_play: Callable[[Evidence, Section], None] = lambda evidence, section: section.add(
        evidence.worth_chart("habits")
    )
    # Other values of the assumed settings, as changes, each named by a noun phrase.
    variations: Callable[[Any], dict[str, dict[str, Any]]] = lambda settings: {}


@dataclass(frozen=True)
class GameClaims:
    """What players say of a game, with the experiments and the measures that only those claims need."""

    claims: Callable[[Evidence], list[Claim]] = lambda evidence: []
    contrasts: Callable[[Match], dict[str, Contrast]] = lambda match: {}
    tables: Callable[[Measures], Tables] = lambda measures: {}


def measured(run: Run) -> dict[str, Any]:
    """What a run's recorded games show, as JSON."""
    measures = basis_of(run).measures
    tables = measures.tables | extra(measures.design.game.name, GameClaims).tables(measures)
    return {
        "games": len(measures.games),
        "truncated": basis_of(run).summary.truncated,
        "start": measures.of_game.start,
        "tables": {name: table.to_dict(as_series=False) for name, table in tables.items()},
    }


@dataclass(frozen=True)
class Check:
    """One finding, measured again under other conditions. Its intervals hold together."""

    name: str
    question: str  # such as "whether the seats are fair"
    answers: dict[int, str]  # as clauses: 1 for a figure above the tolerance, 0 within it and -1 below
    axis: str
    evidence: str  # that of the finding
    reference: Estimate
    figures: dict[str, Estimate]


@dataclass
class Evidence:
    """A stored run has no more than `summary` and its measures."""

    summary: Summary
    command: str
    games: int
    truncated: int
    effort: str | None = None
    left_out: list[str] = field(default_factory=list)
    measures: Tables = field(default_factory=dict)
    recorded_games: int = 0
    start: str = ""  # what makes a start good
    counts: dict[int, Summary] = field(default_factory=dict)
    unfit_counts: dict[int, str] = field(default_factory=dict)
    skills: dict[str, Summary] = field(default_factory=dict)
    docs: dict[str, str] = field(default_factory=dict)
    tournament: Tournament | None = None
    worth: Worth | None = None
    ladder: list[Step] = field(default_factory=list)
    contrasts: dict[str, Estimate] = field(default_factory=dict)
    checks: list[Check] = field(default_factory=list)

    def take_measures(self, found: dict[str, Any]) -> None:
        self.measures = {name: pl.DataFrame(columns) for name, columns in found["tables"].items()}
        self.recorded_games, self.start = found["games"], found["start"]

    @property
    def design(self) -> Design:
        return self.summary.design

    @property
    def subject(self) -> str:
        return self.design.lineup[0]

    def effects(self, group: str) -> list[Effect]:
        return basis_of(self.worth).groups.get(group, []) if self.worth else []

    def effect(self, name: str) -> Estimate | None:
        every = chain(*basis_of(self.worth).groups.values()) if self.worth else ()
        return next((each.change for each in every if each.intervention.name == name), None)

    def telling_habit(self) -> Effect | None:
        """The one that matters most. Those that lose nearly every game are all alike, and come last."""
        hopeless = self.summary.par / 10
        return max(
            self.effects("habits"),
            key=lambda each: (each.win_share.estimate > hopeless, abs(each.change.estimate)),
            default=None,
        )

    def worth_chart(self, group: str) -> Exhibit | None:
        if not (self.worth and self.effects(group)):
            return None
        habit = self.telling_habit()
        title = about_effect(habit, self.subject) if habit and group == "habits" else ""
        return Exhibit(f"worth_{group}", self.worth.changes.filter(group=group), new_title=title)

    def invading(self, one: str, others: str) -> Estimate | None:
        """The win share of one seat of a policy at a table of another, if both were in the tournament."""
        found = basis_of(self.tournament) if self.tournament else None
        if found is None or one == others or not {one, others} <= set(found.labels):
            return None
        return found.invasion.shares[found.labels.index(one)][found.labels.index(others)]
