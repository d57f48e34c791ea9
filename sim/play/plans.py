"""Follows a plan from one moment and plays on, many times: for advice, and for a replay's chances."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache
from typing import Any, Final, NoReturn

from ..engine.belief import Belief, keep_order
from ..engine.game import Game
from ..engine.guide import Guide
from ..engine.loop import Control, ask, engine_for
from ..engine.policy import Policy
from ..engine.registry import extra
from ..engine.settings import Settings
from ..errors import PolicyError
from ..kernels.chance import subkey
from ..kernels.kernel import address_of, as_view, assign, kernel, leading, records_at, struct_at
from ..kernels.structs import Array, Bool, Int, Int32, Records, as_array, new_records
from ..names import quoted
from ..native.cache import entry_point
from ..native.calls import Argument, Entry, call
from ..policies.bots import Bots, deciders
from ..policies.diagnosis import diagnose, unexplained
from ..policies.guarded import take_fault
from ..policies.playouts import (
    Workspace,
    game_study,
    new_belief,
    new_workspace,
    original_index,
    playout_start,
    sampler,
)
from .match import Tallies

MAX_STEPS: Final = 2048  # in a plan; the longest is the whole deck, given up at a river
MAX_RANK: Final = 8
Plan = tuple[int, ...]  # the index of the option taken at each step


class _Job(Workspace):
    key = Int()
    first = Int()
    spare = Int()  # the address of a second state
    studying = Bool()  # each result is of a new game, which the belief watches
    hindsight = Bool()  # the start is a whole state, and not only a view
    finish_plan = Bool()  # the seat's policy adds to the choices
    rank = Int()  # at the first step that it adds, the policy passes over so many of its favourites
    passed_over = Array(Int32, MAX_RANK)
    play_on = Bool()
    unfinished = Bool()
    steps = Int()
    choices = Array(Int32, MAX_STEPS)
    counts = Array(Int32, MAX_STEPS + 1)  # of the options at each step


@cache
def playouts_entry(game: Game) -> Entry:
    guide, advance, play_out = extra(game, Guide), engine_for(game).advance, engine_for(game).play_out
    fill_gaps, goes_on = guide.fill_gaps, guide.goes_on
    redraw, can_redraw = guide.redraw or fill_gaps, guide.redraw is not None
    state_layout, view_layout, option_layout = game.state, game.view, game.option
    sample, show, list_options = sampler(game), game.show, game.list_options
    reorder, study_game = game.believing.reorder if game.believing else keep_order, game_study(game)

    @kernel
    def imagine(start: Any, state: Any, job: _Job) -> None:
        if job.hindsight and can_redraw:
            assign(state, start)
            redraw(state, job.rng)
        else:
            spare = struct_at(job.spare, state_layout)
            assign(spare, as_view(start, view_layout))
            fill_gaps(spare, job.rng)
            sample(as_view(spare, view_layout), state, job.rng, job.belief)

    start_playout = playout_start(game, imagine)

    @kernel
    def next_favourite(job: _Job, state: Any, options: Records[Any], count: int) -> int:
        """The seat's choice, or with a `rank` its choice once those before are taken away."""
        last, job.rank = min(job.rank, count - 1), 0
        choice = 0
        for rank in range(last + 1):
            left, mind = count - rank, job.table.minds[state.seat]
            choice = ask(mind, as_view(state, view_layout), leading(options, left)) if left > 1 else 0
            if choice < 0 or choice >= left:
                return choice if choice < 0 else max(choice, count)
            if rank < last:
                job.passed_over[rank] = choice
                assign(options[choice], options[left - 1])
        if last:
            list_options(state, options)
        return original_index(job.passed_over, count, last, choice)

    @kernel
    def follow(job: _Job, state: Any, options: Records[Any], taken: Records[Any]) -> bool:
        """Make the plan's choices. False if a policy's choice was illegal."""
        step, seat = 0, state.seat
        job.unfinished = not job.hindsight
        while job.unfinished:
            show(state)
            count = job.counts[step] = list_options(state, options)
            if step == job.steps:
                if not job.finish_plan:
                    break
                choice = next_favourite(job, state, options, count)
                if choice < 0 or choice >= count:
                    job.table.choice = choice
                    return False
                job.choices[step] = choice
                job.steps += 1
            decision = state.decision
            assign(taken[step], options[job.choices[step]])
            step += 1
            advance(state, taken[step - 1], step)
            job.unfinished = goes_on(state, decision, seat)
        return True

    @kernel
    def run(job: _Job, start: Any, taken: Records[Any], results: Records[Any], control: Control) -> int:
        """Fill the results. Returns how many were finished before any stop or fault."""
        state: Any = struct_at(job.state, state_layout)
        options = records_at(job.options, option_layout, job.option_count)
        for index in range(len(results)):
            if control.stop:
                return index
            if job.studying:
                if not study_game(job, struct_at(job.belief, Belief)):
                    return index
                continue
            start_playout(job, start, subkey(job.key, job.first + index))
            if not follow(job, state, options, taken):
                return index
            if job.play_on and job.belief and not job.hindsight:
                reorder(state, job.rng, job.belief)
            if job.play_on and not play_out(state, job.table, options):
                return index
            assign(results[index], state.tally)
        return len(results)

    arguments = (
        Argument(_Job),
        Argument(game.state),
        Argument(game.option, many=True),
        Argument(game.tally, many=True),
        Argument(Control),
    )
    return entry_point(run, arguments, f"the playouts of {game.title}")


