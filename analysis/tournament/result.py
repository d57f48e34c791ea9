"""The result of `tournament`."""

from __future__ import annotations

from itertools import product
from typing import TYPE_CHECKING, Any

from ..result import Conditions, Result, as_json, table
from .standings import Standings

if TYPE_CHECKING:
    import polars as pl


class Tournament(Result[Standings]):
    """Ratings, who beats whom, and the stable mix. `tournament` makes one."""

    _TABLES = ("ratings", "invasion", "equilibrium")

    def __init__(self, standings: Standings, conditions: Conditions, players: int, command: str) -> None:
        super().__init__(standings, conditions, command)
        self.players = players

    @property
    def findings(self) -> list[str]:
        return self._basis.findings()

    @property
    def cycles(self) -> list[list[str]]:
        """Rings in which each policy beats the next, and the last beats the first."""
        return [[self._basis.labels[each] for each in ring] for ring in self._basis.invasion.cycles()]

    @property
    def dominant(self) -> str | None:
        """The policy that surely beats every other, if there is one."""
        dominance = self._basis.invasion.dominance()
        return self._basis.labels[dominance.candidates[0]] if dominance.outcome == "dominant" else None

    def _rows(self) -> dict[str, list[dict[str, Any]]]:
        found, labels = self._basis, self._basis.labels
        ratings = found.ratings.log_strengths
        return {
            "ratings": [
                {
                    "rank": rank,
                    "policy": labels[each],
                    "rating": ratings[each],
                    "win_share": found.win_shares[each],
                }
                for rank, each in enumerate(found.ranking, start=1)
            ],
            "invasion": [
                {
                    "invader": labels[one],
                    "resident": labels[other],
                    "win_share": found.invasion.shares[one][other],
                    "beats": found.invasion.beats(one, other),
                }
                for one, other in product(found.ranking, repeat=2)
            ],
            "equilibrium": [{"policy": labels[each], "share": part} for each, part in found.mix],
        }

    @property
    def ratings(self) -> pl.DataFrame:
        """Log-strength, and win share at the mixed tables; the best first."""
        return table(self._rows()["ratings"])

    @property
    def invasion(self) -> pl.DataFrame:
        """The win share of one invader at a table of residents. The intervals hold all together."""
        return table(self._rows()["invasion"])

    @property
    def equilibrium(self) -> pl.DataFrame:
        """Each of the strongest policies' share of the stable mix."""
        return table(self._rows()["equilibrium"])

    def _facts(self) -> dict[str, Any]:
        found, dominance = self._basis, self._basis.invasion.dominance()
        return {
            "players": self.players,
            "games": found.games,
            "truncated": found.truncated,
            **{name: as_json(rows) for name, rows in self._rows().items()},
            "regret": found.equilibrium.regret.as_dict(),
            "cycles": self.cycles,
            "dominance": {
                "outcome": dominance.outcome,
                "candidates": [found.labels[each] for each in dominance.candidates],
            },
        }

    def _size(self) -> str:
        return f"{len(self._basis.labels)} policies, {self._basis.games:,} games"
