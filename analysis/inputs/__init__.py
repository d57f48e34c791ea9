"""The one place where hand-typed input is read: files, `--set`, and numbers."""

from ...sim.reading import PathLike, read_text, user_path
from .document import Document
from .header import FORMAT, read_header, refuse_other_game
from .numbers import parse_games, parse_precision, parse_seed
from .settings import changed_settings, resolve_settings
from .toml import parse_document, read_document
from .validation import validate
from .values import format_toml, format_value, parse_change, parse_value, split_outside_brackets

__all__ = [
    "FORMAT",
    "Document",
    "PathLike",
    "changed_settings",
    "format_toml",
    "format_value",
    "parse_change",
    "parse_document",
    "parse_games",
    "parse_precision",
    "parse_seed",
    "parse_value",
    "read_document",
    "read_header",
    "read_text",
    "refuse_other_game",
    "resolve_settings",
    "split_outside_brackets",
    "user_path",
    "validate",
]
