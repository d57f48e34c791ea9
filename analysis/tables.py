"""Polars tables in which an estimate is three columns."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from .statistics.estimate import Estimate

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
