"""What is each card, tile, place and action worth?"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby
from typing import TYPE_CHECKING, Any

from ...sim.engine.game import Game
from ...sim.play.match import Match
from ..inputs import PathLike, changed_settings, parse_games
from ..inputs.lineup import PolicyLike
from ..phrases import change_word, truncation
from ..result import as_json, table
from ..runs.interrupts import Interrupted
from ..runs.manifest import describe_match
from ..runs.matches import Changes, command_for, read_match
from ..runs.session import Session
from . import findings as say
from .effects import Effect, SubjectBatch, TableBatch
from .interventions import Intervention, interventions_for

if TYPE_CHECKING:
    import polars as pl


class Worth:
    """What interventions do to the win share of the subject, the line-up's first policy."""

    def __init__(self, study: Study) -> None:
        self._study, self._match = study, study.match
        self._groups = study.groups()
        self._table = study.table.changes() if study.table else []
        self.seed = study.match.seed
        self.command = study.command
        """The command line that repeats the experiment."""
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
            for effects in self._groups.values()
            for effect in effects
        ]

    def _side_rows(self) -> list[dict[str, Any]]:
        return [
            {"intervention": each.name, "measure": name, "change": figure}
            for each, figures in self._table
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
        return table(self._side_rows()) if self._table else empty

    @property
    def tables(self) -> dict[str, pl.DataFrame]:
        return {"changes": self.changes} | ({"side_effects": self.side_effects} if self._table else {})

    @property
    def findings(self) -> list[str]:
        """The verdicts, in words."""
        study, match, found = self._study, self._match, []
        subject = match.lineup[0].label
        for effects in self._groups.values():
            if effects[0].intervention.weaker_rivals and len(match.entrants) == 1:
                found.append(say.about_rivals(subject))
            found += say.about_group(effects, subject)
        if study.table and self._table:
            found += say.about_table(self._table, study.table.games, match.game.length_counter)
        if truncated := sum(batch.truncated for batch in study.batches):
            found.append(truncation(truncated, study.played_games))
        return [
            *found,
            f"Each figure is the worth to {subject} as it plays now, without adapting to the change.",
        ]

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        match = self._match
        return {
            "game": match.game.name,
            "players": match.players,
            "games": self._study.played_games,
            "seed": self.seed,
            "truncated": sum(batch.truncated for batch in self._study.batches),
            "subject": match.lineup[0].label,
            "changes": as_json(self._rows()),
            "side_effects": as_json(self._side_rows()),
            "partial": self.partial,
            "settings_changed": changed_settings(match.settings),
            "findings": self.findings,
            "command": self.command,
        }

    def __repr__(self) -> str:
        size = f"{self._study.played_games:,} games{' (partial)' * self.partial}"
        return "\n".join([f"<Worth: {self._match.game.title}, {size}, seed {self.seed}>", *self.findings])


class Study:
    """Interventions to be played in a session that the caller owns. Tell its watcher of `planned_games`.

    Each intervention has `games` games, or else its group's usual number times `effort`.
    """

    def __init__(
        self,
        match: Match,
        only: str | Sequence[str] | None = None,
        games: int | None = None,
        effort: float = 1.0,
    ) -> None:
        self.match, self.interventions = match, interventions_for(match, only)

        def games_for(each: Intervention) -> int:
            assert each.group
            return games or max(1, round(each.group.games * effort))

        self._subject_batches = [
            SubjectBatch(match, list(alike), count) for count, alike in groupby(self.interventions, games_for)
        ]
        changed = [each for each in self.interventions if each.settings]
        self.table = TableBatch(match, changed, games_for(changed[0])) if changed else None
        self.batches = [*self._subject_batches, *([self.table] if self.table else [])]
        words = [] if only is None else ["--only", only if isinstance(only, str) else ",".join(only)]
        self.command = command_for("worth", match, *words, *(["--games", games] if games else []))

    @property
    def planned_games(self) -> int:
        return sum(batch.planned_games for batch in self.batches)

    @property
    def played_games(self) -> int:
        return sum(batch.games * len(batch.matches) for batch in self.batches)

    def effects(self) -> list[Effect]:
        return [each for batch in self._subject_batches for each in batch.effects(len(self.interventions))]

    def groups(self) -> dict[str, list[Effect]]:
        return {name: list(each) for name, each in groupby(self.effects(), lambda effect: effect.group.name)}

    def play(self, session: Session) -> Worth:
        try:
            for batch in self.batches:
                batch.play(session)
        except Interrupted as interrupted:
            interrupted.partial = Worth(self) if self.played_games else None
            raise
        return Worth(self)


def worth(
    game: str | Game,
    *,
    only: str | Sequence[str] | None = None,
    policies: PolicyLike | Sequence[PolicyLike] | None = None,
    players: int | str | None = None,
    games: float | str | None = None,
    seed: int | str | None = None,
    fixed_seats: bool = False,
    preset: str | None = None,
    rules: PathLike | None = None,
    settings: Changes | None = None,
    out: PathLike | None = None,
    workers: int | str | None = None,
    cluster: str | None = None,
) -> Worth:
    """Bar one seat from an action, or give it a card, tile or place, and see how its win share changes.

    The arguments are the command's options, and `settings` is its `--set`. Ctrl-C raises a
    `KeyboardInterrupt` whose `partial` is the result so far, if there is any.
    """
    match = read_match(
        game,
        policies=policies,
        players=players,
        seed=seed,
        fixed_seats=fixed_seats,
        preset=preset,
        rules=rules,
        settings=settings,
        out=out,
    )
    study = Study(match, only, None if games is None else parse_games(games))
    identity = {"kind": "worth", **describe_match(match), "fixed_seats": fixed_seats}
    signed = (match.game, match.settings, match.players, list(match.entrants.values()))
    with Session(
        workers=workers, cluster=cluster, out=out, identity=identity, signed=signed, command=study.command
    ) as session:
        session.watcher.expect(study.planned_games)
        return study.play(session)
