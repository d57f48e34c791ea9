"""Files that are written for people, who may edit them. One that they have changed is never touched."""

from __future__ import annotations

import zlib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Final

from .folder import Folder, log

_MADE: Final = ".exported.json"  # each file's checksum as it was written


def _checksum(file: Path) -> int | None:
    return zlib.crc32(file.read_bytes()) if file.exists() else None


def _beside(name: str, word: str) -> str:
    return Path(name).with_suffix(f".{word}{Path(name).suffix}").as_posix()


def write_outputs(
    folder: Folder, files: Mapping[str, bytes | str], unchecked: Iterable[str] = (), ledger: str = _MADE
) -> list[Path]:
    """Write these in place of the earlier ones, and return where each went.

    Of a file that was written with no checksum, as the `unchecked` were, a copy is kept. Files that are
    written at different times each need a `ledger` of their own, or they would take each other's place.
    """
    kept = folder.recall(ledger, None) or list(unchecked)
    made: dict[str, int | None] = kept if isinstance(kept, dict) else dict.fromkeys(kept)
    placed, copies = {}, {}
    for wanted, content in files.items():
        data = content.encode(errors="backslashreplace") if isinstance(content, str) else content
        name = wanted
        while _checksum(folder.path / name) not in (None, made.get(name), zlib.crc32(data)):
            if made.get(name, 0) is None and not (folder.path / _beside(name, "old")).exists():
                copies[_beside(name, "old")] = (folder.path / name).read_bytes()
                break
            name = _beside(name, "new")
        if name != wanted:
            log.warning(
                "%s was changed, so it is left as it is. The new one is %s.", folder.path / wanted, name
            )
        placed[name] = data
    folder.write_all(copies | placed)
    for name, checksum in made.items():
        file = folder.path / name
        is_stale = name not in placed and file.resolve().is_relative_to(folder.path.resolve())
        if is_stale and checksum is not None and _checksum(file) == checksum:
            file.unlink()
    folder.remember(ledger, None, {name: zlib.crc32(data) for name, data in placed.items()})
    return [folder.path / name for name in placed]
