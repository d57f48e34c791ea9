"""Escape: who gets out, from where and how, and where the others are lost."""

from __future__ import annotations

from typing import Final

import numpy as np
import polars as pl

from ....sim.games.survive.board import parse_board
from ....sim.games.survive.measures import DEPARTURES, FATES, MEANS, OPENING_ROUNDS
from ....sim.games.survive.settings import SurviveSettings
from ....sim.games.survive.state import BEACH, CREATURE, MOVE, REPEL, SINK, TARGET, TERRAINS
from ...runs.manifest import Design
from ...simulate.measures import Counts, Share, Tables, named
from ...statistics.grouped import breakdown, shares

START: Final = f"the tiles kept in the first {OPENING_ROUNDS} rounds"
_CAUSES: Final = {TARGET: "tile", MOVE: "move", SINK: "sinking", CREATURE: "die", REPEL: "die"}
_SAVED: Final = pl.col("fate") == "saved"
_SWAM: Final = pl.col("means") == "swimming"
SHARES: Final = {
    "saved_by_boat": Share("share of explorers saved by boat", "explorers", _SAVED & ~_SWAM),
    "saved_by_swimming": Share("share of explorers saved by swimming alone", "explorers", _SAVED & _SWAM),
}


def details(design: Design, rows: pl.DataFrame) -> Tables:
    assert isinstance(design.settings, SurviveSettings)
    hexes = parse_board(design.settings.board).names
    left = pl.when(pl.col("left_turn") > 0).then("left_turn")
    explorers = rows.select(
        *("game", "deal", "seat", "policy", "win", "value"),
        named("start_hex", hexes, first=1),
        named("start_terrain", TERRAINS[BEACH:], first=BEACH),
        left,
        ((left - 1) // design.players + 1).alias("left_round"),
        named("departure", DEPARTURES),
        named("means", MEANS),
        named("fate", FATES),
        "end_turn",
        named("end_hex", hexes, first=1),
        pl.when(pl.col("caused_by") >= 0).then(pl.col("caused_by") + 1).alias("caused_by"),
        pl.col("cause").replace_strict(_CAUSES, default=None, return_dtype=pl.String),
        "opening_tiles",
    )
    return {"explorers": explorers}


def _by_seat(design: Design, explorers: pl.DataFrame, value: pl.Expr) -> Counts:
    """Games x seats x the seat's explorers."""
    values = explorers.select(value).to_numpy().astype(np.int64)
    return values.reshape(explorers["game"].n_unique(), design.players, -1)


def standings(design: Design, details: Tables, steps: Counts) -> dict[str, Counts]:
    points = _by_seat(design, details["explorers"], pl.col("value") * _SAVED)
    landed = _by_seat(design, details["explorers"], pl.col("end_turn"))
    stages = [(points * (landed <= turns[:, None, None])).sum(axis=-1) for turns in steps.T]
    return {"points": np.stack(stages, axis=1)}


def starts(design: Design, details: Tables) -> Counts:
    return _by_seat(design, details["explorers"], pl.col("opening_tiles"))[..., 0]


def tables(design: Design, details: Tables) -> Tables:
    explorers = details["explorers"]
    seats = explorers.select("game", caused_by="seat", culprit="policy").unique()
    own_turn = pl.col("caused_by") == pl.col("seat")
    lost = explorers.join(seats, on=["game", "caused_by"]).with_columns(
        by=pl.when(own_turn).then(pl.lit("owner")).otherwise(pl.lit("rival"))
    )
    survival = {
        "policy": ["policy"],
        "value": ["value"],
        "hex": ["start_hex"],
        "terrain": ["start_terrain"],
        "round": ["left_round"],
        "departure": ["departure"],
        "means": ["means"],
    }
    return {
        **{f"saved_by_{name}": shares(explorers, by, "saved", _SAVED) for name, by in survival.items()},
        **{
            f"fates_by_{name}": breakdown(explorers, survival[name], ["fate"])
            for name in ("value", "round", "means")
        },
        "exits": breakdown(explorers.filter(_SAVED), [], ["end_hex"]),
        "losses": breakdown(lost, [], ["end_hex"]),
        "losses_by_fate": breakdown(explorers.filter(~_SAVED), ["fate"], ["end_hex"]),
        "causes": breakdown(lost, [], ["fate", "cause", "by"]),
        "culprits": breakdown(lost.filter(~own_turn), ["policy"], ["culprit"]),
    }
