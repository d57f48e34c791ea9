"""Where a game's page, record or position goes. No file is ever replaced."""

from __future__ import annotations

import os
from pathlib import Path

from ...analysis.inputs import PathLike, user_path
from ...sim.errors import InputError
from ...sim.files import write_whole


def is_page(out: PathLike) -> bool:
    return user_path(out).suffix.lower() in (".html", ".htm")


def new_path(out: PathLike) -> Path:
    if os.path.lexists(path := user_path(out)):
        raise InputError(f"{out} exists already. Remove it, or choose another --out.")
    return path


def write_new(path: Path, text: str) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole({path: text}, new=True)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot make {path}: {getattr(error, 'strerror', None) or error}.") from None
