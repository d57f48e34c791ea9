"""Goofspiel. Each player holds the cards from 1 up, and the same cards are shuffled as prizes.

A prize is turned up, and everyone bids one card for it, all at once. The highest bid scores the prize, and if
that bid is shared nobody does. Bids are spent. When the prizes run out, the most points win.
"""

import meeplecarlo as mc

PLAYERS = 2, 3, 4
BID = mc.moves("bid {card}")
CARDS = range(1, 14)


class State:
    cards = mc.Setting(13, 1, 13, "The cards in each hand, and the prizes.")
    prizes = mc.Pile(CARDS, "Those still to come.")  # all know which they are, and chance picks the next
    prize = mc.Number("The one on offer.")
    hand = mc.Pile(CARDS, "The cards that a seat has yet to bid.", per_seat=True)
    bid = mc.Number("Each seat's last bid.", per_seat=True)
    points = mc.Number("The prizes won.", per_seat=True)
    unclaimed = mc.Number("Prizes that nobody won.", counted=True)


def setup(game, rng):
    for card in range(1, game.cards + 1):
        game.prizes.add(card)
        for hand in game.hand:
            hand.add(card)
    game.prize = game.prizes.draw(rng)
    game.together = True


def options(game, moves):
    for card in game.hand[game.seat]:
        moves.add(BID, card)


def apply(game, move, rng):
    """Once all have chosen, this is called for each seat in order."""
    game.hand[game.seat].remove(move.card)
    game.bid[game.seat] = move.card
    if game.seat == game.players - 1:
        award_prize(game)
        if game.prizes:
            game.prize = game.prizes.draw(rng)
        else:
            game.over = True


def award_prize(game):
    winner, rivals = 0, 0
    for seat in range(1, game.players):
        if game.bid[seat] > game.bid[winner]:
            winner, rivals = seat, 0
        elif game.bid[seat] == game.bid[winner]:
            rivals += 1
    if rivals:
        game.unclaimed += 1
    else:
        game.points[winner] += game.prize


def score(game, seat):
    return game.points[seat]
