"""Polars waits for ever in a forked process whose parent had used it, since its threads are not copied."""

from __future__ import annotations

import io
import os
import sys
import threading
from typing import Final

from ...sim.errors import InputError

_SECONDS: Final = 5
_inherited: list[bool] = []

if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=lambda: _inherited.append("polars" in sys.modules))


def _use_polars() -> None:
    import polars as pl

    pl.DataFrame({"one": [2, 1]}).lazy().sort("one").collect().write_parquet(io.BytesIO())


def refuse_broken_fork() -> None:
    """Only a try tells whether the parent had started those threads."""
    if any(_inherited):
        attempt = threading.Thread(target=_use_polars, daemon=True)
        attempt.start()
        attempt.join(_SECONDS)
        if attempt.is_alive():
            raise InputError(
                "this process was forked from one that had used Polars, so it cannot store or open runs. "
                'Start workers with multiprocessing.get_context("spawn").'
            )
        _inherited.clear()
