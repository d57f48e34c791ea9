"""A report's exhibits as pictures, each with its table."""

from __future__ import annotations

import base64
import io
import zlib
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Final

from ...analysis.phrases import with_interval
from ...analysis.report.blocks import Curves, Dots, Exhibit, Places, Titled
from ...analysis.report.outline import Outline
from ...analysis.runs.folder import Folder
from ...analysis.runs.manifest import Design
from ...analysis.statistics.estimate import Estimate
from ...sim.engine.registry import extra
from ...sim.words import opening
from ..charts.chart import Chart
from ..charts.colours import BLUE, policy_colour
from ..charts.curves import curves_chart
from ..charts.estimates import Row, estimates_chart
from ..charts.places import BoardCharts
from ..charts.tournament import tournament_charts
from ..charts.worth import worth_charts
from ..export import csv_bytes

if TYPE_CHECKING:
    import polars as pl

_LARGEST_SVG: Final = 100_000  # bytes; a board's lettering makes more, and is then smaller as pixels
_DESCRIBES: Final = "This describes what happened, and does not show why."
_UNITS: Final = dict.fromkeys(("win_share", "share", "saved", "upset", "weaker_table"), " (%)")
_UNITS.update(dict.fromkeys(("win_share_change", "change", "relative", "gain", "seat_gap"), " (points)"))
_UNSHOWN: Final = ("intervention", "group", "against")
_VERDICTS: Final = {"up": "a gain", "down": "a loss", "small": "too small to matter"}
_HEADERS: Final = {
    "relative": "against the average",
    "upset": "lone weaker player wins",
    "weaker_table": "lone stronger player loses",
    "out_of": "cases",
    "count": "cases",
    "invader": "the odd one out",
    "resident": "at a table of",
    "policy": "strategy",
}


@dataclass(frozen=True)
class Drawn:
    chart: Chart
    kind: str  # of the picture: svg or png
    picture: bytes
    csv: bytes
    headers: list[str]
    rows: list[list[str]]


def _chart(exhibit: Titled, design: Design) -> Chart:
    note = f"{exhibit.note} {_DESCRIBES * exhibit.describes}".strip()
    name, title, table, axis = exhibit.name, exhibit.title, exhibit.table, exhibit.axis
    if isinstance(exhibit, Places):
        if on_board := extra(design.game.name, BoardCharts).places:
            return on_board(exhibit, design.settings, note)
        exhibit = Dots(name, table, title, axis, list(exhibit.shares.items()))
    if isinstance(exhibit, Curves):
        note = f"Each dot's range is an upright line, which may be too short to see. {note}".strip()
        return curves_chart(
            name, title, exhibit.series, table, axis=axis, across=exhibit.across, par=exhibit.par, note=note
        )
    assert isinstance(exhibit, Dots)
    rows = [
        Row(label, figure, policy_colour(design.game, label) if exhibit.policies else BLUE)
        for label, figure in exhibit.rows
    ]
    par, par_label = exhibit.par or (None, "")
    note = f"Lines are 95% intervals. {note}".strip()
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


def _picture(chart: Chart) -> tuple[str, bytes]:
    from PIL import Image

    if len(svg := chart.svg(titled=False).encode(errors="replace")) <= _LARGEST_SVG:
        return "svg", svg
    file = io.BytesIO()
    with Image.open(io.BytesIO(chart.png(titled=False))) as image:
        image.convert("RGB").quantize(256, Image.Quantize.MEDIANCUT).save(file, "png", optimize=True)
    return "png", file.getvalue()


def _cell(row: dict[str, Any], column: str) -> str:
    value = row[column]
    if value is None:
        return ""
    if f"{column}_low" in row:
        figure = Estimate(value, row[f"{column}_low"], row[f"{column}_high"])
        return with_interval(figure, 100 if column in _UNITS else 1)
    if column == "verdict":
        return _VERDICTS.get(value, str(value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"{value:,}" if isinstance(value, int) else str(value)


def _cells(table: pl.DataFrame) -> tuple[list[str], list[list[str]]]:
    """An estimate and its interval share a cell."""
    columns = [
        column
        for column in table.columns
        if not column.endswith(("_low", "_high")) and column not in _UNSHOWN and table[column].count()
    ]
    headers = [
        opening(_HEADERS.get(column, column).replace("_", " ")) + _UNITS.get(column, "") for column in columns
    ]
    return headers, [[_cell(row, column) for column in columns] for row in table.iter_rows(named=True)]


def _maker() -> str:
    """Changes with any code that draws."""
    from matplotlib import __version__

    sources = sorted(Path(__file__).parents[1].rglob("*.py"))
    return f"{__version__} {zlib.crc32(b''.join(file.read_bytes() for file in sources))}"


def draw(report: Outline, results: Folder | None = None) -> dict[str, Drawn]:
    """Pictures are kept with the `results`, since drawing is most of the wait for a finished report."""
    drawn, maker = {}, _maker()
    for chart in charts(report):
        csv, name = csv_bytes(chart.table), f"pictures/{chart.name}.json"
        key = [maker, report.evidence.command, chart.alt, zlib.crc32(csv)]
        if kept := results and results.recall(name, key):
            kind, picture = kept[0], base64.b64decode(kept[1])
        else:
            kind, picture = _picture(chart)
            if results:
                results.remember(name, key, [kind, base64.b64encode(picture).decode()])
        drawn[chart.name] = Drawn(chart, kind, picture, csv, *_cells(chart.table))
    return drawn
