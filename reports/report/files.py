"""Where a report goes. No file is replaced but an earlier report's, as it was written."""

from __future__ import annotations

import contextlib
import os
import re
import zlib
from pathlib import Path
from typing import Final

from ...analysis.inputs import PathLike, user_path
from ...analysis.report.result import Report
from ...analysis.result import basis_of
from ...analysis.runs.folder import Folder, StorageError, claimed
from ...analysis.runs.outputs import write_outputs
from ...sim.errors import InputError
from ...sim.files import write_whole
from .figures import draw
from .forms import MARK, markdown, page

_SUFFIXES: Final = (".html", ".htm", ".md")
_STAMP: Final = (
    "<!-- A meeplecarlo report ({:08x}). Making it again replaces this file, unless it is edited. -->"
)
_PICTURES: Final = {"kind": "report's pictures"}


def _stamped(text: str) -> str:
    return text.replace(MARK, _STAMP.format(zlib.crc32(text.encode(errors="backslashreplace"))), 1)


def _is_untouched(path: Path) -> bool:
    """Whether it is a report as it was written. One with no checksum is taken to be."""
    if not path.is_file():
        return False
    with path.open(encoding="utf-8", errors="replace") as file:
        start = file.read(200)
        if not (stamp := re.search(re.escape(_STAMP).replace(re.escape("{:08x}"), r"\w+"), start)):
            return MARK in start
        text = start + file.read()
    return _stamped(text.replace(stamp[0], MARK, 1)) == text


def _pictures_beside(path: Path) -> Path | None:
    return path.with_name(f"{path.stem}-files") if path.suffix.lower() == ".md" else None


def checked_out(out: PathLike) -> Path:
    """Refuse before any game is played what could not be written after."""
    path = user_path(out)
    if path.suffix.lower() not in _SUFFIXES:
        raise InputError(
            "--out takes the name of a page or of a Markdown file, such as report.html or report.md."
        )
    try:
        if os.path.lexists(path) and not _is_untouched(path):
            raise InputError(
                f"{path} exists, and is not a report of meeplecarlo's, or was edited. Choose another --out."
            )
        above = next(folder for folder in path.absolute().parents if folder.exists())
        if not (above.is_dir() and os.access(above, os.W_OK)):
            raise InputError(f"cannot use {path} for --out: {above} is not a folder that can be written in.")
    except InputError:
        raise
    except (OSError, ValueError) as error:
        raise InputError(
            f"cannot use {path} for --out: {getattr(error, 'strerror', None) or error}."
        ) from None
    if (pictures := _pictures_beside(path)) and os.path.lexists(pictures):
        with claimed(pictures) as folder:
            folder.earlier_manifest(_PICTURES)
    return path


def _replace(path: Path, text: str) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        # An earlier report with no checksum may have been edited.
        earlier, copy = path.read_bytes() if path.exists() else b"", path.with_suffix(f".old{path.suffix}")
        if MARK.encode() in earlier[:200] and earlier != text.encode(errors="backslashreplace"):
            write_whole({copy: earlier}, new=True)
        write_whole({path: _stamped(text)})
    except OSError as error:
        raise StorageError(f"cannot write {error.filename or path}: {error.strerror or error}.") from None


def _replace_pictures(folder: Folder, files: dict[str, bytes]) -> None:
    earlier = (folder.earlier_manifest(_PICTURES) or {}).get("files", [])
    folder.write_manifest(_PICTURES)
    write_outputs(folder, files, unchecked=earlier)


def write(report: Report, out: Path, results: Path | None = None) -> None:
    with claimed(results) if results else contextlib.nullcontext() as kept:
        drawn = draw(basis_of(report), kept)
    path = checked_out(out)  # again, since the games may have taken a while
    if (pictures := _pictures_beside(path)) is None:
        _replace(path, page(basis_of(report), drawn))
    else:
        files = {f"{name}.svg": each.svg for name, each in drawn.items()}
        with claimed(pictures) as folder:
            _replace_pictures(folder, files | {f"{name}.csv": each.table.csv for name, each in drawn.items()})
        _replace(path, markdown(basis_of(report), drawn, pictures.name))
    report.path = path
