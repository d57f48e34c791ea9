"""What the recorded games of a run show."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Final, NamedTuple

import numpy as np
import polars as pl
from numpy.typing import ArrayLike, NDArray

from ...sim.engine.game import Game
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


class Share(NamedTuple):
    """The part of a game's rows, in one table of the details, of which something holds."""

    words: str
    table: str
    holds: pl.Expr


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
    shares: Mapping[str, Share] = field(default_factory=dict)  # by which variants are compared


def named(column: str, names: Sequence[str], first: int = 0) -> pl.Expr:
    """A column of codes, from `first`, as their names. Any other code is null."""
    codes = dict(enumerate(names, first))
    return pl.col(column).replace_strict(codes, default=None, return_dtype=pl.Enum(names))


def needs_rows(game: Game, name: str) -> bool:
    """Whether a measure takes more than a game's tally."""
    if name in ("lead_changes", "comeback"):
        return not game.follows_lead
    return name == "halftime_leader_wins" or name in extra(game, GameMeasures).shares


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
    rows: pl.DataFrame | None  # as the game's observer wrote them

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
        return extra(self.design.game, GameMeasures)

    @cached_property
    def details(self) -> Tables:
        assert self.rows is not None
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

    @cached_property
    def _leader_wins(self) -> dict[str, Floats]:
        """For each way of leading, (games x stages)."""
        steps = self.by_game("length").astype(np.int64)[:, None] * np.arange(1, _STAGES) // _STAGES
        standings = self.of_game.standings(self.design, self.details, steps)
        return {lead: leader_wins(each, self._by_seat("win")) for lead, each in standings.items()}

    def _leaders(self) -> pl.DataFrame:
        by_lead = {lead: self._moments(wins) for lead, wins in self._leader_wins.items()}
        return table(
            {"lead": lead, "progress": stage / _STAGES, "win_share": share(moments, stage - 1)}
            for lead, moments in by_lead.items()
            for stage in range(1, _STAGES)
        )

    @cached_property
    def _endings(self) -> dict[str, ArrayLike]:
        second, first = np.sort(self._by_seat("score"))[:, -2:].T
        return {
            "length": self.games[self.design.game.length_counter],
            "margin": first - second,
            "winning_score": first,
            "ties": first == second,
            "shared_wins": self._by_seat("win").max(axis=1) < 1,
        }

    @cached_property
    def _recorded_leads(self) -> pl.DataFrame:
        return _leads(self.details["scores"])

    def _of_games(self, name: str) -> ArrayLike:
        if name in self.games.columns:
            return self.games[name]
        if name in ("lead_changes", "comeback"):
            return self._recorded_leads[name]
        if part := self.of_game.shares.get(name):
            by_game = self.details[part.table].group_by("game", maintain_order=True)
            return by_game.agg(part.holds.mean().alias(name))[name]
        if name == "halftime_leader_wins":
            return self._leader_wins["points"][:, _STAGES // 2 - 1]
        return self._endings[name]

    def by_game(self, name: str) -> Floats:
        """A measure or a counter. Only those that `needs_rows` names read the rows."""
        return np.asarray(self._of_games(name), np.float64)

    @cached_property
    def tables(self) -> Tables:
        bounds, drama = FigureBounds(self.design).measures, {}
        for name in ("length", "margin", "lead_changes", "comeback", "winning_score"):
            lowest = -np.inf if name == "winning_score" else 0
            drama[name] = clipped(mean(self._moments(self.by_game(name)), lowest=lowest), bounds[name])
        drama["ties"] = share(self._moments(self.by_game("ties")))
        counts = {name: self.by_game(name).astype(np.int64) for name in ("length", "margin")}
        spread = pl.DataFrame({"deal": self.games["deal"], **counts})
        return {
            "drama": table({"measure": name, "mean": figure} for name, figure in drama.items()),
            "lengths": breakdown(spread, [], ["length"]),
            "margins": breakdown(spread, [], ["margin"]),
            "leaders": self._leaders(),
            **self._starts(),
            **self.of_game.tables(self.design, self.details),
        }
