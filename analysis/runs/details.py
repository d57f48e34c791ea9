"""The rows of detail about a run's first games: in memory, or in files beside those of the games."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Final, NamedTuple

import numpy as np

from ...sim.play.match import Match
from ...sim.play.recording import Rows, recorder_of
from .folder import Folder

if TYPE_CHECKING:
    import polars as pl

DETAILS: Final = "details"
RECORDED_GAMES: Final = 10_000
DEALS_AT_ONCE: Final = 2_000
_MOST_ROWS: Final = 11_000_000  # if every game were as long as its settings allow


class Piece(NamedTuple):
    """The rows of the deals from `first`, which counts from 0, up to `end`."""

    first: int
    end: int
    parquet: bytes


def deals_to_record(match: Match) -> int:
    """It follows from the match alone, so that the same deals are recorded however a run is made."""
    games = min(
        RECORDED_GAMES, _MOST_ROWS // recorder_of(match.game).most_rows(match.settings, match.players)
    )
    return -(-games // match.rotations)


def stored_pieces(run: Path) -> tuple[list[Piece], list[Path]]:
    """The sound files' contents, and the files that are damaged."""
    from .chunks import named_files

    contents = [(file, file.content()) for file in named_files(run, DETAILS)]
    sound = [Piece(file.first, file.end, content) for file, content in contents if content is not None]
    return sound, [file.path for file, content in contents if content is None]


def joined_rows(pieces: list[Piece], rotations: int) -> pl.DataFrame | None:
    """Each game once and in order, although a resumed run's pieces may overlap. Games count from 1."""
    import polars as pl

    frames, done = [], 0
    for first, end, parquet in sorted(pieces):
        if end > done:
            frames.append(pl.read_parquet(parquet).filter(pl.col("game") > max(first, done) * rotations))
            done = end
    return pl.concat(frames) if frames else None


def _as_frame(rows: Rows) -> pl.DataFrame:
    import polars as pl

    frame = pl.DataFrame({name: np.ascontiguousarray(rows[name]) for name in rows.dtype.names or ()})
    return frame.with_columns(pl.col("game") + 1)


class Details:
    """Takes in a match's rows while it is played."""

    def __init__(self, rotations: int, folder: Folder | None) -> None:
        self._rotations, self._folder = rotations, folder
        self._kept: list[Piece] = []
        self._spans: list[tuple[int, int]] = []

    def resume(self) -> None:
        """Call it once the folder is known to hold this match."""
        if self._folder:
            sound, damaged = stored_pieces(self._folder.path)
            self._spans += [(piece.first, piece.end) for piece in sound]
            for path in damaged:
                self._folder.set_aside(path)

    def add(self, first: int, rows: Rows) -> None:
        from .chunks import as_parquet, file_name

        end = int(rows["game"][-1]) // self._rotations + 1
        if not any(gap_end > first for _, gap_end in self.gaps(end)):
            return
        content = as_parquet(_as_frame(rows), self._folder)
        if self._folder is None:
            self._kept.append(Piece(first, end, content))
        else:
            self._folder.write(f"{DETAILS}/{file_name(first, end, content)}", content)
        self._spans.append((first, end))

    def gaps(self, deals: int) -> list[tuple[int, int]]:
        """The stretches of the first deals whose rows are not here."""
        gaps, done = [], 0
        for first, end in sorted([*self._spans, (deals, deals)]):
            if done < min(first, deals):
                gaps.append((done, min(first, deals)))
            done = max(done, end)
        return gaps

    def pieces(self) -> list[Piece]:
        return self._kept if self._folder is None else stored_pieces(self._folder.path)[0]


class PassingDetails(Details):
    """Holds the rows of games that are not stored, only until their block is heard."""

    def __init__(self) -> None:
        self._held: dict[int, Rows] = {}

    def resume(self) -> None:
        pass

    def add(self, first: int, rows: Rows) -> None:
        self._held[first] = rows

    def gaps(self, deals: int) -> list[tuple[int, int]]:
        return []

    def take(self, games: int) -> pl.DataFrame:
        """All that is held of the match's first so many games."""
        parts = []
        for first, rows in sorted(self._held.items()):
            taken, self._held[first] = np.split(rows, [rows["game"].searchsorted(games)])
            parts.append(taken)
        self._held = {first: rows for first, rows in self._held.items() if len(rows)}
        return _as_frame(np.concatenate(parts))
