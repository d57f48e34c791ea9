"""What a game of Survive consists of: an option, a seat's view, and the whole state."""

from __future__ import annotations

from enum import IntEnum, auto
from typing import Final

from ...engine.state import BaseView, Lead, Outcome
from ...kernels.chance import Rng
from ...kernels.structs import Array, Bool, Float, Int, Int8, Int16, Int32, List, Nested, Struct
from .limits import (
    MAX_EXPLORERS,
    MAX_HEXES,
    MAX_OWN_EXPLORERS,
    MAX_PLAYERS,
    MAX_SERPENTS,
    MAX_SETUP_BOATS,
    MAX_TILES,
)

DECISIONS: Final = ("pick", "place", "moor", "tile", "target", "move", "sink", "rescue", "creature", "repel")
PICK, PLACE, MOOR, TILE, TARGET, MOVE, SINK, RESCUE, CREATURE, REPEL = range(10)

PASS, ACT, WALK, EMBARK, DIVE, SWIM, BOARD, JUMP, CLIMB, TRANSFER, LAND, ROW = range(12)

TERRAINS: Final = ("off the board", "sea", "beach", "forest", "mountain")
OFF_BOARD, SEA, BEACH, FOREST, MOUNTAIN = range(5)

UNPLACED, ON_LAND, SWIMMING, ABOARD, SAFE, LOST = range(6)

CREATURES: Final = ("serpent", "shark", "whale")
SERPENT, SHARK, WHALE = range(3)

BACKS: Final = (
    *("shark", "whale", "boat", "whirlpool", "volcano"),
    *("dolphin", "wind", "move_serpent", "move_shark", "move_whale", "repel_shark", "repel_whale"),
    "blank",
)
NEW_SHARK, NEW_WHALE, NEW_BOAT, WHIRLPOOL, VOLCANO = range(5)
DOLPHIN, WIND, MOVE_SERPENT, MOVE_SHARK, MOVE_WHALE, REPEL_SHARK, REPEL_WHALE = range(5, 12)
BLANK: Final = 12  # so the backs that are kept are `range(DOLPHIN, BLANK)`
BACK_COUNT: Final = len(BACKS)

# A hex's `contents` are its terrain and these bits. `HAS_SERPENT << kind` is any creature's.
TERRAIN_BITS: Final = 7
HAS_SERPENT, HAS_SHARK, HAS_WHALE, HAS_SWIMMER, HAS_CREW, HAS_BOAT = (8 << bit for bit in range(6))
HAS_STANDER, IS_LAND, IS_COAST = (512 << bit for bit in range(3))
HAS_CREATURE: Final = HAS_SERPENT | HAS_SHARK | HAS_WHALE
HAS_PIECE: Final = HAS_CREATURE | HAS_SWIMMER | HAS_BOAT
SCANNED: Final = 32  # the most entries of a row that are read at once, and so its spare room

SIDES: Final = 6
NOWHERE: Final = 0  # a hex off the board, beside every edge, so that no loop over sides needs a test
NONE: Final = -1  # no boat, creature or tile
UNKNOWN: Final = -1  # an explorer's value


class Event(IntEnum):
    SET_UP = auto()
    PLACE = auto()
    MOOR = auto()
    TURN = auto()
    PLAY_TILE = auto()
    CHOICE = auto()
    SINK = auto()
    ROLL = auto()
    REPEL = auto()
    CAPSIZE = auto()
    LOSS = auto()
    END = auto()
    WRECK = auto()
    SWALLOW = auto()
    STRAND = auto()


class Cause(IntEnum):
    SERPENT = auto()
    SHARK = auto()
    WHIRLPOOL = auto()


class Option(Struct):
    action = Int8(
        "`PASS` (play no tile, stop, move no creature, do not repel), a kind of move, or else `ACT`."
    )
    value = Int8("The explorer's value, if you know it; `UNKNOWN` if not; else 0.")
    piece = Int16("The explorer, boat, creature or tile back concerned: the table of decisions says which.")
    origin = Int16("The hex that the piece is in, or `NOWHERE`.")
    target = Int16("The hex that it goes to, or the tile to sink, or `NOWHERE`.")


