"""What every experiment plays through: it gives them workers, a progress bar, Ctrl-C and resuming."""

from __future__ import annotations

import contextlib
from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future, wait
from functools import partial
from typing import Any, Self, TypeVar

from ...sim.engine.game import Game
from ...sim.engine.policy import Policy
from ...sim.errors import InputError
from ...sim.play.match import Match, Tallies, engine_entry
from ...sim.play.recording import observer_entry
from ..inputs import PathLike, user_path
from ..inputs.arguments import read_count
from .compilers import OfGame, compile_side_by_side
from .details import Details
from .folder import Folder, claimed, in_manifest, log
from .forks import refuse_broken_fork
from .interrupts import Interrupted, noting_ctrl_c
from .progress import Watcher, watcher
from .schedule import SMALLEST_BLOCK, Job, Schedule, block_ends
from .signatures import Signatures, Table, earlier_match, earlier_table, table_of
from .workers import MAX_WORKERS, Threads, Workers, available_cores

T = TypeVar("T")


def _awaited(future: Future[T]) -> T:
    try:
        while not wait([future], 0.1).done:
            pass
    except KeyboardInterrupt:
        raise Interrupted from None
    return future.result()


class Session:
    """Use it in a `with`. If `out` is to hold more than one run, `identity` says what experiment that is.

    Stored runs carry their own signatures. An experiment that keeps steps instead gives as `signed` the
    game, settings, players and policies whose behaviour those steps depend on. `command` repeats its runs,
    where `simulate` cannot.
    """

    def __init__(
        self,
        *,
        workers: int | str | None = None,
        cluster: str | None = None,
        out: PathLike | None = None,
        identity: Mapping[str, Any] | None = None,
        signed: Table | None = None,
        command: str | None = None,
    ) -> None:
        if workers is not None and cluster is not None:
            raise InputError("--workers counts threads on this machine. Leave it out with --cluster.")
        self.thread_count = (
            available_cores() if workers is None else read_count(workers, "the number of workers")
        )
        if self.thread_count > MAX_WORKERS:
            raise InputError(f"{self.thread_count} workers are too many. The limit is {MAX_WORKERS}.")
        self._cluster, self._out, self._identity = cluster, out, identity
        self._signed, self._command = signed, command
        self.watcher = watcher.get() or Watcher()
        self.folder: Folder | None = None
        self._signatures, self._by_bytecode = Signatures(), False
        self._as_earlier = False  # the folder predates a parameter, so its policies go on playing without it
        self.checked: set[Any] = set()  # the tables whose sample of play was compared with the folder's

    def __enter__(self) -> Self:
        with contextlib.ExitStack() as stack:
            self._threads = Threads(self.thread_count)
            stack.callback(self._threads.close)
            self._workers: Workers = self._threads
            if self._cluster is not None:
                from .cluster import Cluster

                self._workers = Cluster(self._cluster, self.off_thread)
                stack.callback(self._workers.close)
            if self._out is not None:
                refuse_broken_fork()
                self.folder = stack.enter_context(claimed(user_path(self._out)))
                if self._identity is not None:
                    self._claim_for(self.folder, dict(self._identity))
            self._stack = stack.pop_all()
        return self

    def _claim_for(self, folder: Folder, identity: dict[str, Any]) -> None:
        if self._signed:
            self.compile(self._signed[0], [engine_entry], self._signed[3])
            stored = in_manifest(folder.path, "signatures")
            self._as_earlier = self.off_thread(self._signatures.predate, self._signed, stored)
            signed = earlier_table(self._signed) if self._as_earlier else self._signed
            identity["signatures"] = self.off_thread(self._signatures.of, signed, stored)
            self._by_bytecode = identity["signatures"] != self._signatures.of(signed)
            steps = folder.path / "steps"
            if self._by_bytecode and steps.exists() and not any(steps.glob("sample-*")):
                log.warning("%s has no sample of play, so only its policies' code is checked.", folder.path)
        if folder.earlier_manifest(identity) is None:
            folder.write_manifest(identity)

    def __exit__(self, *exception: Any) -> None:
        self._stack.close()

    def off_thread(self, function: Callable[..., T], *arguments: Any) -> T:
        """Call what may compile or play. On the main thread it would make Ctrl-C wait."""
        future: Future[T] = self._threads.call(function, *arguments)
        return _awaited(future)

    def each_off_thread(self, function: Callable[[Any], T], jobs: Iterable[Any]) -> Iterator[T]:
        """The function of each job, in order, from all the threads. Few results wait at any time."""
        waiting: deque[Future[T]] = deque()
        for job in jobs:
            waiting.append(self._threads.call(function, job))
            if len(waiting) > 4 * self.thread_count:
                yield _awaited(waiting.popleft())
        yield from map(_awaited, waiting)

    def compile(self, game: Game, entries: Iterable[OfGame], policies: Iterable[Policy]) -> None:
        """Say what is about to be needed, so that other cores can help to compile it."""
        compile_side_by_side(game, entries, policies, self.thread_count, self.off_thread)

    def compile_for(self, matches: Collection[Match]) -> None:
        entries = [engine_entry, *[observer_entry] * any(match.recorded_deals for match in matches)]
        for game in {match.game for match in matches}:
            seats = (policy for match in matches if match.game is game for policy in match.entrants.values())
            self.compile(game, entries, seats)

    def signatures(self, match: Match, stored: Any = None) -> dict[str, Any]:
        table = table_of(self._as_played(match, stored))
        return self.off_thread(self._signatures.of, table, stored, self._by_bytecode)

    def _as_played(self, match: Match, stored: Any = None) -> Match:
        predate = partial(self.off_thread, self._signatures.predate, table_of(match))
        earlier = self._as_earlier or (stored is not None and predate(stored))
        return earlier_match(match) if earlier else match

    def as_stored(self, match: Match, name: str) -> Match:
        """As it is played under this name, in a folder that may predate some parameter."""
        folder = self.run_folder(name)
        return self._as_played(match, folder and in_manifest(folder.path, "signatures"))

    def run_folder(self, name: str) -> Folder | None:
        """Where the match of this name is stored."""
        return self.folder and (self.folder if self._identity is None else self.folder.within("runs", name))

    def _job(
        self, name: str | None, match: Match, deals: int | None, details: Details | None, first: int
    ) -> Job:
        """With a name, its games are stored, if the session has a folder."""
        if name is None or (folder := self.run_folder(name)) is None:
            return Job(self._as_played(match), None, details, first)
        from .store import Store

        stored = in_manifest(folder.path, "signatures")
        played, signatures = self._as_played(match, stored), self.signatures(match, stored)
        store = Store(folder, match, signatures, deals, self._command, partial(self.off_thread, played.play))
        return Job(played, store, details, first)

    def play(
        self,
        matches: Mapping[str, Match],
        deals: int,
        hear: Callable[[list[Tallies]], bool | None],
        *,
        open_ended: bool = False,
        keep: bool = True,
        details: Mapping[str, Details] | None = None,
        bounds: Sequence[int] = (),
        first_block: int = SMALLEST_BLOCK,
    ) -> None:
        """Play the first `deals` deals of every match, and pass each block of them to `hear`, in order.

        A block has the same deals of each match. `hear` returns True to end there; if that is the plan, say
        `open_ended`. With `keep`, a match is stored under its key, which must be safe as a file name.
        `details` take the rows of their matches' `recorded_deals`. `bounds`, if given, are the deal to begin
        at and then the end of each block.
        After Ctrl-C `hear` gets what was finished, and `Interrupted` is raised.
        """
        planned, first = None if open_ended else deals, bounds[0] if bounds else 0
        details = details or {}
        if self._cluster is None:
            self.compile_for(matches.values())
        jobs = [
            self._job(name if keep else None, match, planned, details.get(name), first)
            for name, match in matches.items()
        ]
        for each in details.values():
            each.resume()
        schedule = Schedule(jobs, deals, self._workers, self.watcher)
        ends = bounds[1:] if bounds else block_ends(deals, sum(job.rotations for job in jobs), first_block)
        with noting_ctrl_c() as pressed:
            try:
                for block in schedule.blocks(ends, pressed):
                    if hear(block):
                        break
            finally:
                schedule.stop(keep=False)
            if not pressed:
                schedule.complete_details(pressed)
            if pressed:
                raise Interrupted
        for job in jobs:
            if job.store:
                job.store.finish(schedule.handed_on)
