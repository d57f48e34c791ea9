"""Matches a name as someone typed it with the names that exist."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Mapping

from .errors import InputError

_LONGEST_QUOTE = 60
_LONGEST_LIST = 20
# Parts of ordinary writing that `str.isprintable` denies: spaces of other widths, joiners, the tags that
# spell a region's flag, and emoji newer than this Python.
_WRITING = re.compile(
    r"([\xa0\u2000-\u200a\u202f\u205f\u3000\u200c\u200d]"
    r"|\U0001f3f4[\U000e0030-\U000e007a]{3,7}\U000e007f|[\U0001f000-\U0001faff])"
)


def choose(name: str, known: Iterable[str], what: str, aliases: Mapping[str, str] | None = None) -> str:
    """The known name that `name` means, or an InputError that suggests the nearest."""
    known = list(known)
    found = match(name, known, aliases)
    if found is None:
        raise InputError(f"unknown {what} {quoted(name)}. {suggestion(name, known, aliases)}".rstrip())
    return found


def match(name: str, known: Iterable[str], aliases: Mapping[str, str] | None = None) -> str | None:
    """The known name that `name` means, if any. An exact spelling wins over a loose one."""
    known = list(known)
    return name if name in known else _spellings(known, aliases).get(fold(name))


def nearest(name: str, known: Iterable[str], aliases: Mapping[str, str] | None = None) -> str | None:
    """The known name that `name` is most likely a slip for, if any is close."""
    spellings = _spellings(known, aliases)
    close = difflib.get_close_matches(fold(name)[:_LONGEST_QUOTE], spellings, n=1)
    return spellings[close[0]] if close else None


def suggestion(name: str, known: Iterable[str], aliases: Mapping[str, str] | None = None) -> str:
    """A sentence that offers the nearest name, or else lists the names."""
    known = list(known)
    if close := nearest(name, known, aliases):
        return f"Did you mean {quoted(close)}?"
    more = ", ..." if len(known) > _LONGEST_LIST else "."
    return f"Choose from: {', '.join(known[:_LONGEST_LIST])}{more}" if known else ""


def fold(name: str) -> str:
    """One spelling for names that differ only in case, width, or hyphens and spaces for underscores."""
    plain = unicodedata.normalize("NFKC", name).strip().casefold()
    return "".join("_" if c == " " or unicodedata.category(c) == "Pd" else c for c in plain)


def quoted(text: str) -> str:
    """Someone's text, made fit for a message: short, on one line, with nothing unseen in it."""
    short = text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "..."
    return f'"{_escaped(short)}"'


def printable(text: str) -> str:
    """The text with each character that a terminal would act on, or hide, written as an escape."""
    return "".join(part if n % 2 else _escaped(part) for n, part in enumerate(_WRITING.split(text)))


def _escaped(text: str) -> str:
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def _spellings(known: Iterable[str], aliases: Mapping[str, str] | None) -> dict[str, str]:
    return {fold(alias): name for alias, name in (aliases or {}).items()} | {fold(n): n for n in known}
