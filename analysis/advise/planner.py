"""The plans that advice weighs. A plan is one option, or a run of them such as a turn's moves."""

from __future__ import annotations

import random
from collections.abc import Hashable, Sequence
from copy import copy
from dataclasses import dataclass
from typing import Any, Final

from ...sim.engine.guide import Guide, Reason
from ...sim.engine.playthrough import Playthrough
from ...sim.engine.registry import extra
from ...sim.kernels.chance import subkey
from ...sim.kernels.kernel import as_view
from ...sim.play.plans import MAX_RANK, Plan, PlanRoom, Trace
from ..inputs.positions import Situation

MOST_PLANS: Final = 400
_TRACES_A_PLAN: Final = 10
_POLICY_TRIES: Final = 8
_MOST_REASONS: Final = 3


@dataclass(frozen=True)
class Candidates:
    plans: list[Plan]  # no two with the same effect; the first is what the seat's policy would do
    complete: bool  # whether every legal plan has the effect of one of them, or is ruinous
    ruinous: int  # how many more were found, and left out


@dataclass(frozen=True)
class Told:
    """A plan in the game's words."""

    steps: list[str]
    reasons: list[str]  # the weightiest first
    options: list[Any]

    @property
    def words(self) -> str:
        return ", then ".join(self.steps)

    @property
    def sentences(self) -> str:
        return f"{self.words}." + f" It {'; '.join(self.reasons)}." * bool(self.reasons)


class Planner:
    def __init__(self, situation: Situation, room: PlanRoom, key: int, most: int) -> None:
        self._situation, self._room, self._key, self._most = situation, room, key, most
        self._guide, self._start = extra(situation.game, Guide), situation.state
        self._sampled = copy(self._trace(()).state)
        self._before = as_view(self._sampled, situation.game.view)
        self._ruinous: set[Hashable] = set()

    def _trace(self, choices: Plan, finish: bool = False, attempt: int = 0, rank: int = 0) -> Trace:
        return self._room.trace(
            self._start, choices, finish=finish, key=subkey(self._key, attempt), rank=rank
        )

    def _effect(self, trace: Trace) -> Hashable:
        start = self._start
        effect = trace.finished, self._guide.effect(start.decision, trace.taken, trace.state, start.seat)
        if trace.finished and self._guide.ruinous(self._before, trace.taken, trace.state):
            self._ruinous.add(effect)
        return effect

    def usual(self, begun: Plan = ()) -> Plan:
        """What the seat's policy would do, after these choices."""
        return self._trace(begun, finish=True).plan

    def next_count(self, choices: Plan) -> int:
        """Of the options after these choices; 0 if they are a whole plan."""
        trace = self._trace(choices)
        return 0 if trace.finished else trace.counts[-1]

    def effect_of(self, plan: Plan) -> Hashable:
        """Equal for plans that come to the same."""
        return self._effect(self._trace(plan))

    def candidates(self) -> Candidates:
        usual = self._trace((), finish=True)
        found = {self._effect(usual): usual.plan}
        if (every := self._every_plan()) is not None:
            found |= every
        else:
            self._add_departures(found)
        first, *others = found
        plans = [found[first], *(found[effect] for effect in others if effect not in self._ruinous)]
        return Candidates(plans, every is not None, len(found) - len(plans))

    def _every_plan(self) -> dict[Hashable, Plan] | None:
        """Breadth first, so that each effect is reached by its shortest plan. None if there are too many."""
        finished: dict[Hashable, Plan] = {}
        reached, queue = set(), list[Plan]([()])
        for choices in queue:
            trace = self._trace(choices)
            effect = self._effect(trace)
            if trace.finished:
                finished.setdefault(effect, choices)
            elif effect not in reached:
                reached.add(effect)
                queue += [(*choices, choice) for choice in range(trace.counts[-1])]
            if len(finished) > self._most or len(queue) > _TRACES_A_PLAN * self._most:
                return None
        return finished

    def _add_departures(self, found: dict[Hashable, Plan]) -> None:
        """The policy's own plans, and those that leave one of them at a step and let the policy finish."""
        departures: dict[Plan, None] = {}

        def add(choices: Plan, attempt: int = 0, rank: int = 0) -> Trace:
            trace = self._trace(choices, True, attempt, rank)
            effect = self._effect(trace)
            found[effect] = min(found.get(effect, trace.plan), trace.plan, key=len)
            return trace

        def depart_from(trace: Trace, first_step: int = 0) -> None:
            for step in range(first_step, len(trace.plan)):
                departures.update(
                    {(*trace.plan[:step], choice): None for choice in range(trace.counts[step])}
                )

        for attempt in range(_POLICY_TRIES):
            depart_from(usual := add((), attempt))
        # The policy's next favourites come first, since most departures are plainly worse.
        for rank in range(1, MAX_RANK):
            for step in range(len(usual.plan)):
                if len(found) < self._most:
                    add(usual.plan[:step], rank=rank)
        # Where the first step is a small choice, as of a tile to play, each answer opens a turn of its own.
        for choice in range(usual.counts[0] if usual.counts[0] <= _POLICY_TRIES else 0):
            depart_from(add((choice,)), first_step=1)
        # Every step gets its share of the room, however many options another has.
        by_step: dict[Plan, list[Plan]] = {}
        for choices in departures:
            by_step.setdefault(choices[:-1], []).append(choices)
        shuffler = random.Random(self._key)
        turns = [
            (turn / (1 + 3 * (not before)), choices)
            for before, others in by_step.items()
            for turn, choices in enumerate(shuffler.sample(others, len(others)))
        ]
        for _, choices in sorted(turns)[: _TRACES_A_PLAN * self._most]:
            if len(found) < self._most:
                add(choices)

    def tell(self, plans: Sequence[Plan]) -> list[Told]:
        """A reason that all of several plans have counts for less, since it does not tell them apart."""
        played = list(map(self._play, plans))
        shared = set.intersection(*({words for _, words in reasons} for _, reasons, _ in played))

        def weightiest(reasons: list[Reason]) -> list[str]:
            ordered = sorted(reasons, key=lambda reason: -reason[0] / (1 + (reason[1] in shared)))
            return [words for _, words in ordered[:_MOST_REASONS]]

        return [Told(steps, weightiest(reasons), options) for steps, reasons, options in played]

    def _play(self, plan: Plan) -> tuple[list[str], list[Reason], list[Any]]:
        game, settings = self._situation.game, self._situation.settings
        state, counts, choices = copy(self._sampled), self._trace(plan).counts, iter(plan)
        notation = game.notation(state, settings)
        moves = Playthrough(game, settings, state).steps(lambda _: next(choices))
        steps = [
            (notation.option(option), count > 1 or not self._guide.unspoken(state, option))
            for count, option in zip(counts, moves, strict=False)
        ]
        trace = self._trace(plan)
        return (
            [words for words, worth_saying in steps if worth_saying] or [steps[-1][0]],
            list(self._guide.reasons(self._before, trace.taken, as_view(trace.state, game.view))),
            list(map(copy, trace.taken)),
        )
