"""Generates settings of Survive, checks a state's books, and holds the engine against its twin."""

from collections import Counter, deque

import numpy as np
from hypothesis import strategies as st

from meeplecarlo.sim.games.survive import limits, state as s
from meeplecarlo.sim.games.survive.board import parse_board
from meeplecarlo.sim.games.survive.game import GAME
from meeplecarlo.sim.games.survive.settings import explorer_room
from meeplecarlo.sim.kernels.structs import as_array

from .following import accepted, up_to
from .survive import ACTIONS
from .survive_twin import Twin

PLACES = (None, "land", "water", "boat", "safe", "lost")
# Few volcanoes, so that games last, and many of the backs that it takes for a creature to be repelled.
BACKS = [back for back in s.BACKS if back != "volcano"] * 2 + ["volcano"]
BACKS += ["shark", "whale", "boat", "repel_shark", "repel_whale"] * 2


@st.composite
def boards(draw):
    rows, columns = draw(st.sampled_from([(3, 5), (4, 5), (2, 7), (5, 6), (1, 6), (1, 2)]))
    letter = st.sampled_from(draw(st.sampled_from(["###...x", "#####..xS", "####...xXS"])))
    letters = [draw(letter) for _ in range(rows * columns)]
    tile, exit = draw(st.lists(st.integers(0, len(letters) - 1), min_size=2, max_size=2, unique=True))
    letters[tile], letters[exit] = "#", "x"
    if rows > 2 and draw(st.booleans()) and columns + 1 not in (tile, exit):
        letters[columns + 1] = " "  # a hole
    return "\n".join(" " * (row % 2) + " ".join(letters[row * columns :][:columns]) for row in range(rows))


