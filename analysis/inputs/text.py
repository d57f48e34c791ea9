"""Reads a file that someone saved by hand, whatever their editor made of it."""

import codecs
import re
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Final

from ...sim.errors import InputError
from ...sim.names import nearest, printable, quoted
from .paths import user_path

MAX_FILE_BYTES: Final = 1_000_000

_MARKS: Final = (  # UTF-32's begins like UTF-16's, so it comes first
    ((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "utf-32"),
    ((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE), "utf-16"),
)
# Western text often decodes as Japanese too, so each encoding also needs bytes that are rare outside it.
_JAPANESE: Final = (
    ("euc_jp", re.compile(rb"[\xa1\xa3-\xa5][\xa1-\xfe]")),
    ("cp932", re.compile(rb"[\x81-\x84\x86-\x90\x98]")),
)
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


def read_text(path: str | Path) -> str:
    """A file's text, with plain newlines."""
    name, file = printable(str(path)), user_path(path)
    try:
        if file.is_dir():
            raise IsADirectoryError(0, "it is a folder")
        with file.open("rb") as stream:
            data = stream.read(MAX_FILE_BYTES + 1)
    except FileNotFoundError:
        raise InputError(f"{name}: there is no such file.{_similar_file(file)}") from None
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or "it is not a valid path"
        raise InputError(f"{name}: cannot read the file: {reason}.") from None
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"{name}: the file is larger than the limit of {MAX_FILE_BYTES:,} bytes.")
    text = decode(data)
    if "\0" in text:
        raise InputError(f"{name}: this is not a text file. Save it as plain text.")
    if not text.strip():  # most likely what a failed `meeplecarlo rules ... > FILE` left behind
        raise InputError(f"{name}: the file is empty.")
    return text


def decode(data: bytes) -> str:
    """The text that these bytes most likely hold. Bytes that mean nothing become U+FFFD."""
    if wide := _wide_encoding(data):
        text = data.decode(wide, errors="replace")
    else:
        # Line by line, since a comment pasted into a UTF-8 file may be in another encoding.
        lines = data.removeprefix(codecs.BOM_UTF8).splitlines(keepends=True)
        legacy = _legacy_encoding(b"".join(line for line in lines if not _decodes(line, "utf-8")))
        text = "".join(
            line.decode("utf-8" if _decodes(line, "utf-8") else legacy, "replace") for line in lines
        )
    return re.sub(r"\r+\n?", lambda m: "\n" * (1 if m[0][-1] == "\n" else len(m[0])), text).rstrip("\x1a")


def _wide_encoding(data: bytes) -> str | None:
    for marks, encoding in _MARKS:
        if data.startswith(marks):
            return encoding
    # With no mark, UTF-16 shows by the zero byte beside each ASCII character.
    even, odd = data[0::2].count(0), data[1::2].count(0)
    if max(even, odd) * 8 > len(data):
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _legacy_encoding(data: bytes) -> str:
    return next((name for name, sign in _JAPANESE if sign.search(data) and _decodes(data, name)), "cp1252")


def _decodes(data: bytes, encoding: str) -> bool:
    try:
        data.decode(encoding)
    except UnicodeDecodeError:
        return False
    return True


def _similar_file(missing: Path) -> str:
    with suppress(OSError):
        names = [file.name for file in islice(missing.parent.iterdir(), _FILES_TO_COMPARE)]
        if close := nearest(missing.name, names):
            return f" Did you mean {quoted(close)}?"
    return ""
