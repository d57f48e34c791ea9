"""What a game of Gisborne consists of: an option, a seat's view, and the whole state."""

from __future__ import annotations

from enum import IntEnum, auto
from typing import Final

from ...engine.state import BaseView, Lead, Outcome
from ...kernels.chance import Rng
from ...kernels.structs import Array, Bool, Int, Int8, Int16, Int32, List, Nested, Struct
from .limits import MAX_CARDS, MAX_CHIPS, MAX_KINDS, MAX_PLAYERS, MAX_SPACES, MAX_TILES

DECISIONS: Final = ("play", "discard", "box")
PLAY, DISCARD, BOX = range(3)

COLOURS: Final = ("bronze", "silver", "gold")
BRONZE, SILVER, GOLD, MIXED, CAMP = range(5)

PLAIN, MAP, VILLAGE, SWAMP, WOLF, ENTRANCE, EXIT, JETTY, BEACH = range(9)  # the first seven as `board.SPACES`

WOLF_TAKES: Final = ("lowest", "highest", "latest")
LOWEST, HIGHEST, LATEST = range(3)

MAX_MENUS: Final = 2048
MAX_MENU_PLAYS: Final = 2048
MENU_BLOCK: Final = 8  # plays that are copied at once


class Event(IntEnum):
    ROUND = auto()
    CAMP = auto()
    MOVE = auto()
    BUMP = auto()
    SHORTCUT = auto()
    LAY = auto()
    DISCARD = auto()
    PASS_CHIP = auto()
    TAKE_CHIP = auto()
    WOLF = auto()
    REFILL = auto()
    RESHUFFLE = auto()
    SETTLEMENT = auto()
    BONUS = auto()
    END = auto()
    LINE_UP = auto()


class Option(Struct):
    counts = Array(Int8, MAX_KINDS, doc="The cards played or discarded: how many of each kind.")
    total = Int16("The sum of their values.")
    distance = Int16("The spaces that a play moves, a swamp allowed for, before any bump or shortcut.")
    cards = Int8("How many cards are played (0 is camp), discarded (1) or boxed.")
    colour = Int8("`BRONZE`, `SILVER`, `GOLD`, `MIXED` or `CAMP`.")
    refill = Int8("The cards that a play draws.")
    kind = Int8("For a discard, the kind of card.")


class Kind(Struct):
    colour = Int8("`BRONZE`, `SILVER` or `GOLD`.")
    value = Int8("The spaces that one card moves.")
    count = Int16("How many the game has.")
    menu_step = Int32()  # what one more in hand adds to the number of its colour's menu
    alone = Nested(Option)  # the play of one such card
    another = Nested(Option)  # what one more adds to a play


class Menu(Struct):
    """The plays that some cards of one colour allow, as a stretch of `menu_plays`."""

    known = Bool()
    first = Int16()
    count = Int16()


class Space(Struct):
    terrain = Int8("`PLAIN`, `MAP`, `VILLAGE`, `SWAMP`, `WOLF`, `ENTRANCE`, `EXIT`, `JETTY` or `BEACH`.")
    chip = Int8("The value of the chip that lies here, or 0.")
    occupied = Bool("Whether a pawn here would bump another. Never so on the jetty or the beach.")
    shortcut = Int16("From an entrance, how many spaces on its exit is; else 0.")
    rivers = Int16("The rivers behind this space. A move crosses one if this grows.")


class Tile(Struct):
    first = Int16("Where its spaces begin in `settings.layouts`.")
    length = Int16("How many spaces it has.")
    rivers = Int16("How many rivers it has.")
    map_space = Int16("Which of its spaces, from 0, is the map space; -1 if none.")
    wolves = Int16()


class Rules(Struct):
    start_hand = Int("As the setting.")
    max_play = Int("As the setting.")
    camp_refill = Int("As the setting.")
    village_refill = Int("As the setting.")
    swamp_divisor = Int("As the setting.")
    river_limit = Int("As the setting: the camp card counts.")
    wolf_takes = Int("`LOWEST`, `HIGHEST` or `LATEST`.")
    passed_chip_settles = Bool("As the setting.")
    jetty_by_lot = Bool()  # whether the order on the jetty is drawn at the set-up
    shortest_first = Bool("Whether `jetty_order` is shortest, so that ranks on the jetty do not last.")
    extra_cards = Array(Int16, MAX_PLAYERS)
    max_rounds = Int("As the setting.")
    removed = Int("The tiles left out unseen.")
    start_chip = Int("The value of the start tile's chip.")
    goal_chip = Int("The value of the beach's chip.")
    handicap = Array(Int16, MAX_PLAYERS, doc="Points added to each seat's score.")
    bonus = Array(Int16, MAX_PLAYERS, doc="The cards due in a settlement, by rank.")
    refill = Array(Int16, 3, doc="The cards drawn after a play, by colour.")
    kind_count = Int()
    kinds = List(Kind, MAX_KINDS, length="kind_count", doc="The kinds of card: a colour with a value.")
    first_kind = Array(Int8, 4)  # of each colour, then the end of the last
    first_menu = Array(Int16, 3)  # of each colour; -1 if it has too many to keep
    camp = Nested(Option)
    card_count = Int("How many movement cards the game has.")
    chip_count = Int("How many chips the stack starts with.")
    chips = Array(Int8, MAX_CHIPS, doc="Their values: the first `chip_count` entries.")
    tile_count = Int()
    tiles = List(
        Tile, MAX_TILES + 2, length="tile_count", doc="The start tile, all others, then the goal tile."
    )
    layout_count = Int()
    layouts = List(
        Space, MAX_SPACES, length="layout_count", doc="The tiles' spaces; `rivers` starts anew on each."
    )


