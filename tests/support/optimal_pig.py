"""The best play of Pig, and any policy's exact chance against it, by value iteration."""

from functools import cache

import numpy as np

from meeplecarlo.sim.engine.loop import Mind, ask
from meeplecarlo.sim.engine.playthrough import deal
from meeplecarlo.sim.kernels.kernel import as_view, kernel
from meeplecarlo.sim.kernels.structs import Array, Int8, Struct
from meeplecarlo.sim.native.cache import entry_point
from meeplecarlo.sim.native.calls import Argument, call
from meeplecarlo.sim.policies.bots import Bots

from .pig import HOLD, PIG

Option, State, View = PIG.option, PIG.state, PIG.view


def solve(goal, holds):
    """`holds[seat]` is indexed by (own, other, at stake), or None for the best play.

    Gives each seat's chance as it begins a turn, and where each holds.
    """
    own, other = np.indices((goal, goal))
    begins, found = np.full((2, goal, goal), 0.5), np.zeros((2, goal, goal, goal), bool)
    change = 1
    while change > 1e-10:
        before = begins.copy()
        for seat in range(2):
            waits = np.vstack([1 - begins[1 - seat].T, np.ones((goal, goal))])
            chances = np.ones((goal + 6, goal, goal))
            for stake in range(goal - 1, -1, -1):
                hold, roll = (
                    waits[own + stake, other],
                    (waits[:goal] + chances[stake + 2 : stake + 7].sum(0)) / 6,
                )
                found[seat, ..., stake] = hold > roll if holds[seat] is None else holds[seat][..., stake]
                chances[stake] = np.where(found[seat, ..., stake] | (own + stake >= goal), hold, roll)
            begins[seat] = chances[0]
        change = np.abs(begins - before).max()
    return begins, found


@cache
def optimum(goal):
    return solve(goal, (None, None))


def share_against_optimum(holds, goal):
    """Over both seats."""
    best = optimum(goal)[1][0]
    first, second = (solve(goal, pair)[0][0, 0, 0] for pair in ((holds[0], best), (best, holds[1])))
    return (first + 1 - second) / 2


def share_against_best_reply(holds, goal):
    """Over both seats. The optimal player does not make the most of a rival's faults, and this does."""
    first, second = (solve(goal, pair)[0][0, 0, 0] for pair in ((holds[0], None), (None, holds[1])))
    return (first + 1 - second) / 2


class _Holds(Struct):
    at = Array(Int8, 2, 100, 100, 100)


@kernel
def _ask_everywhere(state, options, mind, holds):
    for seat in range(2):
        for own in range(state.goal):
            for other in range(state.goal):
                for stake in range(state.goal - own):
                    state.seat, state.at_stake, state.banked[seat], state.banked[1 - seat] = (
                        seat,
                        stake,
                        own,
                        other,
                    )
                    holds.at[seat, own, other, stake] = (
                        options[ask(mind, as_view(state, View), options)].kind == HOLD
                    )
    return 0


def where_it_holds(policy, goal):
    playing, mind, holds = deal(PIG, PIG.settings_type(goal=goal), 2, 0), Mind(), _Holds()
    bots = Bots(PIG, playing.settings, playing.state)
    mind.bot = bots.address(policy)
    arguments = (Argument(State), Argument(Option, many=True), Argument(Mind), Argument(_Holds))
    call(
        entry_point(_ask_everywhere, arguments, "the survey").address,
        (playing.state, playing.options(), mind, holds),
    )
    return np.asarray(holds.at)[:, :goal, :goal, :goal] > 0
