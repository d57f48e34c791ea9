"""All that a report's games showed, and what a game may add to its report."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, Final, NamedTuple

import polars as pl

from ...sim.engine.registry import extra
from ...sim.learning.learned import MASTER
from ...sim.play.match import Match
from ...sim.words import listed
from ..balance.findings import Found
from ..inputs.command_lines import settings_words, shell_line
from ..playbook.card import Card
from ..result import basis_of
from ..runs.manifest import Design
from ..simulate.measures import Measures, Tables
from ..simulate.result import Run
from ..simulate.summary import Summary
from ..statistics.estimate import Estimate, are_apart
from ..tournament.result import Tournament
from ..train.result import TRAINED_FILE
from ..worth.effects import Effect
from ..worth.interventions import Intervention
from ..worth.result import Worth
from .blocks import Claim, Exhibit, Section
from .cast import LEARNER
from .efforts import Effort
from .lab import Contrast, minus, practice_seed
from .skill import Step

CARELESS: Final = "careless players"
LEARNER_FILE: Final = f"{LEARNER}/{TRAINED_FILE}"


class Assumption(NamedTuple):
    """An assumed rule that may be all that sets the seats apart, and another way to play it."""

    rule: str
    other_way: str
    changes: dict[str, Any]

    @property
    def words(self) -> str:
        return f"{self.other_way} for the {self.rule}"


@dataclass(frozen=True)
class GameReport:
    seats: str = "Seats are numbered from 1."  # how they differ
    assumed: str = ""  # what no source settles
    how_to_play: Callable[[Evidence, Section], None] = lambda evidence, section: section.fold(
        "Every habit", evidence.worth_chart("habits")
    )
    # Other values of the assumed settings, as changes, each named by a noun phrase.
    variations: Callable[[Any], dict[str, dict[str, Any]]] = lambda settings: {}
    about_seats: Callable[[Any], Assumption | None] = lambda settings: None  # varied at every effort
    # What to tell a player if the intervention of this name is costly. By default any habit may be told.
    advice: Mapping[str, str] | None = None
    # From a table of good players, one with a choice left to chance, whose games are recorded too.
    by_lot: Callable[[Match], Match] | None = None


@dataclass(frozen=True)
class GameClaims:
    """What players say of a game, with the experiments and the measures that only those claims need."""

    claims: Callable[[Evidence], list[Claim]] = lambda evidence: []
    contrasts: Callable[[Match], dict[str, Contrast]] = lambda match: {}
    tables: Callable[[Measures], Tables] = lambda measures: {}


def measured(run: Run) -> dict[str, Any]:
    """What a run's recorded games show, as JSON."""
    measures, summary = basis_of(run).measures, basis_of(run).summary
    tables = measures.tables | extra(measures.design.game, GameClaims).tables(measures)
    return {
        "games": len(measures.games),
        "truncated": summary.truncated,
        "sums": {"moments": summary.moments.as_dict(), "truncated": summary.truncated},
        "start": measures.of_game.start,
        "tables": {name: table.to_dict(as_series=False) for name, table in tables.items()},
    }


def players_of(design: Design) -> str:
    return listed(design.entrants)


@dataclass(frozen=True)
class Recorded:
    """What the recorded games of one table show."""

    design: Design
    games: int
    start: str  # what makes a start good
    tables: Tables
    sums: dict[str, Any] | None  # as `Sums` keeps them; a folder may predate them

    @classmethod
    def of(cls, design: Design, found: dict[str, Any]) -> Recorded:
        tables = {name: pl.DataFrame(columns) for name, columns in found["tables"].items()}
        return cls(design, found["games"], found["start"], tables, found.get("sums"))

    @property
    def players(self) -> str:
        return players_of(self.design)

    @property
    def note(self) -> str:
        return f"The games of {self.players}."


@dataclass(frozen=True)
class Strong:
    """A table of `master`, which has practised for so many games if these rules were new to it."""

    summary: Summary
    recorded: Recorded
    practice: int

    @property
    def label(self) -> str:
        return self.recorded.players


@dataclass(frozen=True)
class Check:
    """One finding, measured again under other settings. The intervals of `figures` hold together."""

    name: str
    question: str  # such as "whether the seats are fair"
    answers: dict[int, str]  # as clauses: 1 for a figure above the tolerance, 0 within it and -1 below
    axis: str
    reference: Estimate
    figures: dict[str, Estimate]


@dataclass(frozen=True)
class Advice:
    """One of the costliest interventions, on deals that had no part in picking it."""

    intervention: Intervention
    lead: str
    cost: Estimate
    strong_cost: Estimate | None
    is_obvious: bool = False  # the habit loses nearly every game, so nobody has it


@dataclass(frozen=True)
class TriedTips:
    """The shipped playbook, or one that the report found, against careless players."""

    card: Card
    share: Estimate
    best: dict[int, Estimate | None]  # the tips that other deals picked, with their worth against `master`
    is_shipped: bool = True