class Seat(Struct):
    space = Int("Where the pawn stands: an index into `view.spaces`.")
    rank = Int("Its place in the race; 0 leads.")
    hand_size = Int("Movement cards in hand.")
    boxed = Int("Cards in the box, a point each.")
    chip_points = Int("The sum of the chips held.")
    chip_count = Int("How many chips are held.")
    to_move = Bool("Whether its revealed play has yet to be carried out.")
    last_play = Nested(Option, "The play last revealed.")
    chips = Array(
        Int8, MAX_CHIPS + 2, doc="The chips' values in the order taken: the first `chip_count` entries."
    )


class View(BaseView):
    """G22: all that a player knows."""

    hand = Array(Int16, MAX_KINDS, doc="Your movement cards: how many of each kind.")
    round = Int("The round, from 1.")
    due = Int("In a `BOX` decision, the cards that you are due.")
    settlements = Int("Settlements to come in this round, the one under way included.")
    deck_size = Int("Cards in the deck.")
    discard_size = Int("Cards in the discard pile.")
    discards = Array(Int16, MAX_KINDS, doc="The discard pile: how many of each kind.")
    order = Array(Int8, MAX_PLAYERS, doc="The seats from front to back: the first `players` entries.")
    tiles_to_come = Int("Tiles still to be laid, the goal tile included.")
    rivers_laid = Int("Rivers on the laid tiles.")
    chips_in_stack = Int("Chips still in the stack.")
    turn_order = Array(Int8, MAX_PLAYERS)  # `order` at the reveal
    turn = Int()  # an index into `turn_order`, or in a settlement a rank
    turn_refill = Int()
    swept = Int()  # no chip lies before this space
    reached_beach = Bool("Whether a pawn is on the beach, which makes this the last round.")
    seats = List(Seat, MAX_PLAYERS, length="players", doc="Every seat, your own at `view.seat`.")
    tile_laid = Array(Bool, MAX_TILES + 2, doc="Whether each of `settings.tiles` is laid.")
    chip_seen = Array(Bool, MAX_CHIPS, doc="Whether each of `settings.chips` has left the stack.")
    space_count = Int()
    spaces = List(Space, MAX_SPACES + 2, length="space_count", doc="The jetty (0), then the laid spaces.")
    settings = Nested(Rules, "The rules of this game.")


class Counters(Outcome):
    rounds = Int32("Rounds played.")
    camps = Int32("Camp plays.")
    bumps = Int32("Single steps forced by an occupied space.")
    shortcuts = Int32("Shortcuts taken.")
    river_discards = Int32("Cards discarded at rivers.")
    chips_landed = Int32("Chips taken by ending on them, the goal chip included.")
    chips_passed = Int32("Chips taken by being the last to pass them.")
    chips_lost = Int32("Chips lost to wolves.")
    cards_boxed = Int32("Cards put into boxes.")
    reshuffles = Int32("Times that the discard pile became the deck.")


class State(View):
    """The view, then what it hides. The piles have no order: each draw picks at random from what is left."""

    tally = Nested(Counters)
    lead = Nested(Lead)
    tally_by_seat = List(Counters, MAX_PLAYERS, length="players")  # its reader clears it before a game
    hands = Array(Int16, MAX_PLAYERS, MAX_KINDS)
    boxes = Array(Int16, MAX_KINDS)  # all seats' boxed cards together
    to_choose = Int()  # a bit for each seat that has not chosen in this round
    secret_plays = List(Option, MAX_PLAYERS, length="players")
    card_rng = Nested(Rng)
    tile_rng = Nested(Rng)
    chip_rng = Nested(Rng)
    jetty_rng = Nested(Rng)
    unlaid = Array(Int8, MAX_TILES)  # the removed tiles too: they are those never drawn
    stack = Array(Int8, MAX_CHIPS)
    deck = Array(Int8, MAX_CARDS)
    full_deck = Array(Int8, MAX_CARDS)
    # Lists of plays, kept from game to game. They follow from the settings alone.
    menu_count = Int()
    menus = List(Menu, MAX_MENUS, length="menu_count")
    menu_plays_used = Int()
    menu_play_count = Int()
    menu_plays = List(Option, MAX_MENU_PLAYS, length="menu_play_count")
