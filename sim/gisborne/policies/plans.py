"""The named strategies: plans that a person could follow at the table.

Each function says only how its plan departs from the good sense of `sense.py`.
"""

from __future__ import annotations

from typing import Any

from ...policy import Param
from ..helpers import chip_at, crosses_river, landing, next_chip
from ..state import BRONZE, GOLD, Option, View
from .common import drawable
from .sense import RULE, Sight, keeps_aim, narrowed, plan


@plan(
    hand=narrowed("hand", 12, 8, 20),
    reserve=Param(8, 7, 14, "The cards that it must still hold after playing silver or gold.", whole=True),
)
def walker(view: View, option: Option, sight: Sight, params: Any) -> float:
    """Walks on bronze and keeps a big hand. It plays faster cards only from its surplus, at a river or near
    the beach.
    """
    if option.cards == 0 or option.colour == BRONZE or sight.dashing:
        return 0.0
    spare = sight.held - option.cards >= params.reserve
    return 0.0 if spare or crosses_river(view, landing(view, option)) else -RULE


@plan(burst=Param(2, 2, 5, "The gold cards that it saves up for a flight.", whole=True))
def flyer(view: View, option: Option, sight: Sight, params: Any) -> float:
    """Saves its gold cards, and as soon as it has enough for a burst, flies on them."""
    if option.colour != GOLD:
        return 0.0
    if option.cards >= min(params.burst, view.settings.max_play):
        return RULE
    return 0.0 if sight.dashing else -RULE


@plan(
    aim=Param(1.5, 0.5, 6, "The worth of keeping the cards that land on the next chip."),
    patience=Param(1.5, 0.5, 6, "The cost of passing a chip that no rival is nearer to."),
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


@plan(lead=narrowed("lead", 3, 2, 8), hand=narrowed("hand", 3, 0, 4))
def boxer(view: View, option: Option, sight: Sight, params: Any) -> float:
    """Races for the lead and boxes its bonus cards, keeping some only when its hand is nearly empty."""
    return 0.0


@plan(lead=narrowed("lead", 3, 2, 8), hand=narrowed("hand", 20, 15, 30), late=narrowed("late", 5, 0, 8))
def keeper(view: View, option: Option, sight: Sight, params: Any) -> float:
    """Races for the lead and keeps its bonus cards to pull further away. It boxes only near the beach."""
    return 0.0


@plan(
    thrift=narrowed("thrift", 0.3, 0, 0.6),
    pack=Param(8, 7, 16, "It camps until it holds this many cards.", whole=True),
    spent=Param(4, 0, 5, "It camps again when it is down to this many.", whole=True),
)
def camper(view: View, option: Option, sight: Sight, params: Any) -> float:
    """Camps until its hand is full, dashes until the hand is spent, and camps again."""
    if sight.dashing or drawable(view, view.settings.camp_refill) == 0:
        return 0.0
    under_way = view.seats[view.seat].last_play.cards > 0
    rests = sight.held <= params.spent if under_way else sight.held < params.pack
    return RULE if (option.cards == 0) == rests else 0.0


@plan(
    slack=Param(2.5, 1, 3, "The strides that it may end beyond where the last rival stands now."),
    sweep=Param(2, 1, 6, "The worth of a point in a chip that it is the last to pass."),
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
