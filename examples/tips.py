"""A tip of one's own for Gisborne. Let the search weigh it against the others:

meeplecarlo playbook gisborne --add examples/tips.py
"""

import meeplecarlo as mc
from meeplecarlo import gisborne


@mc.heuristic("gisborne", params={"spaces": mc.Param(3, low=1, high=12, whole=True)}, handles=["play"])
def stalk_a_chip(view, option, params):
    """Stop at most {spaces space} short of a chip."""
    # The options with the highest score are kept. A tip that does not apply gives all the same score.
    space = gisborne.landing(view, option)
    chip = gisborne.next_chip(view, space)
    return chip >= 0 and chip - space <= params.spaces
