"""The result of `check_policy`."""

from __future__ import annotations

from collections import Counter
from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Any

from ...sim.names import quoted
from ...sim.play.match import Match
from ...sim.policies.bots import chain
from ...sim.words import counted, listed
from ..phrases import percent, plain_percent
from ..result import Result, table
from ..statistics.estimate import Estimate

if TYPE_CHECKING:
    import polars as pl


@dataclass(frozen=True)
class Failure:
    message: str
    command: str | None  # replays the game


@dataclass(frozen=True)
class Strength:
    players: int
    opponent: str
    games: int
    par: float
    win_share: Estimate


@dataclass
class Observed:
    games: int = 0
    truncated: int = 0
    faults: dict[str, Failure] = field(default_factory=dict)  # the first at each place in the code
    decisions: Counter[str] = field(default_factory=Counter)
    strength: list[Strength] = field(default_factory=list)
    speed: dict[str, Estimate] = field(default_factory=dict)


class PolicyCheck(Result[Observed]):
    """What `check_policy` found."""

    _TABLES = ("decisions", "strength")

    def __init__(self, match: Match, observed: Observed, command: str) -> None:
        super().__init__(observed, match, command)
        self._match = match

    @property
    def faults(self) -> list[str]:
        """A message for each place at which the policy failed. Empty if it passed."""
        return [fault.message for fault in self._basis.faults.values()]

    @property
    def decisions(self) -> pl.DataFrame:
        """How many decisions of each kind came up, and whose code made them."""
        return table(self._decisions())

    @property
    def strength(self) -> pl.DataFrame:
        """The win share of one seat against a table of each opponent, by player count."""
        return table(vars(row) for row in self._basis.strength)

    def _decisions(self) -> list[dict[str, Any]]:
        game = self._match.game
        return [
            {"decision": kind, "played_by": links[-1].name, "count": self._basis.decisions[kind]}
            for kind, links in zip(game.decisions, chain(game, self._match.lineup[0]), strict=True)
        ]

    @property
    def findings(self) -> list[str]:
        seen, players = self._basis, self._match.players
        if seen.faults:
            return [f"It has {counted(len(seen.faults), 'fault')}."]
        found = [f"No fault in {counted(seen.games, 'game')}."]
        if unmet := [quoted(row["decision"]) for row in self._decisions() if not row["count"]]:
            found.append(f"No decision of the kind {listed(unmet)} came up, so that is unchecked.")
        if seen.truncated:
            found.insert(0, f"It may stall: {counted(seen.truncated, 'game')} hit the limit on length.")
        return found + [_strength_in_words(row) for row in seen.strength if row.players == players]

    def _facts(self) -> dict[str, Any]:
        match, seen = self._match, self._basis
        return {
            "policy": match.lineup[0].label,
            "games": seen.games,
            "truncated": seen.truncated,
            "faults": [asdict(fault) for fault in seen.faults.values()],
            "decisions": self._decisions(),
            "strength": [asdict(row) for row in seen.strength],
            "speed": [
                {"policy": label, "players": match.players, "games_per_second": speed.as_dict()}
                for label, speed in seen.speed.items()
            ],
        }

    def _size(self) -> str:
        return self._match.lineup[0].label

    def _lines(self) -> list[str]:
        return [*self.findings, *self.faults]


def _strength_in_words(row: Strength) -> str:
    share = row.win_share
    side = "above" if share.low > row.par else "below" if share.high < row.par else "not told apart from"
    return (
        f"With {row.players} players it wins {percent(share)} against {row.opponent}: "
        f"{side} par, which is {plain_percent(row.par)}."
    )
