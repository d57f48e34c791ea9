"""Ctrl-C as a request to stop, so that it never lands in the middle of the bookkeeping."""

from __future__ import annotations

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any


class Interrupted(KeyboardInterrupt):
    """A job was stopped by Ctrl-C. `partial` holds its results so far, where it has any."""

    partial: Any = None


@contextmanager
def noting_ctrl_c() -> Iterator[list[int]]:
    """Gives a list that is no longer empty once Ctrl-C is pressed. A second press raises as usual."""
    pressed: list[int] = []
    on_main_thread = threading.current_thread() is threading.main_thread()
    if not on_main_thread or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield pressed
        return

    def note(number: int, frame: object) -> None:
        if pressed:
            raise Interrupted
        pressed.append(number)

    signal.signal(signal.SIGINT, note)
    try:
        yield pressed
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
