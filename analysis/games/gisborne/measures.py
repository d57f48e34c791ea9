"""Card play: what is played and boxed, by whom and when, and where the points come from."""

from __future__ import annotations

from typing import Final

import numpy as np
import polars as pl

from ....sim.games.gisborne.measures import FINISH
from ....sim.games.gisborne.state import BOX, COLOURS, PLAY
from ...runs.manifest import Design
from ...simulate.bounds import FigureBounds
from ...simulate.measures import Counts, Share, Tables, named
from ...statistics.grouped import breakdown, means, shares

START: Final = "the sum of the opening hand"
_STAGES: Final = 5
_TERRAINS: Final = ("plain", "map", "village", "swamp", "wolf", "entrance", "exit", "jetty", "beach")
_SEAT: Final = ("game", "deal", "seat", "policy", "win")
_STANDING: Final = ("rank", "space", "hand_size", "hand_total", "chip_points", "boxed")
_KINDS_OF_PLAY: Final = (*COLOURS, "mixed", "camp")
SHARES: Final = {
    f"{kind}_share": Share(f"share of {kind} plays", "plays", pl.col("colour") == kind)
    for kind in _KINDS_OF_PLAY
}


def details(design: Design, rows: pl.DataFrame) -> Tables:
    rows = rows.with_columns(
        pl.col("rank") + 1,
        named("terrain", _TERRAINS),
        named("colour", _KINDS_OF_PLAY),
        stage=(1 + (pl.col("round").cast(pl.Int32) - 1) * _STAGES // pl.col("length")).cast(pl.Int8),
    )
    before = (*_SEAT, "round", "stage", *_STANDING)
    return {
        "plays": rows.filter(decision=PLAY).select(*before, "terrain", "colour", "cards", "distance"),
        "settlements": rows.filter(decision=BOX).select(*before, "due", "cards"),
        "finishes": rows.filter(decision=FINISH).select(*_SEAT, *_STANDING),
    }


def _by_round(design: Design, plays: pl.DataFrame, value: pl.Expr) -> Counts:
    """A row for each round of each game, since every seat plays in each."""
    return plays.select(value).to_numpy().astype(np.int64).reshape(-1, design.players)


def standings(design: Design, details: Tables, steps: Counts) -> dict[str, Counts]:
    plays = details["plays"]
    rounds = np.flatnonzero(_by_round(design, plays, pl.col("round"))[:, 0] == 1)[:, None] + steps
    return {
        "points": _by_round(design, plays, pl.col("chip_points") + pl.col("boxed"))[rounds],
        "front pawn": _by_round(design, plays, pl.col("space"))[rounds],
    }


def starts(design: Design, details: Tables) -> Counts:
    return _by_round(design, details["plays"].filter(round=1), pl.col("hand_total"))


def _points(design: Design, finishes: pl.DataFrame) -> Tables:
    sources = finishes.rename({"chip_points": "chips", "boxed": "boxes"}).unpivot(
        ["chips", "boxes"], index=_SEAT, variable_name="source", value_name="points"
    )
    points = pl.col("points").cast(pl.Int64)
    others = (points.sum().over("game", "source") - points) / (design.players - 1)
    winners = sources.with_columns(edge=points - others).filter(pl.col("win") > 0)
    most = FigureBounds(design).points[1]
    return {
        "points": means(sources, ["policy", "source"], "points", points, (0, most)),
        "winning_edge": means(winners, ["source"], "points", pl.col("edge"), (-most, most)),
    }


def tables(design: Design, details: Tables) -> Tables:
    plays, settlements = details["plays"], details["settlements"]
    by_stage, boxed = ["policy", "stage"], ("share", pl.col("cards"), pl.col("due"))
    settlements, cards = (
        settlements.filter(pl.col("due") > 0),
        FigureBounds(design).counters["cards_boxed"][1],
    )
    return {
        "colours": breakdown(plays, by_stage, ["colour"]),
        "sizes": breakdown(plays, by_stage, ["cards"]),
        "hands": means(plays, by_stage, "hand_size", pl.col("hand_size"), (0, cards)),
        "camps": shares(plays, ["policy", "hand_size"], "share", pl.col("cards") == 0),
        "boxing_by_rank": shares(settlements, ["policy", "rank"], *boxed),
        "boxing_by_stage": shares(settlements, by_stage, *boxed),
        "ranks": shares(plays.filter(pl.col("round") > 1), ["stage", "rank"], "win_share", pl.col("win")),
        **_points(design, details["finishes"]),
    }
