"""The strongest of the fast strategies."""

from __future__ import annotations

from typing import Any, Final

from ...chance import Rng
from ...kernel import clear, inline, kernel, scratch
from ...policy import built_in
from ...structs import Int, List, Records, Struct
from ..helpers import crosses_river, landing, next_chip, terrain_at
from ..state import BEACH, BOX, PLAY, VILLAGE, Option, View
from .common import Best, clamp, consider, drawable, river_ahead, squash
from .hand import Hand, can_make, left_after, read_hand
from .race import Race, Spot, foresee, judge_spot, read_race
from .weights import WEIGHTS

_SPOTS: Final = 24  # many plays go the same distance, so the spots of the shorter ones are judged once


class _Spots(Struct):
    count = Int()
    judged = Int()  # a bit for each distance
    by_distance = List(Spot, _SPOTS + 1, length="count")


@inline
def _river_looms(view: View, race: Race, space: int, params: Any) -> float:
    """From 1, with a river at the next step, to 0 with none in sight."""
    sight = params.river_sight * race.stride
    steps = river_ahead(view, space, int(sight))
    return 1.0 - (steps - 1) / sight if steps else 0.0


@inline
def _spot_of(view: View, race: Race, spots: _Spots, option: Option, params: Any) -> Spot:
    slot = min(option.distance, _SPOTS)
    spot = spots.by_distance[slot]
    if slot == _SPOTS or not spots.judged >> slot & 1:
        spots.judged |= 1 << slot
        clear(spot)
        spot.space = landing(view, option)
        judge_spot(view, race, spot, params)
        if option.distance > 0 and crosses_river(view, spot.space):
            spot.river = 1.0
        spot.squeeze = params.river_squeeze * _river_looms(view, race, spot.space, params)
    return spot


@kernel
def _play(view: View, options: Records[Option], race: Race, hand: Hand, params: Any, rng: Rng) -> int:
    foresee(view, race, params)
    spots, best = scratch(_Spots), scratch(Best)
    spots.count = _SPOTS + 1
    held, carried = view.seats[view.seat].hand_size, view.settings.river_limit - 1
    time_left = (1.0 - race.ending) * race.to_go / (race.to_go + params.hand_fade)
    card = time_left * (params.hand + params.hand_early * race.young)
    burst_worth = (
        (1.0 - race.ending) * race.per_space * (params.burst + params.burst_late / (1 + 0.2 * race.to_go))
    )
    for index in range(len(options)):
        option = options[index]
        spot = _spot_of(view, race, spots, option, params)
        if terrain_at(view, spot.space) == BEACH:
            option = options[0]  # rivals' hands become worthless too, so ours counts as if we had camped
        left, burst = left_after(view, hand, option, params)
        cards, drawn = held - option.cards, drawable(view, option.refill)
        if cards > carried:
            lost = spot.river * params.river_loss * (cards - carried) / cards
            left, burst = left * (1.0 - lost), burst * (1.0 - lost)
        size = max(left + drawn - spot.squeeze * max(cards + drawn - carried - params.river_slack, 0.0), 0.0)
        worth = spot.worth + card * size / (1.0 + params.hand_glut * size) + burst_worth * burst
        lure = spot.lure * params.lure * (1.0 if cards <= carried else 1.0 - 0.5 * spot.river)
        if lure > 0 and (worth + lure >= best.worth or best.ties == 0):
            if can_make(view, option, spot.gap, terrain_at(view, spot.space) == VILLAGE):
                worth += lure
            else:
                worth += lure * min(params.lure_draw * drawn, 1.0)
        consider(best, index, worth, rng)
    return best.choice


@kernel
def _discard(view: View, options: Records[Option], race: Race, hand: Hand, params: Any, rng: Rng) -> int:
    best, space = scratch(Best), view.seats[view.seat].space
    target = next_chip(view, space)
    for index in range(len(options)):
        left, burst = left_after(view, hand, options[index], params)
        worth = left + params.burst * burst * race.per_space
        if target >= 0 and can_make(view, options[index], target - space, terrain_at(view, space) == VILLAGE):
            worth += params.lure
        consider(best, index, worth, rng)
    return best.choice


@kernel
def _box(view: View, race: Race, hand: Hand, params: Any) -> int:
    """Fill the hand to a size that suits the race, and box the rest."""
    if view.reached_beach or view.round >= view.settings.max_rounds:
        return view.due
    me = view.seats[view.seat]
    strongest, cards = -1e9, 0
    for seat in range(view.players):
        if seat != view.seat:
            rival = view.seats[seat]
            strongest = max(
                strongest, (rival.space - me.space) * race.per_space + params.keep_rival * rival.hand_size
            )
            cards += rival.hand_size
    chase = squash(0.25 * (strongest - params.keep_rival * me.hand_size))
    wanted = params.keep + params.keep_early * race.young + params.keep_middle * min(race.to_go / 16.0, 1.0)
    wanted += params.keep_late * min(race.to_go / 6.0, 1.0)
    wanted += params.keep_behind * max(chase, 0.0) + params.keep_ahead * min(chase, 0.0)
    wanted += params.keep_first * (me.rank == 0) + params.keep_crowd * (view.players - 4)
    wanted += params.keep_margin * squash(0.2 * race.margin) + params.keep_table * (
        cards / (view.players - 1) - 5
    )
    wanted -= params.keep_pending * (view.settlements - 1)
    over = max(wanted - (view.settings.river_limit - 1), 0.0)
    wanted -= over * params.keep_river * _river_looms(view, race, me.space, params)
    pips = (hand.pips[0] + hand.pips[1] + hand.pips[2]) * race.per_space
    have = me.hand_size + params.keep_pips * (pips - me.hand_size)
    return view.due - int(clamp(wanted - have + 0.5, 0.0, view.due))


@built_in("gisborne", params=WEIGHTS)
def expert(view: View, options: Records[Option], params: Any, rng: Rng) -> int:
    """Weighs each play by the chip it may take, its likely place at the next settlement and the hand it
    leaves. Keeps bonus cards while they can still win the race, and boxes the rest.
    """
    race, hand = scratch(Race), scratch(Hand)
    read_race(view, race, params)
    read_hand(view, race, hand, params)
    if view.decision == PLAY:
        return _play(view, options, race, hand, params, rng)
    if view.decision == BOX:
        return _box(view, race, hand, params)
    return _discard(view, options, race, hand, params, rng)
