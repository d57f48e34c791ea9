"""What a seat believes of the things that it cannot see, learned by watching its rivals' policies play.

Hidden things are drawn as from a lottery. Each ticket has a label, such as a kind of card, and a few cues
that anyone at the table can see. Its odds are the exponential of the sum of a weight for each cue with that
label: a conditional logit (McFadden 1974), fitted by Adagrad (Duchi, Hazan and Singer 2011) and averaged.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Final

from ..kernels.chance import Rng, random_below, random_unit
from ..kernels.kernel import inline, kernel, struct_at
from ..kernels.structs import (
    Array,
    Float,
    Float32,
    Int,
    Int8,
    Int16,
    Int32,
    List,
    Nested,
    Numbers,
    Struct,
    UnclearedList,
)
from .journal import Journal
from .state import MAX_SEATS

CUES: Final = 5  # on a ticket
MAX_CUES: Final = 640
MAX_LABELS: Final = 16
MAX_TICKETS: Final = 64
_WEIGHTS: Final = MAX_CUES * MAX_LABELS
_STEP: Final = 0.25
_DAMPING: Final = 1.0  # so that a cue seen once or twice moves its weight only a little


class Model(Struct):
    """Of one policy."""

    weights = Array(Float32, _WEIGHTS)  # the average of `latest`, which is noisier
    latest = Array(Float32, _WEIGHTS)
    squares = Array(Float32, _WEIGHTS)


class Belief(Journal):
    """While it is fitted it is the journal of the games, whose observer is the game's `watch`."""

    games_left = Int()
    rng = Nested(Rng)
    model_of = Array(Int8, MAX_SEATS)
    model_count = Int()
    models = List(Model, MAX_SEATS, length="model_count")


class Ticket(Struct):
    cues = Array(Int16, CUES)
    label = Int16()
    copies = Int32()  # left to draw from
    true = Int32()  # how many of them were really drawn, in a game that is watched
    odds = Float()


class Lottery(Struct):
    count = Int()
    tickets = UnclearedList(Ticket, MAX_TICKETS, length="count")


@inline
def keep_order(state: Any, rng: Rng, belief: int) -> None:
    """For a game whose pieces have no order."""


@dataclass(frozen=True)
class Believing:
    """What a game supplies if what is hidden turns on its players' choices. A belief is an address, or 0."""

    sample: Callable[[Any, Any, Rng, int], None]  # (view, state, rng, belief): as `Game.sample` is with 0
    watch: Callable[[Any, Any, Belief], int]  # (state, option, belief): `learn` from a whole state
    games: int  # enough to fit it
    # (state, rng, belief), between plans: draw the order of pieces, which a position does not hold
    reorder: Callable[[Any, Rng, int], None] = keep_order


def cue_blocks(*sizes: int) -> tuple[int, ...]:
    """Where each family of cues begins. Cue 0 is left for a ticket with nothing more to say."""
    if 1 + sum(sizes) > MAX_CUES:
        raise ValueError(f"{sum(sizes)} cues are too many.")
    return tuple(1 + sum(sizes[:count]) for count in range(len(sizes)))


@inline
def model_of(belief: int, seat: int) -> Model:
    found = struct_at(belief, Belief)
    return found.models[found.model_of[seat]]


@inline
def add_ticket(lottery: Lottery, label: int, copies: int, true: int) -> Ticket:
    lottery.count += 1
    ticket = lottery.tickets[lottery.count - 1]
    ticket.label, ticket.copies, ticket.true = label, copies, true
    for index in range(CUES):
        ticket.cues[index] = 0
    return ticket


@inline
def _odds(ticket: Ticket, weights: Numbers) -> float:
    total = 0.0
    for cue in range(CUES):
        total += weights[ticket.cues[cue] * MAX_LABELS + ticket.label]
    return math.exp(total)


@kernel
def weigh(lottery: Lottery, model: Model) -> None:
    for ticket in lottery.tickets:
        ticket.odds = _odds(ticket, model.weights)


@kernel
def draw(lottery: Lottery, rng: Rng) -> int:
    """Take a copy of one of the weighed tickets, and give its index. There must be one left."""
    total, drawn = 0.0, 0
    for ticket in lottery.tickets:
        total += ticket.copies * ticket.odds
    left = random_unit(rng) * total
    for index, ticket in enumerate(lottery.tickets):
        if ticket.copies > 0 and left >= 0:
            drawn = index
            left -= ticket.copies * ticket.odds
    lottery.tickets[drawn].copies -= 1
    return drawn


@kernel
def learn(lottery: Lottery, model: Model, rng: Rng) -> int:
    """Make a draw of the `true` tickets likelier. Then take one of them, and give its index."""
    total, true = 0.0, 0
    for ticket in lottery.tickets:
        ticket.odds = ticket.copies * _odds(ticket, model.latest)
        total, true = total + ticket.odds, true + ticket.true
    left, taken = random_below(rng, true), 0
    for index, ticket in enumerate(lottery.tickets):
        slope = ticket.true / true - ticket.odds / total
        for cue in range(CUES):
            at = ticket.cues[cue] * MAX_LABELS + ticket.label
            if ticket.cues[cue] and ticket.copies:
                model.squares[at] += slope * slope
                model.latest[at] += _STEP * slope / math.sqrt(_DAMPING + model.squares[at])
        if 0 <= left < ticket.true:
            taken = index
        left -= ticket.true
    lottery.tickets[taken].copies -= 1
    lottery.tickets[taken].true -= 1
    return taken


@kernel
def close_game(belief: Belief) -> None:
    """The later games count for more in the average, since the first weights are poor."""
    belief.game += 1
    share = 3 / (belief.game + 2)
    for model in belief.models:
        for at in range(_WEIGHTS):
            model.weights[at] += share * (model.latest[at] - model.weights[at])
