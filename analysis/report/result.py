"""The result of `report`."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import polars as pl

from ..balance.result import fix_as_json
from ..result import Result
from .blocks import Claim
from .evidence import Evidence
from .outline import Outline


class Report(Result[Outline]):
    """Everything about a game, or about a stored run. `report` makes one."""

    def __init__(self, evidence: Evidence) -> None:
        super().__init__(Outline(evidence), evidence.design, evidence.command)
        self.path: Path | None = None
        """The file that was written, if any."""

    @property
    def findings(self) -> list[str]:
        """At most eight: the verdict, the tips, the fix, and then further advice."""
        return [finding.text for finding in self._basis.findings]

    def _claim_rows(self) -> list[dict[str, Any]]:
        return [
            {
                "claim": each.words,
                "verdict": each.verdict,
                "testable": each.testable,
                "experiment": each.experiment,
            }
            for section in self._basis.sections
            for each in section.unfolded()
            if isinstance(each, Claim)
        ]

    @property
    def claims(self) -> pl.DataFrame:
        """What players claim, with a verdict on each. It is empty for a stored run."""
        schema = pl.Schema(
            {"claim": pl.String, "verdict": pl.String, "testable": pl.Boolean, "experiment": pl.String}
        )
        return pl.DataFrame(self._claim_rows(), schema=schema)

    @property
    def tables(self) -> dict[str, pl.DataFrame]:
        """The table of each chart, by the chart's name."""
        return {each.name: each.table for section in self._basis.sections for each in section.exhibits()}

    def _facts(self) -> dict[str, Any]:
        evidence, design = self._basis.evidence, self._basis.evidence.design
        return {
            "players": design.players,
            "games": evidence.games,
            "truncated": evidence.truncated,
            "effort": evidence.effort and evidence.effort.name,
            "tips": evidence.tips.card.as_json() if evidence.tips else [],
            "fixes": list(map(fix_as_json, evidence.fix.fixes)) if evidence.fix else [],
            "claims": self._claim_rows(),
            "left_out": evidence.left_out,
            "path": self.path and str(self.path),
        }

    def _size(self) -> str:
        return f"{self._basis.evidence.games:,} games"
