"""A slow, obvious Survive, written from the rules page. It shares nothing with the engine but the settings.

A hex is `(row, column)`. `run` yields `(seat, decision, options)` and is sent the choice. An option is
`(action, piece, target)`, and None passes. `chance` lays the tiles, picks who begins and rolls the die.
"""

from collections import Counter
from dataclasses import dataclass

TERRAINS = ("beach", "forest", "mountain")
ON_BOARD = ("land", "water", "boat")


@dataclass(eq=False)
class Piece:
    kind: str  # "explorer", "boat", "serpent", "shark" or "whale"
    hex: tuple | None = None
    owner: int | None = None
    value: int | None = None
    place: str | None = None  # an explorer's: one of ON_BOARD, "safe" or "lost"


class Twin:
    def __init__(self, settings, players, chance):
        self.settings, self.chance, self.seats = settings, chance, range(players)
        self.letters = {
            (row, column): letter
            for row, line in enumerate(settings.board.splitlines())
            for column, letter in enumerate(line)
            if letter != " "
        }
        self.exits = {hex for hex, letter in self.letters.items() if letter in "xX"}
        self.tiles = chance.tiles([hex for hex, letter in self.letters.items() if letter == "#"])
        self.pieces = [Piece("serpent", hex) for hex, letter in self.letters.items() if letter in "SX"]
        self.explorers = []
        self.hands = [[] for _ in self.seats]  # of (terrain, back)
        self.seen = []
        self.turns = [0 for _ in self.seats]
        self.counters = Counter()
        self.truncated = False

    def beside(self, hex):
        row, column = hex
        steps = ((0, -2), (0, 2), (-1, -1), (-1, 1), (1, -1), (1, 1))
        return [near for down, right in steps if (near := (row + down, column + right)) in self.letters]

    def sea(self):
        return [hex for hex in self.letters if hex not in self.tiles]

    def sea_beside(self, hex):
        return [near for near in self.beside(hex) if near not in self.tiles]

    def open_sea(self):
        reached = list(self.exits)
        for hex in reached:
            reached += [near for near in self.sea_beside(hex) if near not in reached]
        return set(reached)

    def all(self, kind):
        return [piece for piece in self.pieces if piece.kind == kind]

    def at(self, hex, kind):
        return [piece for piece in self.pieces if piece.hex == hex and piece.kind == kind]

    def people(self, hex, place):
        return [one for one in self.explorers if one.hex == hex and one.place == place]

    def own(self, seat):
        return [one for one in self.explorers if one.owner == seat and one.place in ON_BOARD]

    def has_seat(self, hex):
        return self.at(hex, "boat") and len(self.people(hex, "boat")) < self.settings.boat_seats

    def controls(self, seat, hex):
        crew = Counter(one.owner for one in self.people(hex, "boat"))
        return crew[seat] == max(crew.values(), default=0)

    def run(self):
        yield from self.set_up()
        order, to_play = list(self.seats), []
        while True:
            if not to_play:
                to_play = list(order)
                if self.settings.turn_order == "snake":
                    order.reverse()
            seat = to_play.pop(0)
            yield from self.begin_turn(seat)
            yield from self.sink(seat)
            if [back for _, back in self.seen].count("volcano") == self.settings.volcanoes or not self.tiles:
                break
            yield from self.roll(seat)
        if self.settings.finish_round:
            for seat in to_play:
                yield from self.begin_turn(seat)
        self.lose([one for one in self.explorers if one.place in ON_BOARD], "volcano")

    def set_up(self):
        settings, players = self.settings, len(self.seats)
        values = list(settings.values)
        for value in settings.drop.get(players, ()):
            values.remove(value)
        values *= settings.two_player_colours if players == 2 else 1
        unplaced = [list(values) for _ in self.seats]
        first = self.chance.first_seat() if settings.setup_start == "random" else 0
        order = [(first + step) % players for step in self.seats]
        if settings.setup_start == "last":
            order.reverse()
        for seat in order * len(values):
            _, value, _ = yield seat, "pick", [("act", value, None) for value in unplaced[seat]]
            unplaced[seat].remove(value)
            owners = {hex: [one.owner for one in self.people(hex, "land")] for hex in self.tiles}
            free = [hex for hex in owners if not owners[hex]]
            shared = [hex for hex in owners if len(owners[hex]) == 1 and owners[hex] != [seat]]
            _, _, hex = yield seat, "place", [("act", None, hex) for hex in free or shared]
            self.explorers.append(Piece("explorer", hex, seat, value, "land"))
        boats = dict(zip(order, settings.boats[players], strict=True))
        for lap in range(max(boats.values())):
            for seat in reversed(order) if settings.boat_order == "snake" and lap % 2 else order:
                if boats[seat] > lap:
                    berths = {near for tile in self.tiles for near in self.sea_beside(tile)}
                    berths -= {piece.hex for piece in self.pieces}
                    _, _, hex = yield seat, "moor", [("act", None, hex) for hex in berths]
                    self.pieces.append(Piece("boat", hex))

    def begin_turn(self, seat):
        self.counters["turns"] += 1
        self.turns[seat] += 1
        for _ in range(self.settings.tiles_per_turn):
            if not (yield from self.play_tile(seat)):
                break
        if not self.own(seat):
            return
        swum, moves = [], self.settings.moves
        if self.turns[seat] == 1 and seat < len(self.settings.first_turn_moves):
            moves = self.settings.first_turn_moves[seat]
        for _ in range(moves):
            move = yield seat, "move", [None, *self.moves(seat, swum)]
            if move is None:
                return
            action, piece, target = move
            if self.is_swim(action):
                swum.append(piece)
            self.move(action, piece, target)

    def play_tile(self, seat):
        uses = {back: self.uses(seat, back) for _, back in self.hands[seat]}
        choice = yield seat, "tile", [None, *(("act", back, None) for back in uses if uses[back])]
        if choice is not None:
            self.give_up(seat, choice[1])
            self.counters["tiles_played"] += 1
            _, piece, target = yield seat, "target", uses[choice[1]]
            self.carry(piece, target)
            self.attack(target)
        return choice is not None

    def give_up(self, seat, back):
        tile = next((terrain, back) for terrain in TERRAINS if (terrain, back) in self.hands[seat])
        self.hands[seat].remove(tile)
        self.seen.append(tile)

    def uses(self, seat, back):
        if back == "dolphin":
            return self.travels([one for one in self.own(seat) if one.place == "water"], back)
        if back == "wind":
            return self.travels([boat for boat in self.all("boat") if self.controls(seat, boat.hex)], back)
        if back.startswith("move_"):
            taken = {piece.hex for piece in self.pieces}
            taken |= {one.hex for one in self.explorers if one.place in ON_BOARD}
            empty = [hex for hex in self.sea() if hex not in taken]
            return [("act", piece, hex) for piece in self.all(back.removeprefix("move_")) for hex in empty]
        return []

    def travels(self, pieces, range_name):
        options = []
        for piece in pieces:
            reached, going_on = {piece.hex}, {piece.hex}
            for _ in range(getattr(self.settings.range, range_name)):
                step = {near for hex in going_on for near in self.sea_beside(hex)} - reached
                if piece.kind == "boat":
                    step = {hex for hex in step if not self.at(hex, "boat")}
                reached |= step
                going_on = {hex for hex in step if not self.stops(piece, hex)}
            options += [("act", piece, hex) for hex in reached - {piece.hex}]
        return options

    def stops(self, piece, hex):
        match piece.kind:
            case "explorer":
                return self.at(hex, "shark") or self.at(hex, "serpent")
            case "boat":
                return self.people(piece.hex, "boat") and (self.at(hex, "whale") or self.at(hex, "serpent"))
            case "shark":
                return self.people(hex, "water")
            case "whale":
                return self.people(hex, "boat")
            case "serpent":
                return self.people(hex, "water") or self.people(hex, "boat")

    def is_swim(self, action):
        swims = ("dive", "swim", "board", "jump", "climb")
        return action in swims or (action == "land" and self.settings.landing_is_swim)

    def moves(self, seat, swum):
        settings, moves = self.settings, []
        for one in self.own(seat):
            here, sea = one.hex, self.sea_beside(one.hex)
            tiles = [hex for hex in self.beside(here) if hex in self.tiles]
            seats = [hex for hex in sea if self.has_seat(hex)]
            if one.place == "land":
                table = {"walk": tiles, "dive": sea, "embark": seats if settings.land_to_boat else []}
            elif one.place == "water":
                table = {"swim": sea, "board": [here] if self.has_seat(here) else []}
                if tiles and settings.climb_back and here not in self.open_sea():
                    table["climb"] = tiles
            else:
                table = {"jump": [here], "transfer": seats if settings.boat_to_boat else []}
            if here in self.exits:
                table["land"] = [None]
            for action, targets in table.items():
                if not (self.is_swim(action) and one in swum):
                    moves += [(action, one, target) for target in targets]
        for boat in self.all("boat"):
            if self.controls(seat, boat.hex):
                moves += [("row", boat, hex) for hex in self.sea_beside(boat.hex) if not self.at(hex, "boat")]
        return moves

    def move(self, action, piece, target):
        if action == "land":
            piece.place = "safe"
            self.counters["saved"] += 1
            return
        self.counters["climbs"] += action == "climb"
        self.carry(piece, target)
        if action in ("walk", "climb"):
            piece.place = "land"
        elif action in ("embark", "board", "transfer"):
            piece.place = "boat"
        elif action in ("dive", "swim", "jump"):
            piece.place = "water"
        self.attack(target)

    def carry(self, piece, target):
        if piece.kind == "boat":
            for one in self.people(piece.hex, "boat"):
                one.hex = target
        piece.hex = target

    def lose(self, explorers, cause):
        for one in explorers:
            one.place = "lost"
            self.counters[f"lost_{cause}"] += 1

    def attack(self, hex):
        if self.at(hex, "serpent"):
            if self.people(hex, "boat"):
                self.pieces.remove(*self.at(hex, "boat"))
            self.lose(self.people(hex, "water") + self.people(hex, "boat"), "serpent")
        if self.at(hex, "whale") and self.people(hex, "boat"):
            self.pieces.remove(*self.at(hex, "boat"))
            self.counters["capsized"] += 1
            for one in self.people(hex, "boat"):
                one.place = "water"
        if self.at(hex, "shark"):
            self.lose(self.people(hex, "water"), "shark")

    def sink(self, seat):
        lowest = min((terrain for terrain, _ in self.tiles.values()), key=TERRAINS.index)
        tiles = [hex for hex, (terrain, _) in self.tiles.items() if terrain == lowest]
        coast = [hex for hex in tiles if self.sea_beside(hex)]
        _, _, hex = yield seat, "sink", [("act", None, hex) for hex in coast or tiles]
        _, back = tile = self.tiles.pop(hex)
        for one in self.people(hex, "land"):
            one.place = "water"
        if back not in ("shark", "whale", "boat", "whirlpool", "volcano", "blank"):
            self.hands[seat].append(tile)
            return
        self.seen.append(tile)
        if back in ("shark", "whale", "boat"):
            self.pieces.append(Piece(back, hex))
            self.attack(hex)
        if back == "boat":
            crowded = len(self.people(hex, "water")) > self.settings.boat_seats
            while (swimmers := self.people(hex, "water")) and self.has_seat(hex):
                one = swimmers[0]
                if crowded:
                    _, one, _ = yield seat, "rescue", [("act", one, None) for one in swimmers]
                one.place = "boat"
        if back == "whirlpool":
            for near in [hex, *self.sea_beside(hex)]:
                self.lose(self.people(near, "water") + self.people(near, "boat"), "whirlpool")
                self.pieces = [piece for piece in self.pieces if piece.hex != near]

    def roll(self, seat):
        kind = self.chance.roll()
        choice = yield seat, "creature", [None, *self.travels(self.all(kind), kind)]
        if choice is None:
            return
        _, creature, hex = choice
        creature.hex = hex
        for step in self.seats[1:]:
            other = (seat + step) % len(self.seats)
            if kind == "shark":
                at_stake = any(one.owner == other for one in self.people(hex, "water"))
            else:
                at_stake = self.people(hex, "boat") and self.controls(other, hex)
            holds = any(back == f"repel_{kind}" for _, back in self.hands[other])
            if at_stake and holds and (yield other, "repel", [None, ("act", None, None)]):
                self.give_up(other, f"repel_{kind}")
                self.pieces.remove(creature)
                self.counters["repels"] += 1
                break
        self.attack(hex)

    def scores(self):
        handicap = [*self.settings.handicap, *[0] * len(self.seats)]
        safe = [one for one in self.explorers if one.place == "safe"]
        return [sum(one.value for one in safe if one.owner == seat) + handicap[seat] for seat in self.seats]

    def winners(self):
        tied = [seat for seat, score in enumerate(self.scores()) if score == max(self.scores())]
        saved = Counter(one.owner for one in self.explorers if one.place == "safe")
        return {
            "shared": tied,
            "later_seat": tied[-1:],
            "earlier_seat": tied[:1],
            "most_saved": [seat for seat in tied if saved[seat] == max(saved[other] for other in tied)],
        }[self.settings.ties]

    def knows(self, seat, explorer):
        return explorer.owner == seat or self.settings.open_values
