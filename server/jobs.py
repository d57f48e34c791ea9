"""Slow work, whose progress the page asks for while it waits."""

from __future__ import annotations

import logging
import threading
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from typing import Any

from ..analysis.runs.progress import Watcher, watcher
from ..sim.errors import InputError


class Stale(InputError):
    """A request is about a game or a position that has moved on."""


class _Job(Watcher):
    def __init__(self, key: Hashable) -> None:
        self.key, self.result = key, Future[Any]()
        self.done = self.total = 0
        self.is_dropped = False

    def restart(self) -> None:
        self.done = self.total = 0

    def expect(self, games: int) -> None:
        self.total = games

    def advance(self, games: int) -> None:
        if self.is_dropped:
            raise Stale("the search was stopped, since things have moved on in another tab.")
        self.done += games


class Jobs(logging.Handler):
    """One at a time under each name. It handles the compiler's log, to say what is waited for."""

    def __init__(self) -> None:
        super().__init__()
        self._jobs: dict[str, _Job] = {}
        self._mutex, self._notice = threading.Lock(), ""

    def emit(self, record: logging.LogRecord) -> None:
        self._notice = record.getMessage()

    def drop(self, name: str) -> None:
        if job := self._jobs.pop(name, None):
            job.is_dropped = True

    def run(self, name: str, key: Hashable, work: Callable[[], Any]) -> Any:
        """With the key of the last job of this name, as after a reload, it shares that one's result."""
        with self._mutex:
            job = self._jobs.get(name)
            is_new = job is None or job.key != key
            if job is None or is_new:
                self.drop(name)
                job = self._jobs[name] = _Job(key)
                self._notice = ""
        if is_new:
            token = watcher.set(job)
            try:
                job.result.set_result(work())
            except BaseException as error:
                job.key = object()  # so that it is tried anew
                job.result.set_exception(error)
            finally:
                watcher.reset(token)
        return job.result.result()

    def progress(self) -> dict[str, Any]:
        return {
            name: {"done": job.done, "total": job.total, "notice": "" if job.total else self._notice}
            for name, job in list(self._jobs.items())
            if not job.result.done()
        }
