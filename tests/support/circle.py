"""Rock, paper, scissors on Pig's state: each seat throws once, and a level throw is a tie."""

from dataclasses import replace

from meeplecarlo.sim.engine.policy import Param, built_in
from meeplecarlo.sim.kernels.kernel import inline
from meeplecarlo.sim.policies.reference import random_policy

from .pig import PIG


@inline
def list_options(state, options):
    for sign in range(3):
        options[sign].action = sign
    return 3


@inline
def apply(state, option):
    state.banked[state.seat] = option.action
    state.over, state.seat = state.seat == 1, 1 - state.seat


@inline
def score(state, seat):
    return int((3 + state.banked[seat] - state.banked[1 - seat]) % 3 == 1)


@built_in("circle", scores=True, params={"sign": Param(0, 0, 2, whole=True)})
def throw(view, option, params):
    return 1.0 if option.action == params.sign else 0.0


CIRCLE = replace(
    PIG,
    name="circle",
    policies={"random": random_policy("circle")},
    default_policy="random",
    list_options=list_options,
    apply=apply,
    score=score,
    most_options=lambda settings, players: 3,
)
THROWS = [
    throw.with_params(sign=sign, noise=0.2, label=name)
    for sign, name in enumerate(["rock", "paper", "scissors"])
]
