"""The full form, with memory: see all the options, and keep notes from one decision to the next.

meeplecarlo simulate gisborne --policies examples/pacer.py,sprinter
"""

import meeplecarlo as mc
from meeplecarlo import gisborne

ROUNDS_RUN = 0  # an index into memory


@mc.policy(
    "gisborne",
    params={"stint": mc.Param(3, low=1, high=10, whole=True, doc="Rounds to run between camps.")},
    handles=["play"],
)
def pacer(view, options, params, rng, memory):
    """Runs for some rounds, camps for one, and runs again."""
    resting = memory[ROUNDS_RUN] >= params.stint
    memory[ROUNDS_RUN] = 0 if resting else memory[ROUNDS_RUN] + 1
    best = 0
    for index, option in enumerate(options):
        if resting and option.colour == gisborne.CAMP:
            return index
        if option.distance + option.refill > options[best].distance + options[best].refill:
            best = index
    return best
