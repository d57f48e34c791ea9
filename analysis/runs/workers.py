"""The threads that play chunks on this machine."""

from __future__ import annotations

import os
import threading
import time
import weakref
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, Final, NamedTuple, Protocol

from ...sim.engine.loop import Control
from ...sim.play.match import Match, Room, Tallies, engine_entry
from ...sim.play.recording import Rows, observer_entry, play_recorded

MAX_WORKERS: Final = 1024
_local = threading.local()


class Played(NamedTuple):
    tallies: Tallies  # whole deals: fewer than were asked for, after a stop
    seconds: float
    rows: Rows | None = None  # the details of deals that are recorded


class Workers(Protocol):
    @property
    def count(self) -> int: ...

    def submit(self, match: Match, first_deal: int, deals: int) -> Future[Played]: ...

    def stop(self) -> None:
        """Ask the chunks under way to end at their next game. Later ones are played as usual."""

    def close(self) -> None: ...


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def play_chunk(match: Match, first_deal: int, deals: int, control: Control | None = None) -> Played:
    rooms: weakref.WeakKeyDictionary[Match, Room] = vars(_local).setdefault(
        "rooms", weakref.WeakKeyDictionary()
    )
    if match not in rooms:  # compile before the clock starts
        engine_entry(match.game)
        if match.recorded_deals:
            observer_entry(match.game)
        rooms[match] = match.new_room()
    start = time.perf_counter()
    games = (first_deal * match.rotations, deals * match.rotations, control, rooms[match])
    is_recorded = first_deal < match.recorded_deals
    tallies, rows = play_recorded(match, *games) if is_recorded else (match.play(*games), None)
    tallies = tallies[: len(tallies) - len(tallies) % match.rotations]
    if rows is not None:
        rows = rows[: rows["game"].searchsorted(games[0] + len(tallies))]
    return Played(tallies, time.perf_counter() - start, rows)


class Threads:
    def __init__(self, count: int) -> None:
        self.count = count
        self._pool = ThreadPoolExecutor(count, thread_name_prefix="meeplecarlo")
        self._control = Control()

    def call(self, function: Any, *arguments: Any) -> Future[Any]:
        return self._pool.submit(function, *arguments)

    def submit(self, match: Match, first_deal: int, deals: int) -> Future[Played]:
        return self._pool.submit(play_chunk, match, first_deal, deals, self._control)

    def stop(self) -> None:
        self._control.stop = True
        self._control = Control()

    def close(self) -> None:
        # A policy may never return, so nothing waits for the threads.
        self.stop()
        self._pool.shutdown(wait=False, cancel_futures=True)
