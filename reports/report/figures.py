"""A report's exhibits as pictures, each with its table."""

from __future__ import annotations

import zlib
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Final

from ...analysis.report.blocks import Curves, Dots, Exhibit, Places, Titled
from ...analysis.report.outline import Outline
from ...analysis.runs.folder import Folder
from ...analysis.runs.manifest import Design
from ...sim.engine.registry import extra
from ..charts.chart import Chart
from ..charts.colours import BLUE, policy_colour
from ..charts.curves import curves_chart
from ..charts.estimates import Row, estimates_chart
from ..charts.places import BoardCharts
from ..charts.tournament import tournament_charts
from ..charts.worth import worth_charts
from .tables import Shown, shown

_DESCRIBES: Final = "This describes what happened, and does not show why."


@dataclass(frozen=True)
class Drawn:
    chart: Chart
    svg: bytes
    table: Shown


def _chart(exhibit: Titled, design: Design) -> Chart:
    note = f"{exhibit.note} {_DESCRIBES * exhibit.describes}".strip()
    name, title, table, axis = exhibit.name, exhibit.title, exhibit.table, exhibit.axis
    if isinstance(exhibit, Places):
        if on_board := extra(design.game, BoardCharts).places:
            return on_board(exhibit, design.settings, note)
        exhibit = Dots(name, table, title, axis, list(exhibit.shares.items()))
    if isinstance(exhibit, Curves):
        return curves_chart(
            name, title, exhibit.series, table, axis=axis, across=exhibit.across, par=exhibit.par, note=note
        )
    assert isinstance(exhibit, Dots)
    rows = [
        Row(label, figure, policy_colour(design.game, label) if exhibit.policies else BLUE)
        for label, figure in exhibit.rows
    ]
    par, par_label = exhibit.par or (None, "")
    return estimates_chart(
        name,
        title,
        rows,
        table,
        axis=axis,
        scale=exhibit.scale,
        par=par,
        par_label=par_label,
        band=exhibit.band,
        note=note,
    )


def charts(report: Outline) -> list[Chart]:
    evidence = report.evidence
    ready = tournament_charts(evidence.tournament) if evidence.tournament else []
    ready += worth_charts(evidence.worth) if evidence.worth else []
    named = {chart.name: chart for chart in ready}

    def borrowed(exhibit: Exhibit) -> Chart:
        chart = named[exhibit.name]
        return replace(chart, title=(exhibit.new_title or chart.title).removesuffix("."))

    return [
        _chart(exhibit, evidence.design) if isinstance(exhibit, Titled) else borrowed(exhibit)
        for section in report.sections
        for exhibit in section.exhibits()
    ]


def _maker() -> str:
    """Changes with any code that draws."""
    from matplotlib import __version__

    sources = sorted(Path(__file__).parents[1].rglob("*.py"))
    return f"{__version__} {zlib.crc32(b''.join(file.read_bytes() for file in sources))}"


def draw(report: Outline, results: Folder | None = None) -> dict[str, Drawn]:
    """Pictures are kept with the `results`, since drawing is most of the wait for a finished report."""
    drawn, maker = {}, _maker()
    exhibits = (exhibit for section in report.sections for exhibit in section.exhibits())
    for exhibit, chart in zip(exhibits, charts(report), strict=True):
        table, name = shown(exhibit), f"pictures/{chart.name}.json"
        key = [maker, report.evidence.command, chart.alt, zlib.crc32(table.csv)]
        if not (svg := results and results.recall(name, key)):
            svg = chart.svg(titled=False)
            if results:
                results.remember(name, key, svg)
        drawn[chart.name] = Drawn(chart, svg.encode(errors="replace"), table)
    return drawn
