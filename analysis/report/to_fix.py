"""To fix: the best house rule that was found, or that none is needed."""

from __future__ import annotations

from ...sim.words import counted, listed
from .. import phrases
from ..balance.findings import side_effects, verdict
from ..balance.proof import Fix, Level
from ..compare.figures import SEAT_GAP
from ..inputs.command_lines import settings_words, shell_line
from ..result import table
from ..simulate.findings import seat_verdict
from ..statistics.estimate import Estimate
from .blocks import Dots, Finding, Section, Terms
from .checks import GAP_NOTE, gap_chart
from .evidence import LEARNER_FILE, Evidence, players_of


def _after(level: Level) -> Estimate:
    return level.after[0].figure(SEAT_GAP)


def _strong_level(fix: Fix) -> Level | None:
    return next((level for level in fix.levels[1:] if not level.is_weak), None)


def _full_search(evidence: Evidence) -> str:
    if not (evidence.learning and evidence.learning.stands_in):
        return evidence.command_for("balance")
    return f"{evidence.command_to_train}\n{evidence.command_for('balance', '--policies', LEARNER_FILE)}"


def _headline(evidence: Evidence, fix: Fix) -> Finding:
    after, strong = _after(fix.levels[0]), _strong_level(fix)
    was, now = map(phrases.with_interval, (evidence.summary.seat_gap(), after))
    fact = f"The gap goes from {was} to {now}."
    fact += f" It {verdict(fix)}." * (verdict(fix) != "works")
    if strong and fix.outcome_at(strong) in ("likely missed", "missed"):
        doubt = "is left" if fix.outcome_at(strong) == "missed" else "may be left"
        fact += f" With {evidence.master} a gap {doubt}: {phrases.with_interval(_after(strong))}."
    elif strong:
        fact += evidence.dissent(after, _after(strong), phrases.with_interval)
    fact += f" It makes the game much {listed(fix.marks)}." * bool(fix.marks)
    return Finding(
        ("" if fix.works else "No whole cure was found. The nearest: ") + fix.candidate.text, fact, "fix"
    )


def _chart(evidence: Evidence, fix: Fix) -> Dots:
    """The gaps without the fix are those that the report gives elsewhere."""
    usual, careless, *_ = fix.levels
    gaps = {players_of(evidence.design): (evidence.summary, usual)}
    if strong := _strong_level(fix):
        own = evidence.strong
        gaps[own.label if own else f"{evidence.master}, with practice"] = (own or evidence).summary, strong
    if evidence.careless:
        gaps[evidence.careless_label] = evidence.careless, careless
    figures = {who: (before.seat_gap(), _after(level)) for who, (before, level) in gaps.items()}
    learning = evidence.learning
    practised = f", and {evidence.master} practised it" * bool(strong or (learning and learning.leads))
    return gap_chart(
        "fix",
        table({"players": who, "before": was, "after": now} for who, (was, now) in figures.items()),
        f"The fix {verdict(fix)}",
        [
            (f"{who}, {when}", pair[n])
            for who, pair in figures.items()
            for n, when in enumerate(("before", "after"))
        ],
        f"The fix was picked on other deals{practised}. {GAP_NOTE}",
    )


def _unsearched(evidence: Evidence) -> Finding:
    found = seat_verdict(evidence.summary)
    if found is None or found.stalled:
        return Finding("No fix was looked for.", "The seats could not be judged.")
    if found.outcome == "outside":
        return Finding("A fix is needed.", "The command balance searches for one; a stored run cannot.")
    lead = "No fix is needed." if found.outcome == "within" else "No fix is shown to be needed."
    strong = evidence.strong and seat_verdict(evidence.strong.summary)
    if evidence.strong and strong and strong.outcome == "outside":
        named = (
            f"{LEARNER_FILE}, which the last command of this report makes" if evidence.learning else "master"
        )
        advice = f"The command balance searches for such players with --policies {named}."
        return Finding(f"{lead[:-1]}, except with {evidence.strong.label}.", advice, "fairness")
    return Finding(lead, "More games may settle it." * (found.outcome != "within"), "fairness")


def to_fix(evidence: Evidence) -> Section:
    section, found = Section("change", "What to change"), evidence.fix
    if not found:
        section.findings.append(_unsearched(evidence))
        return section
    tried = f"A search tried {counted(len(found.tried), 'house rule')}"
    further = ("The full search", _full_search(evidence))
    if not found.fixes:
        section.findings.append(Finding("No fix was found.", f"{tried}.", "change"))
        section.add(f"{tried}, and none is shown to help.", Terms([further], code=True))
        return section
    fix, design = found.fixes[0], evidence.design
    section.findings.append(_headline(evidence, fix))
    options = shell_line(settings_words(fix.brief.settings_of(fix.candidate), design.settings))
    section.add(
        f"{tried}, weighing fairness against disturbance. Its pick: {fix.candidate.text} {side_effects(fix)}",
        Terms([("To try it, add", options), further], code=True),
        _chart(evidence, fix),
    )
    return section
