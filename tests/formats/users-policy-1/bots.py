"""Policies that reach the package's helpers in every way that a file can."""

import meeplecarlo as mc
from meeplecarlo import Param, random_below, random_unit, survive
from meeplecarlo.gisborne import PLAY, landing, points, unseen_cards
from meeplecarlo.survive import controls, exit_distance, unseen_backs

CAUTION = Param(0.5, low=0, high=1)


def ahead(view):
    return points(view, view.seat) - points(view, (view.seat + 1) % view.players)


@mc.heuristic("gisborne", params={"chip": Param(2, low=0, high=9)}, handles=["play"], fallback="random")
def racer(view, option, params):
    chip = mc.gisborne.chip_at(view, landing(view, option))
    return (
        option.distance
        + params.chip * chip * (ahead(view) < 0)
        + (view.decision == PLAY) * unseen_cards(view, 0)
    )


@mc.policy("gisborne", compiled=False, fallback="random", handles=["box"])
def waverer(view, options, params, rng):
    if not options:
        raise mc.InputError("there is no option")
    return 0 if random_unit(rng) < CAUTION.default else random_below(rng, len(options))


@mc.heuristic("survive", handles=["move"], fallback="random")
def rower(view, option, params):
    if option.action != survive.ROW:
        return unseen_backs(view, survive.BEACH, survive.DOLPHIN) - 20
    return controls(view, option.piece, view.seat) - exit_distance(view, option.target)
