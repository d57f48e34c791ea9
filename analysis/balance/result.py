"""The result of `balance`."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any, Final

from ..compare.figures import SEAT_GAP
from ..compare.readings import Reading
from ..result import Result, as_json, table
from .brief import Brief, Readings
from .findings import Found, about_fix, cautions, headlines, verdict
from .proof import Fix

if TYPE_CHECKING:
    import polars as pl

FIX_FILE: Final = "fix.toml"


def _least_fair(readings: Readings) -> Reading:
    return max(readings, key=lambda reading: reading.figure(SEAT_GAP).estimate)


def _figures(brief: Brief, readings: Readings) -> dict[str, Any]:
    """Each at the count of players at which it is worst."""
    aimed = {each.name: brief.furthest(readings, each)[1].figure(each.name) for each in brief.targets}
    return aimed | {SEAT_GAP: _least_fair(readings).figure(SEAT_GAP)}


def _level_rows(fix: Fix) -> Iterator[dict[str, Any]]:
    for level in fix.levels:
        for before, after in zip(level.before, level.after, strict=True):
            for name in dict.fromkeys([*fix.brief.names, SEAT_GAP]):
                yield {
                    "level": level.label,
                    "players": after.match.players,
                    "games": after.games,
                    "figure": name,
                    "before": before.figure(name),
                    "after": after.figure(name),
                    "change": after.change(name),
                }


def _seat_rows(fix: Fix) -> Iterator[dict[str, Any]]:
    for level in fix.levels:
        for reading in level.after:
            for seat, share in enumerate(reading.seats, start=1):
                yield {
                    "level": level.label,
                    "players": reading.match.players,
                    "seat": seat,
                    "win_share": share,
                }


def _effect_rows(fix: Fix) -> Iterator[dict[str, Any]]:
    return ({"players": each.after.match.players, **row} for each in fix.effects for row in each.rows())


def _summary(fix: Fix) -> dict[str, Any]:
    return {
        "text": fix.candidate.text,
        "disturbance": round(fix.candidate.cost, 2),
        "verdict": verdict(fix),
        **_figures(fix.brief, fix.levels[0].after),
    }


def _levels_and_seats(fix: Fix) -> dict[str, Any]:
    return {"levels": as_json(_level_rows(fix)), "seats": as_json(_seat_rows(fix))}


def fix_as_json(fix: Fix) -> dict[str, Any]:
    return (
        as_json([_summary(fix)])[0]
        | {"settings": fix.candidate.settings, "marks": fix.marks}
        | {"overshoots": [level.label for level in fix.levels if fix.overshoots(level)]}
        | {"cautions": cautions(fix), **_levels_and_seats(fix), "side_effects": as_json(_effect_rows(fix))}
    )


class Balance(Result[Found]):
    """The least disturbing changes of the rules that meet a goal. `balance` makes one."""

    _TABLES = ("fixes", "levels", "seats", "side_effects", "tried")

    def __init__(self, found: Found, command: str) -> None:
        super().__init__(found, found.brief, command)

    @cached_property
    def findings(self) -> list[str]:
        return [*headlines(self._basis), *(told for fix in self._basis.fixes[:1] for told in about_fix(fix))]

    @property
    def settings(self) -> dict[str, Any]:
        """What the first fix changes, as `settings=` takes it. Empty if there is no fix."""
        return self._basis.fixes[0].candidate.settings if self._basis.fixes else {}

    @property
    def fixes(self) -> pl.DataFrame:
        """Up to three, best first, with their figures on fresh deals."""
        return table(
            {"fix": number, **_summary(fix), "marks": ", ".join(fix.marks)}
            for number, fix in enumerate(self._basis.fixes, start=1)
        )

    def _numbered(self, rows: Any) -> pl.DataFrame:
        every = enumerate([self._basis.unchanged, *self._basis.fixes])
        return table({"fix": number, **row} for number, fix in every for row in rows(fix))

    @property
    def tables(self) -> dict[str, pl.DataFrame]:
        """Those of `fixes`, `levels`, `seats`, `side_effects` and `tried` that have rows."""
        found = self._basis
        tried = (
            {"text": each.text, "disturbance": round(each.cost, 2), "games": readings[0].games}
            | _figures(found.brief, readings)
            for each, readings in found.tried.items()
        )
        numbered = map(self._numbered, (_level_rows, _seat_rows, _effect_rows))
        every = zip(self._TABLES, (self.fixes, *numbered, table(tried)), strict=True)
        return {name: rows for name, rows in every if len(rows)}

    def _facts(self) -> dict[str, Any]:
        found, brief = self._basis, self._basis.brief
        return {
            "player_counts": list(brief.counts),
            "games": found.games,
            "targets": [target.as_dict() for target in brief.targets],
            "needed": {"met": False, "missed": True}.get(found.outcome),
            "baseline": as_json([_figures(brief, found.unchanged.levels[0].after)])[0]
            | _levels_and_seats(found.unchanged),
            "tried": len(found.tried),
            "practice_games": found.practice,
            "fixes": list(map(fix_as_json, found.fixes)),
        }

    def _size(self) -> str:
        return f"{len(self._basis.tried)} changes tried"
