"""The progress bar and notices, on standard error."""

from __future__ import annotations

import logging
import sys
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout

from ..analysis.runs.progress import Watcher, watcher
from ..sim.names import printable


class _Notices(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        # Looked up each time: while the bar is drawn, Rich stands in for the stream and prints above it.
        print(printable(record.getMessage()), file=sys.stderr)


class _Bar(Watcher):
    def __init__(self) -> None:
        from rich.console import Console
        from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

        self.progress = Progress(
            BarColumn(bar_width=20),
            TextColumn("{task.fields[count]}"),
            TimeRemainingColumn(),
            TextColumn("left{task.fields[news]}", markup=False),
            console=Console(stderr=True, markup=False),
            transient=True,
            redirect_stdout=False,
            speed_estimate_period=10,
        )
        self._task = self.progress.add_task("", total=None, count="", news="")

    def _describe(self) -> None:
        task = self.progress.tasks[0]
        total = f" of {task.total:,.0f}" if task.total else ""
        rate = f", {task.speed:,.{0 if task.speed >= 10 else 1}f} a second," if task.speed else ""
        self.progress.update(self._task, count=f"{task.completed:,.0f}{total} games{rate}")

    def restart(self) -> None:
        self.progress.reset(self._task, count="", news="")

    def expect(self, games: int) -> None:
        self.progress.update(self._task, total=games)
        self._describe()

    def advance(self, games: int) -> None:
        self.progress.advance(self._task, games)
        self._describe()

    def tell(self, news: str) -> None:
        self.progress.update(self._task, news=f"; {printable(news)}")


@contextmanager
def notices() -> Iterator[None]:
    """Say when something is compiled, mended or amiss, with no line of our source."""
    log, handler = logging.getLogger("meeplecarlo"), _Notices()
    level = log.level
    log.setLevel(logging.INFO)
    log.addHandler(handler)
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *place, **more: log.warning("%s", message)
            yield
    finally:
        log.removeHandler(handler)
        log.setLevel(level)


@contextmanager
def watching() -> Iterator[None]:
    """The notices, whatever policies print, and on a terminal the bar."""
    with notices(), ExitStack() as stack:
        if sys.stderr.isatty():
            bar = _Bar()
            stack.enter_context(bar.progress)
            stack.callback(watcher.reset, watcher.set(bar))
        with redirect_stdout(sys.stderr):
            yield
