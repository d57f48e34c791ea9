"""The strongest of the hand-written strategies, and a yardstick: its play is fixed."""

from __future__ import annotations

from typing import Any

from ....engine.features import clamp, squash
from ....engine.policy import built_in
from ....kernels.chance import Rng
from ....kernels.kernel import inline, kernel, scratch
from ....kernels.lanes import store
from ....kernels.structs import Array, Float, Records, Struct
from ..helpers import next_chip, terrain_at
from ..state import BOX, PLAY, VILLAGE, Option, View
from .common import Best, box, consider, is_last_round, points_ahead, rival_at, rounds_overdue
from .hand import AT_ONCE, Hand, Spent, burst_of, left_after, read_hand, spend
from .plays import choose_play
from .race import Race, read_course, river_looms
from .sums import has_sum, sums_left
from .unlaid import Unlaid, unlaid_of
from .weights import WEIGHTS


class _Worths(Struct):
    values = Array(Float, AT_ONCE)


@kernel
def _discard(view: View, options: Records[Option], race: Race, hand: Hand, params: Any, rng: Rng) -> int:
    best, space = scratch(Best), view.seats[view.seat].space
    target, mixing = next_chip(view, space), terrain_at(view, space) == VILLAGE
    for first in range(0, len(options), AT_ONCE):
        spent, worths, count = scratch(Spent), scratch(_Worths).values, min(len(options) - first, AT_ONCE)
        for lane in range(count):
            spend(view, spent, lane, options[first + lane])
        left, burst, _, _ = left_after(view, hand, spent, params)
        store(worths, 0, left + params.discard_burst * burst * race.per_space)
        for lane in range(count):
            aims = target >= 0 and has_sum(sums_left(view, options[first + lane], mixing), target - space)
            consider(best, first + lane, worths[lane] + params.discard_aim * aims, rng)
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
        return box(options, view.due, rng)
    race, hand = scratch(Race), scratch(Hand)
    read_course(view, unlaid_of(view, params.workspace), race)
    read_hand(view, race, hand, params)
    if view.decision == PLAY:
        return choose_play(view, options, race, hand, params, rng)
    if view.decision == BOX:
        kept = int(clamp(_cards_wanted(view, race, hand, params) + 0.5, 0.0, view.due))
        return box(options, view.due - kept, rng)
    return _discard(view, options, race, hand, params, rng)