@dataclass(frozen=True)
class Trace:
    """Where some choices lead. `state` and `taken` are good until the next call."""

    plan: Plan
    finished: bool
    counts: list[int]  # of the options at each step, the next included if it is unfinished
    taken: list[Any]
    state: Any


class PlanRoom:
    """One thread's room. Sample `n` of a key has the same hidden things and chance, whatever the plan."""

    def __init__(self, game: Game, settings: Settings, seats: tuple[Policy, ...], control: Control) -> None:
        self._game, self._settings, self._seats, self._control = game, settings, seats, control
        self._entry, self._spare = playouts_entry(game), game.new_state(settings, len(seats))
        self._job = new_workspace(_Job, game, self._spare, settings)
        self._job.spare = address_of(self._spare)
        self._state = struct_at(self._job.state, game.state)
        self._taken = new_records(game.option, MAX_STEPS)
        self._ranks = [not any(each.is_users for each in deciders(game, policy)) for policy in seats]
        self._bots = Bots(game, settings, self._spare)
        addresses = {policy: self._bots.address(policy) for policy in dict.fromkeys(seats)}
        self._job.bots[: len(seats)] = [addresses[policy] for policy in seats]

    def fit_belief(self, games: int) -> Belief:
        """What can be guessed of each seat's hidden things, from so many games of this table."""
        job, plays = self._job, [(each.strategy, repr(sorted(each.changes.items()))) for each in self._seats]
        belief = new_belief(self._game, list(map(list(dict.fromkeys(plays)).index, plays)))
        assign(self._state, self._game.new_state(self._settings, len(self._seats)))
        belief.games_left, job.belief, job.studying = games, address_of(belief), True
        try:
            while belief.games_left > 0:
                self._run(self._spare, (), 0, 0, 1)
        finally:
            job.belief, job.studying = 0, False
        return belief

    def play(
        self, start: Any, plan: Plan | None, key: int, first: int, count: int, belief: Belief | None = None
    ) -> Tallies:
        """Play on after a whole plan, from the start's view. With no plan, from all that the seats hold."""
        job = self._job
        job.hindsight, job.finish_plan, job.play_on = plan is None, False, True
        job.belief = address_of(belief) if belief else 0
        return self._run(start, plan or (), key, first, count)

    def trace(self, start: Any, choices: Plan, *, finish: bool, key: int = 0, rank: int = 0) -> Trace:
        """Make legal choices. With `finish`, the seat's policy makes the rest of the plan.

        It begins with its favourite of this `rank`, below `MAX_RANK`, unless it is a user's.
        """
        job = self._job
        job.rank = rank if self._ranks[start.seat] else 0
        job.hindsight, job.finish_plan, job.play_on, job.belief = False, finish, False, 0
        self._run(start, choices, key, 0, 1)
        plan, counts = job.choices[: job.steps].tolist(), job.counts[: job.steps + job.unfinished]
        taken = [self._taken[step] for step in range(job.steps)]
        return Trace(tuple(plan), not job.unfinished, counts.tolist(), taken, self._state)

    def _run(self, start: Any, choices: Plan, key: int, first: int, count: int) -> Tallies:
        job, results = self._job, new_records(self._game.tally, count)
        job.key, job.first, job.steps = key, first, len(choices)
        job.choices[: len(choices)] = choices
        if call(self._entry.address, (job, start, self._taken, results, self._control)) < count:
            self._explain()
        return as_array(results)

    def _explain(self) -> NoReturn:
        if self._control.stop:
            take_fault()
            raise KeyboardInterrupt
        game, job = self._game, self._job
        state: Any = self._state
        policy, options = self._seats[state.seat], records_at(job.options, game.option, job.option_count)
        legal = leading(options, game.list_options(state, options))
        fault = diagnose(game, self._settings, policy, state, legal, job.table.minds[state.seat])
        fault = fault or unexplained(game, policy, job.table.choice)
        if isinstance(fault.error, KeyboardInterrupt):
            raise fault.error
        when = f"in a {quoted(game.decisions[state.decision])} decision of a playout"
        raise PolicyError(
            f"{fault.place}: {when}, the policy {quoted(fault.name)} {fault.what}{fault.place.quotation()}"
        ) from fault.error
