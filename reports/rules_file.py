"""Writes settings as a commented TOML file to edit."""

import textwrap
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Final, Literal, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from ..analysis.inputs import FORMAT, format_toml
from ..sim.engine.game import Game
from ..sim.engine.settings import Settings, origin_of
from ..sim.names import printable

_WIDTH: Final = 100
_UNBROKEN_SPACE: Final = "\u00a0"  # textwrap keeps it within a line
_ORIGINS: Final = {
    "assumed": "no source gives the default",
    "reviews": "the default rests on reviews or other editions",
    "house rule": "not part of the published game",
}


def rules_file(game: Game, settings: Settings, preface: Sequence[str] = ()) -> str:
    """Every setting with its meaning. The text is strict TOML, and reads back to equal settings."""
    lines = [
        *(line for text in preface for line in (*_comment(printable(text)), "#")),
        *_comment(f"Settings for {game.title}. Edit this file and pass it with --rules."),
        *_comment("A key that you delete goes back to its default."),
        "#",
        *(f"# [{origin}] {meaning}" for origin, meaning in _ORIGINS.items()),
        "",
        f"format = {FORMAT}",
        f"game = {format_toml(game.name)}",
        *_table(settings, "", set()),
    ]
    return "\n".join(lines).replace(_UNBROKEN_SPACE, " ") + "\n"


def _table(table: BaseModel, prefix: str, explained: set[type[BaseModel]]) -> Iterator[str]:
    """A table's own keys, then the tables in it. Of several alike, only the first is explained."""
    fields = type(table).model_fields
    explain = type(table) not in explained
    explained.add(type(table))
    inner = {key: value for key, value in table if isinstance(value, BaseModel | Mapping)}
    # What every game shares comes after what is particular to this one.
    keys = sorted(
        fields.keys() - inner.keys(), key=lambda key: (key in Settings.model_fields, [*fields].index(key))
    )
    yield from _entries(
        [(_assignment(key, getattr(table, key)), _note(fields[key]) if explain else "") for key in keys]
    )
    for key, value in inner.items():
        yield from ("", *_comment(_note(fields[key])), f"[{prefix}{key}]")
        if isinstance(value, BaseModel):
            yield from _table(value, f"{prefix}{key}.", explained)
        else:
            yield from (_assignment(str(name), entry) for name, entry in sorted(value.items()))


def _entries(entries: list[tuple[str, str]]) -> Iterator[str]:
    """Notes go beside the keys if all fit there, else above them."""
    column = max((len(text) for text, _ in entries), default=0)
    beside = [f"{text:{column}}  # {note}" if note else text for text, note in entries]
    if all(len(line) <= _WIDTH and "\n" not in line for line in beside):
        yield from beside
    else:
        for text, note in entries:
            yield from ("", *_comment(note), text)


def _assignment(key: str, value: Any) -> str:
    if isinstance(value, str) and "\n" in value and not set(value) & set('"\\'):
        return f'{key} = """\n{value}"""'
    line = f"{key} = {format_toml(value)}"
    if len(line) <= _WIDTH or not isinstance(value, tuple | list):
        return line
    entries = [f"{format_toml(entry)}," for entry in value]
    rows = entries if isinstance(value[0], str) else textwrap.wrap(" ".join(entries), _WIDTH - 2)
    return "\n".join([f"{key} = [", *(f"  {row}" for row in rows), "]"])


def _note(field: FieldInfo) -> str:
    parts = [field.description or ""]
    if get_origin(field.annotation) is Literal:
        parts.append(f"One of: {', '.join(map(format_toml, get_args(field.annotation)))}.")
    if origin := origin_of(field):
        parts.append(f"[{origin}]".replace(" ", _UNBROKEN_SPACE))
    return " ".join(parts).strip()


def _comment(text: str) -> list[str]:
    return textwrap.wrap(text, _WIDTH, initial_indent="# ", subsequent_indent="# ")
