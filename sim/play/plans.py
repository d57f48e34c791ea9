"""Plays many games on from one moment, for advice and for the chances that a replay charts."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache
from typing import Any, Final, NoReturn

from ..engine.game import MAX_SEATS, Game
from ..engine.guide import guide_for
from ..engine.loop import Bot, Control, ask, engine_for, seat_bot
from ..engine.policy import Policy
from ..engine.settings import Settings
from ..errors import PolicyError
from ..kernels.chance import subkey
from ..kernels.kernel import as_view, assign, clear, kernel, leading, records_at, struct_at
from ..kernels.structs import Array, Bool, Int, Int32, Records, as_array, new_records
from ..names import quoted
from ..native.cache import entry_point
from ..native.calls import Argument, Entry, call
from ..policies.bots import Bots
from ..policies.diagnosis import diagnose, unexplained
from ..policies.guarded import take_fault
from ..policies.playouts import Workspace, new_workspace
from .match import Tallies

MAX_STEPS: Final = 2048  # in a plan; the longest is the whole deck, given up at a river
Plan = tuple[int, ...]  # the index of the option taken at each step


class _Trial(Workspace):
    key = Int()
    first = Int()
    hindsight = Bool()  # the start is a whole state, and not only a view
    finish_plan = Bool()  # the seat's policy adds to the choices
    play_on = Bool()
    unfinished = Bool()
    steps = Int()
    choices = Array(Int32, MAX_STEPS)
    counts = Array(Int32, MAX_STEPS + 1)  # of the options at each step


@cache
def _entry(game: Game) -> Entry:
    guide, play_out = guide_for(game), engine_for(game).play_out
    fill_gaps, redraw, goes_on = guide.fill_gaps, guide.redraw, guide.goes_on
    state_layout, view_layout, option_layout = game.state, game.view, game.option
    sample, equip, show, list_options, apply = (
        game.sample,
        game.equip,
        game.show,
        game.list_options,
        game.apply,
    )

    @kernel
    def begin(trial: _Trial, start: Any, spare: Any, state: Any, key: int) -> None:
        trial.rng.state = subkey(key, MAX_SEATS)
        if trial.hindsight:
            assign(state, start)
            clear(state.tally)
            redraw(state, trial.rng)
        else:
            assign(spare, as_view(start, view_layout))
            fill_gaps(spare, trial.rng)
            sample(as_view(spare, view_layout), state, trial.rng)
        for seat in range(state.players):
            seat_bot(trial.table, seat, trial.bots[seat], key)
            equip(state, seat, struct_at(trial.bots[seat], Bot).traits)

    @kernel
    def follow(trial: _Trial, state: Any, options: Records[Any], taken: Records[Any]) -> bool:
        """Make the plan's choices. False if a policy's choice was illegal."""
        step, seat = 0, state.seat
        trial.unfinished = not trial.hindsight
        while trial.unfinished:
            show(state)
            count = trial.counts[step] = list_options(state, options)
            if step == trial.steps:
                if not trial.finish_plan:
                    break
                choice = 0
                if count > 1:
                    choice = ask(
                        trial.table.minds[seat], as_view(state, view_layout), leading(options, count)
                    )
                if choice < 0 or choice >= count:
                    trial.table.choice = choice
                    return False
                trial.choices[step] = choice
                trial.steps += 1
            decision = state.decision
            assign(taken[step], options[trial.choices[step]])
            apply(state, taken[step])
            trial.unfinished = goes_on(state, decision, seat)
            step += 1
        return True

    @kernel
    def run(
        trial: _Trial, start: Any, spare: Any, taken: Records[Any], results: Records[Any], control: Control
    ) -> int:
        """Fill the results. Returns how many were finished before any stop or fault."""
        state: Any = struct_at(trial.state, state_layout)
        options = records_at(trial.options, option_layout, trial.option_count)
        for index in range(len(results)):
            if control.stop:
                return index
            begin(trial, start, spare, state, subkey(trial.key, trial.first + index))
            if not follow(trial, state, options, taken):
                return index
            if trial.play_on and not play_out(state, trial.table, options):
                return index
            assign(results[index], state.tally)
        return len(results)

    arguments = (
        Argument(_Trial),
        Argument(game.state),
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


class Trials:
    """One thread's room. Sample `n` of a key has the same hidden things and chance, whatever the plan."""

    def __init__(self, game: Game, settings: Settings, seats: tuple[Policy, ...], control: Control) -> None:
        self._game, self._seats, self._control = game, seats, control
        self._entry, self._spare = _entry(game), game.new_state(settings, len(seats))
        self._trial = new_workspace(_Trial, game, self._spare, settings)
        self._state = struct_at(self._trial.state, game.state)
        self._taken = new_records(game.option, MAX_STEPS)
        self._bots = Bots(game, settings, self._spare)
        addresses = {policy: self._bots.address(policy) for policy in dict.fromkeys(seats)}
        self._trial.bots[: len(seats)] = [addresses[policy] for policy in seats]

    def play(self, start: Any, plan: Plan | None, key: int, first: int, count: int) -> Tallies:
        """Play on after a whole plan, from the start's view. With no plan, from all that the seats hold."""
        self._trial.hindsight, self._trial.finish_plan, self._trial.play_on = plan is None, False, True
        return self._run(start, plan or (), key, first, count)

    def trace(self, start: Any, choices: Plan, *, finish: bool, key: int = 0) -> Trace:
        """Make legal choices. With `finish`, the seat's policy makes the rest of the plan."""
        trial = self._trial
        trial.hindsight, trial.finish_plan, trial.play_on = False, finish, False
        self._run(start, choices, key, 0, 1)
        plan, counts = trial.choices[: trial.steps].tolist(), trial.counts[: trial.steps + trial.unfinished]
        taken = [self._taken[step] for step in range(trial.steps)]
        return Trace(tuple(plan), not trial.unfinished, counts.tolist(), taken, self._state)

    def _run(self, start: Any, choices: Plan, key: int, first: int, count: int) -> Tallies:
        trial, results = self._trial, new_records(self._game.tally, count)
        trial.key, trial.first, trial.steps = key, first, len(choices)
        trial.choices[: len(choices)] = choices
        if (
            call(self._entry.address, (trial, start, self._spare, self._taken, results, self._control))
            < count
        ):
            self._explain()
        return as_array(results)

    def _explain(self) -> NoReturn:
        game, trial, fault = self._game, self._trial, take_fault()
        if self._control.stop or (fault and isinstance(fault.error, KeyboardInterrupt)):
            raise KeyboardInterrupt
        state: Any = self._state
        policy, choice = self._seats[state.seat], trial.table.choice
        if fault is None:
            options = records_at(trial.options, game.option, trial.option_count)
            legal = leading(options, game.list_options(state, options))
            fault = diagnose(
                game, policy, as_view(state, game.view), legal, trial.table.minds[state.seat], choice
            )
        fault = fault or unexplained(game, policy, choice)
        when = f"in a {quoted(game.decisions[state.decision])} decision of a playout"
        raise PolicyError(
            f"{fault.place}: {when}, the policy {quoted(fault.name)} {fault.what}{fault.place.quotation()}"
        ) from fault.error
