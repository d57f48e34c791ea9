"""The charts of a comparison."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from ...analysis.compare.findings import verdict_of_test
from ...analysis.compare.result import Comparison
from ...analysis.compare.trial import Trial
from ...analysis.phrases import UNJUDGED, fairness_word
from ...analysis.result import basis_of
from ...analysis.statistics.sequential import SequentialTest
from ...analysis.statistics.verdicts import TOLERANCE
from ...sim.words import counted
from .chart import Chart
from .colours import BLUE, MUTED, VERMILION, policy_colour
from .estimates import Row, estimates_chart

_MOST_ROWS: Final = 24
_BAND: Final = f"{TOLERANCE * 100:g} points"


def _shown(trial: Trial, order: Sequence[float]) -> tuple[list[int], str]:
    """All the variants; or of a large grid the baseline and the least in `order`, and a word on that."""
    numbers = list(range(len(trial.variants)))
    if len(numbers) <= _MOST_ROWS:
        return numbers, ""
    best = sorted(numbers[1:], key=order.__getitem__)[: _MOST_ROWS - 1]
    return [0, *best], f" Only the best {len(best)} of {len(numbers) - 1} variants are shown."


def seat_gap_chart(comparison: Comparison, name: str = "seat-gaps") -> Chart:
    trial, fresh = basis_of(comparison)
    gaps = [summary.seat_gap() for summary in trial.summaries]
    verdicts = [trial.seat_verdict(number) for number in range(len(gaps))]
    words = [fairness_word(verdict) or "undecided" for verdict in verdicts]
    colours = {"fair": BLUE, "unfair": VERMILION, "undecided": MUTED}
    numbers, cut = _shown(trial, [gap.estimate for gap in gaps])
    rows = [Row(f"{trial.variants[n].name} ({words[n]})", gaps[n], colours[words[n]]) for n in numbers]
    counts = [f"{word} in {words.count(word)}" for word in colours if word in words]
    title = f"Of {counted(len(gaps), 'case')}, the seats are {', '.join(counts)}"
    if not trial.playable:
        title = UNJUDGED
    if fresh:
        gap = fresh.summaries[-1].seat_gap()
        rows.append(Row(f"{comparison.fairest}, on fresh deals", gap, "#000000"))
        title = f"Least seat gap: {comparison.fairest}, at {gap.estimate * 100:.1f} points on fresh deals"
    return estimates_chart(
        name,
        title,
        rows,
        comparison.variants,
        axis="Best seat's win share minus the worst's (points)",
        par=TOLERANCE,
        par_label="fair up to here",
        band=(0, TOLERANCE),
        note=f"Lines are 95% intervals. Chance alone makes a gap, so read the line before the dot.{cut}",
    )


def subject_chart(comparison: Comparison, name: str = "subject") -> Chart:
    trial, _ = basis_of(comparison)
    changes = [pair.gain() for pair in trial.pairs]
    numbers, cut = _shown(trial, [-change.estimate for change in changes])
    most = max(range(1, len(changes)), key=lambda number: abs(changes[number].estimate))
    outcomes = {trial.share_verdict(number).outcome for number in range(1, len(changes))}
    if trial.share_verdict(most).outcome == "outside":
        way = "gains" if changes[most].estimate > 0 else "loses"
        size = abs(changes[most].estimate) * 100
        title = f"The subject {way} {size:.1f} points with {trial.variants[most].name}"
    elif outcomes == {"within"}:
        title = f"No variant changes the subject's win share by more than {_BAND}"
    else:
        title = (
            f"It is undecided whether {trial.variants[most].name} changes the subject's win share by {_BAND}"
        )
    matches = [variant.match for variant in trial.variants]
    return estimates_chart(
        name,
        title,
        [
            Row(
                trial.variants[n].name, changes[n], policy_colour(matches[n].game, matches[n].lineup[0].label)
            )
            for n in numbers[1:]
        ],
        comparison.policies,
        axis="Change in the subject's win share over par (points)",
        signed=True,
        par=0,
        par_label="baseline",
        band=(-TOLERANCE, TOLERANCE),
        note=f"The subject is the first policy: {matches[0].lineup[0].label} in the baseline. Lines are 95% "
        f"intervals. A change inside the grey band is too small to matter.{cut}",
    )


def _test_chart(comparison: Comparison, trial: Trial, test: SequentialTest) -> Chart:
    match = trial.variants[1].match
    return estimates_chart(
        "subject",
        verdict_of_test(trial, test),
        [Row(trial.variants[1].name, test.change, policy_colour(match.game, match.lineup[0].label))],
        comparison.tables["test"],
        axis="Change in the subject's win share (points)",
        signed=True,
        par=0,
        par_label="baseline",
        band=(0, test.gain),
        note="The line is a 95% interval that allows for stopping early, and is more cautious than the test. "
        "A gain inside the grey band may get either answer.",
    )


def comparison_charts(comparison: Comparison) -> list[Chart]:
    trial, _ = basis_of(comparison)
    if trial.test:
        return [_test_chart(comparison, trial, trial.test)]
    charts = [subject_chart(comparison)] if trial.has_subject else []
    return charts + ([seat_gap_chart(comparison)] if trial.seat_verdict(0) else [])
