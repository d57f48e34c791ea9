"""Opens a stored run. It runs no code, and plays nothing."""

from __future__ import annotations

import warnings
from collections.abc import Iterator, Sequence
from functools import partial

import polars as pl

from ...sim.errors import InputError
from ...sim.play.match import Tallies
from ..inputs import PathLike, user_path
from ..runs.chunks import ChunkFile, about_strays, list_chunks, refuse_mixture
from ..runs.details import stored_pieces
from ..runs.forks import refuse_broken_fork
from ..runs.manifest import StoredMatch
from ..runs.schedule import Stream, block_ends
from .measures import HOW_TO_RECORD, Measures
from .result import Games, Run
from .summary import Summary


def scan(chunks: Sequence[ChunkFile], deals: int) -> pl.LazyFrame:
    """A row for each game, up to a deal. A path is no pattern, whatever brackets it holds."""
    return pl.scan_parquet([chunk.path for chunk in chunks], glob=False).filter(pl.col("deal") <= deals)


class StoredGames:
    """The sound chunks of a run, and what is wrong with the rest."""

    def __init__(self, stored: StoredMatch) -> None:
        self._stored, manifest = stored, stored.manifest
        chunks = list_chunks(stored.path.resolve())[0]
        self.deals = manifest.games // manifest.rotations
        if not manifest.finished:
            self.deals = max(self.deals, chunks[-1].end if chunks else 0)
        self._listed = [chunk for chunk in chunks if chunk.first < self.deals]
        self.sound: list[ChunkFile] = []
        self.damaged: list[ChunkFile] = []

    def blocks(self) -> Iterator[Tallies]:
        """The blocks that an unbroken run would give, so that its figures come out bit for bit."""
        design = self._stored.design
        stream, ends, done = Stream(design.rotations), block_ends(self.deals, design.rotations), 0
        end = next(ends, 0)
        for chunk in self._listed:
            tallies = chunk.read(design)
            (self.damaged if tallies is None else self.sound).append(chunk)
            if tallies is not None:
                stream.add(stream.ready, tallies[: (self.deals - chunk.first) * design.rotations])
            while done < end <= stream.ready:
                yield stream.take(end - done)
                done, end = end, next(ends, 0)
        if stream.ready > done:
            yield stream.take(stream.ready - done)

    def problem(self, found: int) -> str | None:
        """After `blocks`: why the run is not whole."""
        stored, wanted = self._stored, self.deals * self._stored.manifest.rotations
        if found == wanted and stored.manifest.finished:
            return None
        cause = "files are missing" if stored.manifest.finished else "it was not finished"
        if self.damaged:
            more = f" and {len(self.damaged) - 1} more are" if len(self.damaged) > 1 else " is"
            cause = f"{self.damaged[0].path.name}{more} damaged"
        held = f"{found:,} of its {wanted:,} games" if found < wanted else f"{found:,} games"
        return (
            f"{stored.path} holds {held}: {cause}. Running its command again, with this --out, completes it."
        )


def load(path: PathLike) -> Run:
    """A stored run. If games are missing or damaged it warns, and gives the rest as a partial run."""
    refuse_broken_fork()
    stored = StoredMatch(user_path(path))
    refuse_mixture(stored.path, stored.design)
    if strays := about_strays(stored.path):
        warnings.warn(strays, stacklevel=2)
    games, summary = StoredGames(stored), Summary(stored.design)
    for block in games.blocks():
        summary.add(block)
    problem = games.problem(summary.games)
    if not summary.games:
        raise InputError(problem or f"{path} holds no games.")
    if problem:
        warnings.warn(problem, stacklevel=2)
    rows, folder = partial(scan, games.sound, games.deals), stored.path.resolve()

    def measures() -> Measures:
        pieces, damaged = stored_pieces(folder)
        if damaged:
            warnings.warn(f"{damaged[0]} is damaged. {HOW_TO_RECORD}", stacklevel=2)
        return Measures.of(stored.design, rows(), pieces, games.deals)

    return Run(Games(summary, rows, measures), stored.manifest.command, problem is not None)
