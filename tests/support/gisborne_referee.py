"""Generates settings of Gisborne, checks a state's books, and holds the engine against its twin."""

from collections import Counter, deque

import numpy as np
from hypothesis import strategies as st

from meeplecarlo.sim.games.gisborne import limits, state as s
from meeplecarlo.sim.games.gisborne.game import GAME
from meeplecarlo.sim.kernels.structs import as_array

from .following import accepted, up_to
from .gisborne import kinds_of
from .gisborne_twin import Twin

TERRAINS = (*".MVSW><", "jetty", "beach")


@st.composite
def tiles(draw, needs_map=False):
    spaces = draw(st.lists(st.sampled_from("..VSW><"), min_size=1, max_size=7))
    if needs_map or draw(st.integers(0, 3)) < 3:
        spaces.insert(draw(st.integers(0, len(spaces))), "M")
    if "".join(spaces).rfind(">") > "".join(spaces).rfind("<"):
        spaces.append("<")
    for place in sorted(draw(st.sets(st.integers(0, len(spaces)), max_size=2)), reverse=True):
        spaces.insert(place, "|")
    return "".join(spaces)


@st.composite
def colours(draw):
    values = draw(st.lists(up_to(4, limits.MAX_CARD_VALUE, least=1), unique=True, max_size=3))
    counts = [draw(st.sampled_from([8, 20, 3, 1, 0])) for _ in values]
    return {"values": values, "counts": counts, "refill": draw(up_to(3, limits.MAX_DRAW))}


