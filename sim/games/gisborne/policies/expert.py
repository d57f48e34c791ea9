"""The strongest of the hand-written strategies, and a yardstick: its play is fixed."""

from __future__ import annotations

from typing import Any, Final

from ....engine.features import clamp, squash
from ....engine.policy import built_in
from ....kernels.chance import Rng
from ....kernels.kernel import clear, inline, kernel, scratch
from ....kernels.structs import Float, Int, List, Records, Struct
from ..helpers import landing, next_chip, terrain_at
from ..state import BOX, PLAY, VILLAGE, Option, View
from .common import Best, consider, drawable, is_last_round, points_ahead, rounds_overdue
from .hand import Hand, left_after, read_hand
from .race import Race, foresee, read_course, river_looms
from .spots import Spot, judge_spot
from .sums import has_sum, sums_left
from .weights import WEIGHTS

_SPOTS: Final = 20  # many plays go the same distance, so the spots of the shorter ones are judged once


class _Turn(Struct):
    """What all the plays of one turn share."""

    card = Float()  # the worth of a drawn card
    glut = Float()  # how fast that falls in a big hand
    burst = Float()  # of a pip in the longest play
    sprint = Float()  # of being able to reach the beach in the next round
    judged = Int()  # a bit for each distance
    spot_count = Int()
    spots = List(Spot, _SPOTS + 1, length="spot_count")


@inline
def _spot_of(view: View, race: Race, turn: _Turn, option: Option, params: Any) -> Spot:
    slot = min(option.distance, _SPOTS)
    spot = turn.spots[slot]
    if slot == _SPOTS or not turn.judged >> slot & 1:
        turn.judged |= 1 << slot
        clear(spot)
        spot.space = min(landing(view, option), race.beach)
        judge_spot(view, race, spot, params)
    return spot


@inline
def _hand_worth(
    view: View, race: Race, turn: _Turn, hand: Hand, spot: Spot, option: Option, params: Any
) -> float:
    """The worth of the cards held after a play and its refill."""
    left, burst, pips = left_after(view, hand, option, params)
    cards, drawn = view.seats[view.seat].hand_size - option.cards, drawable(view, option.refill)
    carried, kept = view.settings.river_limit - 1, 1.0
    if spot.river > 0 and cards > carried:
        kept -= spot.river * params.river_loss * (cards - carried) / cards
    if spot.village:
        burst += params.village_burst * (pips * min(view.settings.max_play / max(cards, 1), 1.0) - burst)
    excess = max(cards * kept + drawn - carried - params.river_slack, 0.0)
    size = max(left * kept + drawn - spot.squeeze * excess, 0.0)
    burst *= kept / view.settings.swamp_divisor if spot.swamp else kept
    worth = turn.card * size / (1.0 + turn.glut * size) + turn.burst * burst
    worth += params.village_hand * spot.village * min(cards + drawn, view.settings.max_play)
    if race.to_go < 20:
        short = (race.beach - spot.space - burst) * race.per_space - params.sprint_draw * drawn
        worth += turn.sprint * clamp(params.sprint_sure - params.sprint_edge * short, 0.0, 1.0)
    return float(worth)


@inline
def _begin_turn(view: View, race: Race, turn: _Turn, params: Any) -> None:
    foresee(view, race, params)
    turn.spot_count = _SPOTS + 1
    goes_on = 0.0 if is_last_round(view) else 1.0 - race.ending
    card = (params.hand + params.hand_early * race.young) * race.stakes * race.scarcity
    turn.glut = params.hand_glut + params.hand_glut_wet * race.wet
    turn.card = goes_on * max(card, 0.1) * race.to_go / (race.to_go + params.hand_fade)
    turn.burst = goes_on * race.per_space * params.burst
    turn.sprint = goes_on * (params.sprint + params.sprint_margin * squash(0.3 * race.final_margin))


@inline
def _play_worth(view: View, race: Race, turn: _Turn, hand: Hand, option: Option, params: Any) -> float:
    spot = _spot_of(view, race, turn, option, params)
    if spot.space == race.beach:
        # The rivals' hands become worthless too, so ours counts for as much as if we kept it.
        size = view.seats[view.seat].hand_size
        kept: float = params.finish_hand * turn.card * size / (1.0 + turn.glut * size)
        return spot.worth + kept + 1e-3 * option.distance  # the beach may be further than it seems
    return spot.worth + _hand_worth(view, race, turn, hand, spot, option, params)


@kernel
def _play(view: View, options: Records[Option], race: Race, hand: Hand, params: Any, rng: Rng) -> int:
    turn, best = scratch(_Turn), scratch(Best)
    _begin_turn(view, race, turn, params)
    for index in range(len(options)):
        consider(best, index, _play_worth(view, race, turn, hand, options[index], params), rng)
    return best.choice


@kernel
def _discard(view: View, options: Records[Option], race: Race, hand: Hand, params: Any, rng: Rng) -> int:
    best, space = scratch(Best), view.seats[view.seat].space
    target, mixing = next_chip(view, space), terrain_at(view, space) == VILLAGE
    for index in range(len(options)):
        left, burst, _ = left_after(view, hand, options[index], params)
        worth = left + params.discard_burst * burst * race.per_space
        if target >= 0 and has_sum(sums_left(view, options[index], mixing), target - space):
            worth += params.discard_aim
        consider(best, index, worth, rng)
    return best.choice


@inline
def _chase(view: View, race: Race, params: Any) -> float:
    """From -1, far ahead of the strongest runner in place and hand, to 1, far behind it."""
    me, strongest = view.seats[view.seat], -1e9
    for seat in range(view.players):
        if seat != view.seat:
            rival = view.seats[seat]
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
    burst = max(hand.burst[0], hand.burst[1], hand.burst[2])
    wanted -= params.keep_home * (me.space + burst >= race.beach) + params.keep_wet * race.wet
    wanted *= race.stakes * race.scarcity
    over = max(wanted - (rules.river_limit - 1), 0.0)
    wanted -= over * params.keep_river * river_looms(race, me.space, params)
    wanted += rounds_overdue(view, race.stride, race.beach)
    pips = (hand.pips[0] + hand.pips[1] + hand.pips[2]) * race.per_space
    have = me.hand_size + params.keep_pips * (pips - me.hand_size)
    return float(wanted - have)


@built_in("gisborne", params=WEIGHTS)
def expert(view: View, options: Records[Option], params: Any, rng: Rng) -> int:
    """Weighs each play by the chip it may take, its likely place at the next settlement and the hand it
    leaves. Keeps bonus cards while they can still win the race, and boxes the rest.
    """
    if view.decision == BOX and is_last_round(view):
        return view.due
    race, hand = scratch(Race), scratch(Hand)
    read_course(view, race)
    read_hand(view, race, hand, params)
    if view.decision == PLAY:
        return _play(view, options, race, hand, params, rng)
    if view.decision == BOX:
        return view.due - int(clamp(_cards_wanted(view, race, hand, params) + 0.5, 0.0, view.due))
    return _discard(view, options, race, hand, params, rng)
