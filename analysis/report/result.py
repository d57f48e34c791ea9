"""The result of `report`."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import Any, Final

import polars as pl

from ...sim.words import counted, listed
from .. import phrases
from ..inputs import changed_settings
from .blocks import Claim, Finding
from .claims import claims
from .drama import drama
from .evidence import Evidence
from .fairness import fairness
from .how_to_play import how_to_play
from .strategies import strategies
from .trust import caveat, trust

MOST_FINDINGS: Final = 8


class Report:
    """Everything about a game, or about a stored run. `report` makes one."""

    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence
        parts = (fairness, strategies, how_to_play, drama, claims, trust)
        self._sections = [section for part in parts if (section := part(evidence)).blocks]
        found = [finding for section in self._sections for finding in section.findings]
        ranked = sorted(found, key=lambda finding: -finding.size)[:MOST_FINDINGS]
        self._findings = [self._qualified(finding) for finding in ranked]
        self.seed = evidence.design.seed
        self.command = evidence.command
        """The command line that repeats the games."""
        self.path: Path | None = None
        """The file that was written, if any."""

    def _qualified(self, finding: Finding) -> Finding:
        for check in self._evidence.checks:
            if check.evidence == finding.evidence and caveat(check):
                return replace(finding, text=f"{finding.text.removesuffix('.')}; but {caveat(check)}.")
        return finding

    @property
    def _title(self) -> str:
        design = self._evidence.design
        return f"{design.game.title}: {'balance report' if self._evidence.effort else 'report of a run'}"

    @property
    def _scope(self) -> str:
        design = self._evidence.design
        changed = list(changed_settings(design.settings))
        rules = f"with changes to {listed(changed)}" if changed else "with the standard rules"
        return (
            f"From {counted(self._evidence.games, 'game')} between computer players, or bots. Unless it says "
            f"otherwise, a figure is for {design.players} players {rules}, played by the "
            f"{'bot' if len(design.entrants) == 1 else 'bots'} called {listed(design.entrants)}."
        )

    @property
    def _key(self) -> str:
        return (
            "Win share is how often a player wins, with a shared win split. Par is an equal share: "
            f"{phrases.plain_percent(self._evidence.summary.par)} here. A point of win share is one more "
            "win in 100 games. The range in brackets, or the line through a dot, is where the true figure "
            "very likely lies: its 95% interval."
        )

    @property
    def findings(self) -> list[str]:
        """At most eight, the most important first."""
        return [finding.text for finding in self._findings]

    def _claim_rows(self) -> list[dict[str, Any]]:
        return [
            {
                "claim": each.words,
                "verdict": each.verdict,
                "testable": each.testable,
                "experiment": each.experiment,
            }
            for section in self._sections
            for each in section.blocks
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
        return {each.name: each.table for section in self._sections for each in section.exhibits()}

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        evidence, design = self._evidence, self._evidence.design
        return {
            "game": design.game.name,
            "players": design.players,
            "games": evidence.games,
            "seed": self.seed,
            "truncated": evidence.truncated,
            "effort": evidence.effort,
            "settings_changed": changed_settings(design.settings),
            "findings": self.findings,
            "claims": self._claim_rows(),
            "left_out": evidence.left_out,
            "path": self.path and str(self.path),
            "command": self.command,
        }

    def __repr__(self) -> str:
        evidence = self._evidence
        heading = f"<Report: {evidence.design.game.title}, {evidence.games:,} games, seed {self.seed}>"
        return "\n".join([heading, *self.findings])
