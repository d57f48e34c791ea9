"""The result of `check_game`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Any

from ...sim.engine.registry import extra
from ...sim.names import quoted
from ...sim.onefile.flow import MOST_TRIES
from ...sim.onefile.game import Refereeing
from ...sim.play.match import Match
from ...sim.words import counted, listed
from ..inputs.command_lines import settings_words
from ..phrases import percent
from ..result import Result, table
from ..statistics.estimate import Estimate

if TYPE_CHECKING:
    import polars as pl


@dataclass(frozen=True)
class Failure:
    message: str
    command: str | None  # replays the game
    choices: list[str] | None  # in words, if they are few


@dataclass
class Table:
    match: Match
    games: int = 0
    truncated: int = 0
    watched: int = 0  # moves
    given_up: int = 0  # of those, where `sample` refused every try
    idle: Sequence[int] = ()  # the seats that had no choice in them

    @property
    def changes(self) -> str:
        return ", ".join(settings_words(self.match.settings)[1::2])

    @property
    def words(self) -> str:
        return f"{self.match.players} players" + f" and {self.changes}" * bool(self.changes)


@dataclass
class Checked:
    games: int = 0
    tables: list[Table] = field(default_factory=list)
    kinds: set[int] = field(default_factory=set)  # of move, that were on offer
    stronger: dict[str, tuple[int, Estimate]] = field(
        default_factory=dict
    )  # than the default: players, share
    vanishing: str | None = None
    fault: Failure | None = None


class GameCheck(Result[Checked]):
    """What `check_game` found."""

    _TABLES = ("played",)

    @property
    def faults(self) -> list[str]:
        """The message of the first fault. Empty if the game passed."""
        return [self._basis.fault.message] if self._basis.fault else []

    @property
    def played(self) -> pl.DataFrame:
        """For each table: its games, those stopped at the limit, and the moves that had every check."""
        return table(self._played())

    def _played(self) -> list[dict[str, Any]]:
        return [
            {
                "players": each.match.players,
                "changes": each.changes,
                "games": each.games,
                "truncated": each.truncated,
                "watched_moves": each.watched,
            }
            for each in self._basis.tables
        ]

    @property
    def findings(self) -> list[str]:
        seen, game = self._basis, self._conditions.game
        if seen.fault:
            return ["It has a fault."]
        watched = sum(each.watched for each in seen.tables)
        found = [
            f"No fault in {counted(seen.games, 'game')} at {counted(len(seen.tables), 'table')}. In "
            f"{counted(watched, 'move')}, the views and any invariants were checked too."
        ]
        moves, lookalikes = extra(game, Refereeing).declared.moves, extra(game, Refereeing).lookalikes
        found += [
            f"Nothing reads {quoted(name)}. Did you mean {meant}?" for name, meant in lookalikes.items()
        ]
        if idle := next((each for each in seen.tables if each.idle and not each.changes), None):
            found.append(f"With {idle.words}, seat {idle.idle[0] + 1} never chose. Does apply set game.seat?")
        if given_up := sum(each.given_up for each in seen.tables):
            found.append(
                f"At {given_up:,} of those moves sample refused {MOST_TRIES:,} games in a row, so a bot "
                "would imagine an impossible one. Let it mend the game, and not only refuse it."
            )
        if unmet := [quoted(words) for kind, words in enumerate(moves) if kind not in seen.kinds]:
            found.append(f"The move {listed(unmet)} was never on offer in those moves.")
        if seen.vanishing:
            found.append(
                f"A move takes a card from {seen.vanishing} that no open field then shows, so bots take it "
                "as seen by all. If it is played face down, keep it in a hidden pile."
            )
        if stalled := next((each for each in seen.tables if each.truncated), None):
            found.append(
                f"With {stalled.words}, {stalled.truncated:,} of {counted(stalled.games, 'random game')} "
                f"were stopped at the limit of {counted(game.most_moves, 'move')}."
            )
        found += [
            f"With {players} players {name} beats {game.default_policy}, winning {percent(share)}. The last "
            "bot in the file is the default, so put the best one last."
            for name, (players, share) in seen.stronger.items()
        ]
        return found

    def _facts(self) -> dict[str, Any]:
        seen = self._basis
        return {
            "games": seen.games,
            "faults": [asdict(seen.fault)] if seen.fault else [],
            "played": self._played(),
        }

    def _size(self) -> str:
        return counted(self._basis.games, "game")

    def _lines(self) -> list[str]:
        fault = self._basis.fault
        return [*self.findings, *self.faults, *([fault.command] if fault and fault.command else [])]
