"""What a report is made of. All of it is data: `reports` decides how it looks."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import polars as pl

from ..playbook.card import Card
from ..statistics.estimate import Estimate

Ruling = Literal["holds", "does not hold", "undecided"]


@dataclass(frozen=True)
class Finding:
    """A headline: the answer or what to do, and then the fact behind it."""

    lead: str
    fact: str = ""
    evidence: str = ""  # the chart that shows each of its figures, or else a section

    @property
    def text(self) -> str:
        return f"{self.lead} {self.fact}".strip()


@dataclass(frozen=True)
class Answer:
    """One block of the first screen."""

    title: str
    findings: Sequence[Finding]
    more: tuple[str, str] | None = None  # a section, and the words that lead there


@dataclass(frozen=True)
class Claim:
    words: str
    verdict: Ruling
    experiment: str  # what was measured, and only then how it is judged
    evidence: str = ""  # a chart that shows its first figure
    testable: bool = True  # whether bots can test it fairly
    depends: bool = False  # whether it is undecided for hanging on the rivals, or on where a line is drawn

    @property
    def label(self) -> str:
        return "it depends" if self.depends else self.verdict if self.testable else "bots cannot tell"


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Terms:
    entries: Sequence[tuple[str, str]]
    code: bool = False  # whether the entries are to be typed
    policies: bool = False  # whether the terms are labels of policies


@dataclass(frozen=True, eq=False)
class Exhibit:
    """A chart. A plain one is that of this name among the charts of `tournament` and `worth`."""

    name: str
    table: pl.DataFrame
    new_title: str = field(default="", kw_only=True)  # in place of such a chart's own
    headers: Mapping[str, str] = field(default_factory=dict, kw_only=True)  # for columns of its own


@dataclass(frozen=True, eq=False)
class Titled(Exhibit):
    title: str
    axis: str
    note: str = field(default="", kw_only=True)
    describes: bool = field(default=False, kw_only=True)  # what goes with winning, not what causes it


@dataclass(frozen=True, eq=False)
class Dots(Titled):
    rows: Sequence[tuple[str, Estimate]]
    scale: float = 100
    par: tuple[float, str] | None = None
    band: tuple[float, float] | None = None
    policies: bool = False  # whether the rows are labels of policies


@dataclass(frozen=True, eq=False)
class Curves(Titled):
    across: str
    series: Mapping[str, Mapping[float, Estimate]]
    par: float | None = None


@dataclass(frozen=True, eq=False)
class Places(Titled):
    shares: Mapping[str, Estimate]


@dataclass(frozen=True)
class Fold:
    """Blocks that a reader opens if they want them. No headline's evidence is in one."""

    title: str
    blocks: Sequence[Block]


Block = str | Heading | Terms | Exhibit | Claim | Finding | Card | Fold


@dataclass
class Section:
    name: str
    title: str
    blocks: list[Block] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)  # for the first screen

    def add(self, *blocks: Block | None) -> None:
        self.blocks += filter(None, blocks)

    def fold(self, title: str, *blocks: Block | None) -> None:
        if inside := [block for block in blocks if block]:
            self.add(Fold(title, inside))

    def unfolded(self) -> Iterator[Block]:
        for block in self.blocks:
            yield from block.blocks if isinstance(block, Fold) else [block]

    def exhibits(self) -> Iterator[Exhibit]:
        return (block for block in self.unfolded() if isinstance(block, Exhibit))


def by_key(table: pl.DataFrame, key: str, figure: str, **where: Any) -> dict[Any, Estimate]:
    """The estimates in the matching rows of a table. Rows with no key or no estimate are passed over."""
    return {
        row[key]: Estimate(row[figure], row[f"{figure}_low"], row[f"{figure}_high"])
        for row in table.iter_rows(named=True)
        if row[key] is not None
        and row[figure] is not None
        and all(row[name] == value for name, value in where.items())
    }


def by_two_keys(
    table: pl.DataFrame, series: str, key: str, figure: str, **where: Any
) -> dict[Any, dict[Any, Estimate]]:
    """A series that is 0 throughout is passed over too."""
    every = {
        name: by_key(table, key, figure, **where, **{series: name}) for name in dict.fromkeys(table[series])
    }
    return {name: found for name, found in every.items() if any(each.estimate for each in found.values())}
