"""The result of `worth`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ..phrases import change_word, with_truncation
from ..result import Result, as_json, table
from . import findings as say
from .study import Study

if TYPE_CHECKING:
    import polars as pl


class Worth(Result[Study]):
    """What interventions do to the win share of the subject, the line-up's first policy."""

    def __init__(self, study: Study) -> None:
        super().__init__(study, study.match, study.command)
        self.partial = study.played_games < study.planned_games
        """Whether some of the games that were asked for are missing."""

    def _rows(self) -> list[dict[str, Any]]:
        return [
            {
                "intervention": effect.intervention.name,
                "group": effect.group.name,
                "description": effect.intervention.words,
                "against": effect.intervention.against.words,
                "games": effect.games,
                "win_share": effect.win_share,
                "win_share_change": effect.change,
                "verdict": effect.verdict,
                "relative": effect.relative,
                "score_change": effect.score_change,
            }
            for effects in self._basis.groups.values()
            for effect in effects
        ]

    def _side_rows(self) -> list[dict[str, Any]]:
        return [
            {"intervention": each.name, "measure": name, "change": figure}
            for each, figures in self._basis.side_effects
            for name, figure in figures.items()
        ]

    @property
    def changes(self) -> pl.DataFrame:
        """A row for each intervention. The intervals of a column all hold together."""
        import polars as pl

        relative = dict.fromkeys(("relative", "relative_low", "relative_high"))
        rows = []
        for row in self._rows():
            figure = row.pop("relative")
            rows.append(
                row
                | {"verdict": change_word(row["verdict"])}
                | ({"relative": figure} if figure else relative)
            )
        return table(rows).with_columns(pl.col(*relative).cast(pl.Float64))

    @property
    def side_effects(self) -> pl.DataFrame:
        """What each change of the settings does to the game as a whole. It is empty if there is none."""
        import polars as pl

        figures = dict.fromkeys(("change", "change_low", "change_high"), pl.Float64)
        empty = pl.DataFrame(schema={"intervention": pl.String, "measure": pl.String, **figures})
        return table(self._side_rows()) if self._basis.side_effects else empty

    @property
    def tables(self) -> dict[str, pl.DataFrame]:
        return {"changes": self.changes} | (
            {"side_effects": self.side_effects} if self._basis.side_effects else {}
        )

    @property
    def findings(self) -> list[str]:
        study, match, found = self._basis, self._basis.match, []
        subject = match.lineup[0].label
        for effects in self._basis.groups.values():
            if effects[0].intervention.weaker_rivals and len(match.entrants) == 1:
                found.append(say.about_rivals(subject))
            found += say.about_group(effects, subject)
        if study.table and self._basis.side_effects:
            found += say.about_table(study.table, match.game.length_counter)
        truncated = sum(batch.truncated for batch in study.batches)
        return [
            *with_truncation(found, truncated, study.played_games),
            f"Each figure is the worth to {subject} as it plays now, without adapting to the change.",
        ]

    def _facts(self) -> dict[str, Any]:
        match = self._basis.match
        return {
            "players": match.players,
            "games": self._basis.played_games,
            "truncated": sum(batch.truncated for batch in self._basis.batches),
            "subject": match.lineup[0].label,
            "changes": as_json(self._rows()),
            "side_effects": as_json(self._side_rows()),
            "partial": self.partial,
        }

    def _size(self) -> str:
        return f"{self._basis.played_games:,} games{' (partial)' * self.partial}"
