"""What the settings of every game have in common.

Kernels check no bounds, so whatever cannot be played or would pass a limit is refused here.
"""

import json
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, ClassVar, Final, Literal

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    SerializationInfo,
    SerializerFunctionWrapHandler,
    model_serializer,
    model_validator,
)
from pydantic.fields import FieldInfo

from ..errors import InputError

MAX_HANDICAP: Final = 1_000
MAX_HANDICAP_ENTRIES: Final = 100

# Where a default comes from, if not from the rules as published.
Origin = Literal["assumed", "reviews", "house rule"]


class SettingError(InputError):
    """Settings that cannot be played, with what a reader of files needs to point at the right line.

    `keys` are the settings that conflict, dotted and relative to the table that found it. `row` counts
    from 1 in a setting that is text of several lines.
    """

    def __init__(self, message: str, *keys: str, row: int | None = None) -> None:
        super().__init__(message)
        self.keys = keys
        self.row = row


def setting(default: Any, description: str, origin: Origin | None = None, **bounds: Any) -> Any:
    """A field with its default (`...` for none), the text that explains it, and pydantic's bounds."""
    return Field(default, description=description, json_schema_extra={"origin": origin}, **bounds)


def origin_of(field: FieldInfo) -> str | None:
    extra = field.json_schema_extra
    origin = extra.get("origin") if isinstance(extra, dict) else None
    return origin if isinstance(origin, str) else None


def merged(base: Any, changes: Any) -> Any:
    """`changes` laid over `base`: tables merge, and anything else replaces."""
    if isinstance(base, BaseModel):
        base = base.model_dump()
    if not (isinstance(base, Mapping) and isinstance(changes, Mapping)):
        return changes
    result = dict(base)
    spelled = {str(key): key for key in base}  # TOML and JSON write a player count as text
    for written, value in changes.items():
        key = spelled.get(str(written), written)
        result[key] = merged(base.get(key), value)
    return result


class Table(BaseModel):
    """A group of settings. A table within it that is given in part keeps its other defaults."""

    model_config = ConfigDict(frozen=True, extra="forbid", validate_default=True, defer_build=True)

    # Settings that format 1 began without. Stored runs are known by a hash of their settings as JSON, so
    # that leaves these out while they have their defaults.
    added_keys: ClassVar[tuple[str, ...]] = ()

    @model_serializer(mode="wrap")
    def _as_stored(self, dump: SerializerFunctionWrapHandler, info: SerializationInfo) -> Any:
        data, fields = dump(self), type(self).model_fields
        for name in self.added_keys if info.mode_is_json() else ():
            if getattr(self, name) == fields[name].default:
                data.pop(name, None)
        return data

    @model_validator(mode="before")
    @classmethod
    def _complete_tables(cls, given: Any) -> Any:
        if not isinstance(given, Mapping):
            return given
        return merged({key: f.default for key, f in cls.model_fields.items() if key in given}, given)


class Settings(Table):
    """The settings of one game. A subclass adds its fields and sets the class variables."""

    game_title: ClassVar[str] = "this game"
    min_players: ClassVar[int] = 2
    max_players: ClassVar[int] = 6
    declared: ClassVar[tuple[Any, ...]] = ()  # the fields of a state that may be edited, as JSON

    handicap: tuple[Annotated[int, Field(ge=-MAX_HANDICAP, le=MAX_HANDICAP)], ...] = setting(
        (),
        "Points added to the final score of seat 1, seat 2 and so on. Seats not listed get none.",
        "house rule",
        max_length=MAX_HANDICAP_ENTRIES,
    )

    def check_players(self, players: int) -> None:
        """Raise InputError unless this many can play with these settings."""
        if not self.min_players <= players <= self.max_players:
            counts = " to ".join(map(str, sorted({self.min_players, self.max_players})))
            raise InputError(f"{self.game_title} is for {counts} players, not {players}.")
        check_seats("handicap", self.handicap, players)


def check_seats(key: str, entries: Sequence[int], players: int, usual: int = 0) -> None:
    """A list with an entry for each seat may run past the last only with what changes nothing."""
    for seat, entry in enumerate(entries[players:], start=players + 1):
        if entry != usual:
            raise SettingError(f'"{key}" has {entry} for seat {seat}, but there are {players} players.', key)


def by_seat(entries: Sequence[int], players: int, usual: int = 0) -> tuple[int, ...]:
    return (*entries, *[usual] * players)[:players]


def in_full(settings: Settings) -> dict[str, Any]:
    """Every setting as plain JSON values, the `added_keys` too."""
    plain: dict[str, Any] = json.loads(json.dumps(settings.model_dump()))
    return plain
