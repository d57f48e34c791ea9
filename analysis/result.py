"""Rows of a result: as a Polars table, in which an estimate is three columns, or as JSON."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from .statistics.estimate import Estimate
from .statistics.verdicts import Verdict

if TYPE_CHECKING:
    import polars as pl


def table(rows: Iterable[Mapping[str, Any]]) -> pl.DataFrame:
    """Each `Estimate` called NAME becomes NAME, NAME_low and NAME_high."""
    import polars as pl

    flat = []
    for row in rows:
        cells: dict[str, Any] = {}
        for name, value in row.items():
            if isinstance(value, Estimate):
                cells |= {name: value.estimate, f"{name}_low": value.low, f"{name}_high": value.high}
            else:
                cells[name] = value
        flat.append(cells)
    return pl.DataFrame(flat, infer_schema_length=None)


def as_json(rows: Iterable[Mapping[str, Any]]) -> list[dict[str, Any]]:
    """The same rows, with each estimate and verdict as an object."""
    return [
        {name: cell.as_dict() if isinstance(cell, Estimate | Verdict) else cell for name, cell in row.items()}
        for row in rows
    ]
