"""A comparison, in the terminal."""

from __future__ import annotations

from typing import Final

from ..analysis.compare.findings import notable_counters
from ..analysis.compare.result import Comparison
from ..analysis.compare.trial import Trial
from ..analysis.phrases import change_word, fairness_word, figures
from ..analysis.statistics.estimate import Estimate
from ..commands.terminal import say, show_command, show_findings, show_table, show_title

_DETAILED: Final = 7  # with more variants than this, seats and counters are left to --out and --json
_COUNTERS_EACH: Final = 3


def _cell(figure: Estimate, scale: float = 100, signed: bool = False) -> str:
    estimate, low, high = figures(figure, scale, signed=signed)
    return f"{estimate} ({'exact' if figure.low == figure.high else f'{low} to {high}'})"


def _change(number: int, figure: Estimate, verdict: str | None, scale: float = 100) -> tuple[str, str]:
    return (_cell(figure, scale, signed=True), verdict or "") if number else ("", "")


def _change_header(trial: Trial) -> str:
    return "Change over par" if any(pair.par_change for pair in trial.pairs) else "Change, points"


def _show_subjects(trial: Trial) -> None:
    rows = []
    for number, (variant, pair) in enumerate(zip(trial.variants, trial.pairs, strict=True)):
        change = _change(number, pair.gain(), change_word(trial.share_verdict(number)))
        rows.append((variant.name, _cell(pair.variant.policy_share(0)), *change))
    show_table(["Variant", "Subject's wins, %", _change_header(trial), "Verdict"], rows)


def _show_gaps(trial: Trial) -> None:
    rows = []
    for number, (variant, pair) in enumerate(zip(trial.variants, trial.pairs, strict=True)):
        change = _cell(pair.gap_change(), signed=True) if number else ""
        fairness = fairness_word(trial.seat_verdict(number)) or ""
        rows.append((variant.name, _cell(pair.variant.seat_gap()), change, fairness))
    show_table(["Variant", "Seat gap, points", "Change, points", "Seats"], rows)


def _show_seats(trial: Trial) -> None:
    for number in trial.distinct:
        pair, rows = trial.pairs[number], []
        for seat, standing in enumerate(pair.variant.seats()):
            change = ("", "")
            if seat in pair.seats:
                verdict = change_word(trial.share_verdict(number, "seat_wins", seat))
                change = _change(number, pair.gain("seat_wins", seat), verdict)
            rows.append((str(seat + 1), _cell(standing.win_share), *change))
        changes = (_change_header(trial), "Verdict") if number else ("", "")
        show_table(["Seat", "Wins, %", *changes], rows, title=trial.variants[number].name)


def _show_counters(trial: Trial) -> None:
    rows = [
        (
            "" if place else trial.variants[number].name,
            name,
            _cell(trial.counter_changes(number)[name], 1, signed=True),
        )
        for number in trial.distinct[1:]
        for place, (name, _) in enumerate(notable_counters(trial, number)[:_COUNTERS_EACH])
    ]
    if rows:
        show_table(["Variant", "Counters that move most", "Change in a game"], rows, labels=2)


def show_comparison(comparison: Comparison) -> None:
    trial = comparison._trial
    show_title(comparison.to_dict())
    show_findings(comparison.findings)
    if trial.has_subject:
        _show_subjects(trial)
    if trial.seat_verdict(0):
        _show_gaps(trial)
    if len(trial.distinct) <= _DETAILED:
        if trial.varies_table:
            _show_seats(trial)
        _show_counters(trial)
    print()
    say(
        "Intervals are 95%. Verdicts read wider ones, which hold for all variants together. "
        "Every score and counter is in --json and --out."
    )
    show_command("To repeat this comparison:", comparison.command)
