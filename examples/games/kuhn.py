"""Kuhn poker (Kuhn 1950). Two players stake a chip each, and are dealt one of three cards.

In turn they pass, or bet one more chip. A pass after a bet gives up the pot. Once both have passed, or both
have bet, the higher card takes it.
"""

import meeplecarlo as mc

TITLE = "Kuhn poker"
PLAYERS = 2
PASS, BET = mc.moves("pass", "bet")
OPEN_MOVES = True
CARDS = 1, 2, 3


class State:
    deck = mc.Pile(CARDS, "The card that is left over.", seen_by="nobody", full=True)
    hand = mc.Pile(CARDS, "The seat's card.", seen_by="owner", per_seat=True)
    stake = mc.Number("Chips in the pot.", per_seat=True, low=1, high=2)
    choices = mc.Number("Passes and bets so far.")
    won = mc.Number("Chips won, or lost.", per_seat=True)


def setup(game, rng):
    for hand in game.hand:
        hand.add(game.deck.draw(rng))


def options(game, moves):
    moves.add(PASS)
    moves.add(BET)


def apply(game, move, rng):
    seat, rival = game.seat, 1 - game.seat
    game.choices += 1
    if move.kind == BET:
        game.stake[seat] += 1
    if game.stake[seat] < game.stake[rival]:
        take_pot(game, rival)
    elif game.stake[seat] == game.stake[rival] and game.choices > 1:
        take_pot(game, seat if game.hand[seat][0] > game.hand[rival][0] else rival)
    game.seat = rival


def take_pot(game, winner):
    loser = 1 - winner
    game.won[winner], game.won[loser] = game.stake[loser], -game.stake[loser]
    game.over = True


def score(game, seat):
    return game.won[seat]


def card_name(card):
    return ("jack", "queen", "king")[card - 1]
