"""Writes files whole or not at all."""

from __future__ import annotations

import os
import time
import uuid
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Final

_WAITS: Final = (0.05, 0.2, 0.5, 1, 3)  # seconds


def _replace(draft: Path, path: Path) -> None:
    """Windows refuses while another program has either open, as a virus scanner does for a moment."""
    for wait in _WAITS:
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(wait)
    draft.replace(path)


def write_whole(
    files: Mapping[Path, bytes | str], *, drafts: Path | None = None, new: bool = False, durable: bool = False
) -> None:
    """All are written under other names first, so that a kill or a full disk leaves the old files or none.

    The drafts lie beside their files, or in the folder `drafts`. With `new`, a file that exists is an error.
    """
    drafted = {path: (drafts or path.parent) / f".{uuid.uuid4().hex}.draft" for path in files}
    try:
        for path, content in files.items():
            with drafted[path].open("wb") as file:
                file.write(content.encode(errors="backslashreplace") if isinstance(content, str) else content)
                if durable:
                    file.flush()
                    os.fsync(file.fileno())
        for path, draft in drafted.items():
            if new:
                path.touch(exist_ok=False)
            _replace(draft, path)
    except OSError as error:
        error.filename, error.filename2 = str(path), None  # and not its draft
        raise
    finally:
        for draft in drafted.values():
            with suppress(OSError):
                draft.unlink()
