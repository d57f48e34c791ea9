"""The position of a game that has no form of its own: its view, field by field.

Nothing generic can tell an impossible view, and kernels check no bounds. So such a position carries a
checksum, and is read only as it was written.
"""

from __future__ import annotations

import json
import zlib
from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import Field

from ..kernels.structs import Records, Struct, arrays_of, bytes_of, fields_of
from ..names import quoted
from .position import Impossible, Position, SeatNumber
from .settings import Settings


class ViewPosition(Position):
    seat: Mapping[int, Any] = Field(default_factory=dict)
    players: SeatNumber
    view: tuple[str, ...]
    checksum: int

    def count_players(self) -> int:
        return self.players


def _checksum(you: int, players: int, lines: Sequence[str], settings: Settings) -> int:
    parts = [you, players, lines, settings.model_dump_json(exclude_defaults=True), *settings.declared]
    return zlib.crc32(json.dumps(parts).encode())


def _drop_unused(record: Struct) -> None:
    """Past a list's length may lie what another seat was shown."""
    for name, member in fields_of(type(record)).items():
        inner = getattr(record, name)
        if isinstance(inner, Records):
            member.bytes_in(record)[len(bytes_of(inner)) :] = 0
        for each in inner if isinstance(inner, Records) else [inner] * isinstance(inner, Struct):
            _drop_unused(each)


def describe(view: Any, settings: Settings) -> dict[str, Any]:
    _drop_unused(view := type(view)(bytes_of(view).copy()))
    lines = [f"{name} {json.dumps(numbers.ravel().tolist())}" for name, numbers in arrays_of(view).items()]
    checksum = _checksum(view.seat + 1, view.players, lines, settings)
    return {"you": view.seat + 1, "players": view.players, "view": lines, "checksum": checksum, "seat": {}}


def build(state: Any, position: ViewPosition, settings: Settings) -> None:
    arrays = arrays_of(state)
    if position.checksum != _checksum(position.you, position.players, position.view, settings):
        same = "settings and State" if settings.declared else "settings"
        raise Impossible(
            f"{settings.game_title} takes a position only as replay wrote it, under the same {same}.",
            "checksum",
        )
    for index, line in enumerate(position.view):
        name, _, text = line.partition(" ")
        if name not in arrays or arrays[name].size != len(numbers := json.loads(text)):
            raise Impossible(
                f"{quoted(name)} no longer fits the view of {settings.game_title}.", "view", index
            )
        arrays[name].flat[:] = numbers
