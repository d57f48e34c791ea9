"""Several kinds of decision, a helper of your own, and one policy as the fallback of another.

meeplecarlo simulate survive --policies examples/avenger.py:avenger,expert
"""

import meeplecarlo as mc
from meeplecarlo import survive


@mc.policy("survive", handles=["sink"])
def careless(view, options, params, rng):
    """Sinks any tile, and otherwise plays as `expert` does."""
    return mc.random_below(rng, len(options))


@mc.heuristic(
    "survive",
    params={
        "grudge": mc.Param(1.0, low=0, high=5, doc="How much each attack on it adds to a rival's worth.")
    },
    handles=["creature", "repel"],
    fallback=careless,
)
def avenger(view, option, params):
    """Sets the creatures on whoever has hurt it most, and repels all that it can."""
    if option.action == survive.PASS:
        return 0
    if view.decision == survive.REPEL:
        return 1
    harm = 0.0
    for explorer in view.explorers:
        if explorer.hex == option.target and is_prey(view.rolled, explorer.place):
            attacks = view.seats[explorer.owner].attacks[view.seat]
            harm += -3 if explorer.owner == view.seat else 1 + params.grudge * attacks
    return harm


def is_prey(kind, place):
    if place == survive.SWIMMING:
        return kind != survive.WHALE
    return place == survive.ABOARD and kind != survive.SHARK
