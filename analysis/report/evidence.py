"""All that a report's games showed, and what each game must supply to be reported on."""

from __future__ import annotations

from dataclasses import dataclass, field
from importlib import import_module
from typing import Any, Protocol

import polars as pl

from ...sim.engine.settings import Settings
from ...sim.play.match import Match
from ..runs.manifest import Design
from ..simulate.measures import Measures, Tables
from ..simulate.result import Run
from ..simulate.summary import Summary
from ..statistics.estimate import Estimate
from ..tournament.result import Tournament
from ..worth.effects import Effect
from ..worth.findings import about_effect
from ..worth.play import Worth
from .blocks import Claim, Exhibit, Section
from .lab import Contrast
from .skill import Step


class GameReport(Protocol):
    """The module `analysis/GAME/report.py`."""

    SEATS: str  # how they differ, in a sentence
    ASSUMED: str  # what no source settles, in a sentence

    def how_to_play(self, evidence: Evidence, section: Section) -> None: ...

    def variations(self, settings: Settings) -> dict[str, dict[str, Any]]:
        """Other values of the assumed settings, as changes, each named by a noun phrase."""


class GameClaims(Protocol):
    """The module `analysis/GAME/claims.py`."""

    def contrasts(self, match: Match) -> dict[str, Contrast]:
        """The experiments that only the claims need."""

    def tables(self, measures: Measures) -> Tables:
        """Likewise the measures."""

    def claims(self, evidence: Evidence) -> list[Claim]: ...


def report_of(game: str) -> GameReport:
    module: Any = import_module(f"..games.{game}.report", __package__)
    found: GameReport = module
    return found


def claims_of(game: str) -> GameClaims:
    module: Any = import_module(f"..games.{game}.claims", __package__)
    found: GameClaims = module
    return found


def measured(run: Run) -> dict[str, Any]:
    """What a run's recorded games show, as JSON."""
    measures = run._measures
    tables = measures.tables | claims_of(measures.design.game.name).tables(measures)
    return {
        "games": len(measures.games),
        "truncated": run._summary.truncated,
        "start": measures.of_game.START,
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
        return self.worth._groups.get(group, []) if self.worth else []

    def effect(self, name: str) -> Estimate | None:
        every = self.worth._study.effects() if self.worth else []
        return next((each.change for each in every if each.intervention.name == name), None)

    def telling_habit(self) -> Effect:
        """The one that matters most. Those that lose nearly every game are all alike, and come last."""
        hopeless = self.summary.par / 10
        return max(
            self.effects("habits"),
            key=lambda each: (each.win_share.estimate > hopeless, abs(each.change.estimate)),
        )

    def worth_chart(self, group: str) -> Exhibit | None:
        if not (self.worth and self.effects(group)):
            return None
        title = about_effect(self.telling_habit(), self.subject) if group == "habits" else ""
        return Exhibit(f"worth_{group}", self.worth.changes.filter(group=group), new_title=title)

    def invading(self, one: str, others: str) -> Estimate | None:
        """The win share of one seat of a policy at a table of another, if both were in the tournament."""
        found = self.tournament._standings if self.tournament else None
        if found is None or one == others or not {one, others} <= set(found.labels):
            return None
        return found.invasion.shares[found.labels.index(one)][found.labels.index(others)]
