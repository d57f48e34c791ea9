"""What a variant does to the game: the measures that it moves, and whether that is for the worse."""

from __future__ import annotations

from collections.abc import Container, Sequence
from dataclasses import dataclass
from typing import Any, Final

from ...sim.play.match import Match
from ...sim.words import listed
from .. import phrases
from ..runs.details import deals_to_record
from ..runs.session import Session
from ..runs.signatures import is_slow_match
from ..statistics.verdicts import TOLERANCE
from .figures import SKILL, measures_of
from .readings import Reading, games_to_read, read

_NOTABLE: Final = 0.05  # of a measure's size
_SLOW_SHARE: Final = 10  # a slow table plays one of so many deals again
# A mark, a measure, and the change that earns it: as a part of the baseline's, and at least this much.
_MARKS: Final = (
    ("longer", "length", 0.15, 0.0),
    ("duller", "lead_changes", -0.2, 0.1),
    ("duller", "halftime_leader_wins", 0.0, 0.05),
    ("luckier", SKILL, -0.15, TOLERANCE),
)


@dataclass(frozen=True)
class Effects:
    """Of one variant. What it says holds together for a `family` of variants."""

    before: Reading
    after: Reading
    family: int

    def _surely(self, name: str) -> float:
        """The least that the change can be, with its sign."""
        change = self.after.change(name, self.family * len(measures_of(self.after.match.game)))
        return max(change.low, 0) + min(change.high, 0)

    @property
    def marks(self) -> list[str]:
        """With other numbers of players, the lead and the edge of skill are on another scale."""
        found = []
        for mark, name, part, least in _MARKS:
            way = -1 if part < 0 else 1
            limit = max(abs(part * self.before.figure(name).estimate), least)
            comparable = name == "length" or self.before.match.players == self.after.match.players
            if comparable and way * self._surely(name) > 0 and way * self.after.change(name).estimate > limit:
                found.append(mark)
        return list(dict.fromkeys(found))

    @property
    def notable(self) -> list[str]:
        """Measures that surely move, and by a twentieth of their size; the greatest first."""
        parts = {}
        for name, figure in measures_of(self.after.match.game).items():
            size = max(abs(reading.figure(name).estimate) for reading in (self.before, self.after))
            change = phrases.size(self.after.change(name)).estimate
            if self._surely(name) and change > max(_NOTABLE * size, TOLERANCE / 2 * bool(figure.unit)):
                parts[name] = change / size
        return sorted(parts, key=lambda name: -parts[name])

    def moved(self, most: int, but: Container[str] = ()) -> str:
        """Such as "the winning margin by +0.5 (+0.4 to +0.6)". What earned a mark comes first."""
        figures, marks, notable = measures_of(self.after.match.game), self.marks, self.notable
        first = [name for mark, name, *_ in _MARKS if mark in marks and name in notable]
        names = [name for name in dict.fromkeys(first + notable) if name not in but][:most]
        told = [
            f"the {figures[name].words} by {figures[name].change_said(self.after.change(name))}"
            for name in names
        ]
        return listed(told)

    def rows(self) -> list[dict[str, Any]]:
        return [
            {"measure": name, "mean": self.after.figure(name), "change": self.after.change(name)}
            for name in measures_of(self.after.match.game)
        ]


def _deals(matches: Sequence[Match], deals: int) -> int:
    wanted = -(-deals // _SLOW_SHARE) if any(map(is_slow_match, matches)) else deals
    return min(wanted, *map(deals_to_record, matches))


def games_for_effects(matches: Sequence[Match], deals: int) -> int:
    return games_to_read(matches, list(measures_of(matches[0].game)), _deals(matches, deals))


def measure_effects(session: Session, step: str, matches: Sequence[Match], deals: int) -> list[Effects]:
    """Against the first match, on as many of the first `deals` deals as a run would record."""
    readings = read(session, step, matches, list(measures_of(matches[0].game)), _deals(matches, deals))
    return [Effects(readings[0], reading, max(len(matches) - 1, 1)) for reading in readings]
