"""What a network is told of Survive: the names. `scene.py`, `spots.py` and `describing.py` work them out.

*Worth* is explorers' values, in means of a seat's values; a rival's are guessed from the order of placing.
*Hope* is worth times a rough chance of getting out. *Menace* is rivals' worth, weighted by how likely each
rival is to win.
"""

from __future__ import annotations

from typing import Final

from ....engine.features import Candidate, Situation
from ....kernels.structs import Array, Float32, Nested, Struct
from ..state import BLANK, DECISIONS, DOLPHIN, MOVE_WHALE, ROW

RINGS: Final = 4  # of distance from an exit; the last has all that are further


class Party(Struct):
    """One seat's explorers. The fields fill whole vectors, so that parties can be added."""

    safe = Float32()
    hope = Float32()
    on_land = Float32()
    land_hope = Float32()
    beside_a_seat = Float32()
    on_lowest = Float32()
    on_mountain = Float32()
    near_a_clear_exit = Float32()
    on_coast = Float32()
    swimming = Array(Float32, RINGS)
    aboard = Array(Float32, RINGS)
    swimmers_in_reach = Float32()  # of a shark
    boats_in_reach = Float32()  # of a whale
    in_serpents_reach = Float32()
    serpent_near = Float32()
    outvoted = Float32()
    shielded = Float32()  # by rivals in the same boat
    beside_lowest = Float32()  # afloat, where a whirlpool may open
    inland = Float32()
    swimmers_by_a_seat = Float32()
    best_hope = Float32()  # of one explorer
    moves_needed = Float32()  # by all that are afloat
    tiles = Float32()
    turns_away = Float32()  # the share of a round until it moves
    lead = Float32()  # over the seat that decides, by safe and hope together


class Standing(Situation):
    decision = Array(Float32, len(DECISIONS))
    players = Array(Float32, 5)  # from two
    moves_left = Array(Float32, 3)
    creature = Array(Float32, 3)
    dolphin = Float32()
    seat = Float32()
    first_seat = Float32()
    set_up = Float32()
    picked = Float32()
    turns_left = Float32()
    near_end = Array(Float32, 3)
    last_turn = Float32()  # the chance that this is its last
    beaches = Float32()
    forests = Float32()
    next_back = Array(Float32, 4)  # the chances of a shark, a whale, a boat and a whirlpool
    hand = Array(Float32, BLANK - DOLPHIN)
    unseen_repels = Array(Float32, 2)  # the share of rivals' tiles that repel a shark, and a whale
    boats = Float32()
    empty_boats = Float32()
    creatures = Array(Float32, 3)
    lead = Float32()
    lead_near = Float32()
    lead_late = Float32()  # counts for more as the end nears
    safe_lead_late = Float32()
    best_gain = Float32()  # of the option that `expert` would take
    can_land = Float32()  # worth that could yet get out in this turn
    own = Nested(Party)
    leader = Nested(Party)  # of the rivals
    second = Nested(Party)
    rivals = Nested(Party)  # their mean


class Spot(Struct):
    """A hex."""

    exit_distance = Float32()
    clear_exit_distance = Float32()
    exit = Float32()
    near_exit = Float32()
    forest = Float32()
    mountain = Float32()
    lowest = Float32()
    inland = Float32()
    serpent = Array(Float32, 3)  # one, two or three rolls away
    shark = Array(Float32, 2)
    whale = Float32()
    own = Float32()
    rivals = Float32()
    menace = Float32()  # beyond their worth
    defended = Float32()  # rivals' worth whose owners hold tiles
    boat = Float32()
    free_seats = Float32()
    shared = Float32()  # a boat that a rival may row
    own_beside = Float32()
    rivals_beside = Float32()
    earlier_rivals_beside = Float32()
    lowest_beside = Float32()
    sea_beside = Float32()
    strokes_out = Float32()  # open sea that is nearer an exit
    seats_beside = Float32()
    near_a_seat = Float32()
    # For a creature here.
    reaches_own = Float32()
    reaches_rivals = Float32()
    reaches_best = Float32()  # the most menace in one hex
    blocks_own = Float32()
    blocks_rivals = Float32()


class Choice(Candidate):
    gain = Float32()  # as `expert` sees it
    favourite = Float32()
    action = Array(Float32, ROW + 1)
    tile = Array(Float32, MOVE_WHALE - DOLPHIN + 1)
    value = Float32()
    rivals_value = Float32()
    nearer = Float32()  # an exit
    cargo_nearer = Float32()
    menace_nearer = Float32()
    cargo_to_serpent = Float32()  # into reach, or out of it
    cargo_to_shark = Float32()
    cargo_to_whale = Float32()
    lands_this_turn = Float32()
    lands_next_turn = Float32()
    takes_control = Float32()
    outvoted = Float32()
    own_caught = Float32()
    only_own_caught = Float32()
    rivals_caught = Float32()
    origin = Nested(Spot)
    target = Nested(Spot)
