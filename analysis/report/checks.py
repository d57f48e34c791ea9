"""Whether a finding survives other values of the assumed settings."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

import polars as pl

from ...sim.words import counted, listed, opening
from ..result import table
from ..statistics.estimate import Estimate
from ..statistics.verdicts import TOLERANCE, judge
from .blocks import Dots
from .evidence import Check

GAP_AXIS: Final = "Best seat's win share minus the worst's (points)"
GAP_NOTE: Final = "Chance alone always makes some gap, so read the line before the dot."
_HEADERS: Final = {"skill": "played with"}


def gap_chart(
    name: str, data: pl.DataFrame, title: str, rows: Sequence[tuple[str, Estimate]], note: str = GAP_NOTE
) -> Dots:
    par, band = (TOLERANCE, "fair up to here"), (0, TOLERANCE)
    return Dots(name, data, title, GAP_AXIS, rows, par=par, band=band, note=note, headers=_HEADERS)


def _answer(figure: Estimate) -> int | None:
    verdict = judge(figure, 1)
    return None if verdict.outcome == "undecided" else verdict.direction


def outcomes(check: Check) -> dict[str, str]:
    """Under each condition, whether the answer is the same, is different, or is undecided."""
    usual, answers = _answer(check.reference), {name: _answer(each) for name, each in check.figures.items()}
    return {
        name: "undecided" if None in (usual, answer) else "same" if answer == usual else "different"
        for name, answer in answers.items()
    }


def _flips(check: Check) -> list[str]:
    return [name for name, outcome in outcomes(check).items() if outcome == "different"]


def caveat(check: Check | None, told: str = "") -> str:
    """The other answers that were found, but for the case that is `told`, as a sentence; or nothing."""
    if not (check and (flips := [name for name in _flips(check) if name != told])):
        return ""
    cases = {
        words: [name for name in flips if _answer(check.figures[name]) == side]
        for side, words in check.answers.items()
    }
    return f" But {listed([f'with {listed(names)} {words}' for words, names in cases.items() if names])}."


def _title(check: Check) -> str:
    found, usual = list(outcomes(check).values()), _answer(check.reference)
    if usual is None:
        return f"It is undecided {check.question}, given that up to {TOLERANCE * 100:g} points count as level"
    answer, same = opening(check.answers[usual]), found.count("same")
    if not found:
        return f"{answer}; in every other case too many games did not end"
    if _flips(check):
        return f"{answer}, but not with {listed(_flips(check))}"
    if same == len(found):
        return f"{answer} in every case tried"
    cases = counted(len(found), "other case")
    return f"{answer}: this is confirmed in {same} of {cases}, and overturned in none"


def check_chart(check: Check) -> Dots:
    found, seats = outcomes(check), check.name == "seats"
    rows, column = {"as reported": check.reference, **check.figures}, "seat_gap" if seats else "cost"
    name, title = f"check_{check.name}", _title(check)
    data = table({"case": case, column: figure, "answer": found.get(case)} for case, figure in rows.items())
    dots = [(opening(case), figure) for case, figure in rows.items()]
    if seats:
        return gap_chart(name, data, title, dots)
    par, band = (0, "no difference"), (-TOLERANCE, TOLERANCE)
    note = "Differences inside the grey band are too small to matter."
    return Dots(name, data, title, check.axis, dots, par=par, band=band, note=note)
