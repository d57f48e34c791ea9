"""The plans that advice weighs. A plan is one option, or a run of them such as a turn's moves."""

from __future__ import annotations

import random
from collections.abc import Hashable
from dataclasses import dataclass
from typing import Final

from ...sim.engine.guide import Guide
from ...sim.engine.playthrough import Playthrough
from ...sim.engine.registry import extra
from ...sim.kernels.chance import subkey
from ...sim.kernels.kernel import assign
from ...sim.play.plans import Plan, PlanRoom, Trace
from ..inputs.positions import Situation

MOST_PLANS: Final = 400
_MOST_TRACES: Final = 4_000
_POLICY_TRIES: Final = 8


@dataclass(frozen=True)
class Candidates:
    plans: list[Plan]  # no two with the same effect; the first is what the seat's policy would do
    complete: bool  # whether every legal plan has the effect of one of them


class Planner:
    def __init__(self, situation: Situation, room: PlanRoom, key: int) -> None:
        self._situation, self._room, self._key = situation, room, key
        self._guide, self._start = extra(situation.game.name, Guide), situation.state

    def _trace(self, choices: Plan, finish: bool = False, attempt: int = 0) -> Trace:
        return self._room.trace(self._start, choices, finish=finish, key=subkey(self._key, attempt))

    def _effect(self, trace: Trace) -> Hashable:
        return trace.finished, self._guide.effect(
            self._start.decision, trace.taken, trace.state, self._start.seat
        )

    def candidates(self) -> Candidates:
        usual = self._trace((), finish=True)
        found = {self._effect(usual): usual.plan}
        if (every := self._every_plan()) is not None:
            return Candidates(list((found | every).values()), complete=True)
        self._add_departures(found)
        return Candidates(list(found.values()), complete=False)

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
            if len(finished) > MOST_PLANS or len(queue) > _MOST_TRACES:
                return None
        return finished

    def _add_departures(self, found: dict[Hashable, Plan]) -> None:
        """The policy's own plans, and those that leave one of them at a step and let the policy finish."""
        departures: dict[Plan, None] = {}

        def add(choices: Plan, attempt: int = 0) -> Trace:
            trace = self._trace(choices, True, attempt)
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
        for _, choices in sorted(turns)[:_MOST_TRACES]:
            if len(found) < MOST_PLANS:
                add(choices)

    def in_words(self, plan: Plan) -> list[str]:
        game, settings = self._situation.game, self._situation.settings
        state, counts, choices = game.state(), self._trace(plan).counts, iter(plan)
        assign(state, self._trace(()).state)
        notation, moves = (
            game.notation(state, settings),
            Playthrough(game, settings, state).steps(lambda _: next(choices)),
        )
        steps = [
            (notation.option(option), count > 1 or not self._guide.unspoken(state, option))
            for count, option in zip(counts, moves, strict=False)
        ]
        return [words for words, worth_saying in steps if worth_saying] or [steps[-1][0]]
