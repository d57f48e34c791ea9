"""Real positions in which one tip decides what is played."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ...sim.engine.registry import extra
from ...sim.play.match import Match
from ...sim.policies.bots import Bots
from ...sim.policies.playbook import allowed_by, book_of, tips_of
from ...sim.policies.tips import Tips, kinds_of
from ..replay.story import Decision, Story
from .edits import without


@dataclass(frozen=True)
class Example:
    tip: int
    story: Story
    decision: Decision
    chosen: int  # the option taken
    otherwise: int  # one that the other tips would allow without this one


def examples(table: Match, wanted: Sequence[int], games: int) -> Iterator[Example]:
    """For the tips with these indices, from games of the playbook that has the table's first place."""
    game, book = table.game, table.lineup[0]
    tips, bots = (
        tips_of(book.strategy),
        Bots(game, table.settings, game.new_state(table.settings, table.players)),
    )
    whole = bots.address(book)
    library = extra(game, Tips)
    obvious = [library.library[name] for name in library.obvious]
    lacking = {index: bots.address(book_of(game, [*without(tips, index), *obvious])) for index in wanted}
    for number in range(games if wanted else 0):
        story = Story(table, 1 + number * table.rotations)
        story.play()
        for decision in story.decisions:
            if story.labels[decision.seat - 1] != book.label or decision.choice is None:
                continue
            view = decision.view
            allowed = allowed_by(whole, view, decision.options)
            for index in wanted:
                if decision.kind in kinds_of(game, tips[index]):
                    others = allowed_by(lacking[index], view, decision.options)
                    ruled_out = [option for option in others if option not in allowed]
                    # Unless most of what it rules out would be played without it, it shows little.
                    if 2 * len(ruled_out) > len(others):
                        yield Example(index, story, decision, decision.choice, ruled_out[len(ruled_out) // 2])
