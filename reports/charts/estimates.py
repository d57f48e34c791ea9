"""Estimates with their intervals, one to a row."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import TYPE_CHECKING, Final

from ...analysis.phrases import figures
from ...analysis.statistics.estimate import Estimate
from .chart import LINE, WIDTH, Chart, par_line, text_width, wrapped
from .colours import BAND, BLUE

if TYPE_CHECKING:
    import polars as pl
    from matplotlib.figure import Figure

_LABEL_WIDTH: Final = 1.9  # inches
_ROW_GAP: Final = 0.1
_ROWS_IN_ALT: Final = 12


@dataclass(frozen=True)
class Row:
    label: str
    figure: Estimate
    colour: str = BLUE


def estimates_chart(
    name: str,
    title: str,
    rows: Sequence[Row],
    table: pl.DataFrame,
    *,
    axis: str,
    scale: float = 100,
    signed: bool = False,
    par: float | None = None,
    par_label: str = "par",
    band: tuple[float, float] | None = None,
    note: str = "Lines are 95% intervals.",
) -> Chart:
    """The rows run from the top. `axis` names the unit after `scale`; `par` and `band` are before it."""
    labels = [wrapped(row.label, _LABEL_WIDTH) for row in rows]
    heights = [len(label.split("\n")) * LINE + _ROW_GAP for label in labels]
    places = [end - height / 2 for end, height in zip(accumulate(heights), heights, strict=True)]
    shown = [figures(row.figure, scale, signed=signed) for row in rows]
    axis_label = wrapped(axis, WIDTH - max(map(text_width, labels)) - 1)

    def paint(figure: Figure) -> None:
        axes = figure.subplots()
        if band is not None:
            axes.axvspan(band[0] * scale, band[1] * scale, color=BAND, linewidth=0, zorder=0)
        if par is not None:
            par_line(axes, par * scale, par_label)
        for place, row in zip(places, rows, strict=True):
            ends = [row.figure.low * scale, row.figure.high * scale]
            axes.plot(ends, [place, place], color=row.colour, linewidth=2.2, solid_capstyle="butt")
            axes.plot([row.figure.estimate * scale], [place], "o", color=row.colour, markersize=6)
        axes.set(ylim=(sum(heights), 0), xlabel=axis_label)
        axes.set_yticks(places, labels)
        axes.margins(x=0.06)
        axes.locator_params(axis="x", nbins=5, steps=[1, 2, 5, 10])
        axes.grid(axis="x")
        values = axes.secondary_yaxis("right")
        values.set_yticks(places, [estimate.replace("-", "\u2212") for estimate, _, _ in shown])
        for side, owner in (("left", axes), ("right", values)):
            owner.tick_params(axis="y", length=0)
            owner.spines[side].set_visible(False)

    parts = [f"{row.label}: {a} ({b} to {c})" for row, (a, b, c) in zip(rows, shown, strict=True)]
    more = f"; and {len(parts) - _ROWS_IN_ALT} more" * (len(parts) > _ROWS_IN_ALT)
    alt = f"{axis}, with intervals. {'; '.join(parts[:_ROWS_IN_ALT])}{more}."
    frame = 0.45 + LINE * (len(axis_label.split("\n")) + (par is not None))
    return Chart(name, title, alt, table, paint, sum(heights) + frame, note)
