"""Entry points that compile in a moment, and that another process can find by name."""

import os

from meeplecarlo.sim.kernels.kernel import kernel
from meeplecarlo.sim.native.cache import _only_loading, entry_point, lacking

from .command_line import wait_until


def tiny_entry(number, note, after, game):
    """Its compiler waits for the file `after`, if there is one, and leaves its process id in `note`."""

    def entry():
        return entry_point(kernel(lambda: number), (), "a number")

    if not _only_loading.get() and lacking(entry):
        wait_until(lambda: after is None or after.exists())
        note.write_text(str(os.getpid()), encoding="utf-8")
    return entry()
