"""How `expert` weighs its plays: by where each ends, and by the hand that it leaves."""

from __future__ import annotations

from typing import Any, Final

from ....engine.features import clamp, squash
from ....kernels.chance import Rng
from ....kernels.kernel import clear, inline, kernel, scratch, span
from ....kernels.lanes import Lanes, bits_of, lanes, least, most, store, where
from ....kernels.structs import Array, Float, Nested, Records, Struct
from ..state import SWAMP, VILLAGE, Option, View
from .common import Best, consider, drawable, is_last_round
from .hand import AT_ONCE, Hand, Spent, left_after, spend
from .race import Race, final_margin, foresee
from .spots import MOST_PLAYS, Landings, Spots, judge_landings

_SPRINT: Final = 20  # strides from the beach, within which it thinks of reaching it next


class _Turn(Struct):
    """What all the plays of one turn share."""

    card = Float()  # the worth of a drawn card
    glut = Float()  # how fast that falls in a big hand
    burst = Float()  # of a pip in the longest play
    sprint = Float()  # of being able to reach the beach in the next round


class _Batch(Struct):
    """A few options."""

    spent = Nested(Spent)
    spots = Nested(Spots)
    drawn = Array(Float, AT_ONCE)
    distance = Array(Float, AT_ONCE)
    worth = Array(Float, AT_ONCE)


@inline
def _enter_play(view: View, batch: _Batch, lane: int, play: Option, landings: Landings, number: int) -> None:
    spend(view, batch.spent, lane, play)
    batch.drawn[lane], batch.distance[lane] = drawable(view, play.refill), play.distance
    own, spots, at = batch.spots, landings.spots[number // AT_ONCE], number % AT_ONCE
    own.space[lane], own.terrain[lane], own.worth[lane] = spots.space[at], spots.terrain[at], spots.worth[at]
    own.river[lane], own.squeeze[lane] = spots.river[at], spots.squeeze[at]


@inline
def _hand_worth(view: View, race: Race, turn: _Turn, hand: Hand, batch: _Batch, params: Any) -> Lanes:
    """The worth of the cards held after each play and its refill."""
    left, burst, pips, cards = left_after(view, hand, batch.spent, params)
    rules, spots, drawn = view.settings, batch.spots, lanes(batch.drawn)
    carried, village = rules.river_limit - 1, lanes(spots.terrain) == VILLAGE
    kept = 1.0 - lanes(spots.river) * params.river_loss * most(cards - carried, 0) / most(cards, 1)
    if bits_of(village):
        mixed = pips * least(rules.max_play / most(cards, 1), 1.0)
        burst = burst + where(village, params.village_burst * (mixed - burst), 0.0)
    excess = most(cards * kept + drawn - carried - params.river_slack, 0.0)
    size = most(left * kept + drawn - lanes(spots.squeeze) * excess, 0.0)
    burst = burst * where(lanes(spots.terrain) == SWAMP, kept / rules.swamp_divisor, kept)
    worth = turn.card * size / (1.0 + turn.glut * size) + turn.burst * burst
    worth = worth + where(village, params.village_hand * least(cards + drawn, rules.max_play), 0.0)
    if race.to_go < _SPRINT:
        short = (race.beach - lanes(spots.space) - burst) * race.per_space - params.sprint_draw * drawn
        worth = worth + turn.sprint * clamp(params.sprint_sure - params.sprint_edge * short, 0.0, 1.0)
    return worth


@inline
def _begin_turn(view: View, race: Race, turn: _Turn, params: Any) -> None:
    foresee(view, race, params)
    goes_on = 0.0 if is_last_round(view) else 1.0 - race.ending
    card = (params.hand + params.hand_early * race.young) * race.stakes * race.scarcity
    turn.glut = params.hand_glut + params.hand_glut_wet * race.wet
    turn.card = goes_on * max(card, 0.1) * race.to_go / (race.to_go + params.hand_fade)
    turn.burst = goes_on * race.per_space * params.burst
    if race.to_go < _SPRINT:
        edge = squash(0.3 * final_margin(view, race, params))
        turn.sprint = goes_on * (params.sprint + params.sprint_margin * edge)


@inline
def _play_worth(view: View, race: Race, turn: _Turn, hand: Hand, batch: _Batch, params: Any) -> Lanes:
    there = lanes(batch.spots.worth)
    worth = there + _hand_worth(view, race, turn, hand, batch, params)
    finishes = lanes(batch.spots.space) == race.beach
    if not bits_of(finishes):
        return worth
    # The rivals' hands become worthless too, so ours counts for as much as if we kept it.
    size = view.seats[view.seat].hand_size
    kept = params.finish_hand * turn.card * size / (1.0 + turn.glut * size)
    further = 1e-3 * lanes(batch.distance)  # the beach may be further than it seems
    return where(finishes, there + kept + further, worth)


@kernel
def choose_play(view: View, options: Records[Option], race: Race, hand: Hand, params: Any, rng: Rng) -> int:
    turn, batch, best = scratch(_Turn), scratch(_Batch), scratch(Best)
    _begin_turn(view, race, turn, params)
    for start in range(0, len(options), MOST_PLAYS):
        plays, landings = span(options, start, min(len(options) - start, MOST_PLAYS)), scratch(Landings)
        judge_landings(view, race, plays, landings, params)
        for first in range(0, len(plays), AT_ONCE):
            count = min(len(plays) - first, AT_ONCE)
            clear(batch.spent)
            for lane in range(count):
                _enter_play(view, batch, lane, plays[first + lane], landings, landings.of_play[first + lane])
            store(batch.worth, 0, _play_worth(view, race, turn, hand, batch, params))
            for lane in range(count):
                consider(best, start + first + lane, batch.worth[lane], rng)
    return best.choice
