"""One match's run on disk, while it is being written."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from typing import Any

from ...sim.play.match import Match, Tallies
from ..inputs.command_lines import command_for
from .chunks import RUN_TAG, ChunkFile, about_strays, list_chunks, refuse_mixture, tag_of, trim, write_chunk
from .folder import Folder, log
from .manifest import Design, describe_match, describe_sources
from .signatures import deals_to_check, digest_of_games, is_slow_match, plays_differently, users_strategies


class Store:
    def __init__(
        self,
        folder: Folder,
        match: Match,
        signatures: dict[str, Any],
        deals: int | None,
        command: str | None,
        play: Callable[[int, int], Tallies],
    ) -> None:
        """Open or begin the run. `deals` is how far it is to go, if that is known.

        `play` gives so many games from a first, and is for checking those that are stored.
        """
        self._folder, self._match, self._design = folder, match, Design.of(match)
        self._identity = {"kind": "simulate", **describe_match(match), "signatures": signatures}
        self._command = command
        earlier = folder.earlier_manifest(self._identity) or {}
        chunks, repeats = list_chunks(folder.path)
        refuse_mixture(folder.path, self._design)
        self._check(chunks, play, is_tagged=RUN_TAG in earlier)
        if strays := about_strays(folder.path):
            log.warning(strays)
        if RUN_TAG in earlier or not earlier:
            self._identity[RUN_TAG] = earlier.get(RUN_TAG, tag_of(self._identity))
        for repeat in repeats:
            repeat.path.unlink()
        self._waiting = deque(chunks)
        # A run never shrinks: asking for fewer games reads the first of them.
        self._was_finished = earlier.get("finished") is True
        self._earlier = earlier["games"] // match.rotations if type(earlier.get("games")) is int else 0
        self._keep = max(self._earlier, chunks[-1].end if chunks else 0)
        if deals is None or deals > self._earlier:
            self._write_manifest(max(self._earlier, deals or 0), finished=False)

    def _check(self, chunks: list[ChunkFile], play: Callable[[int, int], Tallies], is_tagged: bool) -> None:
        """Play some stored deals again: for a user's policy, and of each file that does not name its run."""
        match, rotations = self._match, self._match.rotations
        deals = {} if is_tagged or is_slow_match(match) else dict.fromkeys(chunks, 1)
        if users_strategies(match):
            largest = sorted(chunks, key=lambda chunk: chunk.first - chunk.end)[:1]
            deals |= dict.fromkeys([*chunks[:1], *largest, *chunks[-1:]], deals_to_check(match))
        for chunk, count in deals.items():
            stored = chunk.read_deals(self._design, chunk.first, chunk.first + count)
            if stored is None:
                continue
            if digest_of_games(stored) != digest_of_games(play(chunk.first * rotations, len(stored))):
                raise self._folder.not_resumable(plays_differently(match))

    def _write_manifest(self, deals: int, finished: bool) -> None:
        games = deals * self._match.rotations
        command = self._command or command_for("simulate", self._match, "--games", games)
        progress = {"games": games, "finished": finished, "command": command}
        self._folder.write_manifest({**self._identity, **describe_sources(self._match), **progress})

    def next_stored(self) -> int | None:
        """The first deal of the next file."""
        return self._waiting[0].first if self._waiting else None

    def take_next(self) -> Tallies | None:
        """The next file's games. A damaged file is set aside, and gives None."""
        file = self._waiting.popleft()
        if (tallies := file.read(self._design)) is None:
            self._folder.set_aside(file.path)
        return tallies

    def add(self, first: int, tallies: Tallies) -> None:
        write_chunk(self._folder, self._design, first, tallies)

    def finish(self, deals: int) -> None:
        """All deals before this one are stored."""
        trim(self._folder, self._design, max(deals, self._keep))
        if deals >= self._earlier or self._was_finished:
            self._write_manifest(max(deals, self._earlier), finished=True)
