"""Two-player Pig to 100: a third game, whose exact chances are known, on the same engine."""

from functools import cache
from typing import ClassVar

import numpy as np

from meeplecarlo.sim.engine.game import Game
from meeplecarlo.sim.engine.notation import Notation
from meeplecarlo.sim.engine.policy import Param, built_in
from meeplecarlo.sim.engine.settings import Settings, setting
from meeplecarlo.sim.engine.state import BaseView, Lead, Outcome
from meeplecarlo.sim.kernels.chance import Rng, random_below, random_bits
from meeplecarlo.sim.kernels.kernel import assign, clear, inline
from meeplecarlo.sim.kernels.structs import Array, Int, Int32, Nested, Struct
from meeplecarlo.sim.policies.reference import random_policy

ROLL, HOLD = range(2)

# The first player's chance when the two hold at these totals (Neller and Presser 2004).
EXACT = {(20, 20): 0.534698, (25, 20): 0.543482, (20, 25): 0.520034, (10, 20): 0.335596, (20, 10): 0.727031}


class PigSettings(Settings):
    game_title: ClassVar[str] = "Pig"
    min_players: ClassVar[int] = 2
    max_players: ClassVar[int] = 2

    goal: int = setting(100, "The points that win.", ge=1, le=1000)


class Option(Struct):
    action = Int("`ROLL` or `HOLD`.")


class View(BaseView):
    goal = Int("The points that win.")
    at_stake = Int("This turn's total.")
    banked = Array(Int, 2, doc="Each seat's points.")


class Counters(Outcome):
    turns = Int32("Turns played.")


class State(View):
    tally = Nested(Counters)
    lead = Nested(Lead)
    die = Nested(Rng)


def prepare(state, settings, players):
    state.goal = settings.goal


@inline
def set_up(state, key):
    state.die.state = key
    state.seat = state.at_stake = 0
    clear(state.banked)


@inline
def list_options(state, options):
    """A player who has won holds."""
    options[0].action, options[1].action = HOLD, ROLL
    return 1 if state.banked[state.seat] + state.at_stake >= state.goal else 2


@inline
def apply(state, option):
    if option.action == ROLL:
        pips = 1 + random_below(state.die, 6)
        if pips > 1:
            state.at_stake += pips
            return
    else:
        state.banked[state.seat] += state.at_stake
    state.tally.turns += 1
    state.over = state.banked[state.seat] >= state.goal
    state.seat, state.at_stake = 1 - state.seat, 0


@inline
def score(state, seat):
    return state.banked[seat]


@inline
def sample(view, state, rng):
    assign(state, view)
    state.die.state = random_bits(rng)


@built_in(
    "pig", scores=True, params={"at": Param(20, 1, 100, "The turn total at which it holds.", whole=True)}
)
def hold(view, option, params):
    """Rolls until the turn's total reaches a number."""
    return 1.0 if (option.action == HOLD) == (view.at_stake >= params.at) else 0.0


class Names(Notation):
    def option(self, option):
        return "roll" if option.action == ROLL else "hold"


PIG = Game(
    name="pig",
    title="Pig",
    settings_type=PigSettings,
    presets={"default": {}},
    decisions=("roll",),
    view=View,
    state=State,
    option=Option,
    counters=Counters,
    prepare=prepare,
    most_options=lambda settings, players: 2,
    notation=Names,
    set_up=set_up,
    list_options=list_options,
    apply=apply,
    sample=sample,
    score=score,
    policies={"random": random_policy("pig"), "hold": hold},
    default_policy="hold",
)


def _turn_results(needed, at):
    """The chance of banking each total in one turn."""
    limit = min(at, needed)
    reach = np.zeros(limit + 6)
    reach[0] = 1
    for total in range(limit):
        reach[total + 2 : total + 7] += reach[total] / 6
    reach[:limit] = 0
    return reach


@cache
def first_player_chance(first, second, goal=100):
    """By dynamic programming, for two players who hold at `first` and `second`."""
    wins = np.ones((2, goal + 106, goal))  # [mover, the mover's points, the other's]: the mover's chance
    turns = [[_turn_results(goal - own, at) for own in range(goal)] for at in (first, second)]
    for one in range(goal - 1, -1, -1):
        for two in range(goal - 1, -1, -1):
            scoring, busting = [], []
            for mover, own, other in ((0, one, two), (1, two, one)):
                results = turns[mover][own]
                after = np.ones(len(results))
                going_on = min(len(results), goal - own)
                after[:going_on] = 1 - wins[1 - mover, other, own : own + going_on]
                scoring.append(results @ after)
                busting.append(1 - results.sum())
            # Each chance depends on the other's through a bust: two equations in two unknowns.
            chance = (scoring[0] + busting[0] * (1 - scoring[1] - busting[1])) / (1 - busting[0] * busting[1])
            wins[0, one, two], wins[1, two, one] = chance, scoring[1] + busting[1] * (1 - chance)
    return wins[0, 0, 0]
