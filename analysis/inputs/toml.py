"""Reads TOML as people type it, and remembers the line of every value.

No TOML library forgives slips or reports the line of a key, so the structure is read here. Escapes in
strings are left to tomllib. A date is read as text.
"""

import re
import tomllib
from contextlib import suppress
from pathlib import Path
from typing import Any, Final

from ...sim.errors import InputError
from ...sim.names import quoted
from ...sim.reading import read_text
from .document import Document, Index, KeyPath, Place, key_name, located
from .numbers import read_number
from .text import narrow

MAX_NESTING: Final = 16
MAX_ENTRIES: Final = 20_000

_SPACE: Final = re.compile(r"[^\S\n]*")
_BLANK: Final = re.compile(r"(?:\s+|#[^\n]*)*+")
_KEY: Final = re.compile(r"[\w-]++(?: +[\w-]++)*+")
_WORD: Final = re.compile(r"[^,\]}#\n]*")
_STRINGS: Final = {
    '"""': re.compile(r'((?:[^"\\]|\\.|"(?!"")|"(?="""))*+)"""', re.DOTALL),
    "'''": re.compile(r"((?:[^']|'(?!'')|'(?='''))*+)'''"),
    '"': re.compile(r'((?:[^"\\\n]|\\.)*+)"'),
    "'": re.compile(r"([^'\n]*+)'"),
}
_ESCAPE: Final = re.compile(r"\\(?:(e)|x([0-9A-Fa-f]{2})|.)")
_WINDOWS_PATH: Final = re.compile(r"[A-Za-z]:\\[^\\]|(?:\.\.?\\[^\\]|.*\\[ex]).*\.(?i:py|toml)")


def read_document(path: str | Path) -> Document:
    """The contents of a file."""
    return parse_document(read_text(path), str(path))


def parse_document(text: str, source: str) -> Document:
    """The contents of a text that has plain newlines. `source` names it in messages."""
    reader = Reader(text, source)
    return Document(source, reader.tables(), reader.places)


def read_word(word: str) -> bool | int | float | str:
    """What a value without quotes stands for."""
    if (plain := narrow(word).strip().lower()) in ("true", "false"):
        return plain == "true"
    number = read_number(word)
    return word.strip() if number is None else number


def _older_escape(escape: re.Match[str]) -> str:
    """TOML 1.1's two new escapes as 1.0 spells them, which is all that tomllib may know."""
    code = "1b" if escape[1] else escape[2]
    return f"\\u00{code}" if code else escape[0]


