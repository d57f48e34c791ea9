"""What a network is told of Gisborne: the names. `describing.py` works them out.

Distances are in strides, the mean value of a card, so that they carry over to other decks. A row of four
has the rivals from front to back, and a row of three the colours or the next chips.
"""

from __future__ import annotations

from typing import Final

from ....engine.features import Candidate, Situation
from ....kernels.structs import Array, Float32, Nested, Struct
from ..limits import MAX_PLAYERS

RIVALS: Final = MAX_PLAYERS - 1
CHIPS: Final = 3


class Holding(Struct):
    """Some cards, and what they could do from a space in the next round."""

    lowest = Array(Float32, 3)  # cards of the colour's first value
    others = Array(Float32, 3)
    has = Array(Float32, 3)
    cards = Float32()  # with those to be drawn
    few_cards = Float32()
    pips = Float32()
    burst = Float32()  # the longest play
    burst_passes = Float32()  # the foremost rival
    hits_chip = Float32()
    hits_chip_value = Float32()
    hits_chip_cheaply = Float32()  # with the colour that draws most
    hits_later_chip = Float32()
    may_draw_a_hit = Float32()
    hits_shortcut = Float32()
    hits_village = Float32()
    hits_beach = Float32()
    nears_beach = Float32()
    river_squeeze = Float32()  # cards over the limit, with a river ahead


class Place(Struct):
    """A space. One that is not laid has the mean of the tiles that may come."""

    advance = Float32()
    shortcut = Float32()
    chip = Float32()
    has_chip = Float32()
    village = Float32()
    swamp = Float32()
    wolf_loss = Float32()
    beach = Float32()
    wins_on_beach = Float32()
    unlaid = Float32()
    new_chip = Float32()
    river = Float32()  # crossed on the way
    occupied = Float32()
    near_beach = Float32()
    near_unlaid = Float32()
    near_river = Float32()
    near_shortcut = Float32()
    near_chip = Float32()
    next_chip = Float32()
    next_chip_contested = Float32()
    taken_first = Float32()  # the chance that a rival who moves earlier lands on this chip
    bumps_rival = Float32()  # that a later one does, and is bumped ahead
    chips_passed = Float32()
    chips_swept = Float32()  # those of them that all rivals have probably passed
    ahead = Array(Float32, RIVALS)
    lead = Array(Float32, RIVALS)
    stays_ahead = Array(Float32, RIVALS)  # after an ordinary move of that rival
    out_of_reach = Array(Float32, RIVALS)  # after its longest
    stays_ahead_of_best = Float32()  # the rival with the most points
    stays_first = Float32()
    stays_last = Float32()


class Standing(Situation):
    decision = Array(Float32, 3)
    three_players = Float32()
    five_players = Float32()
    first_round = Float32()
    early = Float32()
    overdue = Float32()
    last_round = Float32()
    due = Float32()
    settlements = Float32()
    to_go = Float32()
    near_beach = Array(Float32, 2)  # in a long ramp and a short
    front_near_beach = Array(Float32, 3)
    goal_known = Float32()
    rivers_to_come = Float32()
    wolves_to_come = Float32()
    chips_to_come = Float32()
    deck_gold = Float32()  # the excess of its share among the unseen cards
    rank = Array(Float32, MAX_PLAYERS)
    last = Float32()
    village = Float32()
    swamp = Float32()
    wolf_loss = Float32()
    near_river = Float32()
    near_unlaid = Float32()
    near_shortcut = Float32()
    points_ahead = Float32()
    points_ahead_near = Float32()
    points_ahead_late = Float32()  # counts for more as the beach nears
    points_over_mean = Float32()
    finish_margin = Float32()  # if it came first to the beach now
    finish_wins = Float32()
    rivals_boxed = Float32()  # their mean
    chips_taken = Float32()
    best_gap = Float32()  # the rival with the most points
    best_gap_near = Float32()
    best_cards = Float32()
    chips_behind = Float32()
    chips_ahead = Float32()
    chip = Array(Float32, CHIPS)
    chip_near = Array(Float32, CHIPS)
    chip_contested = Array(Float32, CHIPS)
    settlement_likely = Float32()
    rival_gap = Array(Float32, RIVALS)
    rival_gap_near = Array(Float32, RIVALS)
    rival_cards = Array(Float32, RIVALS)
    rival_few_cards = Array(Float32, RIVALS)
    rival_points = Array(Float32, RIVALS)
    rival_points_near = Array(Float32, RIVALS)
    rival_boxed = Array(Float32, RIVALS)  # for each chip that has been taken: it tells how the rival plays
    rival_village = Array(Float32, RIVALS)
    rival_swamp = Array(Float32, RIVALS)
    rival_moving = Array(Float32, RIVALS)  # a play that is revealed but not carried out
    rival_drew = Array(Float32, RIVALS)  # after its last play, which says what it may still hold
    rival_river = Array(Float32, RIVALS)
    rival_shortcut = Array(Float32, RIVALS)
    rival_aim = Array(Float32, RIVALS)  # the chance that it can land on its next chip
    rival_finish = Array(Float32, RIVALS)
    hand = Nested(Holding)


class Choice(Candidate):
    camp = Float32()
    cards = Float32()
    pips = Float32()
    refill = Float32()
    mixed = Float32()
    river_loss = Float32()
    boxed = Float32()
    kept = Float32()
    boxes_all = Float32()
    boxes_none = Float32()
    hand_below = Array(Float32, 4)  # how far the hand would be below 2, 4, 6 and 8 cards
    points_ahead = Float32()
    place = Nested(Place)
    left = Nested(Holding)
