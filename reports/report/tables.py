"""An exhibit's table as people read it, on the page and in a spreadsheet."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Final

import polars as pl

from ...analysis.phrases import with_interval
from ...analysis.report.blocks import Exhibit
from ...analysis.statistics.estimate import Estimate
from ...sim.words import opening
from ..export import csv_bytes

# Columns of fractions, which are shown times 100.
_UNITS: Final = {
    **dict.fromkeys(
        ("win_share", "share", "saved", "upset", "weaker_table", "best", "worst", "progress"), " (%)"
    ),
    **dict.fromkeys(
        ("win_share_change", "relative", "gain", "seat_gap", "gap", "before", "after"), " (points)"
    ),
    **dict.fromkeys(("worth", "cost"), " (wins in 100)"),
}
_ENDS: Final = {"_low": ", from", "_high": ", to"}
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
    "policy": "bot",
    "progress": "part of the game played",
    "before": "gap before",
    "after": "gap after",
    "description": "what",
}
_SIGNED: Final = ("win_share_change", "relative", "score_change")
_DECIMALS: Final = 6  # in a spreadsheet: more would only show how fractions are stored


@dataclass(frozen=True)
class Shown:
    headers: list[str]
    rows: list[list[str]]  # an estimate and its interval share a cell
    csv: bytes


def _cell(row: dict[str, Any], column: str) -> str:
    value = row[column]
    if value is None:
        return ""
    if f"{column}_low" in row:
        figure = Estimate(value, row[f"{column}_low"], row[f"{column}_high"])
        return with_interval(figure, 100 if column in _UNITS else 1, column in _SIGNED)
    if column in _UNITS:
        return f"{value * 100:g}"
    return f"{value:,}" if isinstance(value, int) else str(value)


def _in_words(table: pl.DataFrame) -> pl.DataFrame:
    words = [pl.col(pl.Boolean).replace_strict({True: "yes", False: "no"}, return_dtype=pl.String)]
    if table.schema.get("verdict") == pl.String:
        words.append(pl.col("verdict").replace(_VERDICTS))
    return table.with_columns(words)


def shown(exhibit: Exhibit) -> Shown:
    table, names = _in_words(exhibit.table), _HEADERS | dict(exhibit.headers)
    headers = {
        column: opening(names.get(column, column).replace("_", " ")) + _UNITS.get(column, "")
        for column in table.columns
        if not column.endswith(tuple(_ENDS)) and column not in _UNSHOWN and table[column].count()
    }
    columns = []
    for column, header in headers.items():
        for suffix, end in {"": "", **_ENDS}.items():
            if (name := column + suffix) in table.columns:
                values = pl.col(name) * 100 if column in _UNITS else pl.col(name)
                is_float = table.schema[name].is_float()
                columns.append((values.round(_DECIMALS) if is_float else values).alias(header + end))
    rows = [[_cell(row, column) for column in headers] for row in table.iter_rows(named=True)]
    return Shown(list(headers.values()), rows, csv_bytes(table.select(columns)))
