"""One match's run on disk, while it is being written."""

from __future__ import annotations

import logging
from collections import deque
from typing import Any

from ...sim.play.match import Match, Tallies
from ..inputs.command_lines import command_for
from .chunks import list_chunks, trim, write_chunk
from .folder import Folder
from .manifest import Design, describe_match, describe_sources

log = logging.getLogger("meeplecarlo.runs")


class Store:
    def __init__(
        self,
        folder: Folder,
        match: Match,
        signatures: dict[str, Any],
        deals: int | None,
        command: str | None = None,
    ) -> None:
        """Open or begin the run. `deals` is how far it is to go, if that is known."""
        self._folder, self._match, self._design = folder, match, Design.of(match)
        self._identity = {"kind": "simulate", **describe_match(match), "signatures": signatures}
        self._command = command
        earlier = folder.earlier_manifest(self._identity) or {}
        chunks, repeats = list_chunks(folder.path)
        for repeat in repeats:
            repeat.path.unlink()
        self._waiting = deque(chunks)
        # A run never shrinks: asking for fewer games reads the first of them.
        self._was_finished = earlier.get("finished") is True
        self._earlier = earlier["games"] // match.rotations if type(earlier.get("games")) is int else 0
        self._keep = max(self._earlier, chunks[-1].end if chunks else 0)
        if deals is None or deals > self._earlier:
            self._write_manifest(max(self._earlier, deals or 0), finished=False)

    def _write_manifest(self, deals: int, finished: bool) -> None:
        games = deals * self._match.rotations
        command = self._command or command_for("simulate", self._match, "--games", games)
        progress = {"games": games, "finished": finished, "command": command}
        self._folder.write_manifest({**self._identity, "sources": describe_sources(self._match), **progress})

    def next_stored(self) -> int | None:
        """The first deal of the next file."""
        return self._waiting[0].first if self._waiting else None

    def take_next(self) -> Tallies | None:
        """The next file's games. A damaged file is removed, and gives None."""
        file = self._waiting.popleft()
        if (tallies := file.read(self._design)) is None:
            log.warning("%s is damaged, so its games are played again.", file.path)
            file.path.unlink(missing_ok=True)
        return tallies

    def add(self, first: int, tallies: Tallies) -> None:
        write_chunk(self._folder, self._design, first, tallies)

    def finish(self, deals: int) -> None:
        """All deals before this one are stored."""
        trim(self._folder, self._design, max(deals, self._keep))
        if deals >= self._earlier or self._was_finished:
            self._write_manifest(max(deals, self._earlier), finished=True)
