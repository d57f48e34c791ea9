"""How far to trust this."""

from __future__ import annotations

from ...sim.engine.registry import extra
from ...sim.words import counted, listed, opening
from ...version import __version__
from ..inputs import changed_settings, format_value
from ..phrases import truncation
from ..result import table
from ..statistics.estimate import Estimate
from ..statistics.verdicts import TOLERANCE, judge
from .blocks import Dots, Heading, Section, Terms
from .evidence import Check, Evidence, GameReport
from .fairness import GAP_NOTE

_CHECKED = {
    "seats": "on seats",
    "strategy": "on the best strategy",
    "habit": "on the habit that matters most",
}


def _answer(figure: Estimate) -> int | None:
    verdict = judge(figure, 1)
    return None if verdict.outcome == "undecided" else verdict.direction


def outcomes(check: Check) -> dict[str, str]:
    """Under each condition, whether the answer is the same, is different, or is undecided."""
    usual, answers = _answer(check.reference), {name: _answer(each) for name, each in check.figures.items()}
    return {
        name: "undecided" if None in (usual, answer) else "same" if answer == usual else "different"
        for name, answer in answers.items()
        if check.figures[name] is not check.reference
    }


def flips(check: Check) -> list[str]:
    return [name for name, outcome in outcomes(check).items() if outcome == "different"]


def caveat(check: Check) -> str:
    """The other answers that were found, as a clause; or nothing."""
    cases = {
        words: [name for name in flips(check) if _answer(check.figures[name]) == side]
        for side, words in check.answers.items()
    }
    return listed([f"with {listed(names)} {words}" for words, names in cases.items() if names])


def _title(check: Check) -> str:
    found, usual = list(outcomes(check).values()), _answer(check.reference)
    if usual is None:
        return f"It is undecided {check.question}, given that up to {TOLERANCE * 100:g} points count as level"
    answer, same = opening(check.answers[usual]), found.count("same")
    if not found:
        return f"{answer}; in every other case too many games did not end"
    if flips(check):
        return f"{answer}, but not with {listed(flips(check))}"
    if same == len(found):
        return f"{answer} in every case tried"
    cases = counted(len(found), "other case")
    return f"{answer}: this is confirmed in {same} of {cases}, and overturned in none"


def _chart(check: Check) -> Dots:
    found, seats = outcomes(check), check.name == "seats"
    rows = {"as reported": check.reference, **check.figures} if seats else check.figures
    column = "seat_gap" if seats else "gain"
    return Dots(
        f"check_{check.name}",
        table({"case": name, column: figure, "answer": found.get(name)} for name, figure in rows.items()),
        _title(check),
        check.axis,
        [(opening(name), figure) for name, figure in rows.items()],
        par=(TOLERANCE, "fair up to here") if seats else (0, "no difference"),
        band=(0 if seats else -TOLERANCE, TOLERANCE),
        note=GAP_NOTE if seats else "Differences inside the grey band are too small to matter.",
    )


def trust(evidence: Evidence) -> Section:
    design, section = evidence.design, Section("trust", "How far to trust this")
    section.add(
        "Every player here is a bot. Bots do not bluff, bargain, bear grudges or tire, and a good human "
        "may find what they miss. The ranges cover the luck of the games played, and not that difference. "
        "Each is a 95% interval: such a range holds the true figure 19 times in 20. Where one verdict "
        "rests on many figures, their ranges are widened so that all hold together that often.",
        extra(design.game.name, GameReport).assumed,
    )
    if evidence.truncated:
        section.add(truncation(evidence.truncated, evidence.games))
    if evidence.left_out:
        more = f"At the effort {evidence.effort} this report" if evidence.effort else "This report"
        section.add(f"{more} leaves out: {'; '.join(evidence.left_out)}.")
    if evidence.checks:
        section.add(
            Heading("Do the findings survive other conditions?"),
            f"The findings {listed([_CHECKED[check.name] for check in evidence.checks])} were measured "
            "again under other conditions. The rest were not.",
            *map(_chart, evidence.checks),
        )
    changes = [f"{key} = {format_value(value)}" for key, value in changed_settings(design.settings).items()]
    recorded = f", of which {evidence.recorded_games:,} were followed move by move" * bool(evidence.measures)
    section.add(
        Heading("How it was made"),
        Terms(
            [
                ("Games", f"{evidence.games:,}{recorded}"),
                ("Line-up", ", ".join(design.lineup)),
                *([("Effort", evidence.effort)] if evidence.effort else []),
                *([] if changes else [("Settings changed", "none")]),
                ("Version", f"meeplecarlo {__version__}"),
                ("Seed", f"{design.seed} (the number from which all its chance follows)"),
            ]
        ),
        Terms(
            [*([("Settings changed", "\n".join(changes))] if changes else []), ("Command", evidence.command)],
            code=True,
        ),
    )
    return section
