"""The folder of a person's games: their records, what their reviews found, and positions."""

from __future__ import annotations

import json
import logging
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Final

from ...sim.engine.game import Game
from ...sim.errors import InputError
from ...sim.files import write_whole
from ..replay.records import Record, read_record, write_record
from ..runs.folder import MANIFEST, StorageError, locked
from ..statistics.estimate import Estimate

FORMAT: Final = 1  # of a review's summary

log = logging.getLogger("meeplecarlo.play")


@dataclass(frozen=True)
class Summary:
    lost: Estimate
    graded: str  # such as "1 blunder and 2 inaccuracies"


def _fingerprint(record: Record) -> int:
    return zlib.crc32(json.dumps([record.match.seed, record.deal, record.you, record.choices]).encode())


class Shelf:
    """Games go by number. Several games may share the folder, and any other files are left alone."""

    def __init__(self, folder: Path, game: Game) -> None:
        self.folder, self._name = folder, game.name
        self.draft = folder / f"{game.name}-draft.toml"
        self.records: dict[int, Record] = {}  # from the one saved longest ago
        self._last_position: Path | None = None
        for number, file in sorted(
            self._numbered("").items(), key=lambda pair: (pair[1].stat().st_mtime, pair[0])
        ):
            try:
                if (record := read_record(file, known=game)).you is not None:
                    self.records[number] = record
            except InputError as error:
                log.warning("%s That record is left as it is.", error)

    def _numbered(self, kind: str) -> dict[int, Path]:
        pattern = re.compile(rf"{re.escape(self._name)}-{kind}([1-9][0-9]{{0,8}})\.toml")
        found = ((pattern.fullmatch(file.name), file) for file in self.folder.iterdir())
        return {int(named[1]): file for named, file in found if named and file.is_file()}

    def path(self, number: int) -> Path:
        return self.folder / f"{self._name}-{number}.toml"

    def next_number(self) -> int:
        with self._writing():
            return 1 + max([0, *self._numbered(""), *self.records])

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            yield
        except OSError as error:
            raise StorageError(
                f"cannot write {error.filename or self.folder}: {error.strerror or error}."
            ) from None

    def write(self, file: Path, text: str, replaces: str = "") -> None:
        """If the file holds anything but what this `replaces`, that is kept under another name."""
        with self._writing():
            if file.exists() and file.read_bytes() not in (replaces.encode(), text.encode()):
                names = (file.with_suffix(f".old{n or ''}{file.suffix}") for n in count())
                kept = file.rename(next(name for name in names if not name.exists()))
                log.warning("What %s held is kept as %s.", file, kept.name)
            write_whole({file: text.encode()})

    def save(self, number: int, record: Record) -> None:
        earlier = write_record(self.records[number]) if number in self.records else ""
        self.write(self.path(number), write_record(record), earlier)
        self.records.pop(number, None)
        self.records[number] = record

    def save_position(self, text: str) -> Path:
        """In a new file, unless the last one holds it."""
        with self._writing():
            last = self._last_position
            if not (last and last.is_file() and last.read_bytes() == text.encode()):
                last = (
                    self.folder / f"{self._name}-position-{1 + max([0, *self._numbered('position-')])}.toml"
                )
                write_whole({last: text}, new=True)
        self._last_position = last
        return last

    def _summary_file(self, number: int) -> Path:
        return self.path(number).with_suffix(".review.json")

    def summary(self, number: int) -> Summary | None:
        """None if the game has had no review, or if that was of other moves or is damaged."""
        with suppress(OSError, ValueError, KeyError, TypeError, OverflowError, RecursionError):
            kept = json.loads(self._summary_file(number).read_bytes())
            if kept["format"] == FORMAT and kept["record"] == _fingerprint(self.records[number]):
                return Summary(Estimate(**kept["lost"]), str(kept["graded"]))
        return None

    def keep_summary(self, number: int, summary: Summary) -> None:
        if self.summary(number) != summary:
            keys = {"format": FORMAT, "record": _fingerprint(self.records[number])}
            keys_and_figures = {**keys, "lost": summary.lost.as_dict(), "graded": summary.graded}
            self.write(self._summary_file(number), json.dumps(keys_and_figures, indent=2) + "\n")


@contextmanager
def opened(folder: Path, game: Game) -> Iterator[Shelf]:
    """Locked against another process that plays the same game."""

    def check() -> None:
        if (folder / MANIFEST).exists():
            raise InputError(f"{folder} holds an experiment. Choose another --out.")

    with locked(folder, f".{game.name}.lock", check):
        yield Shelf(folder, game)
