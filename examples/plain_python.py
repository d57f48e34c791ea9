"""With compiled=False a policy may use any Python, any library and a debugger. It is far slower.

meeplecarlo simulate survive --policies examples/plain_python.py,beeline --games 200
"""

from collections import Counter

import meeplecarlo as mc
from meeplecarlo import survive


@mc.policy("survive", handles=["sink"], compiled=False)
def wrecker(view, options, params, rng):
    """Sinks the tile with the most rivals on it and the fewest of its own."""
    harm = Counter()
    for explorer in view.explorers:
        if explorer.place == survive.ON_LAND:
            harm[explorer.hex] += -2 if explorer.owner == view.seat else 1
    most = max(harm[option.target] for option in options)
    best = [index for index, option in enumerate(options) if harm[option.target] == most]
    return best[mc.random_below(rng, len(best))]