class Hex(Struct):
    terrain = Int8("`SEA`, `BEACH`, `FOREST` or `MOUNTAIN`; `OFF_BOARD` for the hex `NOWHERE`.")
    inland = Bool("Whether it is sea that no path of sea joins to an exit.")
    # A bit for each neighbour that is sea, is a tile, has a boat, and has a free seat.
    sea_sides = Int8()
    land_sides = Int8()
    boat_sides = Int8()
    seat_sides = Int8()
    free_seats = Int8("Free seats in the boat here; 0 if there is no boat.")
    last_placed = Int8()  # in the set-up, the seat that last placed an explorer here
    exit_distance = Int16("Steps to the nearest exit, over land and sea alike; 0 in an exit.")
    clear_exit_distance = Int16()  # likewise, to an exit that starts without a serpent, if there is one
    row = Int16("Its row in the board's text, from 0.")
    column = Int16("Its column in the board's text, from 0. Neighbours in a row are two columns apart.")
    boat = Int16("The boat here, as an index into `view.boats`, or `NONE`.")
    standing = Int16("Explorers on this tile.")
    swimmers = Int16("Explorers in this water.")
    creatures = Array(Int16, 3, doc="How many are here of `SERPENT`, `SHARK` and `WHALE`.")
    neighbours = Array(Int16, SIDES, doc="The six adjacent hexes, in reading order; `NOWHERE` past an edge.")


class Explorer(Struct):
    owner = Int8("Its seat.")
    place = Int8("`UNPLACED`, `ON_LAND`, `SWIMMING`, `ABOARD`, `SAFE` or `LOST`.")
    hex = Int16("Where it is, or where it left the board.")


class Boat(Struct):
    hex = Int16("Where it is.")
    aboard = Int8("How many explorers it carries.")
    controllers = Int8()  # a bit for each seat
    crew = Array(Int8, MAX_PLAYERS, doc="How many of them each seat has.")


class Creature(Struct):
    kind = Int8("`SERPENT`, `SHARK` or `WHALE`.")
    hex = Int16("Where it is.")


class Seat(Struct):
    groups = Array(Int, 6)  # for each place, a bit for each of the seat's explorers that is there
    picked = Int("How many of its explorers have been picked in the set-up.")
    saved = Int("How many are safe.")
    hand_size = Int("Tiles in hand.")
    held = Array(Int16, 5, doc="Tiles in hand, by terrain.")
    attacks = Array(
        Int32, MAX_PLAYERS, doc="How many of each seat's explorers were lost or capsized in its turns."
    )


class Rules(Struct):
    moves = Int("As the setting.")
    boat_seats = Int("As the setting.")
    climb_back = Bool("As the setting.")
    land_to_boat = Bool("As the setting.")
    boat_to_boat = Bool("As the setting.")
    landing_is_swim = Bool("As the setting.")
    finish_round = Bool("As the setting.")
    random_start = Bool("Whether `setup_start` is random.")
    setup_step = Int()  # from one seat to the next in the set-up order: 1, or -1
    snake = Bool("Whether `turn_order` is snake.")
    open_values = Bool("As the setting.")
    tiles_per_turn = Int("As the setting.")
    volcanoes = Int("As the setting.")
    first_turn_moves = Array(Int8, MAX_PLAYERS, doc="The moves in each seat's first turn.")
    # What a seat's number, and each explorer that it has saved, count for in a tie.
    tie_by_seat = Int8()
    tie_by_saved = Int8()
    dolphin_range = Int("As `range.dolphin`.")
    wind_range = Int("As `range.wind`.")
    range = Array(Int16, 3, doc="How far each kind of creature travels.")
    die = Array(Int16, 3, doc="The die's faces for each kind of creature.")
    handicap = Array(Int16, MAX_PLAYERS, doc="Points added to each seat's score.")
    backs = Array(Int16, 5, BACK_COUNT, doc="How many tiles the game has, by terrain and back.")
    own_explorers = Int("How many explorers each seat has. Seat `s` has those from `s * own_explorers` on.")
    values = Array(Int8, MAX_OWN_EXPLORERS, doc="One seat's values: the first `own_explorers` entries.")
    tile_count = Int("How many tiles the island starts with.")
    island = Array(Int16, MAX_TILES, doc="Their hexes: the first `tile_count` entries.")
    boat_count = Int("How many boats the set-up places.")
    boat_order = Array(Int8, MAX_SETUP_BOATS)  # the set-up position that places each
    berth_count = Int()
    berths = Array(Int16, MAX_HEXES)
    exit_count = Int()
    exits = Array(Int16, MAX_HEXES)
    hex_count = Int()
    nearer_sides = Array(Int8, MAX_HEXES + 1)  # of each hex, a bit for each neighbour that is nearer an exit
    window_places = Array(Int16, MAX_HEXES + 1)  # see `travels.py`
    value_total = Int()
    empty_contents = Array(Int16, MAX_HEXES + SCANNED)
    empty_board = List(Hex, MAX_HEXES + 1, length="hex_count")


