"""Build on a built-in: `expert`, with one habit changed.

meeplecarlo compare survive --vary policy=examples/dry_six.py --until-decided
"""

import meeplecarlo as mc
from meeplecarlo import survive


@mc.policy("survive", uses={"base": "expert"})
def dry_six(view, options, params, rng):
    """Plays as expert, but never swims with the 6."""
    swims = (survive.DIVE, survive.JUMP, survive.SWIM)
    return params.base.choose([not (option.action in swims and option.value == 6) for option in options])
