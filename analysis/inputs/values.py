"""Values on one line, as in `--set KEY=VALUE`: reading and writing."""

import re
from collections.abc import Mapping
from typing import Any, Final

from ...sim.errors import InputError
from ...sim.names import quoted
from .document import Document, KeyPath, Place, located
from .text import narrow
from .toml import MAX_ENTRIES, Reader, read_word

_OPENERS: Final = ("[", "{", '"', "'")
QUOTED: Final = re.compile(
    r'"{3}(?:[^\\]|\\.)*?"{3,5}|"(?:[^"\\]|\\.)*+"' r"|'{3}.*?'{3,5}|'[^']*+'", re.DOTALL
)
_BARE_KEY: Final = re.compile(r"[A-Za-z0-9_-]+")
_BARE_WORD: Final = re.compile(r"[A-Za-z][A-Za-z0-9_-]*")
_ESCAPES: Final = {'"': '\\"', "\\": "\\\\", "\n": "\\n", "\t": "\\t"}


def split_outside_brackets(text: str, separator: str) -> list[str]:
    """Split at one character wherever it is in no brackets or quotes, and strip the parts."""
    plain = narrow(text)
    parts = []
    start = at = depth = 0
    last = separator
    while at < len(plain):
        character = plain[at]
        # A quote opens a string only where a value begins, so an apostrophe in a name is just a letter.
        if character in "\"'" and last in "[{,=:" + separator:
            string = QUOTED.match(text, at) or QUOTED.match(plain, at)
            at = string.end() - 1 if string else len(plain)
        elif character in "[{":
            depth += 1
        elif character in "]}":
            depth = max(0, depth - 1)
        elif character == separator and depth == 0:
            parts.append(text[start:at].strip())
            start = at + 1
        last = last if character.isspace() else character
        at += 1
    return [*parts, text[start:].strip()]


def parse_value(text: str) -> Any:
    """A TOML value, a bare word, or several of those with commas between them as a list."""
    return _read_value(text, quoted(text), (), {})


def parse_change(text: str, option: str = "--set") -> Document:
    """`KEY=VALUE` as a document with that one key."""
    source = f"{option} {quoted(text)[1:-1]}"
    equals = narrow(text).find("=")
    key = narrow(text[: max(equals, 0)]).strip()
    if not key:
        raise located("expected KEY=VALUE.", source, None)
    places: dict[KeyPath, Place] = {}
    return Document(source, {key: _read_value(text[equals + 1 :], source, (key,), places)}, places)


def _read_value(text: str, source: str, path: KeyPath, places: dict[KeyPath, Place]) -> Any:
    if "\n" in text.strip() and not _is_toml(text):
        return text  # a drawn board, whose first indent matters
    parts = split_outside_brackets(text, ",")
    if len(parts) == 1:
        return _read_part(parts[0], source, path, places)
    if len(parts) > MAX_ENTRIES:
        raise located(f"there are more values than the limit of {MAX_ENTRIES:,}.", source, None)
    parts = parts if parts[-1] else parts[:-1]
    return [_read_part(part, source, (*path, n), places) for n, part in enumerate(parts)]


def _read_part(text: str, source: str, path: KeyPath, places: dict[KeyPath, Place]) -> Any:
    if not text:
        raise located("a value is missing. For an empty list write [].", source, None)
    if not _is_toml(text):
        places[path] = Place(written=text)
        return read_word(text)
    reader = Reader(text, source, numbered=False)
    value = reader.only_value(path)
    places.update(reader.places)
    return value


def _is_toml(text: str) -> bool:
    return narrow(text).lstrip().startswith(_OPENERS)


def format_value(value: Any) -> str:
    """One line that `parse_value` reads back. It is TOML, but a plain word goes without quotes."""
    if isinstance(value, str) and _BARE_WORD.fullmatch(value) and read_word(value) == value:
        return value
    return format_toml(value)


def format_toml(value: Any) -> str:
    """A value as one line of strict TOML."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        return str(value)
    if isinstance(value, str):
        letters = (_ESCAPES.get(c) or (c if c.isprintable() else f"\\U{ord(c):08X}") for c in value)
        return f'"{"".join(letters)}"'
    if isinstance(value, Mapping):
        pairs = (f"{_format_key(str(key))} = {format_toml(inner)}" for key, inner in value.items())
        return f"{{ {', '.join(pairs)} }}" if value else "{}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(format_toml, value))}]"
    raise InputError(f"a value of type {type(value).__name__} cannot be written as TOML.")


def _format_key(key: str) -> str:
    return key if _BARE_KEY.fullmatch(key) else format_toml(key)
