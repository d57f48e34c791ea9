"""The charts of a search for a fix."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

from ...analysis.balance.brief import Readings
from ...analysis.balance.findings import Found, verdict
from ...analysis.balance.goals import Target
from ...analysis.balance.result import Balance
from ...analysis.result import basis_of
from ...analysis.statistics.estimate import Estimate
from ...sim.words import counted, opening
from .chart import SMALL, WIDTH, Chart, wrapped
from .colours import BAND, BLUE, INK, MUTED, VERMILION
from .estimates import Row, estimates_chart

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


def _figure(found: Found, target: Target, readings: Readings) -> Estimate:
    return found.brief.furthest(readings, target)[1].figure(target.name)


def _axis(found: Found, target: Target) -> str:
    unit = f" ({target.figure.unit.strip()})" * bool(target.figure.unit)
    return (
        opening(target.figure.words)
        + unit
        + ", at its worst count of players" * (len(found.brief.counts) > 1)
    )


def _band(target: Target, figures: list[Estimate]) -> tuple[float, float]:
    """An open end stops where the figures do."""
    low, high = target.low, target.high
    return (
        low if math.isfinite(low) else min(high, *(each.low for each in figures)),
        high if math.isfinite(high) else max(low, *(each.high for each in figures)),
    )


def _title(found: Found, target: Target) -> str:
    if not found.fixes:
        return f"None of {counted(len(found.tried), 'change')} is shown to help"
    fix = found.fixes[0]
    before, after = (
        _figure(found, target, each).estimate * target.figure.scale
        for each in (fix.levels[0].before, fix.levels[0].after)
    )
    moves = f"goes from {before:.1f} to {after:.1f}{target.figure.unit}"
    return f"Fix 1 {verdict(fix)}: the {target.figure.words} {moves}"


def disturbance_chart(result: Balance, target: Target, name: str) -> Chart:
    found, scale = basis_of(result), target.figure.scale
    fixes = [found.unchanged, *found.fixes]
    proved = [(fix.candidate.cost, _figure(found, target, fix.levels[0].after)) for fix in fixes]
    raced = [
        (each.cost, _figure(found, target, readings))
        for each, readings in found.tried.items()
        if each not in (fix.candidate for fix in fixes) and found.brief.miss(readings) < math.inf
    ]
    band = _band(target, [figure for _, figure in proved + raced])
    names = ["as it is", *map(str, range(1, len(fixes)))]
    widest = max(1, *(cost for cost, _ in proved + raced))
    places: dict[int, float] = {}  # in the order of their costs, and far enough apart to be read
    for number in sorted(range(len(proved)), key=lambda number: proved[number][0]):
        places[number] = max([proved[number][0], *(place + widest / 18 for place in places.values())])

    def mark(axes: Axes, place: float, figure: Estimate, colour: str, size: float) -> None:
        axes.plot(
            [place] * 2, [figure.low * scale, figure.high * scale], color=colour, linewidth=min(size / 3, 2)
        )
        axes.plot([place], [figure.estimate * scale], "o", color=colour, markersize=size)

    def paint(figure: Figure) -> None:
        axes = figure.subplots()
        axes.axhspan(band[0] * scale, band[1] * scale, color=BAND, linewidth=0, zorder=0)
        for cost, estimate in raced:
            mark(axes, cost, estimate, "#b5b5b5", 3)
        for number, (_, estimate) in enumerate(proved):
            place = places[number]
            colour = INK if not number else BLUE if fixes[number].works else VERMILION
            mark(axes, place, estimate, colour, 13 if number else 7)
            if number:
                written: dict[str, Any] = {"ha": "center", "va": "center_baseline", "weight": "bold"}
                axes.text(
                    place, estimate.estimate * scale, names[number], size=SMALL, color="white", **written
                )
            else:
                beside: dict[str, Any] = {"xytext": (7, 0), "textcoords": "offset points", "va": "center"}
                beside["bbox"] = {"facecolor": "white", "edgecolor": "none", "pad": 1, "alpha": 0.8}
                axes.annotate(names[0], (0, estimate.estimate * scale), size=SMALL, weight="bold", **beside)
        middle, across = sum(band) / 2 * scale, ("axes fraction", "data")
        axes.annotate(" goal", (1, middle), xycoords=across, va="center", size=SMALL, color=MUTED)
        axes.set(xlabel="How much it disturbs play", ylabel=wrapped(_axis(found, target), WIDTH / 2))
        axes.set_xlim(-widest / 20, max(widest, *places.values()) + widest / 20)
        axes.margins(y=0.08)

    said = [
        f"{name}: disturbance {cost:.3g}, {target.figure.said(each)}"
        for name, (cost, each) in zip(names, proved, strict=True)
    ]
    alt = f"{_axis(found, target)} against disturbance. {'; '.join(said)}."
    note = (
        f"Numbered fixes are measured on fresh deals with {fixes[0].levels[0].label}. Red ones fall short, "
        "here or with strong players. Grey ones were left behind in the race. Lines are 95% intervals."
    )
    return Chart(name, _title(found, target), alt, result.tables["tried"], paint, 3.4, note)


def levels_chart(result: Balance, target: Target, name: str) -> Chart:
    found = basis_of(result)
    fix, rows = (found.fixes or [found.unchanged])[0], []
    for level in fix.levels:
        rows.append(
            Row(level.label + ": before" * bool(found.fixes), _figure(found, target, level.before), MUTED)
        )
        rows += [Row("after", _figure(found, target, level.after))] * bool(found.fixes)
    after = [_figure(found, target, level.after).estimate * target.figure.scale for level in fix.levels]
    span = f"{min(after):.1f} to {max(after):.1f}{target.figure.unit}"
    rules, levels = "With fix 1" if found.fixes else "As it is,", counted(len(fix.levels), "level")
    return estimates_chart(
        name,
        f"{rules} the {target.figure.words} is {span} at {levels} of skill",
        rows,
        result.tables["levels"],
        axis=_axis(found, target),
        scale=target.figure.scale,
        band=_band(target, [row.figure for row in rows]),
        note="The grey band is the goal. Lines are 95% intervals, on fresh deals.",
    )


def balance_charts(result: Balance) -> list[Chart]:
    found, charts = basis_of(result), []
    for number, target in enumerate(found.brief.targets, start=1):
        suffix = f"-{number}" * (number > 1)
        if any(found.brief.miss(readings) < math.inf for readings in found.tried.values()):
            charts.append(disturbance_chart(result, target, f"disturbance{suffix}"))
        charts.append(levels_chart(result, target, f"levels{suffix}"))
    return charts
