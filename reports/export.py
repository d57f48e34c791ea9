"""Writes a result into its --out folder: result.json, tables/ as CSV and Parquet, charts/ as PNG and SVG."""

from __future__ import annotations

import io
import json
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, Final

from ..analysis.inputs import PathLike, user_path
from ..analysis.result import Result
from ..analysis.runs.folder import claimed
from ..analysis.runs.outputs import write_outputs
from .charts.chart import Chart

if TYPE_CHECKING:
    import polars as pl

# Spreadsheets skip leading spaces, and Japanese ones take the full-width signs too.
_FORMULA: Final = "^(\\s*[-=+@\uff0d\uff1d\uff0b\uff20]|[\t\r\n])"


def csv_bytes(table: pl.DataFrame) -> bytes:
    """Marked as UTF-8, for Excel. Text that would run as a formula gets an apostrophe before it."""
    import polars as pl

    def as_text(text: Any) -> Any:
        return text.cast(pl.String).str.replace(_FORMULA, "'${1}")

    safe = table.with_columns(as_text(pl.col(pl.String, pl.Categorical, pl.Enum)))
    safe.columns = as_text(pl.Series(table.columns)).to_list()
    file = io.BytesIO()
    safe.write_csv(file, include_bom=True, line_terminator="\r\n")
    return file.getvalue()


def export(
    out: PathLike, result: Result[Any], charts: Iterable[Chart], pages: Mapping[str, str] | None = None
) -> None:
    """All is drawn and on disk before any file takes its name, so a failure leaves the earlier ones."""
    files: dict[str, bytes | str] = {
        "result.json": json.dumps(result.to_dict(), indent=2, allow_nan=False) + "\n",
        **(pages or {}),
    }
    for name, table in result.tables.items():
        table.write_parquet(parquet := io.BytesIO())
        files |= {f"tables/{name}.csv": csv_bytes(table), f"tables/{name}.parquet": parquet.getvalue()}
    for chart in charts:
        files |= {f"charts/{chart.name}.png": chart.png(), f"charts/{chart.name}.svg": chart.svg()}
    with claimed(user_path(out)) as folder:
        write_outputs(folder, files)
