"""To win: the playbook, and its most valuable tips."""

from __future__ import annotations

from ...sim.words import counted
from .. import phrases
from ..inputs import changed_settings
from ..inputs.arguments import USUAL_PLAYERS
from ..playbook.card import HOW_TO_READ
from ..result import table
from ..statistics.estimate import Estimate, are_apart
from .blocks import Dots, Finding, Section, Terms
from .evidence import CARELESS, Evidence, TriedTips


def _best(tried: TriedTips) -> list[int]:
    return sorted(tried.best, key=lambda index: -tried.card.worths[index].estimate)


def _headline(tried: TriedTips, index: int, master: str) -> Finding:
    worth, strong, row = tried.card.worths[index], tried.best[index], tried.card.rows[index]
    fact = tried.card.worth(index) + f" against {CARELESS}" * (index == _best(tried)[0])
    if strong and are_apart(worth, strong):
        fact += f"; against {master}, {phrases.with_interval(strong)}"
    return Finding(f"{row['when']}: {row['text'][:1].lower()}{row['text'][1:]}", f"{fact}.", "tips")


def _chart(tried: TriedTips, master: str) -> Dots:
    rows: dict[tuple[int, str], Estimate] = {}
    for index in _best(tried):
        rows[index + 1, CARELESS] = tried.card.worths[index]
        if strong := tried.best[index]:
            rows[index + 1, master] = strong
    return Dots(
        "tips",
        table({"tip": tip, "rivals": rivals, "worth": worth} for (tip, rivals), worth in rows.items()),
        "What the most valuable tips are worth",
        "Wins in 100 that are lost without it",
        [(f"Tip {tip}, against {rivals}", worth) for (tip, rivals), worth in rows.items()],
        par=(0, "no worth"),
        note="They were picked on other deals. Against stronger rivals there are fewer wins to lose.",
    )


def _without_tips(evidence: Evidence) -> Finding:
    if not evidence.effort:
        return Finding("A stored run has no tips.", "The report of the game itself measures them.")
    if evidence.summary.stalled:
        return Finding("No tip was measured.", "Too many games did not end.")
    return Finding("This game has no playbook.", "The command playbook makes one from tips that you write.")


def to_win(evidence: Evidence) -> Section:
    section = Section("playbook", "The playbook")
    if not (tried := evidence.tips):
        section.findings.append(_without_tips(evidence))
        return section
    master = evidence.strong.label if evidence.strong else "master"
    section.findings = [_headline(tried, index, master) for index in _best(tried)] or [
        Finding("No tip is shown to help here.", evidence="playbook")
    ]
    is_usual = not changed_settings(evidence.design.settings) and evidence.design.players == USUAL_PLAYERS
    section.add(
        f"{HOW_TO_READ} A bot that knows only these {counted(len(tried.card.tips), 'tip')} wins "
        f"{phrases.percent(tried.share)} against careless players, and a tip's worth is what it loses there "
        "without that one."
        + " They were chosen for four players and the standard rules, so others may do better here."
        * (not is_usual),
        tried.card,
        _chart(tried, master) if tried.best else None,
    )
    section.fold(
        "The words of the tips, and a card to print",
        " ".join(tried.card.terms),
        Terms(
            [
                (
                    "A card with pictures",
                    evidence.command_for("playbook", *["--games", "0"] * is_usual, "--out", "card"),
                )
            ],
            code=True,
        ),
    )
    return section
