"""Small built positions of Gisborne. Seats count from 0, and cards are written "bronze 1 1 + gold 4"."""

from collections import Counter

from meeplecarlo.sim.engine.playthrough import Playthrough, deal
from meeplecarlo.sim.engine.settings import merged
from meeplecarlo.sim.games.gisborne.game import GAME
from meeplecarlo.sim.games.gisborne.settings import GisborneSettings
from meeplecarlo.sim.games.gisborne.state import COLOURS

HAND = "bronze 1 1 1 2 + silver 2 3 3 + gold 3 4"


def cards_in(text):
    groups = [group.split() for group in text.split("+") if group.strip()]
    return Counter((colour, int(value)) for colour, *values in groups for value in values)


def kinds_of(state):
    return [(COLOURS[kind.colour], kind.value) for kind in state.settings.kinds]


class Position(Playthrough):
    """A game that is played and read in words. `view()` and `options()` are what a policy is handed."""

    def choices(self):
        notation = GAME.notation(self.state, self.settings)
        return [notation.option(option) for option in self.options()]

    def option(self, choice):
        choices = self.choices()
        assert choice in choices, f"{choice!r} is not among {choices}"
        return self.options()[choices.index(choice)]

    def play(self, *choices):
        """Make each choice in turn, such as "silver 2 3", "camp", "discard gold 4" or "box 2"."""
        for choice in choices:
            self.apply(self.option(choice))
        return self

    def asked(self):
        return self.state.seat, GAME.decisions[self.state.decision]

    def pawns(self):
        return [seat.space for seat in self.state.seats]

    def order(self):
        return self.state.order[: self.state.players].tolist()

    def hand(self, seat):
        return GAME.notation(self.state, self.settings).cards(self.state.hands[seat].tolist())

    def hand_size(self, seat):
        return self.state.seats[seat].hand_size

    def chips(self, seat):
        return self.state.seats[seat].chips[: self.state.seats[seat].chip_count].tolist()

    def lying(self):
        return {at: space.chip for at, space in enumerate(self.state.spaces) if space.chip}

    def laid(self):
        """The last space that is laid."""
        return len(self.state.spaces) - 1

    def scores(self):
        return self.state.tally.score[: self.state.players].tolist()

    def winners(self):
        return [seat for seat in range(self.state.players) if self.state.tally.won[seat]]


def dealt(players=3, key=0, **settings):
    """A real game at its first decision."""
    game = deal(GAME, GisborneSettings(**settings), players, key)
    return Position(GAME, game.settings, game.state)


def position(
    course="." * 30,
    pawns=(0, 0, 0),
    *,
    hands=(),
    chips=(),
    boxed=(),
    lying=None,
    discards="",
    tiles=None,
    goal="......",
    key=0,
    **settings,
):
    """The start of a round, with a seat for each of `pawns` and seat 0 to choose.

    `course` is all that is laid, from space 1; if it has no M, one is added at its end. `lying` is
    {space: chip}, and no other chip is on the course. `tiles` are yet to be laid, in random order: the usual
    ten less one if not given. A seat past the end of `hands` holds `HAND`. Other keywords are settings.
    """
    layout = {"start": course if "M" in course else course + "M", "goal": goal}
    if tiles is not None:
        layout |= {"tiles": tiles, "removed": 0}
    if "stack" in settings:
        settings["chips"] = {"stack": settings.pop("stack")}
    game = dealt(len(pawns), key, **merged({"start_hand": 0, "course": layout}, settings))
    _place_pawns(game.state, pawns)
    for at, space in enumerate(game.state.spaces):
        space.chip = (lying or {}).get(at, 0)
    for player, held in zip(game.state.seats, chips, strict=False):
        player.chips[: len(held)] = held
        player.chip_count, player.chip_points = len(held), sum(held)
    _deal_cards(game.state, [*hands, *[HAND] * (len(pawns) - len(hands))], discards, boxed)
    return game


def _place_pawns(state, pawns):
    for rank, seat in enumerate(sorted(range(len(pawns)), key=lambda seat: -pawns[seat])):
        state.order[rank] = state.turn_order[rank] = seat
        state.seats[seat].rank, state.seats[seat].space = rank, pawns[seat]
        state.spaces[pawns[seat]].occupied = pawns[seat] > 0


def _deal_cards(state, hands, discards, boxed):
    kinds, deck = kinds_of(state), state.deck[: state.deck_size].tolist()

    def take(text, pile):
        for card in cards_in(text).elements():
            deck.remove(kinds.index(card))
            pile[kinds.index(card)] += 1
        return cards_in(text).total()

    for seat, hand in enumerate(hands):
        state.seats[seat].hand_size = take(hand, state.hands[seat])
    state.discard_size = take(discards, state.discards)
    for player, count in zip(state.seats, boxed, strict=False):
        player.boxed = count
        for _ in range(count):
            state.boxes[deck.pop(0)] += 1
    state.deck[: len(deck)], state.deck_size = deck, len(deck)