class Reader:
    """One pass over a text. Syntax is looked for in its narrow twin; strings come from the text itself."""

    def __init__(self, text: str, source: str, *, numbered: bool = True) -> None:
        self.places: dict[KeyPath, Place] = {}
        self._text, self._plain = text, narrow(text)
        self._source, self._numbered = source, numbered
        self._at, self._line = 0, 1

    def tables(self) -> dict[str, Any]:
        """The whole text, as a file."""
        root: dict[str, Any] = {}
        table = root
        path: KeyPath = ()
        while self._skip_blank():
            if self._take("["):
                table, path = self._header(root)
            else:
                self._pair(table, path, whole_line=True)
            if self._next() not in ("", "\n", "#"):
                raise self._unexpected("the end of the line")
        return root

    def only_value(self, path: KeyPath) -> Any:
        """The whole text, as one value."""
        self._skip_blank()
        value = self._value(path)
        if self._skip_blank():
            raise self._unexpected("the end of the value")
        return value

    def _header(self, root: dict[str, Any]) -> tuple[dict[str, Any], KeyPath]:
        repeated = self._take("[")
        keys = self._keys()
        if not (self._take("]") and (not repeated or self._take("]"))):
            raise self._unexpected('"]" after the name of the table')
        if not repeated:
            return self._descend(root, (), keys)
        table, path = self._descend(root, (), keys[:-1])
        path = (*path, keys[-1])
        entries = table.setdefault(keys[-1], [])
        if not isinstance(entries, list):
            raise self._set_twice(path)
        self._note(path)
        self._note((*path, len(entries)))
        entries.append({})
        return entries[-1], (*path, Index(len(entries) - 1))

    def _descend(
        self, table: dict[str, Any], path: KeyPath, keys: list[str]
    ) -> tuple[dict[str, Any], KeyPath]:
        for key in keys:
            path = (*path, key)
            inner = table.setdefault(key, {})
            self._note(path)
            if isinstance(inner, list) and inner and isinstance(inner[-1], dict):
                inner, path = inner[-1], (*path, Index(len(inner) - 1))
            if not isinstance(inner, dict):
                raise self._set_twice(path)
            table = inner
        return table, path

    def _pair(self, table: dict[str, Any], path: KeyPath, *, whole_line: bool) -> None:
        keys = self._keys()
        if not self._take("="):
            raise self._unexpected(f'"=" after {quoted(".".join(keys))}')
        table, path = self._descend(table, path, keys[:-1])
        path = (*path, keys[-1])
        if keys[-1] in table:
            raise self._set_twice(path)
        value = self._value(path)
        if whole_line and self._next() == "," and not isinstance(value, list | dict):
            value = self._list_without_brackets(value, path)
        elif whole_line:
            self._take(",")
        table[keys[-1]] = value

    def _list_without_brackets(self, first: Any, path: KeyPath) -> Any:
        values = [first]
        while self._take(",") and self._next() not in ("", "\n", "#"):
            values.append(self._value((*path, Index(len(values)))))
        if len(values) == 1:
            return first
        self.places[*path, 0] = self.places[path]
        self.places[path] = Place(self.places[path].line)
        return values

    def _keys(self) -> list[str]:
        keys: list[str] = []
        while not keys or self._take("."):
            if self._next() in _STRINGS:
                keys.append(self._string())
            elif key := self._match(_KEY):
                keys.append(narrow(key))
            else:
                raise self._unexpected('"key = value", "[table]" or "# comment"')
            self._check_depth(len(keys))
        return keys

    def _value(self, path: KeyPath) -> Any:
        start, line = self._at, self._line
        if self._next() in _STRINGS:
            self._note(path)
            text = self._string()
            if self._numbered and self._line > line:
                rows = self._plain[start : self._at].strip()[3:]
                blank_rows = rows[: len(rows) - len(rows.lstrip())].count("\n")
                self.places[path] = Place(line, first_row=line + blank_rows)
            return text
        if self._take("["):
            self._note(path)
            values: list[Any] = []
            while self._more("]", line):
                values.append(self._value((*path, Index(len(values)))))
                self._separator("]", line)
            return values
        if self._take("{"):
            self._note(path)
            table: dict[str, Any] = {}
            while self._more("}", line):
                self._pair(table, path, whole_line=False)
                self._separator("}", line)
            return table
        word = self._match(_WORD).strip()
        if not word:
            raise self._unexpected("a value")
        self._note(path, word)
        return read_word(word)

    def _more(self, closer: str, opened: int) -> bool:
        if not self._skip_blank():
            raise self._error(f'a closing "{closer}" is missing.', opened)
        return not self._take(closer)

    def _separator(self, closer: str, opened: int) -> None:
        if self._skip_blank() and not self._take(",") and self._next() != closer:
            since = f" (to close the bracket of line {opened})" if opened < self._line else ""
            raise self._unexpected(f'"," or "{closer}"{since}')

    def _string(self) -> str:
        straight = self._text[self._at] in _STRINGS
        quote = next(q for q in _STRINGS if (self._text if straight else self._plain).startswith(q, self._at))
        start = self._at + len(quote)
        # Between straight quotes a curly one is text, unless nothing else closes the string.
        found = _STRINGS[quote].match(self._text, start) if straight else None
        found = found or _STRINGS[quote].match(self._plain, start)
        if not found:
            raise self._error(f"a closing {quote} is missing.")
        self._advance(found.end())
        body = self._text[start : found.end(1)]
        if quote[0] == '"' and "\\" in body:
            with suppress(tomllib.TOMLDecodeError):  # no escape, so the backslash is meant as it stands
                text: str = tomllib.loads(f"text = {quote}{_ESCAPE.sub(_older_escape, body)}{quote}")["text"]
                # No file has a control character in its name, so "C:\new\bots.py" has only one reading.
                if not (_WINDOWS_PATH.match(body) and re.search(r"[\x00-\x1f\x7f-\x9f]", text)):
                    return text
        return body.removeprefix("\n")

    def _note(self, path: KeyPath, written: str = "") -> None:
        self._check_depth(len(path))
        if len(self.places) >= MAX_ENTRIES:
            raise self._error(f"there are more values than the limit of {MAX_ENTRIES:,}.")
        self.places.setdefault(path, Place(self._line if self._numbered else None, written))

    def _check_depth(self, depth: int) -> None:
        if depth > MAX_NESTING:
            raise self._error(f"lists and tables are nested deeper than the limit of {MAX_NESTING}.")

    def _next(self) -> str:
        """The next character on this line that is not a space; empty at the end of the text."""
        self._match(_SPACE)
        return self._plain[self._at : self._at + 1]

    def _take(self, character: str) -> bool:
        found = self._next() == character
        self._at += found
        return found

    def _skip_blank(self) -> bool:
        """Pass spaces, newlines and comments, and tell whether anything is left."""
        self._match(_BLANK)
        return self._at < len(self._text)

    def _match(self, pattern: re.Pattern[str]) -> str:
        start = self._at
        if found := pattern.match(self._plain, start):
            self._advance(found.end())
        return self._text[start : self._at]

    def _advance(self, to: int) -> None:
        self._line += self._text.count("\n", self._at, to)
        self._at = to

    def _set_twice(self, path: KeyPath) -> InputError:
        return self._error(set_twice(path, self.places[path]))

    def _unexpected(self, wanted: str) -> InputError:
        rest = self._text[self._at :].partition("\n")[0].strip()
        return self._error(f"expected {wanted}, but found {quoted(rest) if rest else 'nothing'}.")

    def _error(self, message: str, line: int | None = None) -> InputError:
        return located(message, self._source, (line or self._line) if self._numbered else None)


def set_twice(path: KeyPath, first: Place) -> str:
    earlier = f", first on line {first.line}" if first.line else ""
    return f"{key_name(path)} is set twice{earlier}. Keep one."
