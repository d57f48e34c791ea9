"""The strongest of the hand-written strategies, and a yardstick: its play is fixed."""

from __future__ import annotations

from typing import Any, Final

from ....engine.features import clamp, squash
from ....engine.policy import built_in
from ....kernels.chance import Rng
from ....kernels.kernel import clear, inline, kernel, scratch, span, struct_at
from ....kernels.lanes import Lanes, bits_of, lanes, least, most, store, where
from ....kernels.structs import Array, Float, Int, Int8, Nested, Records, Struct, UnclearedList
from ..helpers import landing, next_chip, terrain_at
from ..state import BOX, PLAY, SWAMP, VILLAGE, Option, View
from .common import Best, consider, drawable, is_last_round, points_ahead, rival_at, rounds_overdue
from .hand import AT_ONCE, Hand, Spent, burst_of, left_after, read_hand, spend
from .race import Race, final_margin, foresee, read_course, river_looms
from .spots import Spots, judge_spots, read_spot
from .sums import has_sum, sums_left
from .unlaid import Unlaid, unlaid_of
from .weights import WEIGHTS

_SPRINT: Final = 20  # strides from the beach, within which it thinks of reaching it next
_ROUND: Final = 4 * AT_ONCE  # plays whose spots are judged together
_FAR: Final = 31  # many plays go the same distance, so the spots of those shorter than this are judged once


class _Turn(Struct):
    """What all the plays of one turn share."""

    card = Float()  # the worth of a drawn card
    glut = Float()  # how fast that falls in a big hand
    burst = Float()  # of a pip in the longest play
    sprint = Float()  # of being able to reach the beach in the next round


