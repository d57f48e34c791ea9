"""How to play: what the games' own parts have in common."""

from __future__ import annotations

from ...sim.engine.registry import extra
from ...sim.words import opening
from .. import phrases
from ..worth.findings import about_effect
from .blocks import Finding, Section
from .evidence import Evidence, GameReport


def advise(evidence: Evidence, section: Section, group: str) -> None:
    """Make a finding of the best of a group of choices, if its worth is sure."""
    if len(effects := evidence.effects(group)) < 2:
        return
    best = max(effects, key=lambda effect: effect.change.estimate)
    figure = best.relative if best.intervention.control else best.change
    if figure and figure.low > 0:
        what, size = opening(best.intervention.words), f"{phrases.points(figure)} of win share"
        text = f"{what} at the start is worth {size}, the most of the {len(effects)} kinds tried."
        if best.intervention.control:
            text = f"{what} came out best of {len(effects)} choices: {size} above their average."
        section.findings.append(Finding(text, f"worth_{group}", figure.estimate))


def how_to_play(evidence: Evidence) -> Section:
    section = Section("play", "How to play" if evidence.worth else "How it was played")
    if evidence.worth:
        section.add(
            f"Advice comes from experiments. One player, {evidence.subject}, is given something or barred "
            "from something, and the same deals (the same shuffles and rolls) are played again. The change "
            "in its win share is what that thing is worth to it. It does not adapt its play to the change, "
            "and a person might. Charts that only describe what happened say so: what winners do need not "
            "be why they win."
        )
        if (habit := evidence.telling_habit()) and habit.verdict.outcome == "outside":
            text = about_effect(habit, evidence.subject)
            section.findings.append(Finding(text, "worth_habits", abs(habit.change.estimate)))
    if evidence.measures:
        extra(evidence.design.game.name, GameReport).how_to_play(evidence, section)
    return section
