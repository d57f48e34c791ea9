"""The result of `simulate`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ...sim.errors import InputError
from ..result import Result, table
from .by_policy import ByPolicy
from .findings import findings, policy_verdicts, seat_verdict
from .summary import Summary

if TYPE_CHECKING:
    import pandas as pd
    import polars as pl

    from .measures import Measures


@dataclass(frozen=True)
class Games:
    """A match's games: summed up, and on demand row by row and in detail."""

    summary: Summary
    rows: Callable[[], pl.LazyFrame]
    read_measures: Callable[[], Measures]
    by_policy: ByPolicy | None = None

    @cached_property
    def measures(self) -> Measures:
        return self.read_measures()


class Run(Result[Games]):
    """The games of one line-up, and what they show. `simulate` and `load` make one."""

    _TABLES = ("seats", "policies", "counters")

    def __init__(self, games: Games, command: str, partial: bool) -> None:
        super().__init__(games, games.summary.design, command)
        self._summary = games.summary
        self.partial = partial
        """Whether some of the games that were asked for are missing."""

    @property
    def findings(self) -> list[str]:
        return findings(self._summary)

    @property
    def seats(self) -> pl.DataFrame:
        """Win share and score by seat."""
        return table(
            {"seat": seat, **vars(found)} for seat, found in enumerate(self._summary.seats(), start=1)
        )

    @property
    def policies(self) -> pl.DataFrame:
        """Win share, for each seat held, and score by policy."""
        return table({"policy": label, **vars(found)} for label, found in self._summary.policies().items())

    @property
    def counters(self) -> pl.DataFrame:
        """The mean of each counter in a game."""
        return table({"counter": name, "mean": found} for name, found in self._summary.counters().items())

    @property
    def counters_by_policy(self) -> pl.DataFrame:
        """The mean of each counter for one seat in a game. It needs `simulate(..., by_policy=True)`."""
        if (split := self._basis.by_policy) is None:
            raise InputError("this run has no counters by policy. Give simulate by_policy=True.")
        rows = ((label, *pair) for label, counters in split.items() for pair in counters.items())
        return table({"policy": label, "counter": name, "mean": found} for label, name, found in rows)

    @property
    def games(self) -> pl.LazyFrame:
        """A row for each seat of each game."""
        from ..runs.columns import by_seat

        return by_seat(self._summary.design, self._basis.rows())

    @property
    def measures(self) -> dict[str, pl.DataFrame]:
        """Tables of how the recorded games went, by name: drama, leaders, starts, and the game's own."""
        return dict(self._basis.measures.tables)

    @property
    def details(self) -> dict[str, pl.DataFrame]:
        """The rows behind `measures`, such as each play or each explorer, of the run's first games."""
        return dict(self._basis.measures.details)

    def to_pandas(self) -> pd.DataFrame:
        """`games`, in memory."""
        return self.games.collect().to_pandas()

    def _facts(self) -> dict[str, Any]:
        summary = self._summary
        data, verdicts, seats = summary.as_dict(), policy_verdicts(summary), seat_verdict(summary)
        for row in data["policies"]:
            row["verdict"] = verdicts[row["policy"]].as_dict() if verdicts else None
            if split := self._basis.by_policy:
                row["counters"] = {name: found.as_dict() for name, found in split[row["policy"]].items()}
        return data | {
            "seat_verdict": seats and seats.as_dict(),
            "deals": summary.moments.deals,
            "partial": self.partial,
        }

    def _size(self) -> str:
        return f"{self._summary.games:,} games{' (partial)' * self.partial}"
