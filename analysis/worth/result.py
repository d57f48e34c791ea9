"""The result of `worth`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ..phrases import change_word, with_truncation
from ..result import Result, as_json, table
from . import findings as say
from .contrast_findings import about_variants, in_baseline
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

    def _variant_rows(self) -> list[dict[str, Any]]:
        contrast = self._basis.contrast
        return [
            {
                "variant": shift.variant,
                "intervention": shift.effect.intervention.name,
                "group": shift.effect.group.name,
                "games": shift.effect.games,
                "worth": shift.effect.change,
                "worth_change": shift.change and shift.change.win_share,
                "verdict": shift.change and shift.change.verdict,
                "score_worth": shift.effect.score_change,
                "score_worth_change": shift.change and shift.change.score,
            }
            for shifts in (contrast.shifts.values() if contrast else ())
            for shift in shifts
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
    def variants(self) -> pl.DataFrame:
        """Each worth under each variant, and its change from the baseline. It is empty if there is none."""
        import polars as pl

        def figure(name: str) -> dict[str, Any]:
            return dict.fromkeys((name, f"{name}_low", f"{name}_high"), pl.Float64)

        schema = dict.fromkeys(("variant", "intervention", "group"), pl.String) | {"games": pl.Int64}
        schema |= figure("worth") | figure("worth_change") | {"verdict": pl.String}
        schema |= figure("score_worth") | figure("score_worth_change")
        rows = table(row | {"verdict": change_word(row["verdict"])} for row in self._variant_rows())
        return pl.DataFrame(rows.to_dicts(), schema)

    @property
    def tables(self) -> dict[str, pl.DataFrame]:
        return (
            {"changes": self.changes}
            | ({"side_effects": self.side_effects} if self._basis.side_effects else {})
            | ({"variants": self.variants} if self._basis.contrast else {})
        )

    @property
    def findings(self) -> list[str]:
        study, match, found = self._basis, self._basis.match, []
        subject, contrast = match.lineup[0].label, study.contrast

        def placed(sentences: list[str]) -> list[str]:
            return list(map(in_baseline, sentences)) if contrast else sentences

        if contrast:
            found += about_variants(contrast)
        for effects in self._basis.groups.values():
            if effects[0].intervention.weakens_rivals(match):
                found.append(say.about_rivals(subject))
            found += placed(say.about_group(effects, subject))
        if study.table and self._basis.side_effects:
            found += placed(say.about_table(study.table, match.game.length_counter))
        truncated = sum(batch.truncated for batch in study.batches)
        whom = "the subject" if contrast and contrast.varies_subject else subject
        return [
            *with_truncation(found, truncated, study.played_games),
            f"Each figure is the worth to {whom} as it plays now, without adapting to the change.",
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
            **({"variants": as_json(self._variant_rows())} if self._basis.contrast else {}),
            "partial": self.partial,
        }

    def _size(self) -> str:
        return f"{self._basis.played_games:,} games{' (partial)' * self.partial}"
