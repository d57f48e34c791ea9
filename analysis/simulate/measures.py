"""What the recorded games of a run show."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Final

import numpy as np
import polars as pl
from numpy.typing import NDArray

from ...sim.engine.registry import extra
from ...sim.errors import InputError
from ...sim.play.recording import recorder_of
from ..result import table
from ..runs.columns import by_seat
from ..runs.details import Piece, joined_rows
from ..runs.manifest import Design
from ..statistics.drama import leader_wins
from ..statistics.grouped import breakdown
from ..statistics.intervals import clipped, difference, mean, share
from ..statistics.moments import Floats, Moments
from ..statistics.wins import by_deal
from .bounds import FigureBounds

Tables = dict[str, pl.DataFrame]
Counts = NDArray[np.int64]
_STAGES: Final = 10
_MOST_ROWS: Final = 1_000_000  # of truncated games; each takes about 200 bytes on its way to the tables
HOW_TO_RECORD: Final = "Running its `simulate` command, with its folder as --out, records what is missing."


def _scores(design: Design, rows: pl.DataFrame) -> Tables:
    return {
        "scores": rows.select(
            "game", "deal", "seat", "policy", "win", "move", "points", "deficit", "lead_changes"
        )
    }


def _leads(scores: pl.DataFrame) -> pl.DataFrame:
    comeback = pl.col("deficit").filter(pl.col("win") > 0).max()
    return scores.group_by("game", maintain_order=True).agg(pl.col("lead_changes").max(), comeback=comeback)


def _score_standings(design: Design, details: Tables, steps: Counts) -> dict[str, Counts]:
    """At the last recorded move within each tenth of the game's moves."""
    moments = details["scores"].filter(seat=1).select("game", pl.col("move").cast(pl.Int64))
    games, moves = moments.group_by("game", maintain_order=True).max().to_numpy().T[..., None]
    wanted = (games << 32) + moves * np.arange(1, _STAGES) // _STAGES
    found = np.searchsorted((moments["game"].to_numpy() << 32) + moments["move"].to_numpy(), wanted, "right")
    return {"points": details["scores"]["points"].to_numpy().reshape(-1, design.players)[found - 1]}


@dataclass(frozen=True)
class GameMeasures:
    """What a game makes of its recorded rows. Arrays have the recorded games in order, and the seats last."""

    # The rows in words and names. They come with `game`, `deal`, `seat`, `policy`, `win` and `length`.
    details: Callable[[Design, pl.DataFrame], Tables] = _scores
    # For each way of leading, how the seats stood after these (games x stages) rounds or turns.
    standings: Callable[[Design, Tables, Counts], dict[str, Counts]] = _score_standings
    tables: Callable[[Design, Tables], Tables] = lambda design, details: {}
    starts: Callable[[Design, Tables], Counts] | None = None  # how good each seat's start was
    start: str = ""  # what makes a start good, in words


def named(column: str, names: Sequence[str], first: int = 0) -> pl.Expr:
    """A column of codes, from `first`, as their names. Any other code is null."""
    codes = dict(enumerate(names, first))
    return pl.col(column).replace_strict(codes, default=None, return_dtype=pl.Enum(names))


def _first_surplus_deal(design: Design, games: pl.LazyFrame) -> int | None:
    """A game that did not end has nearly all the rows that its settings allow, and says little."""
    most = recorder_of(design.game).most_rows(design.settings, design.players)
    rows = pl.col("truncated").cast(pl.Int64) * most
    surplus = (rows.cum_sum() > _MOST_ROWS) & (pl.col("deal") > pl.col("deal").first())
    deal: int | None = games.filter(surplus).select(pl.col("deal").min()).collect().item()
    return deal


