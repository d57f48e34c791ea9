"""The changes that a search may make: a game's own, the user's, and a handicap."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Final

from pydantic import BaseModel

from ...sim.engine.game import Game, all_games
from ...sim.engine.levers import Lever
from ...sim.engine.registry import extra
from ...sim.engine.settings import Settings, by_seat, in_full
from ...sim.errors import InputError
from ...sim.names import fold, quoted
from ...sim.words import counted, listed
from ..compare.variants import setting_text
from ..inputs import changed_settings, format_value, resolve_settings
from ..inputs.numbers import read_number
from ..inputs.settings import dotted
from ..inputs.vary import Axis

HANDICAP: Final = "handicap"
_STEP: Final = 0.002  # of a range: how far a number is nudged, and a whole one by at least 1
_MOST_LISTED: Final = 8  # values of a range that are all tried; a longer one is optimised


Listing = Callable[[Any, int], Iterable[Lever]]  # from the settings and the least number of players


@dataclass(frozen=True)
class GameLevers:
    """Any that change nothing, or cannot be played, are passed over. So list the standard rules too."""

    for_seats: Listing = lambda settings, players: ()
    for_the_rest: Listing = lambda settings, players: ()  # tried only for other targets
    novice: str | None = None  # a built-in policy that plays as a beginner might


@dataclass(frozen=True)
class Dials:
    """Numbers for the optimiser, each between its ends. Whole ends stand for whole numbers."""

    ends: Sequence[tuple[float, float]]
    start: Sequence[float]
    lever: Callable[[Sequence[float]], Lever | None]

    @property
    def first_point(self) -> list[float]:
        pairs = zip(self.start, self.ends, strict=True)
        return [min(max((value - low) / (high - low), 0), 1) for value, (low, high) in pairs]

    def lever_at(self, point: Sequence[float]) -> Lever | None:
        return self._at(
            [low + place * (high - low) for place, (low, high) in zip(point, self.ends, strict=True)]
        )

    def _at(self, numbers: Sequence[float]) -> Lever | None:
        values = [
            min(max(round(number) if isinstance(low + high, int) else float(f"{number:.3g}"), low), high)
            for number, (low, high) in zip(numbers, self.ends, strict=True)
        ]
        lever = self.lever(values)
        return lever and replace(lever, neighbours=partial(self._around, values))

    def _around(self, values: Sequence[float]) -> list[Lever]:
        found = []
        for index, (low, high) in enumerate(self.ends):
            step = max(_STEP * (high - low), isinstance(low + high, int))
            for moved in (values[index] - step, values[index] + step):
                found.append(self._at([*values[:index], moved, *values[index + 1 :]]))
        return list(filter(None, found))


def player_names(seats: Sequence[int]) -> str:
    """Seats count from 0."""
    return f"player{'s' * (len(seats) > 1)} {listed([str(seat + 1) for seat in seats])}"


def seats_by_value(values: Sequence[int]) -> dict[int, list[int]]:
    """Of those that are not 0."""
    return {value: [seat for seat, own in enumerate(values) if own == value] for value in values if value}


def handicap(points: Sequence[int]) -> Lever:
    parts = [
        f"{player_names(seats)} {'gain' if value > 0 else 'lose'}{'s' * (len(seats) == 1)} "
        + counted(abs(value), "point")
        for value, seats in seats_by_value(points).items()
    ]
    if not parts:
        return Lever({HANDICAP: []}, "Nobody's final score is adjusted: play without a handicap.", 0.5)
    return Lever({HANDICAP: list(points)}, f"In the final scoring, {listed(parts)}.", 1.5 + len(parts) / 2)


def _distance(now: Any, value: Any) -> float:
    """1 for a number that doubles. It has no cap, so that the nearest value that works comes first."""
    are_numbers = {type(now), type(value)} <= {int, float}
    return math.log2(1 + abs(value - now) / max(abs(now), 1)) if are_numbers else 1.0


def _description(settings: BaseModel, key: str) -> str:
    name, _, rest = key.partition(".")
    inner = getattr(settings, name)
    if rest and isinstance(inner, BaseModel):
        return _description(inner, rest)
    return type(settings).model_fields[name].description or ""


class Levers:
    """Those of one search. Each holds just what it changes in the baseline."""

    def __init__(self, game: Game, settings: Settings, counts: Sequence[int]) -> None:
        self._game, self._base, self._counts = game, settings, counts
        self._now = dict(dotted(in_full(settings)))
        own, table = extra(game, GameLevers), (settings, min(counts))
        self._for_seats = self._playable([*game.levers, *own.for_seats(*table), handicap([])])
        self._for_the_rest = self._playable([*game.levers, *own.for_the_rest(*table)])
        is_listed = any(lever.settings.get(HANDICAP) for lever in self._for_seats)
        self.dials_handicaps = game.takes_handicap and not is_listed

    def applied(self, changes: Mapping[str, Any] | Sequence[str]) -> Settings:
        found = resolve_settings(
            self._game, base=self._base, changes=changes, others=all_games(), option="--vary"
        )
        for count in self._counts:
            found.check_players(count)
        return found

    def can_play(self, changes: Mapping[str, Any]) -> bool:
        try:
            return self.applied(changes) != self._base
        except InputError:
            return False

    def _playable(self, levers: Iterable[Lever]) -> list[Lever]:
        return [
            replace(lever, settings=changed_settings(self.applied(lever.settings), self._base))
            for lever in levers
            if self.can_play(lever.settings)
        ]

    def of_game(self, for_seats: bool, for_the_rest: bool) -> list[Lever]:
        return list(dict.fromkeys(self._for_seats * for_seats + self._for_the_rest * for_the_rest))

    def _changing(self, texts: Sequence[str]) -> Lever | None:
        """In the game's own words, if it has some for this change."""
        changes = changed_settings(self.applied(texts), self._base)
        for lever in self._for_seats + self._for_the_rest:
            if lever.settings == changes:
                return lever
        if list(changes) == [HANDICAP]:
            return handicap(changes[HANDICAP])
        sentences, cost = [], 0.0
        for key, value in changes.items():
            now, about = self._now.get(key), _description(self._base, key).split(". ")[0].rstrip(".")
            was = "" if now is None else f", not {format_value(now)}"
            sentences.append(f"Play with {key} = {format_value(value)}{was}{f' ({about})' * bool(about)}.")
            cost += 1 + _distance(now, value)
        return Lever(changes, " ".join(sentences), cost) if changes else None

    def _dialled(self, keys: Sequence[str], values: Sequence[object]) -> Lever | None:
        try:
            return self._changing([f"{key}={value}" for key, value in zip(keys, values, strict=True)])
        except InputError:  # the ends were playable, but not all that lies between
            return None

    def _from_axis(self, axis: Axis) -> list[Lever]:
        if fold(axis.key.partition(".")[0]) in ("players", "policy"):
            raise InputError(
                f"--vary {quoted(axis.key)}: a fix changes settings. "
                "Give the table as --players and --policies."
            )
        found = []
        for text in (f"{axis.key}={setting_text(value)}" for value in axis.values):
            try:
                found.append(self._changing([text]))
            except InputError as error:
                named = str(error).startswith("--vary")
                raise InputError(str(error) if named else f"--vary {quoted(text)}: {error}") from None
        return [lever for lever in found if lever]

    def of_user(self, axes: Sequence[Axis]) -> tuple[list[Lever], list[Dials]]:
        """Long ranges are for the optimiser: each alone, and then all together."""
        levers, ranges = [], []
        for axis in axes:
            tried = self._from_axis(axis)
            levers += tried
            if not (axis.is_range and tried):
                continue
            low, high = sorted(read_number(str(end)) or 0 for end in axis.values)
            now = self._now.get(next(iter(tried[0].settings)))
            if isinstance(now, float):
                low, high = float(low), float(high)
            if isinstance(low, int) and isinstance(high, int) and high - low < _MOST_LISTED:
                levers += filter(None, (self._dialled([axis.key], [value]) for value in range(low + 1, high)))
            elif low < high:
                ranges.append(
                    (axis.key, (low, high), now if isinstance(now, int | float) else (low + high) / 2)
                )
        groups = [[each] for each in ranges] + [ranges] * (len(ranges) > 1)
        unzipped = (zip(*group, strict=True) for group in groups)
        return levers, [Dials(ends, start, partial(self._dialled, keys)) for keys, ends, start in unzipped]

    def handicaps(self, reach: float) -> Dials:
        """Up to `reach` points either way of what each seat has now, against the last seat."""
        seats, reach = min(self._counts), max(1, math.ceil(reach))
        now = by_seat(self._base.handicap, seats)
        start = [points - now[-1] for points in now[:-1]]

        def lever(values: Sequence[float]) -> Lever | None:
            points = [*map(int, values), 0]
            # With several counts, seats beyond these have none, so the others cannot all be raised.
            least = min(points) if len(self._counts) == 1 else 0
            return self._dialled([HANDICAP], [[each - least for each in points] * any(points)])

        return Dials([(points - reach, points + reach) for points in start], start, lever)
