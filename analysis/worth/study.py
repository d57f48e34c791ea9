"""The interventions of one experiment, in batches, and what they showed."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from itertools import groupby

from ...sim.errors import InputError
from ...sim.play.match import Match
from ..compare.variants import variants_of, vary_words
from ..inputs import PathLike
from ..inputs.command_lines import command_for
from ..inputs.vary import Axis
from ..statistics.estimate import Estimate
from .catalogue import interventions_for
from .contrast import Contrast
from .effects import Batch, Effect, TableBatch, subject_batches
from .interventions import Intervention


class Study:
    """Interventions to be played in a session that the caller owns. Tell its watcher of `planned_games`.

    Each intervention has `games` games, or else its group's usual number times `effort`. With `axes` or
    `sources` there is a `contrast` with those variants, and all else is of the baseline.
    """

    def __init__(
        self,
        match: Match,
        only: str | Sequence[str] | None = None,
        games: int | None = None,
        effort: float = 1.0,
        axes: Sequence[Axis] = (),
        sources: Sequence[PathLike] = (),
    ) -> None:
        def games_for(each: Intervention) -> int:
            assert each.group
            return games or max(1, round(each.group.games * effort))

        variants = variants_of(match, axes, sources)
        self.match = variants[0].match
        self.contrast = Contrast(variants, only, games_for) if len(variants) > 1 else None
        self.interventions = (
            self.contrast.interventions[0] if self.contrast else interventions_for(match, only)
        )
        if not self.interventions:
            raise InputError(
                f"{match.game.title} has no kinds of move to bar: each choice is within one kind."
            )
        own = (
            self.contrast.parts[0] if self.contrast else subject_batches(match, self.interventions, games_for)
        )
        self._subject_batches = list(own.values())
        changed = [each for each in self.interventions if each.settings]
        self.table = TableBatch(self.match, changed, games_for(changed[0])) if changed else None
        self.batches: list[Batch] = [
            *(self.contrast.batches if self.contrast else self._subject_batches),
            *([self.table] if self.table else []),
        ]
        words = [] if only is None else ["--only", only if isinstance(only, str) else ",".join(only)]
        words += vary_words(axes, sources)
        self.command = command_for("worth", match, *words, *(["--games", games] if games else []))

    @property
    def planned_games(self) -> int:
        return sum(batch.planned_games for batch in self.batches)

    @property
    def played_games(self) -> int:
        return sum(batch.played_games for batch in self.batches)

    @cached_property
    def groups(self) -> dict[str, list[Effect]]:
        """Once the playing is over."""
        effects = [each for batch in self._subject_batches for each in batch.effects(len(self.interventions))]
        return {name: list(each) for name, each in groupby(effects, lambda effect: effect.group.name)}

    @cached_property
    def side_effects(self) -> list[tuple[Intervention, dict[str, Estimate]]]:
        return self.table.changes() if self.table else []