@dataclass(frozen=True, eq=False)
class Measures:
    design: Design
    games: pl.DataFrame  # the recorded ones, a row each
    rows: pl.DataFrame  # as the game's observer wrote them

    @classmethod
    def of(cls, design: Design, games: pl.LazyFrame, pieces: list[Piece], deals: int) -> Measures:
        """From those of a run's first `deals` deals that have both their games and their rows."""
        end = min(deals, max((piece.end for piece in pieces), default=0))
        if surplus := _first_surplus_deal(design, games.filter(pl.col("deal") <= end)):
            end = surplus - 1
        rows = joined_rows([piece for piece in pieces if piece.first < end], design.rotations)
        if rows is not None:
            recorded = rows["game"].unique().cast(pl.Int64).implode()
            found = games.filter(pl.col("deal") <= end, pl.col("game").is_in(recorded)).collect()
            if len(found):
                return cls(design, found, rows)
        raise InputError(f"this run has no details of its games. {HOW_TO_RECORD}")

    @property
    def of_game(self) -> GameMeasures:
        return extra(self.design.game.name, GameMeasures)

    @cached_property
    def details(self) -> Tables:
        length = pl.col(self.design.game.length_counter).alias("length")
        seats = by_seat(self.design, self.games.lazy()).select(
            "game", "deal", "seat", "policy", "win", length
        )
        rows = self.rows.with_columns(pl.col("game").cast(pl.Int64), pl.col("seat") + 1)
        joined = rows.join(seats.collect(), on=["game", "seat"], maintain_order="left")
        return self.of_game.details(self.design, joined)

    def _by_seat(self, name: str) -> Floats:
        columns = [f"{name}_{seat + 1}" for seat in range(self.design.players)]
        return self.games.select(columns).to_numpy().astype(np.float64)

    def _moments(self, by_game: Floats) -> Moments:
        return Moments.of(by_deal(by_game, self.design.rotations))

    def _starts(self) -> Tables:
        """The win shares of the seats with a game's best and worst starts, and the gap between them."""
        if self.of_game.starts is None:
            return {}
        starts, wins = self.of_game.starts(self.design, self.details)[:, None], self._by_seat("win")
        best, worst = leader_wins(starts, wins), leader_wins(-starts, wins)
        moments = self._moments(np.hstack([best, worst, best - worst]))
        found = {
            "best": share(moments, 0),
            "worst": share(moments, 1),
            "gap": difference(moments, 2, reach=1),
        }
        return {"starts": table({"start": name, "win_share": figure} for name, figure in found.items())}

    def _leaders(self, lengths: Counts) -> pl.DataFrame:
        stages, rows = np.arange(1, _STAGES), []
        steps = lengths[:, None] * stages // _STAGES
        for lead, standings in self.of_game.standings(self.design, self.details, steps).items():
            moments = self._moments(leader_wins(standings, self._by_seat("win")))
            rows += [
                {"lead": lead, "progress": stage / _STAGES, "win_share": share(moments, column)}
                for column, stage in enumerate(stages.tolist())
            ]
        return table(rows)

    @cached_property
    def tables(self) -> Tables:
        games, scores = self.games, np.sort(self._by_seat("score"))
        lengths = games[self.design.game.length_counter].to_numpy().astype(np.int64)
        margins = (scores[:, -1] - scores[:, -2]).astype(np.int64)
        counts = {"length": lengths, "margin": margins}
        leads = games if self.design.game.follows_lead else _leads(self.details["scores"])
        counts |= {name: leads[name].to_numpy() for name in ("lead_changes", "comeback")}
        drama = {name: mean(self._moments(values), lowest=0) for name, values in counts.items()}  # type: ignore[arg-type]
        drama["winning_score"] = mean(self._moments(scores[:, -1]))
        bounds = FigureBounds(self.design).measures
        drama = {name: clipped(figure, bounds[name]) for name, figure in drama.items()}
        drama["ties"] = share(self._moments((margins == 0).astype(np.float64)))
        spread = pl.DataFrame({"deal": games["deal"], **counts})
        return {
            "drama": table({"measure": name, "mean": figure} for name, figure in drama.items()),
            "lengths": breakdown(spread, [], ["length"]),
            "margins": breakdown(spread, [], ["margin"]),
            "leaders": self._leaders(lengths),
            **self._starts(),
            **self.of_game.tables(self.design, self.details),
        }
