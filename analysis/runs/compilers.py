"""Compiles entry points side by side. numba holds a lock, so other cores can help only as other processes.

A helper only fills the cache. Whatever it fails to leave there is compiled here when it is wanted.
"""

from __future__ import annotations

import gc
import os
import pickle
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any, Final, NamedTuple

from ...sim.engine.game import Game, find_game
from ...sim.engine.policy import Policy
from ...sim.engine.registry import GAME_NAMES
from ...sim.errors import InputError
from ...sim.native.cache import announce, can_write, lacking
from ...sim.policies.bots import deciders, entry_of

_MOST_HELPERS: Final = 3  # each takes some 300 MB, and few commands lack more than four large entry points
OfGame = Callable[[Game], object]  # gives one of a game's entry points


class _Job(NamedTuple):
    title: str
    run: Callable[[], object]
    sent: bytes | None  # None for what a helper cannot find by name


def _jobs(game: Game, entries: Iterable[OfGame], policies: Iterable[Policy]) -> list[_Job]:
    """Those that the cache lacks. The ones that can be sent come last."""
    strategies = dict.fromkeys(each for policy in dict.fromkeys(policies) for each in deciders(game, policy))
    listed = {policy.strategy for policy in game.policies.values()}
    runs: list[tuple[Callable[[], object], bool]] = [(partial(entry, game), True) for entry in entries]
    runs += [(partial(entry_of, game, each), each in listed) for each in strategies]
    jobs = {}
    for run, is_named in runs:
        if lack := lacking(run):
            jobs[lack.key] = _Job(lack.title, run, pickle.dumps(run) if is_named else None)
    return sorted(jobs.values(), key=lambda job: job.sent is not None)


class _Queue:
    """This process takes jobs from the front, and the helpers from the back."""

    def __init__(self, jobs: list[_Job]) -> None:
        self.jobs, self._lock = deque(jobs), threading.Lock()
        self._under_way: list[threading.Thread] = []

    def _take(self, to_send: bool) -> _Job | None:
        with self._lock, suppress(IndexError):
            if not to_send:
                return self.jobs.popleft()
            if self.jobs[-1].sent:
                self._under_way.append(threading.current_thread())
                return self.jobs.pop()
        return None

    def work(self) -> None:
        with suppress(InputError):  # a refusal is remembered, and raised where the policy is wanted
            while job := self._take(to_send=False):
                job.run()
            for feeder in self._under_way:
                feeder.join()

    def feed(self, helper: Any) -> None:
        """A helper writes a line whenever it is idle."""
        with suppress(OSError, ValueError):
            while helper.stdout.readline() and (job := self._take(to_send=True)):
                announce(job.title)
                pickle.dump(job.sent, helper.stdin)
                helper.stdin.flush()
        helper.kill()


def _start_helper() -> subprocess.Popen[bytes]:
    """Not by `multiprocessing`, which would run the user's script again."""
    return subprocess.Popen(
        [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path)), "OPENBLAS_NUM_THREADS": "1"},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    )


def _end(helper: subprocess.Popen[bytes]) -> None:
    with suppress(OSError), helper:
        helper.kill()


def compile_side_by_side(
    game: Game,
    entries: Iterable[OfGame],
    policies: Iterable[Policy],
    cores: int,
    off_thread: Callable[..., Any],
) -> None:
    """Fill the cache with these, if it lacks several. No helper outlives the call."""
    is_embedded = not Path(sys.executable or "").name.lower().startswith("python")
    if cores < 2 or game.name not in GAME_NAMES or game is not find_game(game.name) or is_embedded:
        return
    try:
        jobs = off_thread(_jobs, game, entries, policies)
    except InputError:
        return
    helpers = min(cores - 1, _MOST_HELPERS, len(jobs) - 1, sum(job.sent is not None for job in jobs))
    if helpers < 1 or not can_write():
        return
    queue = _Queue(jobs)
    with ExitStack() as stack:
        with suppress(OSError):
            for _ in range(helpers):
                stack.callback(_end, helper := _start_helper())
                threading.Thread(target=queue.feed, args=(helper,), daemon=True).start()
        stack.callback(queue.jobs.clear)
        off_thread(queue.work)


def serve() -> None:
    """A helper's life. It ends with its input, so also when its parent is killed."""
    # On Windows, loading a library hangs while another thread reads the standard input itself.
    orders = os.fdopen(os.dup(0), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    gc.disable()
    import_module("...sim.native.compiler", __package__)

    def run(sent: bytes) -> None:
        try:
            pickle.loads(sent)()
        finally:
            print(flush=True)

    try:
        print(flush=True)
        worker = ThreadPoolExecutor(1)
        while True:
            worker.submit(run, pickle.load(orders))
    finally:
        os._exit(0)
