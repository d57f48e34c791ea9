from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Final

from typer import Option

from ..analysis.phrases import change_word, fairness_word, with_interval
from ..analysis.statistics.estimate import Estimate
from . import options as o
from .running import run_and_show
from .terminal import say, show_command, show_findings, show_table, show_title

if TYPE_CHECKING:
    from ..analysis.compare.result import Comparison
    from ..analysis.compare.trial import Trial

_DETAILED: Final = 7  # with more variants than this, seats and counters are left to --out and --json
_COUNTERS_EACH: Final = 3


def compare(
    game: o.Game,
    vary: o.Vary = None,
    variant: o.Variant = None,
    adapt: Annotated[
        bool, Option("--adapt", help="Retrain the table under each variant first. It starts from master.")
    ] = False,
    until_decided: Annotated[
        bool,
        Option("--until-decided", help="Is the one variant's policy better? Stop as soon as that is known."),
    ] = False,
    gain: Annotated[
        str | None,
        Option(metavar="P", help="The least gain in win share that this must not miss. Default: 1%."),
    ] = None,
    players: o.Players = None,
    policies: o.Policies = None,
    games: o.Games = None,
    precision: o.Precision = None,
    seed: o.Seed = None,
    fixed_seats: o.FixedSeats = False,
    preset: o.Preset = None,
    rules: o.Rules = None,
    settings: o.Set = None,
    out: o.Out = None,
    workers: o.Workers = None,
    cluster: o.Cluster = None,
    as_json: o.Json = False,
) -> None:
    """What does this rule, parameter or other bot change?

    The baseline is the command without --vary and --variant. With neither, the variants are the game's
    presets and player counts.
    """
    options = dict(locals())
    from ..api import compare as play

    run_and_show(play, options, show_comparison)


def _change(number: int, figure: Estimate, verdict: str | None, scale: float = 100) -> tuple[str, str]:
    return (with_interval(figure, scale, signed=True), verdict or "") if number else ("", "")


def _change_header(trial: Trial) -> str:
    return "Change over par" if any(pair.par_change for pair in trial.pairs) else "Change, points"


def _show_subjects(trial: Trial) -> None:
    rows = []
    for number, (variant, pair) in enumerate(zip(trial.variants, trial.pairs, strict=True)):
        change = _change(number, pair.gain(), change_word(trial.share_verdict(number)))
        rows.append((variant.name, with_interval(pair.variant.policy_share(0)), *change))
    show_table(["Variant", "Subject's wins, %", _change_header(trial), "Verdict"], rows)


def _show_gaps(trial: Trial) -> None:
    rows = []
    for number, (variant, pair) in enumerate(zip(trial.variants, trial.pairs, strict=True)):
        change = with_interval(pair.gap_change(), signed=True) if number else ""
        fairness = fairness_word(trial.seat_verdict(number)) or ""
        rows.append((variant.name, with_interval(pair.variant.seat_gap()), change, fairness))
    show_table(["Variant", "Seat gap, points", "Change, points", "Seats"], rows)


def _show_seats(trial: Trial) -> None:
    for number in trial.distinct:
        pair, rows = trial.pairs[number], []
        for seat, standing in enumerate(pair.variant.seats()):
            change = ("", "")
            if seat in pair.seats:
                verdict = change_word(trial.share_verdict(number, "seat_wins", seat))
                change = _change(number, pair.gain("seat_wins", seat), verdict)
            rows.append((str(seat + 1), with_interval(standing.win_share), *change))
        changes = (_change_header(trial), "Verdict") if number else ("", "")
        show_table(["Seat", "Wins, %", *changes], rows, title=trial.variants[number].name)


def _show_counters(trial: Trial) -> None:
    from ..analysis.compare.findings import notable_counters

    rows = [
        (
            "" if place else trial.variants[number].name,
            name,
            with_interval(trial.counter_changes(number)[name], 1, signed=True),
        )
        for number in trial.distinct[1:]
        for place, (name, _) in enumerate(notable_counters(trial, number)[:_COUNTERS_EACH])
    ]
    if rows:
        show_table(["Variant", "Counters that move most", "Change in a game"], rows, labels=2)


def _show_measures(trial: Trial) -> None:
    from ..analysis.compare.figures import measures_of

    for number in (number for number in trial.distinct[1:] if number in trial.effects):
        effects, rows = trial.effects[number], []
        for name, figure in measures_of(effects.after.match.game).items():
            before, change = effects.before.figure(name), effects.after.change(name)
            label = name + ", %" * bool(figure.unit)
            rows.append(
                (label, with_interval(before, figure.scale), with_interval(change, figure.scale, True))
            )
        show_table(["Measure", "Baseline", "Change"], rows, title=trial.variants[number].name)


def show_comparison(comparison: Comparison) -> None:
    from ..analysis.result import basis_of

    trial, _ = basis_of(comparison)
    show_title(comparison.to_dict())
    show_findings(comparison.findings)
    if trial.test:  # the other intervals take the number of games to have been fixed
        show_command("To repeat this test:", comparison.command)
        return
    if trial.has_subject:
        _show_subjects(trial)
    if trial.seat_verdict(0):
        _show_gaps(trial)
    if len(trial.distinct) <= _DETAILED:
        if trial.varies_table:
            _show_seats(trial)
            _show_measures(trial)
        _show_counters(trial)
    print()
    say(
        "Intervals are 95%. Verdicts read wider ones, which hold for all variants together. "
        "Every score, counter and measure is in --json and --out."
    )
    show_command("To repeat this comparison:", comparison.command)
