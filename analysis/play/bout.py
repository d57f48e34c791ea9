"""One game in which a person holds a seat. It is told as that seat sees it."""

from __future__ import annotations

from contextlib import suppress
from typing import Any

from ...sim.engine.loop import Bot
from ...sim.engine.notation import Narrator
from ...sim.errors import PlayError
from ...sim.kernels.chance import subkey
from ...sim.kernels.kernel import struct_at
from ...sim.play.match import Rerun
from ..replay.records import Record
from ..replay.story import Decision, Story, Unfinished
from ..runs.matches import other_seed


class Bout(Story):
    """It follows its record, which holds the bots themselves, and then lets them play on."""

    _numbers_decisions = False  # a rival's would show when it had a choice

    def __init__(self, record: Record, reminded: bool) -> None:
        super().__init__(record.match, record.number, "", record)
        assert record.you is not None
        self.you, self.reminded, self._choices = record.you, reminded, list(record.choices)
        self.fault: PlayError | None = None
        self._under_way = self._begin()
        if not self.steps:  # the person may be the first to move, and needs something to look at
            self._add_line("# Start", None)
            self._close_step()
        self._play_on()
        if self.fault is None:
            self._check_record()
        elif len(self.as_record().choices) < len(record.choices):
            raise self.fault  # to go on from here would lose the rest of the record

    def _narrator(self) -> Narrator:
        match = self.match
        self.witness = self._guide.witness(match.game, match.settings, self.state, self.you, self.reminded)
        return self.witness

    def _sentence(self, event: Any, first: int, second: int, third: int) -> str | None:
        return self.witness.hear(event, first, second, third)

    def _unspoken(self, option: Any) -> str | None:
        return super()._unspoken(option) if self.witness.may_tell_pass() else None

    def _choice(self, rerun: Rerun, decision: Decision) -> int:
        is_made, mind = decision.number <= len(self._choices), rerun.room.batch.table.minds[decision.seat - 1]
        # A bot that has a memory is asked again, to rebuild it.
        if decision.seat - 1 != self.you and (not is_made or struct_at(mind.bot, Bot).memory_size):
            # So that it answers the same after a restart, or a move taken back.
            mind.rng.state = subkey(subkey(other_seed(self.match.seed, "play"), self.number), decision.number)
            choice = rerun.choose(decision.options)
            self._choices += [choice] * (not is_made)
        assert self._record
        return self._recorded(self._record, self._choices, decision)

    def _play_on(self) -> None:
        try:
            with suppress(Unfinished):
                self._go_on(*self._under_way)
        except PlayError as fault:
            self.fault = fault

    @property
    def asked(self) -> Decision | None:
        """The decision that waits for the person."""
        return None if self.winners or self.fault else self.decisions[-1]

    @property
    def made(self) -> list[Decision]:
        """The person's."""
        return [each for each in self.decisions if each.seat - 1 == self.you and each.choice is not None]

    def choose(self, option: int) -> None:
        """A legal one. The bots then play until the person is asked again."""
        self._choices.append(option)
        self._play_on()

    def first_news(self) -> int:
        """The first step that has been told, or has grown, since the person last chose."""
        if not self.made:
            return 0
        number = self.made[-1].number
        first = self.steps_before[number - 1]
        return min(first - (first > 0 and number in self.steps[first - 1].decisions), len(self.steps) - 1)
