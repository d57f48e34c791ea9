"""Rock, paper, scissors on Pig's state: each seat throws once, and a level throw is a tie."""

from dataclasses import replace

from meeplecarlo.sim.engine.policy import Param, built_in
from meeplecarlo.sim.kernels.kernel import inline

from .pig import PIG


@inline
def list_options(state, options):
    for sign in range(3):
        options[sign].action = sign
    return 3


@inline
def apply(state, option):
    state.banked[state.seat] = option.action
    if state.seat == 1:
        lead = (3 + state.banked[0] - state.banked[1]) % 3
        state.tally.won[0], state.tally.won[1] = lead != 2, lead != 1
        state.over = True
    state.seat = 1 - state.seat


@built_in("pig", scores=True, params={"sign": Param(0, 0, 2, whole=True)})
def throw(view, option, params):
    return 1.0 if option.action == params.sign else 0.0


CIRCLE = replace(PIG, list_options=list_options, apply=apply, most_options=lambda settings, players: 3)
THROWS = [
    throw.with_params(sign=sign, noise=0.2, label=name)
    for sign, name in enumerate(["rock", "paper", "scissors"])
]
