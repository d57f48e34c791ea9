"""Reads a file that someone saved by hand, whatever their editor made of it."""

import math
import re
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Final

from ...sim.errors import InputError
from ...sim.names import nearest, printable, quoted
from .paths import user_path

MAX_FILE_BYTES: Final = 1_000_000

_ENCODINGS: Final = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp932", "euc_jp", "cp1252"]
_FILES_TO_COMPARE: Final = 1_000

_NARROW: Final = (
    {code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}  # full-width ASCII
    | dict.fromkeys(map(ord, "\u00a0\u2007\u2009\u200b\u200e\u200f\u202f\u3000\ufeff"), " ")
    | dict.fromkeys(map(ord, "\u201c\u201d\u201e\u201f\u00ab\u00bb\u300c\u300d"), '"')
    | dict.fromkeys(map(ord, "\u2018\u2019\u201a\u201b"), "'")
    | dict.fromkeys(map(ord, "\u2010\u2011\u2012\u2013\u2212"), "-")
    | {0x3001: ","}
)


def narrow(text: str) -> str:
    """The text with ASCII for its full-width and typographic look-alikes, character for character."""
    return text.translate(_NARROW)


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
    """A file's text, with plain newlines."""
    from charset_normalizer import from_bytes

    name, data = printable(str(path)), read_bytes(path, MAX_FILE_BYTES)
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
