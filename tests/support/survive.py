"""Small built positions of Survive. Seats count from 0, and hexes go by their names, such as "B3"."""

import re
from collections import Counter
from functools import reduce
from operator import or_

from meeplecarlo.sim.engine.playthrough import Playthrough, deal
from meeplecarlo.sim.engine.settings import merged
from meeplecarlo.sim.games.survive import pieces, state as s
from meeplecarlo.sim.games.survive.board import parse_board
from meeplecarlo.sim.games.survive.game import GAME
from meeplecarlo.sim.games.survive.settings import SurviveSettings

ACTIONS = (
    "pass",
    "act",
    "walk",
    "embark",
    "dive",
    "swim",
    "board",
    "jump",
    "climb",
    "transfer",
    "land",
    "row",
)
PLACES = ("unplaced", "on", "in", "aboard", "safe", "lost")

# Row A is a channel, A1 to A7, with an exit at A1. B1 to B6 are its shore, and C1 to C5 lie behind them.
CHANNEL = """
x . . . . . .
 b b b b b b
  f f f m m
"""


class Position(Playthrough):
    """A game that is played and read in words. `view()` and `options()` are what a policy is handed."""

    def at(self, name):
        return parse_board(self.settings.board).hex_named(name) + 1

    def name(self, at):
        return parse_board(self.settings.board).names[at - 1]

    def words(self, option):
        """Such as "pass", "walk B1 B2", "dolphin", a travel "A2 A4", a tile "B3", a value "6"."""
        if option.action == s.PASS:
            return "pass"
        if self.state.decision == s.TILE:
            return s.BACKS[option.piece]
        if self.state.decision == s.PICK:
            return str(option.value)
        if self.state.decision == s.REPEL:
            return "repel"
        if self.state.decision == s.RESCUE:
            return f"seat {self.state.explorers[option.piece].owner}"
        hexes = [self.name(at) for at in dict.fromkeys((option.origin, option.target)) if at != s.NOWHERE]
        return " ".join([ACTIONS[option.action]] * (option.action != s.ACT) + hexes)

    def choices(self, beginning=""):
        return sorted(words for words in map(self.words, self.options()) if words.startswith(beginning))

    def option(self, choice):
        """The first option so worded. An ending such as " (6)" names the explorer's value."""
        for option in self.options():
            if choice in (self.words(option), f"{self.words(option)} ({option.value})"):
                return option
        raise AssertionError(f"{choice!r} is not among {self.choices()}")

    def play(self, *choices):
        for choice in choices:
            self.apply(self.option(choice))
        return self

    def asked(self):
        return self.state.seat, GAME.decisions[self.state.decision]

    def explorers(self, seat):
        """Those that the position named, as it names them."""
        first, told = seat * self.state.settings.own_explorers, []
        for index in range(first, first + self.state.settings.own_explorers):
            one = self.state.explorers[index]
            if one.hex != s.NOWHERE:
                where = f" {self.name(one.hex)}" * (one.place < s.SAFE)
                told.append(f"{self.state.true_value[index]} {PLACES[one.place]}{where}")
        return ", ".join(told)

    def boats(self):
        return " ".join(sorted(self.name(boat.hex) for boat in self.state.boats))

    def creatures(self, kind):
        found = [one.hex for one in self.state.creatures if s.CREATURES[one.kind] == kind]
        return " ".join(sorted(map(self.name, found)))

    def hand(self, seat):
        return [
            f"{s.TERRAINS[terrain]} {s.BACKS[back]}"
            for terrain, counts in enumerate(self.state.hands[seat].tolist())
            for back, count in enumerate(counts)
            for _ in range(count)
        ]

    def scores(self):
        return self.state.tally.score[: self.state.players].tolist()

    def winners(self):
        return [seat for seat in range(self.state.players) if self.state.tally.won[seat]]


def dealt(players=4, key=0, **settings):
    """A real game at its first decision."""
    game = deal(GAME, SurviveSettings(**settings), players, key)
    return Position(GAME, game.settings, game.state)


