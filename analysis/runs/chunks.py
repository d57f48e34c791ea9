"""A run's games on disk: Parquet files, each named for the deals that it holds and for its checksum."""

from __future__ import annotations

import hashlib
import io
import json
import re
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any, Final

import polars as pl

from ...sim.errors import InputError
from ...sim.play.match import Tallies
from ...sim.words import counted
from .columns import from_frame, to_frame
from .folder import MANIFEST, Folder, in_manifest, read_manifest
from .manifest import Design
from .signatures import digest_of_games

GAMES: Final = "games"
RUN_TAG: Final = "run"  # in the manifest and in each file's metadata, or in neither
_NAME: Final = re.compile(r"([0-9]{13})-([0-9]{13})-([0-9a-f]{8})\.parquet")


@dataclass(frozen=True)
class ChunkFile:
    first: int  # deals from 0, up to but not including `end`; the name counts from 1 and includes its last
    end: int
    checksum: int
    path: Path

    def content(self) -> bytes | None:
        """None if it is damaged or gone."""
        try:
            content = self.path.read_bytes()
        except OSError:
            return None
        return content if zlib.crc32(content) == self.checksum else None

    def read(self, design: Design) -> Tallies | None:
        if (content := self.content()) is None:
            return None
        try:
            frame = pl.read_parquet(content)
            numbers = pl.int_range(
                self.first * design.rotations + 1, self.end * design.rotations + 1, eager=True
            )
            return from_frame(design, frame) if frame["game"].equals(numbers) else None
        except pl.exceptions.PolarsError:
            return None

    def read_deals(self, design: Design, first: int, end: int) -> Tallies | None:
        start, stop = ((deal - self.first) * design.rotations for deal in (first, end))
        return None if (tallies := self.read(design)) is None else tallies[start:stop]


def tag_of(manifest: Mapping[str, Any]) -> str:
    """From all that decides a run's games."""
    identity = [
        manifest.get(key)
        for key in ("game", "seed", "lineup", "rotations", "settings", "policies", "signatures")
    ]
    return hashlib.sha256(json.dumps(identity, sort_keys=True).encode()).hexdigest()[:16]


def _is_foreign(file: ChunkFile, tags: Sequence[Any]) -> bool:
    try:
        with file.path.open("rb") as opened:
            found = pl.read_parquet_metadata(opened).get(RUN_TAG)
    except (OSError, pl.exceptions.PolarsError):
        return False  # but damaged
    return found not in tags and file.content() is not None


def named_files(run: Path, within: str, foreign: bool = False) -> list[ChunkFile]:
    """The run's own files; or those of other runs, as when one folder was copied over another."""
    named = [(_NAME.fullmatch(path.name), path) for path in (run / within).glob("*.parquet")]
    files = [
        ChunkFile(int(name[1]) - 1, int(name[2]), int(name[3], 16), path) for name, path in named if name
    ]
    manifest = read_manifest(run) if files and (run / MANIFEST).exists() else {}
    tags = manifest.get(RUN_TAG), tag_of(manifest)  # an older release drops the first when it resumes
    return [file for file in files if _is_foreign(file, tags) == foreign]


def about_strays(run: Path) -> str | None:
    strays = named_files(run, GAMES, foreign=True)
    return (
        f"{run / GAMES} holds {counted(len(strays), 'file')} of another run, which is left out."
        if strays
        else None
    )


def file_name(first: int, end: int, content: bytes) -> str:
    return f"{first + 1:013}-{end:013}-{zlib.crc32(content):08x}.parquet"


def list_chunks(run: Path) -> tuple[list[ChunkFile], list[ChunkFile]]:
    """The files in order of their deals; and any that repeat earlier deals, which a kill can leave."""
    files = named_files(run, GAMES)
    chunks: list[ChunkFile] = []
    repeats: list[ChunkFile] = []
    for file in sorted(files, key=lambda file: (file.first, -file.end)):
        is_new = (chunks[-1].end if chunks else 0) <= file.first < file.end
        (chunks if is_new else repeats).append(file)
    return chunks, repeats


def refuse_mixture(run: Path, design: Design) -> None:
    """Files with no tag show that they are of two runs by differing on a deal."""
    chunks, repeats = list_chunks(run)
    for repeat, chunk in product(repeats, chunks):
        first, end = max(repeat.first, chunk.first), min(repeat.end, chunk.end)
        if first < end:
            both = [file.read_deals(design, first, end) for file in (repeat, chunk)]
            if len({digest_of_games(each) for each in both if each is not None}) > 1:
                raise InputError(
                    f"{run} holds the games of two runs: {repeat.path.name} and {chunk.path.name} "
                    "differ on the same deals. Run its command again, with a new --out."
                )


def as_parquet(frame: pl.DataFrame, folder: Folder | None) -> bytes:
    """Snappy, since the quickest games take little longer to play than zstd takes to pack them."""
    buffer, tag = io.BytesIO(), folder and in_manifest(folder.path, RUN_TAG)
    frame.write_parquet(
        buffer, compression="snappy", statistics=False, metadata={RUN_TAG: tag} if tag else None
    )
    return buffer.getvalue()


def write_chunk(folder: Folder, design: Design, first: int, tallies: Tallies) -> None:
    content, end = (
        as_parquet(to_frame(design, first, tallies), folder),
        first + len(tallies) // design.rotations,
    )
    folder.write(f"{GAMES}/{file_name(first, end, content)}", content)


def trim(folder: Folder, design: Design, deals: int) -> None:
    """Drop deals past the end of the run, which were played while a precision was being checked."""
    for file in list_chunks(folder.path)[0]:
        if file.first < deals < file.end and (kept := file.read_deals(design, file.first, deals)) is not None:
            write_chunk(folder, design, file.first, kept)
        if file.end > deals:
            file.path.unlink()
