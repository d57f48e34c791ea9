"""A run's games on disk: Parquet files, each named for the deals that it holds and for its checksum."""

from __future__ import annotations

import io
import re
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Final

import polars as pl

from ...sim.play.match import Tallies
from .columns import from_frame, to_frame
from .folder import Folder
from .manifest import Design

GAMES: Final = "games"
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


def named_files(folder: Path) -> list[ChunkFile]:
    named = [(_NAME.fullmatch(path.name), path) for path in folder.glob("*.parquet")]
    return [ChunkFile(int(name[1]) - 1, int(name[2]), int(name[3], 16), path) for name, path in named if name]


def file_name(first: int, end: int, content: bytes) -> str:
    return f"{first + 1:013}-{end:013}-{zlib.crc32(content):08x}.parquet"


def list_chunks(run: Path) -> tuple[list[ChunkFile], list[ChunkFile]]:
    """The files in order of their deals; and any that repeat earlier deals, which a kill can leave."""
    files = named_files(run / GAMES)
    chunks: list[ChunkFile] = []
    repeats: list[ChunkFile] = []
    for file in sorted(files, key=lambda file: (file.first, -file.end)):
        is_new = (chunks[-1].end if chunks else 0) <= file.first < file.end
        (chunks if is_new else repeats).append(file)
    return chunks, repeats


def as_parquet(frame: pl.DataFrame) -> bytes:
    """Snappy, since the quickest games take little longer to play than zstd takes to pack them."""
    buffer = io.BytesIO()
    frame.write_parquet(buffer, compression="snappy", statistics=False)
    return buffer.getvalue()


def write_chunk(folder: Folder, design: Design, first: int, tallies: Tallies) -> None:
    content, end = as_parquet(to_frame(design, first, tallies)), first + len(tallies) // design.rotations
    folder.write(f"{GAMES}/{file_name(first, end, content)}", content)


def trim(folder: Folder, design: Design, deals: int) -> None:
    """Drop deals past the end of the run, which were played while a precision was being checked."""
    for file in list_chunks(folder.path)[0]:
        if file.first < deals < file.end and (tallies := file.read(design)) is not None:
            write_chunk(folder, design, file.first, tallies[: (deals - file.first) * design.rotations])
        if file.end > deals:
            file.path.unlink()
