"""To win: the playbook, and its most valuable tips."""

from __future__ import annotations

from ...sim.engine.registry import extra
from ...sim.policies.tips import Tips
from ...sim.words import counted
from .. import phrases
from ..inputs import changed_settings
from ..inputs.arguments import USUAL_PLAYERS
from ..playbook.card import HOW_TO_READ
from ..result import table
from ..runs.matches import WEAKER_NOISE
from ..statistics.estimate import Estimate, are_apart
from .blocks import Dots, Finding, Section, Terms
from .evidence import CARELESS, LEARNER_FILE, Evidence, TriedTips
from .how_to_play import advice_headline, gain_headlines


def _best(tried: TriedTips) -> list[int]:
    return sorted(tried.best, key=lambda index: -tried.card.worths[index].estimate)


def _headline(tried: TriedTips, index: int, master: str) -> Finding:
    worth, strong, row = tried.card.worths[index], tried.best[index], tried.card.rows[index]
    fact = tried.card.worth(index) + f" against {CARELESS}" * (index == _best(tried)[0])
    if strong and are_apart(worth, strong):
        fact += f"; against {master}, {phrases.with_interval(strong)}"
    lead = f"{row['when']}: {row['text'][:1].lower()}{row['text'][1:]}"
    has_moments = len(extra(tried.card.game, Tips).headings(tried.card.game)) > 1
    return Finding(lead if has_moments else row["text"], f"{fact}.", "tips")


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


def _example(evidence: Evidence) -> list[Finding]:
    """The report's own bot, if its author has said how it plays and a network was there to measure it."""
    subject, doc = evidence.subject, " ".join(evidence.docs.get(evidence.subject, "").split())
    shares = [
        each.share
        for each in evidence.challenges
        if (each.challenger, each.table) == (subject, evidence.master)
    ]
    if not (doc and shares and subject == evidence.design.game.default_policy != "random"):
        return []
    fact = f"{doc.removesuffix('.')}. That wins {phrases.percent(shares[0])} against {evidence.master}."
    return [Finding(f"One way to play is that of the bot {subject}.", fact, "exploits")]


def _without_tips(evidence: Evidence) -> list[Finding]:
    if not evidence.effort:
        return [Finding("A stored run has no tips.", "The report of the game itself measures them.")]
    if evidence.summary.stalled:
        return [Finding("No tip was measured.", "Too many games did not end.")]
    none = Finding(
        "This game has no tips yet.",
        "Give it some rules of thumb, and the report will pick the best and say what each is worth.",
    )
    advice = [advice_headline(evidence, each) for each in evidence.advice if not each.is_obvious]
    return [*gain_headlines(evidence), *_example(evidence), *advice, none]


def _command_for_card(evidence: Evidence, is_usual: bool) -> str:
    if not (evidence.learning and evidence.learning.stands_in):
        return evidence.command_for("playbook", *["--games", "0"] * is_usual, "--out", "card")
    pool = f"{LEARNER_FILE}:noise={WEAKER_NOISE}:label=careless,{LEARNER_FILE}"
    return f"{evidence.command_to_train}\n{evidence.command_for('playbook', '--pool', pool, '--out', 'card')}"


def to_win(evidence: Evidence) -> Section:
    section = Section("playbook", "The playbook")
    if not (tried := evidence.tips):
        section.findings = _without_tips(evidence)
        return section
    if not tried.card.tips:
        section.findings = [Finding("No tip is shown to help here.", "None did better than choosing by lot.")]
        return section
    master = evidence.strong.label if evidence.strong else evidence.master
    section.findings = [_headline(tried, index, master) for index in _best(tried)] or [
        Finding("No tip is shown to help here.", evidence="playbook")
    ]
    section.findings += gain_headlines(evidence)
    is_usual = not changed_settings(evidence.design.settings) and evidence.design.players == USUAL_PLAYERS
    origin = " They were chosen for four players and the standard rules, so others may do better here."
    if not tried.is_shipped:
        is_usual, origin = False, " A short search picked them from the game's tips, on other deals."
    known = f"these {counted(len(tried.card.tips), 'tip')}" if tried.card.tips[1:] else "this tip"
    section.add(
        f"{HOW_TO_READ} A bot that knows only {known} wins {phrases.percent(tried.share)} against careless "
        "players, and a tip's worth is what it loses there without that one." + origin * (not is_usual),
        tried.card,
        _chart(tried, master) if tried.best else None,
    )
    card = "A card with pictures" if tried.is_shipped else "A longer search, and its card"
    section.fold(
        "The words of the tips, and a card to print"
        if tried.card.terms or tried.is_shipped
        else "A card to print",
        " ".join(tried.card.terms),
        Terms([(card, _command_for_card(evidence, is_usual))], code=True),
    )
    return section
