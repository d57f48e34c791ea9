"""The result of `tournament`."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import product
from typing import TYPE_CHECKING, Any

from ...sim.engine.game import Game
from ...sim.engine.settings import Settings
from ..inputs import changed_settings
from ..result import as_json, table
from .standings import Standings

if TYPE_CHECKING:
    import polars as pl


@dataclass(frozen=True, repr=False, eq=False)
class Tournament:
    """Ratings, who beats whom, and the stable mix. `tournament` makes one."""

    _game: Game
    _settings: Settings
    players: int
    seed: int
    _standings: Standings
    command: str

    @property
    def findings(self) -> list[str]:
        return self._standings.findings()

    @property
    def cycles(self) -> list[list[str]]:
        """Rings in which each policy beats the next, and the last beats the first."""
        return [[self._standings.labels[each] for each in ring] for ring in self._standings.invasion.cycles()]

    @property
    def dominant(self) -> str | None:
        """The policy that surely beats every other, if there is one."""
        dominance = self._standings.invasion.dominance()
        return self._standings.labels[dominance.candidates[0]] if dominance.outcome == "dominant" else None

    def _rows(self) -> dict[str, list[dict[str, Any]]]:
        found, labels = self._standings, self._standings.labels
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

    @property
    def tables(self) -> dict[str, pl.DataFrame]:
        return {name: table(rows) for name, rows in self._rows().items()}

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        found, dominance = self._standings, self._standings.invasion.dominance()
        return {
            "game": self._game.name,
            "players": self.players,
            "games": found.games,
            "seed": self.seed,
            "truncated": found.truncated,
            "settings_changed": changed_settings(self._settings),
            **{name: as_json(rows) for name, rows in self._rows().items()},
            "regret": found.equilibrium.regret.as_dict(),
            "cycles": self.cycles,
            "dominance": {
                "outcome": dominance.outcome,
                "candidates": [found.labels[each] for each in dominance.candidates],
            },
            "findings": self.findings,
            "command": self.command,
        }

    def __repr__(self) -> str:
        size = f"{len(self._standings.labels)} policies, {self._standings.games:,} games"
        return "\n".join([f"<Tournament: {self._game.title}, {size}, seed {self.seed}>", *self.findings])
