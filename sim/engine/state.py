"""What the state of every game begins with and holds."""

from __future__ import annotations

from typing import Final

from ..kernels.structs import Array, Bool, Int, Int8, Int16, Int32, Struct

MAX_SEATS: Final = 6
MAX_DECISIONS: Final = 16  # kinds of decision in one game


class BaseView(Struct):
    """How every view, and so every state, begins. A state also has a `tally` and a `lead`."""

    players = Int("How many play.")
    seat = Int("The seat that decides, from 0.")
    decision = Int("The kind of decision.")
    over = Bool()


class Outcome(Struct):
    """How a game ended. Each game appends its counters, and its state holds the whole as `tally`."""

    decisions = Int32()
    truncated = Bool()
    entrant = Array(Int8, MAX_SEATS)  # which of the line-up's policies held each seat
    won = Array(Int8, MAX_SEATS)
    score = Array(Int32, MAX_SEATS)
    lead_changes = Int16()  # this and the next, only if the game `follows_lead`
    comeback = Int16()  # the most points by which a winner was ever behind


class Lead(Struct):
    """The engine's part of a state, which no view shows."""

    handicap = Array(Int32, MAX_SEATS)
    points = Array(Int32, MAX_SEATS)  # won in play: a handicap is no lead
    deficit = Array(Int32, MAX_SEATS)  # each seat's worst so far
    leader = Int32()  # the last sole leader, from 1; 0 before there is one
    scorings = Int32()  # a count that grows whenever points move, as of the last standings
