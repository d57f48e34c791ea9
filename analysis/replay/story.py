"""One game, told turn by turn, with the state at every step."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from ...sim.engine.game import Game
from ...sim.engine.guide import Guide
from ...sim.engine.notation import Narrator
from ...sim.engine.policy import Policy
from ...sim.engine.registry import extra
from ...sim.kernels.kernel import as_view, assign
from ...sim.kernels.structs import Records, bytes_of, read_only
from ...sim.play.match import Match, Rerun
from ...sim.policies.bots import is_slow
from ...sim.words import counted, listed, seat_name
from ..inputs.command_lines import command_for
from ..inputs.document import Document
from ..inputs.positions import Situation, write_position
from .asking import choice_of
from .records import Record

_MOST_CHANGES: Final = 1_000  # bytes


class Moment:
    """A state, as its changes from an earlier one: a long game has thousands, all much alike."""

    def __init__(self, game: Game, state: Any, last: Moment | None) -> None:
        now = bytes_of(state)
        if last is None or len(places := np.flatnonzero(now != last._base)) > _MOST_CHANGES:
            base, places = now.copy(), np.arange(0)
        else:
            base = last._base
        self._base: NDArray[np.uint8] = base
        self._game, self._places, self._values = game, places.astype(np.int32), now[places]

    def state(self) -> Any:
        whole = self._base.copy()
        whole[self._places] = self._values
        self._game.relink(state := self._game.state(whole))
        return state


@dataclass
class Decision:
    """A choice among two or more options, as the seat saw it."""

    number: int
    """From 1."""
    seat: int
    """From 1, as in results; `view.seat` counts from 0."""
    kind: str
    options: Records[Any] = field(repr=False)
    """What the policy was given."""
    _moment: Moment = field(repr=False)
    _story: Story = field(repr=False)
    choice: int | None = None
    """The index of the option taken. None if the policy failed here, or the record ends."""

    @property
    def view(self) -> Any:
        """What the policy was given."""
        return as_view(self._moment.state(), self._story.match.game.view)

    @property
    def labels(self) -> list[str]:
        """The options in words."""
        match = self._story.match
        return list(map(match.game.notation(self._moment.state(), match.settings).option, self.options))

    @property
    def chosen(self) -> str | None:
        """The option taken, in words."""
        if self.choice is None:
            return None
        match = self._story.match
        return match.game.notation(self._moment.state(), match.settings).option(self.options[self.choice])

    def position(self) -> str:
        """The text of a position file, for `advise`."""
        story = self._story
        comments = [f"Decision {self.number} of: {story.command}"]
        comments += [f"{story.labels[self.seat - 1]} chose: {self.chosen}"] * (self.choice is not None)
        return write_position(story.match.game, story.match.settings, self.view, comments)

    def _put_to(self, policy: Policy, seed: int, memory: Any) -> int:
        story = self._story
        return choice_of(policy, story.match, story.number, self._moment.state(), self.options, seed, memory)


@dataclass
class Step:
    """An event and its consequences. A heading begins a round or a turn."""

    lines: list[str]
    heading: bool
    decisions: list[int]
    events: list[tuple[Any, int, int, int]] = field(default_factory=list)
    after: Moment | None = None


class Unfinished(Exception):
    """The record has no more choices."""


class Story:
    """It grows as the game is played, so that a fault or Ctrl-C leaves all that came before."""

    _numbers_decisions = True

    def __init__(
        self, match: Match, number: int, command: str | None = None, record: Record | None = None
    ) -> None:
        self.match, self.number, self._record = match, number, record
        self.command = command or command_for("replay", match, "--number", number)
        self.labels: list[str] = []
        self.steps: list[Step] = []
        self.decisions: list[Decision] = []
        self.scores: list[int] = []
        self.winners: list[int] = []
        self.truncated = self.stopped = False
        self.steps_before: list[int] = []  # of each decision, those told by then
        self._untold: list[Decision] = []
        self._last: Moment | None = None
        self._guide = extra(match.game, Guide)
        self.eventless = "pass" if self._guide.tells_events else "move"  # the kind of a step with no event

    def play(self) -> None:
        try:
            self._go_on(*self._begin())
        except Unfinished:
            self._close_step()
        self._check_record()

    def _check_record(self) -> None:
        record = self._record
        if record and len(record.choices) > len(self.decisions) and not self.stopped:
            raise record.misfit(f"the game ends after {len(self.decisions):,} of the choices", "choices")
        if record and record.scores not in (None, self.scores) and not self.stopped:
            if self.scores:
                raise record.misfit(
                    f"the choices end in the scores {self.scores}, not {record.scores}", "scores"
                )
            what = 'the choices stop before the game ends (if that is meant, delete "scores")'
            raise record.misfit(what, "scores")

    def _begin(self) -> tuple[Rerun, Narrator | None]:
        record = self._record
        game, start = Rerun(self.match, (record.deal if record else self.number) - 1), record and record.start
        self.state = game.state
        self._notation = self.match.game.notation(game.state, self.match.settings)
        narrator = self._narrator()
        game.hear = None if start else self._hear
        game.begin()
        self.labels = [game.label(seat) for seat in range(self.match.players)]
        if start:
            game.go_to(start)
            game.hear = self._hear
            self._add_line("# Start: from a position", None)
            self._close_step()
        return game, None if self._guide.tells_events else narrator

    def _narrator(self) -> Narrator:
        return Narrator(self._notation)

    def _go_on(self, game: Rerun, narrator: Narrator | None) -> None:
        """To the end, or until `Unfinished`, after which it may be called again."""
        seats = range(self.match.players)

        def applied() -> None:
            for line in narrator.after() if narrator else ():
                self._add_line(line, None)

        for option in game.steps(partial(self._decide, game), applied):
            for line in narrator.before(option) if narrator else ():
                self._add_line(*line)
            if self.stopped:
                break
        if game.state.over:
            self._close_step()
            tally = game.state.tally
            self.scores, self.truncated = tally.score[: len(seats)].tolist(), tally.truncated
            self.winners = [seat for seat in seats if tally.won[seat]]

    def _decide(self, rerun: Rerun, options: Records[Any]) -> int:
        if len(options) == 1:
            return 0
        if not self.decisions or self.decisions[-1].choice is not None:
            game, state = self.match.game, self.state
            kept = Records(game.option, read_only(bytes_of(options).copy()))
            kind, moment = game.decisions[state.decision], self._now()
            self.decisions.append(Decision(len(self.decisions) + 1, state.seat + 1, kind, kept, moment, self))
            self._untold.append(self.decisions[-1])
            self.steps_before.append(len(self.steps))
        decision = self.decisions[-1]
        decision.choice = self._choice(rerun, decision)
        if line := self._unspoken(options[decision.choice]):
            self._add_line(line, self.state.seat)
        return decision.choice

    def _choice(self, rerun: Rerun, decision: Decision) -> int:
        record = self._record
        return self._recorded(record, record.choices, decision) if record else rerun.choose(decision.options)

    def _unspoken(self, option: Any) -> str | None:
        return self._guide.unspoken(self.state, option)

    def _recorded(self, record: Record, choices: list[int], decision: Decision) -> int:
        if decision.number > len(choices):
            raise Unfinished
        choice, count = choices[decision.number - 1], len(decision.options)
        if choice >= count:
            what = f"decision {decision.number:,} has the options 0 to {count - 1}, so it cannot be {choice}"
            raise record.misfit(what, "choices")
        return choice

    def _policies(self) -> list[Policy | None]:
        return (
            self._record.policies if self._record else [self.match.entrants[label] for label in self.labels]
        )

    def fast_policies(self) -> list[Policy | None]:
        """By seat. None for a player who is not at hand, or would take too long to play many games on."""
        return [None if each is None or is_slow(self.match.game, each) else each for each in self._policies()]

    def as_record(self) -> Record:
        """Of the game so far."""
        match, deal = self.match, (self.number - 1) // self.match.rotations + 1
        record = self._record or Record(
            match, self.number, deal, [], None, self._policies(), Document("", {})
        )
        return replace(
            record,
            match=replace(
                match, lineup=tuple(match.entrants[label] for label in self.labels), fixed_seats=True
            ),
            choices=[each.choice for each in self.decisions if each.choice is not None],
            scores=self.scores or None,
        )

    def state_at(self, decision: Decision) -> Any:
        """With all that was hidden."""
        return decision._moment.state()

    def situation_at(self, decision: Decision) -> Situation:
        """Only the view is copied, so nothing hidden can reach a verdict."""
        match = self.match
        state = match.game.new_state(match.settings, match.players)
        assign(state, decision.view)
        return Situation(match.game, match.settings, state, match.settings)

    def points(self, state: Any) -> list[int]:
        """By seat, with any handicap."""
        score = self.match.game.score
        return [int(score(state, seat) + state.lead.handicap[seat]) for seat in range(state.players)]

    def when(self, decision: Decision) -> str:
        """Its round or turn."""
        # Without events, a turn's heading is told only once its first move is made.
        told = self.steps[: self.steps_before[decision.number - 1] + (not self._guide.tells_events)]
        return next((step.lines[0].partition(":")[0] for step in reversed(told) if step.heading), "")

    def _now(self) -> Moment:
        self._last = Moment(self.match.game, self.state, self._last)
        return self._last

    def _close_step(self) -> None:
        if self.steps and not self.steps[-1].after:
            self.steps[-1].after = self._now()

    def _add_line(self, line: str, decider: int | None) -> None:
        shown = [decision.number for decision in self._untold if decision.seat - 1 == decider]
        self._untold = [decision for decision in self._untold if decision.number not in shown]
        if shown and self._numbers_decisions:
            line += f" [{', '.join(map(str, shown))}]"
        if line.startswith(" ") and self.steps:
            self.steps[-1].lines.append(line)
            self.steps[-1].decisions += shown
        else:
            self._close_step()
            self.steps.append(Step([line.removeprefix("# ")], line.startswith("# "), shown))

    def _sentence(self, event: Any, first: int, second: int, third: int) -> str | None:
        return self._notation.hear(event, first, second, third)

    def _hear(self, event: Any, first: int, second: int, third: int) -> None:
        if (line := self._sentence(event, first, second, third)) is None:
            return
        self._add_line(line, self._guide.decider(self.state, event, first))
        self.steps[-1].events.append((event, first, second, third))
        if self.steps[-1].heading:
            self._close_step()

    @property
    def title(self) -> str:
        return f"{self.match.game.title}, game {self.number:,} of seed {self.match.seed}"

    @property
    def verdict(self) -> str:
        winners = [seat_name(seat) for seat in self.winners]
        verdict = f"{listed(winners)} {'share the win' if len(winners) > 1 else 'wins'}."
        level = [seat for seat, score in enumerate(self.scores) if score == max(self.scores)]
        if len(level) == len(winners):
            return verdict + " They are level, and no rule separates them." * (len(level) > 1)
        seats = listed([str(seat + 1) for seat in level])
        return f"{verdict} Seats {seats} are level, and a tie goes to {self._notation.tie_rule(level)}."

    def lines(self) -> Iterator[str]:
        """The story so far."""
        yield self.title
        yield from (f"{seat_name(seat)}: {label}" for seat, label in enumerate(self.labels))
        yield "Numbers in brackets are decisions, for --position."
        for step in list(self.steps):
            if step.heading and step.after:
                drawing = self.match.game.notation(step.after.state(), self.match.settings).draw()
                yield from ("", step.lines[0], *drawing.split("\n"), "", *step.lines[1:])
            else:
                yield from step.lines
        for seat, score in enumerate(self.scores):
            yield f"{seat_name(seat)} ({self.labels[seat]}): {counted(score, 'point')}"
        if self.winners:
            yield self.verdict
