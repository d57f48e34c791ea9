"""Estimates that change along an axis, with their intervals."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import cycle
from typing import TYPE_CHECKING, Final

from ...analysis.statistics.estimate import Estimate
from .chart import LINE, WIDTH, Chart, par_line, text_width, wrapped
from .colours import SERIES

if TYPE_CHECKING:
    import polars as pl
    from matplotlib.figure import Figure

_MARKERS: Final = "osD^vP"
_PLOT_HEIGHT: Final = 2.9  # inches
_POINTS_IN_ALT: Final = 12
_LEGEND_KEY: Final = 0.55  # inches beside each name
# A series named after a colour would mislead in any other.
_METALS: Final = {"bronze": "#8c4510", "silver": "#8c8c8c", "gold": "#e69f00"}


def curves_chart(
    name: str,
    title: str,
    series: Mapping[str, Mapping[float, Estimate]],
    table: pl.DataFrame,
    *,
    axis: str,
    across: str,
    par: float | None = None,
    note: str = "",
) -> Chart:
    """Shares, drawn as percentages, at whole numbers along `across`. A lone series may be named ""."""
    named = any(series)
    columns = max(1, min(len(series), int((WIDTH - 1) / (max(map(text_width, series)) + _LEGEND_KEY))))
    spare = cycle([colour for colour in SERIES if not _METALS.keys() & series or colour in SERIES[::2][:2]])
    colours = {label: _METALS.get(label) or next(spare) for label in series}

    def paint(figure: Figure) -> None:
        axes = figure.subplots()
        if par is not None:
            par_line(axes, par * 100, vertical=False)
        for (label, points), marker in zip(series.items(), cycle(_MARKERS)):
            places = sorted(points)
            middle, low, high = (
                [getattr(points[place], part) * 100 for place in places]
                for part in ("estimate", "low", "high")
            )
            axes.plot(
                places,
                middle,
                marker=marker,
                color=colours[label],
                markersize=4.5,
                label=label,
                clip_on=False,
            )
            axes.vlines(places, low, high, color=colours[label], linewidth=1.4)
        if par != 0:
            axes.set_ylim(bottom=0)
        axes.set(xlabel=wrapped(across, WIDTH - 1.2), ylabel=wrapped(axis, _PLOT_HEIGHT - 0.5))
        axes.locator_params(axis="x", integer=True, nbins=9, steps=[1, 2, 5, 10], min_n_ticks=1)
        axes.locator_params(axis="y", nbins=7, steps=[1, 2, 5, 10])
        axes.grid(axis="y")
        if named:
            lines = axes.get_legend_handles_labels()[0]
            axes.legend(
                handles=[
                    line for column in range(columns) for line in lines[column::columns]
                ],  # to read by rows
                loc="lower left",
                bbox_to_anchor=(0, 1),
                borderaxespad=0.2,
                borderpad=0.1,
                ncols=columns,
                columnspacing=1,
                handlelength=1.6,
                handletextpad=0.4,
            )

    parts = [
        f"{label}: " * named
        + ", ".join(f"{points[at].estimate * 100:z.0f} at {at}" for at in sorted(points)[:_POINTS_IN_ALT])
        for label, points in series.items()
    ]
    legend = (0.1 + (LINE + 0.03) * -(-len(series) // columns)) * named
    return Chart(
        name, title, f"{axis}, by: {across}. {'; '.join(parts)}.", table, paint, _PLOT_HEIGHT + legend, note
    )