class View(BaseView):
    """S17, S18: all that a player knows."""

    turn = Int("The turn, from 1; 0 in the set-up.")
    mover = Int("The seat whose turn it is. It differs from `seat` only in a `REPEL` decision.")
    setup_first = Int("The seat that began the set-up.")
    moves_left = Int("Moves left in a `MOVE` decision, this one included.")
    swum = Int(
        "In a `MOVE` decision, a bit for each of your explorers that has swum in this turn: explorer `e` has "
        "if `view.swum >> e % view.settings.own_explorers & 1`. Else 0."
    )
    tiles_played = Int("In a `TILE` or `TARGET` decision, the tiles used earlier in this turn; else 0.")
    tile = Int("In a `TARGET` decision, the back being played; else `NONE`.")
    rolled = Int("In a `CREATURE` or `REPEL` decision, the kind that the die shows; else `NONE`.")
    attacker = Int("In a `REPEL` decision, the creature, as an index into `view.creatures`; else `NONE`.")
    focus = Int("In a `RESCUE` or `REPEL` decision, the hex concerned; else `NOWHERE`.")
    ending = Bool("Whether the island is gone, and only the last turns of `finish_round` remain.")
    tiles_left = Array(Int16, 5, doc="Tiles not yet sunk, by terrain.")
    explorer_count = Int()
    boat_count = Int()
    creature_count = Int()
    hex_count = Int()
    value = Array(
        Int8,
        MAX_EXPLORERS,
        doc="Each explorer's value if it is yours and you remember it, or if values are open and it is "
        "placed; else `UNKNOWN`.",
    )
    unplaced = Array(Int8, MAX_OWN_EXPLORERS, doc="The values that you have yet to pick, then zeros.")
    hand = Array(Int16, 5, BACK_COUNT, doc="Your tiles, by terrain and back.")
    seen = Array(Int16, 5, BACK_COUNT, doc="The backs that everyone has seen, by terrain and back.")
    # What the lists below say, again, in rows that can be scanned many at a time.
    contents = Array(Int16, MAX_HEXES + SCANNED)
    whereabouts = Array(Int16, MAX_EXPLORERS + SCANNED)  # each explorer's hex and place
    seats = List(Seat, MAX_PLAYERS, length="players", doc="Every seat, your own at `view.seat`.")
    explorers = List(
        Explorer, MAX_EXPLORERS, length="explorer_count", doc="Seat by seat, in the order placed."
    )
    boats = List(Boat, MAX_SETUP_BOATS + MAX_TILES, length="boat_count", doc="The boats afloat.")
    creatures = List(
        Creature, MAX_SERPENTS + MAX_TILES, length="creature_count", doc="The creatures in the sea."
    )
    hexes = List(
        Hex, MAX_HEXES + 1, length="hex_count", doc="`NOWHERE` (0), then the board in reading order."
    )
    settings = Nested(Rules, "The rules of this game.")


class Counters(Outcome):
    turns = Int32("Turns begun.")
    saved = Int32("Explorers who landed.")
    lost_serpent = Int32("Explorers lost to serpents.")
    lost_shark = Int32("Explorers lost to sharks.")
    lost_whirlpool = Int32("Explorers lost to whirlpools.")
    lost_volcano = Int32("Explorers still on the board at the end.")
    capsized = Int32("Boats removed by whales.")
    climbs = Int32("Climbs from an inland sea onto a tile.")
    tiles_played = Int32("Tiles played at the start of a turn.")
    repels = Int32("Tiles played to repel a creature.")


class State(View):
    """The view, then what it hides."""

    tally = Nested(Counters)
    lead = Nested(Lead)
    tally_by_seat = List(Counters, MAX_PLAYERS, length="players")  # its reader clears it before a game
    die_rng = Nested(Rng)
    recall_rng = Nested(Rng)
    recall = Array(Float, MAX_PLAYERS)
    true_value = Array(Int8, MAX_EXPLORERS)
    remembered = Array(Int8, MAX_PLAYERS, MAX_EXPLORERS)
    to_pick = Array(Int8, MAX_PLAYERS, MAX_OWN_EXPLORERS)
    hands = Array(Int16, MAX_PLAYERS, 5, BACK_COUNT)
    back = Array(Int8, MAX_HEXES + 1)
    # Working space, which holds nothing from one step to the next.
    pile = Array(Int16, MAX_HEXES)
    visit = Int()
    visited = Array(Int, MAX_HEXES + 1)  # the last `visit` to each hex, so that no search has to clear it
