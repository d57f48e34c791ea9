"""The easy form: score one option.

meeplecarlo simulate gisborne --policies examples/thrifty.py:thrifty:thrift=0.8,sprinter
"""

import meeplecarlo as mc


@mc.heuristic("gisborne", params={"thrift": mc.Param(0.5, low=0, high=3)}, handles=["play"])
def thrifty(view, option, params):
    """Goes far on few cards."""
    return option.distance - params.thrift * option.cards
