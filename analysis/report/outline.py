"""A report's sections and headlines, in order."""

from __future__ import annotations

import math
from dataclasses import replace
from typing import Final

from ...sim.words import counted, listed
from .. import phrases
from ..inputs import changed_settings
from ..statistics.verdicts import stalls
from .blocks import Finding
from .claims import claims
from .drama import drama
from .evidence import Evidence
from .fairness import fairness
from .how_to_play import how_to_play
from .strategies import strategies
from .trust import caveat, trust

MOST_FINDINGS: Final = 8


class Outline:
    def __init__(self, evidence: Evidence) -> None:
        self.evidence = evidence
        parts = (fairness, strategies, how_to_play, drama, claims, trust)
        self.sections = [section for part in parts if (section := part(evidence)).blocks]
        found = [*self._stalling(), *(finding for section in self.sections for finding in section.findings)]
        ranked = sorted(found, key=lambda finding: -finding.size)[:MOST_FINDINGS]
        self.findings = [self._qualified(finding) for finding in ranked]

    def _stalling(self) -> list[Finding]:
        evidence, own = self.evidence, self.evidence.summary
        if stalls(evidence.truncated, evidence.games):
            return [Finding(phrases.truncation(evidence.truncated, evidence.games), "trust", math.inf)]
        text = f"At the table that was asked for, {phrases.truncation(own.truncated, own.games)}"
        return [Finding(text, "trust", math.inf)] * own.stalled

    def _qualified(self, finding: Finding) -> Finding:
        for check in self.evidence.checks:
            if check.evidence == finding.evidence and caveat(check):
                return replace(finding, text=f"{finding.text.removesuffix('.')}; but {caveat(check)}.")
        return finding

    @property
    def title(self) -> str:
        design = self.evidence.design
        return f"{design.game.title}: {'balance report' if self.evidence.effort else 'report of a run'}"

    @property
    def scope(self) -> str:
        design = self.evidence.design
        changed = list(changed_settings(design.settings))
        rules = f"with changes to {listed(changed)}" if changed else "with the standard rules"
        return (
            f"From {counted(self.evidence.games, 'game')} between computer players, or bots. Unless it says "
            f"otherwise, a figure is for {design.players} players {rules}, played by the "
            f"{'bot' if len(design.entrants) == 1 else 'bots'} called {listed(design.entrants)}."
        )

    @property
    def key(self) -> str:
        return (
            "Win share is how often a player wins, with a shared win split. Par is an equal share: "
            f"{phrases.plain_percent(self.evidence.summary.par)} here. A point of win share is one more "
            "win in 100 games. The range in brackets, or the line through a dot, is where the true figure "
            "very likely lies: its 95% interval."
        )
