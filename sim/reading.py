"""Reads a file that someone named and saved by hand, whatever their editor made of it."""

import math
import os
import re
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Final

from .errors import InputError
from .names import nearest, printable, quoted

PathLike = str | os.PathLike[str]
MAX_FILE_BYTES: Final = 1_000_000

_ENCODINGS: Final = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp932", "euc_jp", "cp1252"]
_FILES_TO_COMPARE: Final = 1_000


def user_path(path: PathLike) -> Path:
    """With `~` expanded. Python and Windows never do that, nor a shell in `--out=~/a` or `a,~/bots.py`."""
    text = os.fspath(path)
    if "\0" in text:
        raise InputError(f"{quoted(text)} is not the name of a file.")
    return Path(os.path.expanduser(text))  # noqa: PTH111 (pathlib's raises for an unknown user)


def from_here(file: Path) -> Path:
    """Without the working folder, if it lies within that."""
    with suppress(ValueError, OSError):
        return file.relative_to(Path.cwd())
    return file


def read_bytes(path: str | Path, limit: int) -> bytes:
    name, file = printable(str(path)), user_path(path)
    try:
        if file.is_dir():
            raise IsADirectoryError(0, "it is a folder")
        with file.open("rb") as stream:
            data = stream.read(limit + 1)
    except FileNotFoundError:
        raise InputError(f"{name}: there is no such file.{_similar_file(file)}") from None
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or "it is not a valid path"
        raise InputError(f"{name}: cannot read the file: {reason}.") from None
    if len(data) > limit:
        raise InputError(f"{name}: the file is larger than the limit of {limit:,} bytes.")
    return data


def read_text(path: str | Path) -> str:
    return text_of(read_bytes(path, MAX_FILE_BYTES), printable(str(path)))


def text_of(data: bytes, name: str) -> str:
    """A file's text, with plain newlines."""
    from charset_normalizer import from_bytes

    # A drawn board is nearly all "mess", and English comments say nothing of the encoding: so neither counts.
    readings = from_bytes(
        data,
        cp_isolation=_ENCODINGS,
        threshold=math.inf,
        language_threshold=math.inf,
        preemptive_behaviour=False,
    )
    # They come best first, but by that measure "0, \u22121" in UTF-8 loses to its own mojibake.
    decoded = min(readings, key=lambda each: each.encoding != "utf_8" or "\0" in str(each), default=None)
    if decoded is None or "\0" in str(decoded):
        raise InputError(f"{name}: this is not a text file. Save it as plain text, in UTF-8.")
    text = re.sub(r"\r+\n|\r", "\n", str(decoded)).rstrip("\x1a")
    if not text.strip():  # most likely what a failed `meeplecarlo rules ... > FILE` left behind
        raise InputError(f"{name}: the file is empty.")
    return text


def _similar_file(missing: Path) -> str:
    with suppress(OSError):
        names = [file.name for file in islice(missing.parent.iterdir(), _FILES_TO_COMPARE)]
        if close := nearest(missing.name, names):
            return f" Did you mean {quoted(close)}?"
    return ""
