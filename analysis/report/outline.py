"""A report's first screen and its sections, in order."""

from __future__ import annotations

from typing import Final

from ...sim.words import counted, listed
from .. import phrases
from ..inputs import changed_settings
from ..statistics.verdicts import stalls
from .blocks import Answer, Finding
from .claims import claims
from .drama import drama
from .evidence import Evidence, players_of
from .fairness import fairness
from .how_to_play import how_to_play
from .learning import learner_findings
from .strategies import strategies
from .to_fix import to_fix
from .to_win import to_win
from .trust import trust

MOST_FINDINGS: Final = 8
_MOST_NAMED: Final = 3  # changed settings, on the first screen; the last section has them all


class Outline:
    def __init__(self, evidence: Evidence) -> None:
        self.evidence = evidence
        parts = (fairness, drama, to_win, how_to_play, to_fix, claims, strategies, trust)
        every = [part(evidence) for part in parts]
        fair, luck, win, play, fix, _, bots, _ = every
        self.sections = [section for section in every if section.blocks]
        card = (win.name, "The whole card") if win.blocks else None
        about_bots = [*bots.findings, *learner_findings(evidence)]
        self.answers = [
            Answer("The verdict", [*self._stalling(), *fair.findings, *luck.findings, *about_bots]),
            Answer("To win", win.findings, card),
            Answer("To fix", fix.findings),
        ]
        advice = [block for block in play.blocks if isinstance(block, Finding) and block not in win.findings]
        verdict, tips, fixes = (list(answer.findings) for answer in self.answers)
        room = max(MOST_FINDINGS - len(verdict) - len(fixes), 0)
        self.findings = [*verdict, *tips[:room], *fixes, *advice][:MOST_FINDINGS]

    def _stalling(self) -> list[Finding]:
        evidence, own = self.evidence, self.evidence.summary
        if stalls(evidence.truncated, evidence.games):
            return [Finding(phrases.truncation(evidence.truncated, evidence.games), evidence="trust")]
        text = f"At the table that was asked for, {phrases.truncation(own.truncated, own.games)}"
        return [Finding(text, evidence="trust")] * own.stalled

    @property
    def is_rough(self) -> bool:
        return bool(self.evidence.effort and self.evidence.effort.is_rough)

    @property
    def title(self) -> str:
        design = self.evidence.design
        return f"{design.game.title}: {'balance report' if self.evidence.effort else 'report of a run'}"

    @property
    def scope(self) -> str:
        evidence, design = self.evidence, self.evidence.design
        changed = list(dict.fromkeys(key.partition(".")[0] for key in changed_settings(design.settings)))
        named = listed(changed) if len(changed) <= _MOST_NAMED else counted(len(changed), "setting")
        rules = f"changes to {named}" if changed else "standard rules"
        bots = f"the bot{'s' * (len(design.entrants) > 1)} {players_of(design)}"
        kind = "a network trained for this report" if evidence.learning else "a strong bot"
        checked = f", checked with {evidence.strong.label}, {kind}" if evidence.strong else ""
        checked += f", {kind}" * bool(evidence.learning and evidence.learning.leads)
        return f"{design.players} players, {rules}. {counted(evidence.games, 'game')} of {bots}{checked}."

    @property
    def key(self) -> str:
        rough = "A quick report has few games, so its answers are rough. " * self.is_rough
        par = phrases.plain_percent(self.evidence.summary.par)
        return (
            f"{rough}A range in brackets, or a line through a dot, is where the true figure very likely "
            "lies: its 95% interval. Win share is how often a player wins, with a shared win split, and a "
            f"point of it is one win in 100 games. Par is an equal share: {par} here. Careless players make "
            "one choice in four at random."
        )
