"""The interventions of one experiment, in batches, and what they showed."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from itertools import groupby

from ...sim.errors import InputError
from ...sim.play.match import Match
from ..inputs.command_lines import command_for
from ..statistics.estimate import Estimate
from .catalogue import interventions_for
from .effects import Effect, SubjectBatch, TableBatch
from .interventions import Intervention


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
        if not self.interventions:
            raise InputError(
                f"{match.game.title} has no kinds of move to bar: no first field of an option tells them."
            )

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

    @cached_property
    def groups(self) -> dict[str, list[Effect]]:
        """Once the playing is over."""
        effects = [each for batch in self._subject_batches for each in batch.effects(len(self.interventions))]
        return {name: list(each) for name, each in groupby(effects, lambda effect: effect.group.name)}

    @cached_property
    def side_effects(self) -> list[tuple[Intervention, dict[str, Estimate]]]:
        return self.table.changes() if self.table else []
