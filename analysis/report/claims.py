"""What players claim: how a claim is ruled on. Each game lists its own."""

from __future__ import annotations

from ...sim.engine.registry import extra
from .. import phrases
from ..statistics.estimate import Estimate
from .blocks import Claim, Ruling, Section
from .evidence import Evidence, GameClaims


def above(figure: Estimate, line: float = 0) -> Ruling:
    """The line is one that the claim itself draws: no gain, or par."""
    return "holds" if figure.low > line else "does not hold" if figure.high <= line else "undecided"


def below(figure: Estimate, line: float = 0) -> Ruling:
    return above(Estimate(-figure.estimate, -figure.high, -figure.low), -line)


def all_of(*parts: Ruling) -> Ruling:
    return "does not hold" if "does not hold" in parts else "undecided" if "undecided" in parts else "holds"


def among_rivals(words: str, experiment: str, *rulings: Ruling) -> Claim:
    """For a claim that was tried with several kinds of player, and has a verdict only if they agree."""
    verdict = rulings[0] if len(set(rulings)) == 1 else "undecided"
    return Claim(words, verdict, experiment, depends={"holds", "does not hold"} <= set(rulings))


def change(figure: Estimate) -> str:
    return phrases.points(figure, signed=True)


def no_test(words: str, why: str) -> Claim:
    """For a claim that the settings leave no way to test."""
    return Claim(words, "undecided", f"It cannot be tested here: {why}.")


def claims(evidence: Evidence) -> Section:
    section = Section("claims", "What players claim")
    if evidence.effort and (made := extra(evidence.design.game, GameClaims).claims(evidence)):
        section.add(
            "A verdict says only which way the figure points, and is given only if its whole range does. "
            "Whether the size matters is for you to judge.",
            *made,
        )
    return section
