"""The named strategies: plans that a person could follow at the table.

Each function says only how its plan departs from the good sense of `sense.py`.
"""

from __future__ import annotations

from typing import Any

from ....engine.policy import Param
from ..helpers import chip_at, crosses_river, landing, next_chip
from ..state import BRONZE, GOLD, Option, View
from .common import drawable
from .sense import RULE, Sight, keeps_aim, narrowed, plan


@plan(
    thrift=0.1503,
    draw=2.23,
    chip=1.22,
    lead=4.461,
    caution=2.697,
    hand=narrowed("hand", 14, 8, 20),
    late=20.96,
    dash=narrowed("dash", 6.673, 0, 7),
    reserve=Param(9, 9, 14, "The cards that it must still hold after playing silver or gold.", whole=True),
)
def walker(view: View, option: Option, sight: Sight, params: Any) -> float:
    """Walks on bronze and keeps a big hand. It plays faster cards only from its surplus, at a river or near
    the beach.
    """
    if option.cards == 0 or option.colour == BRONZE or sight.dashing:
        return 0.0
    spare = sight.held - option.cards >= params.reserve
    return 0.0 if spare or crosses_river(view, landing(view, option)) else -RULE


@plan(
    thrift=0.6414,
    draw=0.9885,
    chip=0.8203,
    lead=0.6987,
    caution=2.034,
    hand=12,
    late=12.89,
    dash=8.617,
    burst=Param(3, 2, 3, "The gold cards that it saves up for a flight.", whole=True),
)
def flyer(view: View, option: Option, sight: Sight, params: Any) -> float:
    """Saves its gold cards, and as soon as it has enough for a burst, flies on them."""
    if option.colour != GOLD:
        return 0.0
    if option.cards >= min(params.burst, view.settings.max_play):
        return RULE
    return 0.0 if sight.dashing else -RULE


@plan(
    thrift=0.2363,
    draw=1.602,
    chip=0.6234,
    lead=2.727,
    caution=1.285,
    hand=11,
    late=9.307,
    dash=4.255,
    aim=Param(0.8496, 0.5, 6, "The worth of keeping the cards that land on the next chip."),
    patience=Param(1.223, 0.5, 6, "The cost of passing a chip that no rival is nearer to."),
)
def sniper(view: View, option: Option, sight: Sight, params: Any) -> float:
    """Lands exactly on a chip whenever it can. Otherwise it stops short of the next one, holding the cards
    that reach it.
    """
    space = landing(view, option)
    if option.distance > 0 and chip_at(view, space) > 0:
        return RULE
    worth: float = params.aim * keeps_aim(view, option, space)
    if 0 <= next_chip(view, max(sight.space, sight.foremost)) < space:
        worth -= params.patience
    return worth


@plan(
    thrift=0.3373,
    draw=2.203,
    chip=1.337,
    lead=narrowed("lead", 2.691, 2, 8),
    caution=1.563,
    hand=narrowed("hand", 2, 0, 4),
    late=5.477,
    dash=6.4,
)
def boxer(view: View, option: Option, sight: Sight, params: Any) -> float:
    """Races for the lead and boxes its bonus cards, keeping some only when its hand is nearly empty."""
    return 0.0


@plan(
    thrift=0.2844,
    draw=2.134,
    chip=1.06,
    lead=narrowed("lead", 2.423, 2, 8),
    caution=2.333,
    hand=narrowed("hand", 23, 15, 30),
    late=narrowed("late", 6.582, 0, 8),
    dash=3.555,
)
def keeper(view: View, option: Option, sight: Sight, params: Any) -> float:
    """Races for the lead and keeps its bonus cards to pull further away. It boxes only near the beach."""
    return 0.0


@plan(
    thrift=narrowed("thrift", 0.2251, 0, 0.6),
    draw=2.314,
    chip=1.179,
    lead=2.719,
    caution=2.492,
    hand=11,
    late=11.06,
    dash=narrowed("dash", 6, 0, 7),
    pack=Param(8, 8, 16, "It camps until it holds this many cards.", whole=True),
    spent=Param(3, 3, 5, "It camps again when it is down to this many.", whole=True),
)
def camper(view: View, option: Option, sight: Sight, params: Any) -> float:
    """Camps until its hand is full, dashes until the hand is spent, and camps again."""
    if sight.dashing or drawable(view, view.settings.camp_refill) == 0:
        return 0.0
    under_way = view.seats[view.seat].last_play.cards > 0
    rests = sight.held <= params.spent if under_way else sight.held < params.pack
    return RULE if (option.cards == 0) == rests else 0.0


@plan(
    thrift=0.2812,
    draw=1.705,
    chip=2.169,
    lead=3.007,
    caution=1.763,
    hand=1,
    late=5.159,
    dash=11.55,
    slack=Param(2.816, 1, 3, "The strides that it may end beyond where the last rival stands now."),
    sweep=Param(3.081, 1, 6, "The worth of a point in a chip that it is the last to pass."),
)
def sweeper(view: View, option: Option, sight: Sight, params: Any) -> float:
    """Trails the field and collects the chips that everyone else has passed, until the beach is near."""
    space, swept = landing(view, option), 0
    if sight.space <= sight.hindmost:
        for passed in range(sight.space + 1, min(space, sight.hindmost)):
            swept += view.spaces[passed].chip
    worth: float = params.sweep * swept
    beyond = space - max(sight.hindmost + params.slack * sight.stride, sight.space)
    return worth - RULE if beyond > 0 and not sight.dashing else worth
