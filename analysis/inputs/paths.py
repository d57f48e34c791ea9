"""Paths as people type them."""

import os
from pathlib import Path

from ...sim.errors import InputError
from ...sim.names import quoted

PathLike = str | os.PathLike[str]


def user_path(path: PathLike) -> Path:
    """With `~` expanded. Python and Windows never do that, nor a shell in `--out=~/a` or `a,~/bots.py`."""
    text = os.fspath(path)
    if "\0" in text:
        raise InputError(f"{quoted(text)} is not the name of a file.")
    return Path(os.path.expanduser(text))  # noqa: PTH111 (pathlib's raises for an unknown user)
