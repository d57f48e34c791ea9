"""The result of `replay`."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ...sim.errors import InputError
from ...sim.words import counted, listed
from ..inputs.arguments import read_count
from ..result import Result, table
from .chances import Chances, measure_chances
from .records import write_record
from .story import Decision, Story

if TYPE_CHECKING:
    import polars as pl


@dataclass(frozen=True)
class Replayed:
    story: Story
    found: str | None  # why this game was picked
    playouts: int | None
    workers: int | str | None

    @cached_property
    def chances(self) -> Chances:
        if not self.story.winners:
            raise InputError("the game was not finished, so its chances cannot be charted.")
        return measure_chances(self.story, self.playouts, self.workers)


class Replay(Result[Replayed]):
    """One game, with every decision in it. `replay` makes one."""

    def __init__(self, replayed: Replayed) -> None:
        super().__init__(replayed, replayed.story.match, replayed.story.command)
        self._story, self.number = replayed.story, replayed.story.number

    @property
    def decisions(self) -> list[Decision]:
        """Each choice among two or more options: its view, its options and the one taken."""
        return self._story.decisions

    def decision(self, number: int | str) -> Decision:
        """By its number in the story, from 1."""
        wanted = read_count(number, "the number of a decision")
        if wanted > len(self.decisions):
            raise InputError(
                f"game {self.number:,} has no decision {wanted:,}. Its last is {len(self.decisions):,}."
            )
        return self.decisions[wanted - 1]

    def record(self) -> str:
        """The text of a record file, for `replay` and `review`."""
        return write_record(self._story.as_record())

    @property
    def scores(self) -> list[int]:
        """By seat. Empty if the game was not finished."""
        return self._story.scores

    @property
    def story(self) -> str:
        """What the command prints."""
        return "\n".join(self._story.lines())

    @property
    def findings(self) -> list[str]:
        story = self._story
        result = f"{story.verdict} The scores are {listed([str(score) for score in story.scores])}."
        stalled = "The game did not end, and was truncated and scored as it stood." * story.truncated
        return [*filter(None, [stalled, self._basis.found]), *[result] * bool(story.winners)]

    @property
    def tables(self) -> dict[str, pl.DataFrame]:
        return {"decisions": table(self._decision_rows())}

    def _decision_rows(self) -> list[dict[str, Any]]:
        return [
            {"number": one.number, "seat": one.seat, "kind": one.kind, "options": len(one.options)}
            | {"choice": one.choice, "chosen": one.chosen}
            for one in list(self.decisions)
        ]

    @property
    def chances(self) -> pl.DataFrame:
        """Each seat's chance of winning as each round or turn begins. The first use takes a few seconds."""
        return table(
            {"step": point.step + 1, "when": point.title, "seat": seat, "win_share": share}
            for point in self._basis.chances.points
            for seat, share in enumerate(point.shares, start=1)
        )

    def _facts(self) -> dict[str, Any]:
        story = self._story
        return {
            "players": story.match.players,
            "number": self.number,
            "policies": story.labels,
            "finished": bool(story.winners),
            "truncated": story.truncated,
            "scores": story.scores,
            "winners": [seat + 1 for seat in story.winners],
            "events": [
                {
                    "step": number,
                    "kind": step.events[0][0].name.lower() if step.events else story.eventless,
                    "text": [line.strip() for line in step.lines],
                    "decisions": step.decisions,
                }
                for number, step in enumerate(list(story.steps), start=1)
            ],
            "decisions": self._decision_rows(),
        }

    def _size(self) -> str:
        return f"game {self.number:,}, {counted(len(self.decisions), 'decision')}"
