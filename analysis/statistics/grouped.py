"""Shares and means of the rows of a table, by group. Rows with the same `deal` are one cluster."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Final

import polars as pl

from .estimate import Estimate
from .intervals import FEW_DEALS, Bounds, clipped, t_margin, unseen_share
from .ratios import RatioSums, ratios

_SUM, _COUNT = pl.col("_sum"), pl.col("_count")
_TOP: Final = {"successes": _SUM, "successes_squared": _SUM**2, "products": _SUM * _COUNT}
_BOTTOM: Final = {"trials": _COUNT, "trials_squared": _COUNT**2}


def _by_deal(rows: pl.DataFrame, by: Sequence[str], value: pl.Expr, count: pl.Expr) -> pl.DataFrame:
    chosen = rows.select("deal", *by, _sum=value.cast(pl.Float64), _count=count.cast(pl.Float64))
    return chosen.group_by("deal", *by, maintain_order=True).sum()


def _sums(rows: pl.DataFrame, by: Sequence[str], terms: dict[str, pl.Expr], **more: pl.Expr) -> pl.DataFrame:
    totals = {name: term.sum() for name, term in terms.items()}
    return rows.group_by(*by, maintain_order=True).agg(**totals, **more).sort(*by, nulls_last=True)


def _with_estimates(groups: pl.DataFrame, name: str, found: Sequence[Estimate | None]) -> pl.DataFrame:
    parts = {name: "estimate", f"{name}_low": "low", f"{name}_high": "high"}
    return groups.with_columns(
        pl.Series(column, [each and getattr(each, part) for each in found], pl.Float64)
        for column, part in parts.items()
    )


def _with_shares(sums: pl.DataFrame, by: Sequence[str], name: str) -> pl.DataFrame:
    found = ratios(RatioSums(**{term: sums[term].to_numpy() for term in _TOP | _BOTTOM}))
    return _with_estimates(sums.select(*by, out_of=pl.col("trials").cast(pl.Int64)), name, found)


def shares(
    rows: pl.DataFrame, by: Sequence[str], name: str, successes: pl.Expr, trials: pl.Expr | None = None
) -> pl.DataFrame:
    """Each group's successes over its trials, which are its rows unless given. `out_of` is the trials."""
    deals = _by_deal(rows, by, successes, pl.lit(1) if trials is None else trials)
    return _with_shares(_sums(deals, by, _TOP | _BOTTOM), by, name)


def breakdown(rows: pl.DataFrame, by: Sequence[str], kinds: Sequence[str]) -> pl.DataFrame:
    """The `share` of each group's rows that are of each kind seen in any group. `out_of` is the group's."""
    rows, keys = rows.with_columns(_all=0), ["_all", *by]
    whole = rows.group_by("deal", *keys).agg(_count=pl.len().cast(pl.Float64))
    parts = rows.group_by("deal", *keys, *kinds).agg(_sum=pl.len().cast(pl.Float64))
    top = _sums(parts.join(whole, on=["deal", *keys], nulls_equal=True), [*keys, *kinds], _TOP)
    every = _sums(whole, keys, _BOTTOM).join(top.select(kinds).unique(), how="cross")
    sums = every.join(top, on=[*keys, *kinds], how="left", nulls_equal=True)
    sums = sums.with_columns(pl.col(*_TOP).fill_null(0)).sort(*keys, *kinds, nulls_last=True)
    return _with_shares(sums, [*by, *kinds], "share")


def means(
    rows: pl.DataFrame, by: Sequence[str], name: str, value: pl.Expr, bounds: Bounds = (-math.inf, math.inf)
) -> pl.DataFrame:
    """Each group's mean of a value, with the t interval of a ratio of sums over deals.

    Where deals are few or all alike, it is widened by how far the deals not seen could move it.
    """
    sums = _sums(_by_deal(rows, by, value, pl.lit(1)), by, _TOP | _BOTTOM, deals=pl.len())
    values = rows.select(value.cast(pl.Float64)).to_series().to_numpy()
    found = []
    for group in sums.iter_rows(named=True):
        deals, mean = group["deals"], group["successes"] / group["trials"]
        squares = (
            group["successes_squared"] - 2 * mean * group["products"] + mean**2 * group["trials_squared"]
        )
        margin = float(t_margin(max(squares, 0), deals)) * deals / group["trials"]
        if deals < FEW_DEALS or squares < 1:
            margin += unseen_share(deals) * max(values.max() - values.min() or abs(mean), 1)
        found.append(clipped(Estimate(mean, mean - margin, mean + margin), bounds))
    return _with_estimates(sums.select(*by, count=pl.col("trials").cast(pl.Int64)), name, found)