@st.composite
def games(draw):
    """Accepted settings, with a player count."""
    board = draw(boards())
    tiles, berths = board.count("#"), len(parse_board(board).berths())
    players = draw(st.integers(2, min(6, tiles + 1)))
    colours = draw(st.integers(1, min(2, tiles))) if players == 2 else 1
    most = max(1, explorer_room(tiles, players) // (players * colours))
    values = [draw(up_to(6, limits.MAX_VALUE)) for _ in range(most - draw(st.integers(0, most - 1)))]
    dropped = draw(st.lists(st.integers(0, 6), max_size=2))
    backs = {terrain: dict.fromkeys(s.BACKS, 0) for terrain in s.TERRAINS[s.BEACH :]}
    for _ in range(tiles):
        backs[draw(st.sampled_from(list(backs)))][draw(st.sampled_from(BACKS))] += 1
    boats = []
    for _ in range(players):
        boats.append(min(draw(st.sampled_from([1, 0, 2, 3])), berths - sum(boats)))
    switches = ("climb_back", "land_to_boat", "boat_to_boat", "landing_is_swim", "finish_round")
    volcanoes = sum(terrain["volcano"] for terrain in backs.values())
    given = {name: draw(st.booleans()) for name in (*switches, "open_values")} | {
        "ties": draw(st.sampled_from(["shared", "later_seat", "earlier_seat", "most_saved"])),
        "first_turn_moves": draw(st.lists(up_to(4, limits.MAX_MOVES), max_size=players)),
        "turn_order": draw(st.sampled_from(["clockwise", "snake"])),
        "tiles_per_turn": draw(up_to(2, limits.MAX_TILES, least=1)),
        "volcanoes": draw(st.integers(1, max(volcanoes, 1))),
        "values": values + dropped,
        "drop": {players: dropped},
        "two_player_colours": colours,
        "moves": draw(st.sampled_from([3, 3, 3, 1, 2, 5, 0, limits.MAX_MOVES])),
        "boat_seats": draw(up_to(3, limits.MAX_BOAT_SEATS, least=1)),
        "setup_start": draw(st.sampled_from(["random", "first", "last"])),
        "boat_order": draw(st.sampled_from(["snake", "clockwise"])),
        "handicap": draw(st.lists(st.sampled_from([0, 1, -2, 1000, -1000]), max_size=players)),
        "board": board,
        "boats": {players: boats},
        "range": {
            name: draw(st.sampled_from([3, 2, 1, 0, limits.MAX_RANGE]))
            for name in (*s.CREATURES, "dolphin", "wind")
        },
        "die": {name: draw(st.sampled_from([2, 2, 1, 0, limits.MAX_DIE_FACES])) for name in s.CREATURES},
        "backs": backs,
    }
    return accepted(GAME, given, players)


def described(option):
    """A twin's option, with creatures of one kind in one hex told apart no further."""
    if option is not None and getattr(option[1], "kind", None) in s.CREATURES:
        return option[0], (option[1].kind, option[1].hex), option[2]
    return option


class Referee:
    """It is also the twin's chance, which repeats what the engine drew."""

    game = GAME

    def __init__(self, game):
        self.state, self.rolls = game.state, deque()
        self.cells = [None, *parse_board(game.settings.board).cells]
        self.twin = Twin(game.settings, game.state.players, chance=self)

    def hear(self, event, first=0, second=0, third=0):
        if event == s.Event.ROLL:
            assert self.state.settings.die[first] > 0
            self.rolls.append(s.CREATURES[first])

    def tiles(self, island):
        state, numbers = self.state, map(self.cells.index, island)
        return {
            self.cells[at]: (s.TERRAINS[state.hexes[at].terrain], s.BACKS[state.back[at]]) for at in numbers
        }

    def first_seat(self):
        return self.state.setup_first

    def roll(self):
        return self.rolls.popleft()

    def explorer(self, index):
        seat, own = divmod(index, self.state.settings.own_explorers)
        return [one for one in self.twin.explorers if one.owner == seat][own]

    def translated(self, option):
        state, origin, target = self.state, self.cells[option.origin], self.cells[option.target]
        if option.action == s.PASS:
            return None
        if state.decision == s.PICK:
            piece = option.value
        elif state.decision == s.TILE:
            piece = s.BACKS[option.piece]
        elif state.decision in (s.PLACE, s.MOOR, s.SINK, s.REPEL):
            piece = None
        elif state.decision == s.CREATURE or state.tile >= s.MOVE_SERPENT:
            creature = state.creatures[option.piece]
            assert creature.hex == option.origin
            piece = s.CREATURES[creature.kind], origin
        elif option.action == s.ROW or state.tile == s.WIND:
            assert state.boats[option.piece].hex == option.origin
            [piece] = self.twin.at(origin, "boat")
        else:
            piece = self.explorer(option.piece)
            assert (piece.hex, piece.value if self.twin.knows(state.seat, piece) else s.UNKNOWN) == (
                origin,
                option.value,
            )
        return ACTIONS[option.action], piece, None if state.decision == s.RESCUE else target

    def match_options(self, options, expected):
        choices = [self.translated(option) for option in options]
        assert Counter(choices) == Counter(map(described, expected))
        originals = {described(option): option for option in expected}
        return [originals[choice] for choice in choices]

    def pick(self, options, rng):
        """Each kind of move as often as the next, and half the time one that ends in company."""
        action = rng.choice(
            [action for action in sorted({o.action for o in options}) for _ in range(1 + bool(action))]
        )
        found = [index for index, option in enumerate(options) if option.action == action]
        company = {one.hex for one in self.twin.explorers if one.place in ("land", "water", "boat")}
        crowded = [index for index in found if self.cells[options[index].target] in company]
        return rng.choice(crowded if crowded and rng.random() < 0.5 else found)

    def compare(self):
        state, twin, cells = self.state, self.twin, self.cells
        assert not self.rolls, "the engine rolled more often than the twin"
        placed = [(index, one) for index, one in enumerate(state.explorers) if one.place != s.UNPLACED]
        expected = sorted(twin.explorers, key=lambda one: one.owner)
        for (index, one), other in zip(placed, expected, strict=True):
            assert (one.owner, cells[one.hex], state.true_value[index]) == (
                other.owner,
                other.hex,
                other.value,
            )
            for seat in twin.seats:
                assert state.remembered[seat, index] == (
                    other.value if twin.knows(seat, other) else s.UNKNOWN
                )
            assert PLACES[one.place] == other.place or (
                state.over and other.place == "lost" and one.place < s.SAFE
            )
        pieces = [("boat", cells[boat.hex]) for boat in state.boats]
        pieces += [(s.CREATURES[one.kind], cells[one.hex]) for one in state.creatures]
        assert sorted(pieces) == sorted((piece.kind, piece.hex) for piece in twin.pieces)
        hexes = as_array(state.hexes)
        assert self.tiles(cells[at] for at in np.flatnonzero(hexes["terrain"] > s.SEA)) == twin.tiles
        assert {cells[at] for at in np.flatnonzero(hexes["inland"])} == set(twin.sea()) - twin.open_sea()
        for seat in twin.seats:
            assert _listed(state.hands[seat]) == Counter(twin.hands[seat])
        assert _listed(state.seen) == Counter(twin.seen)
        assert state.turn == twin.counters["turns"]

    @staticmethod
    def check_state(state):
        """Explorers and tiles are conserved, and every running count agrees with a recount."""
        _check_tiles(state)
        _check_explorers(state)
        _check_hexes(state)

    @staticmethod
    def disguise(state, rng):
        """Change all that the seat to act cannot know (S17, S18)."""
        own, rivals = (
            state.settings.own_explorers,
            [seat for seat in range(state.players) if seat != state.seat],
        )
        for seat, player in enumerate(state.seats):
            picked = range(seat * own, seat * own + player.picked)
            hidden = [index for index in picked if state.remembered[state.seat, index] == s.UNKNOWN]
            waiting = own - player.picked if seat in rivals else 0
            values = [*(state.true_value[index] for index in hidden), *state.to_pick[seat][:waiting]]
            rng.shuffle(values)
            for index in hidden:
                state.true_value[index] = values.pop()
                if seat in rivals:
                    state.remembered[seat, index] = rng.choice([s.UNKNOWN, state.true_value[index]])
            state.to_pick[seat][:waiting] = values
        for terrain in (s.BEACH, s.FOREST, s.MOUNTAIN):
            island = np.flatnonzero(as_array(state.hexes)["terrain"] == terrain).tolist()
            backs = rng.sample([state.back[at] for at in island], len(island))
            for hand in (state.hands[seat, terrain] for seat in rivals):
                kept = [index for index, back in enumerate(backs) if s.DOLPHIN <= back < s.BLANK]
                if kept and hand.any():
                    held, index = int(hand.argmax()), rng.choice(kept)
                    hand[held] -= 1
                    hand[backs[index]] += 1
                    backs[index] = held
            state.back[island] = backs
        state.die_rng.state, state.recall_rng.state = rng.getrandbits(63), rng.getrandbits(63)


def _listed(counts):
    return Counter(
        {(s.TERRAINS[t], s.BACKS[back]): counts[t, back] for t, back in np.argwhere(counts).tolist()}
    )


def _check_tiles(state):
    terrains, hands = as_array(state.hexes)["terrain"], np.asarray(state.hands)[: state.players]
    island = np.zeros_like(hands[0])
    np.add.at(island, (terrains, np.asarray(state.back)[: len(terrains)]), terrains > s.SEA)
    assert hands.min() >= 0
    assert not hands[:, :, : s.DOLPHIN].any()
    assert not hands[:, :, s.BLANK].any()
    assert state.ending or state.seen[:, s.VOLCANO].sum() < state.settings.volcanoes
    assert (island + hands.sum(axis=0) + state.seen).tolist() == state.settings.backs.tolist()
    assert island.sum(axis=1).tolist() == state.tiles_left.tolist()
    for player, hand in zip(state.seats, hands, strict=True):
        assert (player.held.tolist(), player.hand_size) == (hand.sum(axis=1).tolist(), hand.sum())


def _check_explorers(state):
    own, explorers = state.settings.own_explorers, as_array(state.explorers)
    assert explorers["owner"].tolist() == [seat for seat in range(state.players) for _ in range(own)]
    for seat, player in enumerate(state.seats):
        places = explorers["place"][seat * own :][:own].tolist()
        groups = [sum(1 << bit for bit in range(own) if places[bit] == place) for place in range(len(PLACES))]
        assert (player.groups.tolist(), player.saved) == (groups, places.count(s.SAFE))
        values = state.true_value[seat * own :][: player.picked].tolist()
        values += state.to_pick[seat][: own - player.picked].tolist()
        assert sorted(values) == sorted(state.settings.values[:own].tolist())
    if state.settings.open_values:
        placed = np.flatnonzero(explorers["place"] != s.UNPLACED)
        for seat in range(state.players):
            assert state.remembered[seat][placed].tolist() == state.true_value[placed].tolist()
    for boat in state.boats:
        aboard = explorers["owner"][
            (explorers["hex"] == boat.hex) & (explorers["place"] == s.ABOARD)
        ].tolist()
        crew = [aboard.count(seat) for seat in range(state.players)]
        assert (boat.crew[: state.players].tolist(), boat.aboard) == (crew, len(aboard))
        assert boat.controllers == sum(1 << seat for seat, count in enumerate(crew) if count == max(crew))
    assert sum(boat.aboard for boat in state.boats) == (explorers["place"] == s.ABOARD).sum()


def _check_hexes(state):
    hexes, explorers, creatures = map(as_array, (state.hexes, state.explorers, state.creatures))

    def counted(pieces):
        return np.bincount(pieces["hex"], minlength=len(hexes))

    standing, swimmers, aboard = (
        counted(explorers[explorers["place"] == place]) for place in (s.ON_LAND, s.SWIMMING, s.ABOARD)
    )
    beasts = np.stack([counted(creatures[creatures["kind"] == kind]) for kind in range(3)], axis=1)
    boat = np.full(len(hexes), s.NONE)
    boat[as_array(state.boats)["hex"]] = range(len(state.boats))
    sea, land, afloat = hexes["terrain"] == s.SEA, hexes["terrain"] > s.SEA, boat != s.NONE
    free_seats = afloat * (state.settings.boat_seats - aboard)
    recount = {"standing": standing, "swimmers": swimmers, "creatures": beasts, "boat": boat}
    recount["free_seats"] = free_seats
    for name, marked in {"sea": sea, "land": land, "boat": afloat, "seat": free_seats > 0}.items():
        recount[f"{name}_sides"] = marked[hexes["neighbours"]] @ (1 << np.arange(s.SIDES))
    for name, expected in recount.items():
        assert hexes[name].tolist() == expected.tolist(), name
    marks = {s.HAS_SERPENT << kind: beasts[:, kind] for kind in range(3)}
    marks |= {s.HAS_SWIMMER: swimmers, s.HAS_CREW: aboard, s.HAS_BOAT: afloat, s.HAS_STANDER: standing}
    marks |= {s.IS_LAND: land, s.IS_COAST: recount["sea_sides"]}
    contents = hexes["terrain"] + sum(bit * (count > 0) for bit, count in marks.items())
    assert np.array_equal(state.contents, np.pad(contents, (0, len(state.contents) - len(hexes))))
    assert (
        state.whereabouts[: len(explorers)].tolist() == (8 * explorers["hex"] + explorers["place"]).tolist()
    )
    assert (afloat.sum(), free_seats.min()) == (len(state.boats), 0)
    assert not standing[~land].any()
    assert not (swimmers + afloat + beasts.sum(axis=1))[~sea].any()
    if state.decision != s.REPEL:  # no attack is left undone
        assert not (swimmers * (beasts[:, s.SERPENT] + beasts[:, s.SHARK])).any()
        assert not (aboard * (beasts[:, s.SERPENT] + beasts[:, s.WHALE])).any()
