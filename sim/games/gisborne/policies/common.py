"""Small tools that all the strategies share."""

from __future__ import annotations

from typing import Final

from ....engine.features import clamp
from ....engine.loop import leave_score, mind_of
from ....kernels.chance import Rng, random_below
from ....kernels.kernel import inline
from ....kernels.structs import Float, Int, Records, Struct
from ..rules import points
from ..state import PLAY, Option, View

_GRACE_ROUNDS: Final = 8
_SLOWEST_PACE: Final = 0.75  # mean cards a round


class Best(Struct):
    """The best option so far."""

    worth = Float()
    choice = Int()
    ties = Int()


@inline
def consider(best: Best, index: int, worth: float, rng: Rng) -> None:
    """Keep the better option. Among equals, each is as likely to be kept."""
    if mind_of(rng).marks:
        leave_score(mind_of(rng).marks, index, worth)
    elif best.ties == 0:
        best.worth, best.choice, best.ties = worth, index, 1
    elif worth == best.worth:
        best.ties += 1
        if random_below(rng, best.ties) == 0:
            best.choice = index
    else:  # with no branch, which could not be predicted
        leads = int(worth > best.worth)
        best.choice, best.ties = (
            best.choice + leads * (index - best.choice),
            best.ties + leads * (1 - best.ties),
        )
        best.worth = max(best.worth, worth)


@inline
def box(options: Records[Option], cards: int, rng: Rng) -> int:
    """The option that boxes so many. The nearer another is to it, the higher its score."""
    for index in range(len(options) if mind_of(rng).marks else 0):
        leave_score(mind_of(rng).marks, index, -abs(options[index].cards - cards))
    return cards


@inline
def front(view: View) -> int:
    """The space of the leading pawn."""
    return view.seats[view.order[0]].space


@inline
def rounds_overdue(view: View, stride: float, beach: float) -> float:
    """How many rounds the race lags behind a crawl. No rule forces progress, so the strategies must."""
    pace = max(_SLOWEST_PACE * stride, 2.0 * beach / view.settings.max_rounds)
    return max(view.round - _GRACE_ROUNDS - front(view) / pace, 0.0)


@inline
def rival_at(view: View, index: int) -> int:
    """The seat of a rival, counted from the front."""
    seat: int = view.order[index + (index >= view.seats[view.seat].rank)]
    return seat


@inline
def points_ahead(view: View) -> int:
    """Our score less the best rival's."""
    best = points(view, rival_at(view, 0))
    for index in range(1, view.players - 1):
        best = max(best, points(view, rival_at(view, index)))
    return points(view, view.seat) - best


@inline
def mire(view: View, stride: float) -> float:
    """How bad a swamp is: 0 if harmless, 1 if it halves a move, and more once a card cannot leave it."""
    divisor = view.settings.swamp_divisor
    return 2.0 - 2.0 / divisor + max(divisor / stride - 1.0, 0.0)


@inline
def scarcity(view: View) -> float:
    """1 if cards can be played much faster than they come, as in the standard game; less if they pile up."""
    rules = view.settings
    income = max(rules.refill[0], rules.refill[1], rules.refill[2], 1)
    return clamp((rules.max_play - 1) / max(2 * income, rules.camp_refill), 0.15, 1.0)


@inline
def is_last_round(view: View) -> bool:
    return view.reached_beach or view.round >= view.settings.max_rounds


@inline
def drawable(view: View, cards: int) -> int:
    """As many of these cards as the deck and the discard pile hold."""
    return min(cards, view.deck_size + view.discard_size)


@inline
def moves_earlier(view: View, seat: int) -> float:
    """The chance that a rival's turn comes before ours. Equal plays from the jetty may be ordered by lot."""
    me, rival = view.seats[view.seat], view.seats[seat]
    if view.settings.shortest_first and view.decision == PLAY and me.space == rival.space == 0:
        return 0.5
    return 1.0 if rival.rank < me.rank else 0.0