class Challenge(NamedTuple):
    challenger: str
    table: str
    share: Estimate


@dataclass(frozen=True)
class Learning:
    """The network that was trained for a game with no `master`."""

    label: str
    games: int
    stands_in: bool  # for a slow default policy
    leads: bool  # it is the report's own table
    par: float
    trials: list[Challenge]  # of it, alone at other tables
    workers: list[str]  # the options, if its weights depend on them

    @property
    def beats(self) -> list[str]:
        return [each.table for each in self.trials if each.share.low > self.par]

    @property
    def beaten_by(self) -> list[str]:
        return [each.table for each in self.trials if each.share.high < self.par]


@dataclass
class Evidence:
    """A stored run has no more than `summary` and `recorded`."""

    summary: Summary
    command: str
    games: int
    truncated: int
    effort: Effort | None = None
    left_out: list[str] = field(default_factory=list)
    other_games: int = 0  # of practice, and of the search for a fix
    recorded: Recorded | None = None
    strong: Strong | None = None
    learning: Learning | None = None
    # By the table's name: the seat gaps that the network made itself, and that no other figure has.
    own_gaps: dict[str, Estimate] = field(default_factory=dict)
    by_lot: Recorded | None = None
    counts: dict[int, Summary] = field(default_factory=dict)
    unfit_counts: dict[int, str] = field(default_factory=dict)
    careless: Summary | None = None
    assumption: tuple[Assumption, Summary] | None = None
    docs: dict[str, str] = field(default_factory=dict)
    tournament: Tournament | None = None
    worth: Worth | None = None
    ladder: list[Step] = field(default_factory=list)
    contrasts: dict[str, Estimate] = field(default_factory=dict)
    advice: list[Advice] = field(default_factory=list)
    gain: Advice | None = None
    checks: dict[str, Check] = field(default_factory=dict)
    challenges: list[Challenge] = field(default_factory=list)
    tips: TriedTips | None = None
    fix: Found | None = None

    @property
    def design(self) -> Design:
        return self.summary.design

    @property
    def subject(self) -> str:
        return self.design.lineup[0]

    @property
    def master(self) -> str:
        """The name of the game's strong bot, or of the network that was trained for want of one."""
        return self.learning.label if self.learning else MASTER

    @property
    def careless_label(self) -> str:
        return "careless copies" if players_of(self.design) == CARELESS else CARELESS

    @property
    def recordings(self) -> list[Recorded]:
        """Of the table that was asked for, and then of `master`."""
        return [each for each in (self.recorded, self.strong and self.strong.recorded) if each]

    @property
    def shown(self) -> Recorded:
        """The games that show how it is played: those of `master`, unless other players were asked about."""
        assert self.recorded
        is_default = list(self.design.entrants) == [self.design.game.default_policy]
        return self.strong.recorded if self.strong and is_default else self.recorded

    @property
    def measures(self) -> Tables:
        return self.shown.tables

    def command_for(self, command: str, *more: str) -> str:
        """Another command, under this report's rules."""
        design = self.design
        words = [design.game.written, "--players", design.players, *settings_words(design.settings), *more]
        return shell_line(["meeplecarlo", command, *words])

    @property
    def command_to_train(self) -> str:
        """It writes the very network of this report to `LEARNER_FILE`."""
        assert self.learning
        words = ["--games", str(self.learning.games), "--seed", str(practice_seed(self.design.seed))]
        return self.command_for("train", *words, *self.learning.workers, "--out", LEARNER)

    def dissent(self, figure: Estimate, strong: Estimate | None, say: Callable[[Estimate], str]) -> str:
        """A sentence to follow a headline, if `master` gives another figure. `say` words that."""
        if not (self.strong and strong and are_apart(figure, strong)):
            return ""
        return f" With {self.strong.label}, {say(strong)}."

    def effects(self, group: str) -> list[Effect]:
        return basis_of(self.worth).groups.get(group, []) if self.worth else []

    def effect(self, name: str) -> Estimate | None:
        """What an intervention changes: from fresh deals, if it became advice."""
        for each in self.advice:
            if each.intervention.name == name:
                return minus(Estimate.exact(0), each.cost)
        every = chain(*basis_of(self.worth).groups.values()) if self.worth else ()
        return next((each.change for each in every if each.intervention.name == name), None)

    def chart_of_habit(self, name: str) -> str:
        """The chart that has the figure which `effect` gives, if any has."""
        return "" if any(each.intervention.name == name for each in self.advice) else "worth_habits"

    def worth_chart(self, group: str, plain: bool = True) -> Exhibit | None:
        """Unless it is `plain`, its title gives the extremes."""
        if not (self.worth and self.effects(group)):
            return None
        # The extremes of many close figures would flatter, and the headlines have theirs from fresh deals.
        what, subject = self.effects(group)[0].group.title, self.subject
        title = f"What {what} does to the wins of {subject}" * plain
        return Exhibit(f"worth_{group}", self.worth.changes.filter(group=group), new_title=title)
