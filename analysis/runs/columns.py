"""Games as the engine gives them, a record each, and as Polars tables."""

from __future__ import annotations

from typing import Final

import numpy as np
import polars as pl

from ...sim.engine.state import MAX_SEATS
from ...sim.kernels.structs import as_array, fields_of, new_records
from ...sim.play.match import Tallies
from ..statistics.wins import win_shares
from .manifest import Design

_RENAMED: Final = {"entrant": "policy", "won": "win"}


def _names(design: Design) -> tuple[list[str], list[str]]:
    """The tally's fields that have one value for the game, and those that have one for each seat."""
    shapes = {name: field.dtype.shape for name, field in fields_of(design.game.tally).items()}
    unknown = () if design.game.follows_lead else ("lead_changes", "comeback")
    whole = [name for name, shape in shapes.items() if not shape and name not in unknown]
    return whole, [name for name, shape in shapes.items() if shape == (MAX_SEATS,)]


def to_frame(design: Design, first_deal: int, tallies: Tallies) -> pl.DataFrame:
    """A row for each game, as it is stored. Games, deals and seats count from 1."""
    whole, by_seat = _names(design)
    numbers = np.arange(len(tallies)) + first_deal * design.rotations
    columns = [pl.Series("game", numbers + 1), pl.Series("deal", numbers // design.rotations + 1)]
    columns += [pl.Series(name, np.ascontiguousarray(tallies[name])) for name in whole]
    labels = pl.Series(design.entrants, dtype=pl.Enum(design.entrants))
    for name in by_seat:
        values = win_shares(tallies[name], design.players) if name == "won" else tallies[name]
        for seat, row in enumerate(np.ascontiguousarray(values[:, : design.players].T), start=1):
            column = labels.gather(row) if name == "entrant" else pl.Series(row)
            columns.append(column.alias(f"{_RENAMED.get(name, name)}_{seat}"))
    return pl.DataFrame(columns)


def from_frame(design: Design, frame: pl.DataFrame) -> Tallies:
    """The way back. A measure that the frame's release did not record stays 0."""
    whole, by_seat = _names(design)
    tallies = as_array(new_records(design.game.tally, len(frame)))
    for name in set(whole) & set(frame.columns):
        tallies[name] = frame[name].to_numpy()
    for name in by_seat:
        for seat in range(design.players):
            column = frame.get_column(f"{_RENAMED.get(name, name)}_{seat + 1}", default=None)
            if column is None:
                continue
            if name == "entrant":
                column = column.cast(pl.String).cast(pl.Enum(design.entrants)).to_physical()
            tallies[name][:, seat] = (column > 0 if name == "won" else column).to_numpy()
    return tallies


def by_seat(design: Design, games: pl.LazyFrame) -> pl.LazyFrame:
    """From a row for each game to a row for each seat of each game."""
    stored, seats = games.collect_schema().names(), range(1, design.players + 1)
    own = [name.removesuffix("_1") for name in stored if name.endswith("_1")]
    own = ["policy", "score", "win", *(name for name in own if name not in ("policy", "score", "win"))]
    shared = [name for name in stored[2:] if name not in {f"{each}_{seat}" for each in own for seat in seats}]
    parts = [
        games.select(
            "game",
            "deal",
            pl.lit(seat, pl.Int8).alias("seat"),
            *(pl.col(f"{name}_{seat}").alias(name) for name in own),
            *shared,
        )
        for seat in seats
    ]
    return pl.concat(parts).with_columns(pl.col("policy").cast(pl.String)).sort("game", "seat")
