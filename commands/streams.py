"""Keeps standard output for results, and says what became of them if they could not be written."""

import errno
import io
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout


class _Results(io.TextIOWrapper):
    def write(self, text: str) -> int:
        if threading.current_thread() is not threading.main_thread():
            return sys.stderr.write(text)  # a policy that plays on after Ctrl-C or a fault
        try:
            written = super().write(text)
            self.flush()
        except OSError as error:
            os.dup2(os.open(os.devnull, os.O_WRONLY), self.fileno())  # or closing would fail again
            if error.errno in (errno.EPIPE, errno.EINVAL):  # the second is how Windows says it
                sys.exit(1)
            raise OSError(f"cannot write to standard output: {error.strerror}.") from None
        return written


@contextmanager
def own_output() -> Iterator[None]:
    """Within it `print` gives results. All else that is meant for standard output goes to standard error."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would write files and pipes in a code page that lacks most scripts.
            is_chosen = stream.isatty() or os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(encoding=None if is_chosen else "utf-8", errors="backslashreplace")
    if sys.stdout is not sys.__stdout__:  # a program that calls this one has taken charge of it
        yield
        return
    if sys.stdout is None:
        raise OSError("cannot write to standard output: it is closed.")
    descriptor = sys.stdout.fileno()
    if not sys.stdout.isatty():
        # Child processes and C libraries write to the descriptor itself.
        descriptor = os.dup(descriptor)
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
        os.environ.setdefault("COLUMNS", "80")  # or a file would take the width of standard error's terminal
    binary = open(descriptor, "wb", closefd=False)  # noqa: SIM115 (it lasts as long as the process)
    with redirect_stdout(_Results(binary, sys.stdout.encoding, "backslashreplace")):
        yield
