"""Turns matches into chunks of work, and the finished chunks into blocks of deals.

A chunk is as long as suits the policies' speed. A block, which is what the statistics see, has fixed
bounds. So no figure depends on the workers, on timing, or on what was already on disk.
"""

from __future__ import annotations

import math
import time
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from typing import TYPE_CHECKING, Final

import numpy as np

from ...sim.errors import PlayError
from ...sim.play.match import Match, Tallies
from ..inputs.command_lines import offer_replay
from .details import DEALS_AT_ONCE, Details
from .progress import Watcher
from .workers import Played, Workers

if TYPE_CHECKING:
    from .store import Store

SMALLEST_BLOCK: Final = 1_000  # deals
_GAMES_AT_ONCE: Final = 32_000  # in a chunk, and in one block of all the matches together
CHUNK_SECONDS: Final = (0.25, 10.0)  # longer as the job goes on, for fewer files
_POLL_SECONDS: Final = 0.05
_GRACE_SECONDS: Final = 0.4


def block_ends(deals: int, games_per_deal: int, smallest: int = SMALLEST_BLOCK) -> Iterator[int]:
    """Blocks grow with the run, so that a precision is checked often at first and cheaply later."""
    end, largest = 0, max(SMALLEST_BLOCK, _GAMES_AT_ONCE // 2 // games_per_deal)
    while end < deals:
        end = min(deals, end + min(max(smallest, end // 16), largest))
        yield end


class Stream:
    """Takes in runs of deals in any order, and hands them on in order."""

    def __init__(self, rotations: int) -> None:
        self.rotations = rotations
        self.ready = 0  # all deals before this one are in
        self._early: dict[int, Tallies] = {}
        self._held: list[Tallies] = []

    def add(self, first: int, tallies: Tallies) -> None:
        if len(tallies):
            self._early[first] = tallies
        while self.ready in self._early:
            self._held.append(self._early.pop(self.ready))
            self.ready += len(self._held[-1]) // self.rotations

    def take(self, deals: int) -> Tallies:
        wanted, parts = deals * self.rotations, []
        while wanted:
            parts.append(self._held[0][:wanted])
            self._held[0] = self._held[0][wanted:]
            wanted -= len(parts[-1])
            if not len(self._held[0]):
                del self._held[0]
        return joined(parts)


class Job(Stream):
    """The stream of one match, with how far it has been asked for and how fast it plays."""

    def __init__(self, match: Match, store: Store | None, details: Details | None, first: int) -> None:
        super().__init__(match.rotations)
        self.match, self.store, self.details = match, store, details
        self.ready = self.asked = first
        self.timed_deals, self.seconds = 0, 0.0
        self._quickest, self.least_worthwhile = math.inf, 1

    def note(self, deals: int, seconds: float) -> None:
        """A chunk that took little longer than the quickest was mostly overhead, so the next is larger."""
        self.timed_deals, self.seconds = self.timed_deals + deals, self.seconds + seconds
        self._quickest = min(self._quickest, seconds)
        if seconds < 1.5 * self._quickest and seconds < CHUNK_SECONDS[1] / 2:
            self.least_worthwhile = max(self.least_worthwhile, 2 * deals)

    def deals_for(self, seconds: float) -> int:
        """About this long of play. Little is known of the speed at first, so chunks begin small."""
        by_time = int(seconds * self.timed_deals / self.seconds) if self.seconds else 1
        return max(1, min(by_time, 50 * self.timed_deals))


def joined(parts: Sequence[Tallies]) -> Tallies:
    """As `np.concatenate`, which would copy field by field and drop the padding."""
    if len(parts) == 1:
        return parts[0]
    return np.frombuffer(b"".join(part.view(np.uint8).data for part in parts), parts[0].dtype)


class Schedule:
    def __init__(self, jobs: Sequence[Job], deals: int, workers: Workers, watcher: Watcher) -> None:
        self._jobs, self._deals, self._workers, self._watcher = jobs, deals, workers, watcher
        self._running: dict[Future[Played], tuple[Job, int]] = {}
        self._began = time.monotonic()
        self.handed_on = self._ready()

    def blocks(self, ends: Iterable[int], pressed: list[int]) -> Iterator[list[Tallies]]:
        """Each block's games, match by match. Once `pressed` fills, it ends with what is in."""
        for end in ends:
            while not pressed and self._ready() < end:
                self._ask(end)
                if self._ready() < end:
                    self._collect(_POLL_SECONDS)
            if pressed:
                self.stop()
            if self._ready() == self.handed_on:
                return
            yield self._take(min(end, self._ready()))

    def complete_details(self, pressed: list[int]) -> None:
        """Play again the deals whose games were on disk without their details."""
        for job in self._jobs:
            if job.details is None:
                continue
            pending = {
                self._workers.submit(job.match, first, min(DEALS_AT_ONCE, end - first)): first
                for start, end in job.details.gaps(min(job.match.recorded_deals, self.handed_on))
                for first in range(start, end, DEALS_AT_ONCE)
            }
            while pending and not pressed:
                for future in wait(pending, _POLL_SECONDS).done:
                    rows = future.result().rows
                    assert rows is not None
                    job.details.add(pending.pop(future), rows)
            if pending:
                self._workers.stop()

    def _ready(self) -> int:
        return min(self._deals, *(job.ready for job in self._jobs))

    def _take(self, end: int) -> list[Tallies]:
        deals, self.handed_on = end - self.handed_on, end
        return [job.take(deals) for job in self._jobs]

    def _ask(self, needed: int) -> None:
        """Keep every worker a chunk ahead, but read and play only so far past what is needed: memory."""
        count, shortest, longest = self._workers.count, *CHUNK_SECONDS
        seconds = min(max(shortest, (time.monotonic() - self._began) / 30), longest)
        games_per_deal = sum(job.rotations for job in self._jobs)
        horizon = min(self._deals, needed + 2 * count * _GAMES_AT_ONCE // games_per_deal)
        while len(self._running) < 2 * count:
            job = min(self._jobs, key=lambda job: job.asked)
            if job.asked >= horizon:
                return
            stored = job.store.next_stored() if job.store else None
            if job.store and stored == job.asked:
                if (tallies := job.store.take_next()) is not None:
                    self._watcher.advance(min(len(tallies), (self._deals - stored) * job.rotations))
                    job.add(stored, tallies)
                    job.asked += len(tallies) // job.rotations
                continue
            # Chunks shrink toward the end, so that the workers finish together.
            share = sum(max(0, self._deals - other.asked) for other in self._jobs) // count
            room = min(self._deals, self._deals if stored is None else stored) - job.asked
            size = min(
                max(job.deals_for(seconds), job.least_worthwhile),
                room,
                max(share, job.deals_for(shortest / 10)),
            )
            size = min(size, max(SMALLEST_BLOCK, _GAMES_AT_ONCE // games_per_deal))
            if job.asked < job.match.recorded_deals:
                size = min(size, job.match.recorded_deals - job.asked, DEALS_AT_ONCE)
            self._running[self._workers.submit(job.match, job.asked, size)] = job, job.asked
            job.asked += size

    def _collect(self, timeout: float) -> None:
        for future in wait(self._running, timeout, FIRST_COMPLETED).done:
            job, first = self._running[future]
            try:
                self._keep(future)
            except PlayError as error:
                raise self._first_fault(job, first, error) from None

    def _keep(self, future: Future[Played]) -> None:
        job, first = self._running.pop(future)
        tallies, seconds, rows = future.result()
        if job.details and rows is not None and len(rows):
            job.details.add(first, rows)
        if job.store and len(tallies):
            job.store.add(first, tallies)
        job.add(first, tallies)
        job.note(len(tallies) // job.rotations, seconds)
        self._watcher.advance(len(tallies))

    def _first_fault(self, job: Job, first: int, error: PlayError) -> PlayError:
        """The fault of the earliest game, whichever thread met one first, with how to see that game."""
        earlier = [future for future, (of, start) in self._running.items() if of is job and start < first]
        for future in wait(earlier, CHUNK_SECONDS[1]).done:
            if isinstance(fault := future.exception(), PlayError) and self._running[future][1] < first:
                first, error = self._running[future][1], fault
        offer_replay(job.match, error)
        return error

    def stop(self, keep: bool = True) -> None:
        """End the chunks under way at their next game, and with `keep` store what they had played."""
        if not self._running:
            return
        self._workers.stop()
        for future in wait(self._running, _GRACE_SECONDS).done if keep else ():
            if not future.cancelled() and future.exception() is None:
                self._keep(future)
        self._running.clear()