class _Landings(Struct):
    """Where some plays end."""

    batches = Int()
    spots = UnclearedList(Spots, _ROUND // AT_ONCE, length="batches")
    by_distance = Array(Int8, _FAR + 1)  # a spot's number, from 1
    first_play = Array(Int8, _ROUND + 1)  # to each spot
    of_play = Array(Int8, _ROUND)


class _Batch(Struct):
    """A few options."""

    spent = Nested(Spent)
    spots = Nested(Spots)
    drawn = Array(Float, AT_ONCE)
    distance = Array(Float, AT_ONCE)
    worth = Array(Float, AT_ONCE)


@inline
def _judge_landings(view: View, race: Race, plays: Records[Option], landings: _Landings, params: Any) -> None:
    unlaid, count = struct_at(params.workspace, Unlaid), 0
    for index, play in enumerate(plays):
        distance = min(play.distance, _FAR)
        known = landings.by_distance[distance] * (distance < _FAR)
        landings.first_play[count], count = index, count + (known == 0)
        number = landings.by_distance[distance] = where(known == 0, count, known)
        landings.of_play[index] = number - 1
    landings.batches = (count + AT_ONCE - 1) // AT_ONCE
    for number, spots in enumerate(landings.spots):
        clear(spots)
        for lane in range(min(count - number * AT_ONCE, AT_ONCE)):
            space = min(landing(view, plays[landings.first_play[number * AT_ONCE + lane]]), race.beach)
            read_spot(view, unlaid, race, spots, lane, space, params)
    for spots in landings.spots:
        judge_spots(view, race, spots, params)


@inline
def _enter_play(view: View, batch: _Batch, lane: int, play: Option, landings: _Landings, number: int) -> None:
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
        turn.sprint = goes_on * (
            params.sprint + params.sprint_margin * squash(0.3 * final_margin(view, race, params))
        )


@inline
def _play_worth(view: View, race: Race, turn: _Turn, hand: Hand, batch: _Batch, params: Any) -> Lanes:
    there = lanes(batch.spots.worth)
    worth, finishes = (
        there + _hand_worth(view, race, turn, hand, batch, params),
        lanes(batch.spots.space) == race.beach,
    )
    if not bits_of(finishes):
        return worth
    # The rivals' hands become worthless too, so ours counts for as much as if we kept it.
    size = view.seats[view.seat].hand_size
    kept = params.finish_hand * turn.card * size / (1.0 + turn.glut * size)
    return where(
        finishes, there + kept + 1e-3 * lanes(batch.distance), worth
    )  # it may be further than it seems


@kernel
def _play(view: View, options: Records[Option], race: Race, hand: Hand, params: Any, rng: Rng) -> int:
    turn, batch, best = scratch(_Turn), scratch(_Batch), scratch(Best)
    _begin_turn(view, race, turn, params)
    for start in range(0, len(options), _ROUND):
        plays, landings = span(options, start, min(len(options) - start, _ROUND)), scratch(_Landings)
        _judge_landings(view, race, plays, landings, params)
        for first in range(0, len(plays), AT_ONCE):
            count = min(len(plays) - first, AT_ONCE)
            clear(batch.spent)
            for lane in range(count):
                _enter_play(view, batch, lane, plays[first + lane], landings, landings.of_play[first + lane])
            store(batch.worth, 0, _play_worth(view, race, turn, hand, batch, params))
            for lane in range(count):
                consider(best, start + first + lane, batch.worth[lane], rng)
    return best.choice


@kernel
def _discard(view: View, options: Records[Option], race: Race, hand: Hand, params: Any, rng: Rng) -> int:
    best, space = scratch(Best), view.seats[view.seat].space
    target, mixing = next_chip(view, space), terrain_at(view, space) == VILLAGE
    for first in range(0, len(options), AT_ONCE):
        batch, count = scratch(_Batch), min(len(options) - first, AT_ONCE)
        for lane in range(count):
            spend(view, batch.spent, lane, options[first + lane])
        left, burst, _, _ = left_after(view, hand, batch.spent, params)
        store(batch.worth, 0, left + params.discard_burst * burst * race.per_space)
        for lane in range(count):
            aims = target >= 0 and has_sum(sums_left(view, options[first + lane], mixing), target - space)
            consider(best, first + lane, batch.worth[lane] + params.discard_aim * aims, rng)
    return best.choice


@inline
def _chase(view: View, race: Race, params: Any) -> float:
    """From -1, far ahead of the strongest runner in place and hand, to 1, far behind it."""
    me, strongest = view.seats[view.seat], -1e9
    for index in range(view.players - 1):
        rival = view.seats[rival_at(view, index)]
        cards = params.chase_hand * (rival.hand_size - me.hand_size)
        strongest = max(strongest, (rival.space - me.space) * race.per_space + cards)
    return squash(params.chase_scale * strongest)


@kernel
def _cards_wanted(view: View, race: Race, hand: Hand, params: Any) -> float:
    """How far the hand is below a size that suits the race."""
    me, rules, chase = view.seats[view.seat], view.settings, _chase(view, race, params)
    wanted = params.keep + params.keep_late * min(race.to_go / 6.0, 1.0)
    wanted += params.keep_middle * min(race.to_go / 16.0, 1.0) + params.keep_early * race.young
    wanted += params.keep_behind * max(chase, 0.0) + params.keep_ahead * min(chase, 0.0)
    wanted += params.keep_first * (me.rank == 0) + params.keep_crowd * (view.players - 4)
    wanted += params.keep_margin * squash(0.2 * points_ahead(view))
    wanted -= params.keep_pending * (view.settlements - 1)
    burst = 0.0
    for colour in range(3):
        burst = max(burst, burst_of(view, hand.cards[colour], hand.pips[colour]))
    wanted -= params.keep_home * (me.space + burst >= race.beach) + params.keep_wet * race.wet
    wanted *= race.stakes * race.scarcity
    over = max(wanted - (rules.river_limit - 1), 0.0)
    wanted -= over * params.keep_river * river_looms(race, me.space, params)
    wanted += rounds_overdue(view, race.stride, race.beach)
    pips = (hand.pips[0] + hand.pips[1] + hand.pips[2]) * race.per_space
    have = me.hand_size + params.keep_pips * (pips - me.hand_size)
    return float(wanted - have)


@built_in("gisborne", params=WEIGHTS, workspace=lambda game, state, settings: Unlaid())
def expert(view: View, options: Records[Option], params: Any, rng: Rng) -> int:
    """Weighs each play by the chip it may take, its likely place at the next settlement and the hand it
    leaves. Keeps bonus cards while they can still win the race, and boxes the rest.
    """
    if view.decision == BOX and is_last_round(view):
        return view.due
    race, hand = scratch(Race), scratch(Hand)
    read_course(view, unlaid_of(view, params.workspace), race)
    read_hand(view, race, hand, params)
    if view.decision == PLAY:
        return _play(view, options, race, hand, params, rng)
    if view.decision == BOX:
        return view.due - int(clamp(_cards_wanted(view, race, hand, params) + 0.5, 0.0, view.due))
    return _discard(view, options, race, hand, params, rng)