def position(
    explorers=("", ""),
    *,
    board=CHANNEL,
    backs=None,
    sunk="",
    boats="",
    serpents="",
    sharks="",
    whales="",
    hands=(),
    seat=0,
    turn=None,
    decision="move",
    roll=None,
    key=0,
    **settings,
):
    """A turn of `seat`, at the `decision` "tile", "move", "sink" or "creature"; by default its first.

    `explorers` has a text for each seat, such as "6 on B2, 1 in A3, 2 aboard A4, 3 safe"; all others are
    lost, and a passenger brings its boat. `board` writes its tiles as b, f and m, and their backs are
    repel_whale unless `backs` says {"B2": "shark"}; None is the real board, with its tiles shuffled by `key`.
    `sunk`, `boats` and the creatures list hexes. `hands` has a list for each seat, such as ["wind",
    "forest dolphin"]. The die always shows `roll`, if given. Other keywords are settings.
    """
    placed = [[one.split() for one in text.split(",") if one.strip()] for text in explorers]
    given = {"two_player_colours": 1}
    if board is not None:
        given |= _small_game(board, backs or {}, placed)
    if roll:
        given["die"] = {kind: int(kind == roll) for kind in s.CREATURES}
    game = dealt(len(explorers), key, **merged(given, settings))
    state = game.state
    _lay_tiles(game, board, backs or {}, sunk)
    for name in dict.fromkeys(
        [*boats.split(), *(one[2] for own in placed for one in own if "aboard" in one)]
    ):
        pieces.add_boat(state, game.at(name))
    for kind, names in enumerate((serpents, sharks, whales)):
        for name in names.split():
            pieces.add_creature(state, kind, game.at(name))
    for owner, own in enumerate(placed):
        _place_explorers(game, owner, own)
    for owner, hand in enumerate(hands):
        for tile in hand:
            _give_tile(state, owner, *["beach", *tile.split()][-2:])
    state.turn, state.seat, state.mover = turn or seat + 1, seat, seat
    state.decision = GAME.decisions.index(decision)
    state.moves_left = state.settings.moves * (decision == "move")
    state.rolled = s.CREATURES.index(roll) if decision == "creature" else s.NONE
    return game


def _terrains(board):
    """The terrain of each tile that the picture draws, by name."""
    parsed = parse_board(re.sub("[bfm]", "#", board))
    letters = zip(parsed.names, "".join(board.split()), strict=True)
    return {name: s.TERRAINS[s.BEACH + "bfm".index(letter)] for name, letter in letters if letter in "bfm"}


def _small_game(board, backs, placed):
    counts = {terrain: dict.fromkeys(s.BACKS, 0) for terrain in s.TERRAINS[s.BEACH :]}
    for name, terrain in _terrains(board).items():
        counts[terrain][backs.get(name, "repel_whale")] += 1
    values = reduce(or_, (Counter(int(one[0]) for one in own) for own in placed))
    return {
        "board": re.sub("[bfm]", "#", board),
        "backs": counts,
        "values": sorted(values.elements()) or [1],
        "drop": {len(placed): []},
        "boats": {len(placed): [0] * len(placed)},
    }


def _lay_tiles(game, board, backs, sunk):
    state = game.state
    for name, terrain in _terrains(board).items() if board else ():
        pieces.lay_tile(state, game.at(name), s.TERRAINS.index(terrain))
        state.back[game.at(name)] = s.BACKS.index("repel_whale")
    for name, back in backs.items():
        state.back[game.at(name)] = s.BACKS.index(back)
    state.settings.backs[...] = 0
    for at, here in enumerate(state.hexes):
        if here.terrain > s.SEA:
            state.settings.backs[here.terrain, state.back[at]] += 1
    for at in map(game.at, sunk.split()):
        state.seen[state.hexes[at].terrain, state.back[at]] += 1
        pieces.flood(state, at)


def _place_explorers(game, owner, own):
    state, count = game.state, game.state.settings.own_explorers
    rest = Counter(state.settings.values[:count].tolist()) - Counter(int(one[0]) for one in own)
    assert len(own) + rest.total() == count, f"seat {owner} does not have the values {own}"
    state.seats[owner].picked = count
    state.to_pick[owner] = 0
    for index, (value, place, *where) in enumerate([*own, *((value, "lost") for value in rest.elements())]):
        explorer = owner * count + index
        state.true_value[explorer] = int(value)
        for seat in range(state.players) if state.settings.open_values else [owner]:
            state.remembered[seat, explorer] = int(value)
        # Those that were named have a hex even when they are off the board, which tells them from the rest.
        at = game.at(where[0]) if where else int(index < len(own))
        pieces.move_explorer(state, explorer, PLACES.index(place), at)
        state.seats[owner].saved += place == "safe"


def _give_tile(state, seat, terrain, back):
    terrain, back = s.TERRAINS.index(terrain), s.BACKS.index(back)
    state.settings.backs[terrain, back] += 1
    state.hands[seat, terrain, back] += 1
    state.seats[seat].held[terrain] += 1
    state.seats[seat].hand_size += 1