@st.composite
def games(draw):
    """Accepted settings, with a player count."""
    players, cards_drawn = draw(st.integers(3, 5)), up_to(3, limits.MAX_DRAW)
    cards = {colour: draw(colours()) for colour in s.COLOURS}
    middle, chip = draw(st.lists(tiles(), max_size=8)), up_to(4, limits.MAX_CHIP_VALUE, least=1)
    given = {
        "start_hand": min(draw(st.integers(0, 14)), sum(sum(c["counts"]) for c in cards.values()) // players),
        "max_play": draw(st.sampled_from([5, 1, 2, 3, 8])),
        "camp_refill": draw(cards_drawn),
        "village_refill": draw(cards_drawn),
        "swamp_divisor": draw(up_to(3, limits.MAX_PLAY * limits.MAX_CARD_VALUE, least=1)),
        "river_limit": draw(up_to(5, limits.MAX_CARDS + 1, least=1)),
        "wolf_takes": draw(st.sampled_from(s.WOLF_TAKES)),
        "passed_chip_settles": draw(st.booleans()),
        "jetty_order": draw(st.sampled_from(["seat", "random", "shortest"])),
        "extra_cards": draw(st.lists(st.sampled_from([0, 0, 1, 3]), max_size=players)),
        "max_rounds": draw(st.sampled_from([20, 8, 1])),
        "handicap": draw(st.lists(st.sampled_from([0, 1, -2, 1000, -1000]), max_size=players)),
        "cards": cards,
        "chips": {"start": draw(chip), "goal": draw(chip), "stack": draw(st.lists(chip, max_size=8))},
        "bonus": {players: [draw(cards_drawn) for _ in range(players)]},
        "course": {
            "start": draw(tiles(needs_map=True)),
            "goal": draw(tiles()),
            "tiles": middle,
            "removed": draw(st.integers(0, min(2, len(middle)))),
        },
    }
    return accepted(GAME, given, players)


def on_the_table(state, seat):
    """The counts of a revealed play that is yet to be carried out: in no hand and no pile."""
    return np.asarray(state.seats[seat].last_play.counts) * state.seats[seat].to_move


class Referee:
    """It is also the twin's chance, which repeats what the engine drew."""

    game = GAME

    def __init__(self, game):
        self.state, self.course = game.state, game.settings.course
        self.kinds = kinds_of(game.state)
        self.cards, self.tiles, self.chips = deque(), deque(), deque()
        self.line = game.state.order.tolist()
        self.piles = np.zeros((1 + limits.MAX_PLAYERS, limits.MAX_KINDS), int)
        self.twin = Twin(game.settings, game.state.players, chance=self)
        self.hear(None)

    def hear(self, event, first=0, second=0, third=0):
        piles = np.vstack([np.asarray(self.state.boxes), np.asarray(self.state.hands)])
        for pile, kind in np.argwhere(piles > self.piles):
            self.cards += [self.kinds[kind]] * (piles[pile, kind] - self.piles[pile, kind])
        self.piles = piles
        if event == s.Event.LINE_UP:
            self.line = self.state.order.tolist()
        if event == s.Event.LAY:
            self.tiles += self.course.tiles[first - 1 : first]
            spaces = as_array(self.state.spaces)[second:]
            self.chips += [chip for chip in spaces["chip"][spaces["terrain"] == s.MAP].tolist() if chip]

    def card(self, deck):
        return self.cards.popleft()

    def tile(self, unlaid):
        return self.tiles.popleft()

    def chip(self, stack):
        return self.chips.popleft()

    def lots(self, seats):
        return sorted(seats, key=self.line.index)

    def listed(self, counts):
        return sorted(Counter(dict(zip(self.kinds, counts.tolist(), strict=False))).elements())

    def match_options(self, options, expected):
        state, twin, choices = self.state, self.twin, []
        for option in options:
            cards = tuple(self.listed(option.counts))
            if state.decision == s.PLAY:
                colours = {s.COLOURS.index(colour) for colour, _ in cards} or {s.CAMP}
                assert option.colour == (colours.pop() if len(colours) == 1 else s.MIXED)
                assert (option.cards, option.total) == (len(cards), sum(value for _, value in cards))
                assert option.distance == twin.distance(state.seat, cards)
                assert option.refill == twin.refill(state.seat, cards)
                choices.append(cards)
            elif state.decision == s.DISCARD:
                assert cards == (self.kinds[option.kind],)
                choices.append(cards[0])
            else:
                choices.append(option.cards)
        assert Counter(choices) == Counter(expected)
        return choices

    def pick(self, options, rng):
        """Short plays as often as long ones, so that pawns stay close and meet."""
        size = rng.choice(sorted({option.cards for option in options}))
        return rng.choice([index for index, option in enumerate(options) if option.cards == size])

    def compare(self):
        state, twin = self.state, self.twin
        assert not (self.cards or self.tiles or self.chips), "the engine drew more than the twin"
        assert state.order[: state.players].tolist() == twin.order()
        for seat, player in enumerate(state.seats):
            assert self.listed(state.hands[seat] + on_the_table(state, seat)) == sorted(twin.hands[seat])
            assert (player.space, player.boxed) == (twin.pawns[seat], len(twin.boxes[seat]))
            assert sorted(player.chips[: player.chip_count]) == sorted(twin.chips[seat])
        assert self.listed(state.discards) == sorted(twin.discards)
        assert (state.deck_size, state.chips_in_stack) == (len(twin.deck), len(twin.stack))
        assert (state.round, state.settlements) == (twin.counters["rounds"], twin.settlements)
        spaces = as_array(state.spaces)
        assert [TERRAINS[terrain] for terrain in spaces["terrain"]] == twin.course
        assert {at: chip for at, chip in enumerate(spaces["chip"].tolist()) if chip} == twin.lying
        assert spaces["rivers"].tolist() == [sum(r < at for r in twin.rivers) for at in range(len(spaces))]
        assert state.rivers_laid == len(twin.rivers)
        held = sum(player.chip_count for player in state.seats)
        dealt = 1 + (twin.beach is not None) + state.settings.chip_count - state.chips_in_stack
        assert held + len(twin.lying) + state.tally.chips_lost == dealt

    @staticmethod
    def check_state(state):
        """Cards, tiles and the stack are conserved, and every running count agrees with a recount."""
        rules, seats, spaces = state.settings, list(state.seats), as_array(state.spaces)
        cards = np.bincount(state.deck[: state.deck_size], minlength=limits.MAX_KINDS)
        piles = [state.discards, state.boxes, *(state.hands[seat] for seat in range(state.players))]
        assert min(pile.min() for pile in piles) >= 0
        cards = sum([*piles, *(on_the_table(state, seat) for seat in range(state.players))], cards)
        assert cards[: len(rules.kinds)].tolist() == [kind.count for kind in rules.kinds]
        assert state.discard_size == state.discards.sum()
        assert state.boxes.sum() == sum(player.boxed for player in seats)
        for seat, player in enumerate(seats):
            assert player.hand_size == state.hands[seat].sum()
            assert player.chip_points == player.chips[: player.chip_count].sum()
            assert state.order[player.rank] == seat

        pawns = [seats[seat].space for seat in state.order[: state.players]]
        assert pawns == sorted(pawns, reverse=True)
        on_course = [at for at in pawns if spaces["terrain"][at] not in (s.JETTY, s.BEACH)]
        assert np.flatnonzero(spaces["occupied"]).tolist() == on_course[::-1]
        assert state.reached_beach == (spaces["terrain"][pawns[0]] == s.BEACH)
        assert not spaces["chip"][: state.swept].any()

        laid = [tile for tile in range(len(rules.tiles)) if state.tile_laid[tile]]
        assert state.tiles_to_come == len(rules.tiles) - rules.removed - len(laid)
        assert len(spaces) == 1 + sum(rules.tiles[tile].length for tile in laid) + (state.tiles_to_come == 0)
        unlaid = [tile for tile in range(1, len(rules.tiles) - 1) if tile not in laid]
        assert sorted(state.unlaid[: len(unlaid)]) == unlaid
        unseen = [chip for chip in range(rules.chip_count) if not state.chip_seen[chip]]
        assert sorted(state.stack[: state.chips_in_stack]) == unseen

    @staticmethod
    def disguise(state, rng):
        """Change all that the seat to act cannot know (G22)."""
        others = [state.hands[seat] for seat in range(state.players) if seat != state.seat]
        unseen = state.deck[: state.deck_size].tolist()
        for pile in [*others, state.boxes]:
            unseen += np.repeat(range(limits.MAX_KINDS), pile).tolist()
        rng.shuffle(unseen)
        for pile in [*others, state.boxes]:
            pile[:] = np.bincount([unseen.pop() for _ in range(pile.sum())], minlength=limits.MAX_KINDS)
        state.deck[: state.deck_size] = unseen
        state.stack[: state.chips_in_stack] = state.stack[: state.chips_in_stack].tolist()[::-1]
        for stream in (state.card_rng, state.tile_rng, state.chip_rng, state.jetty_rng):
            stream.state = rng.getrandbits(63)
        for play in state.secret_plays:
            play.cards, play.distance = rng.randrange(6), rng.randrange(20)
