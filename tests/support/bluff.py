"""A game with every kind of secret. `FLAW` chooses one thing that the engine cannot rely on."""

import meeplecarlo as mc

FLAW = ""
PLAYERS = 2, 3
DRAW, SHOW, DROP = mc.moves("draw", "show {card}", "drop")
CARDS = [1, 2, 3, 4] * 3
COINS = [1, 1, 2, 3]
LEAKS, BURNS, MEDDLES, FORGETS, CHEATS = (
    each == FLAW for each in ("leak", "burn", "meddle", "forget", "cheat")
)


class State:
    long = mc.Setting(False, doc="Whether it lasts longer.")
    deck = mc.Deck(CARDS, seen_by="nobody", full=True)
    hand = mc.Pile(CARDS, seen_by="owner", per_seat=True)
    shown = mc.Pile(CARDS)
    bag = mc.Deck(COINS, seen_by="nobody", per_seat=True, back="own", full=True)
    purse = mc.Pile(COINS, seen_by="owner", per_seat=True, back="own")
    dice = mc.Grid(2, seen_by="owner", per_seat=True, low=1, high=6)
    even = mc.Number("Whether the first die is.", per_seat=True)
    rounds = mc.Number("Rounds played.", counted=True)


def setup(game, rng):
    game.deck.shuffle(rng)
    for seat in range(game.players):
        game.hand[seat].add(game.deck.draw())
        game.bag[seat].shuffle(rng)
        game.purse[seat].add(game.bag[seat].draw())
        for die in range(2):
            game.dice[seat, die] = 1 + mc.random_below(rng, 6)
        game.even[seat] = game.dice[seat, 0] % 2 == 0


def options(game, moves):
    moves.add(DROP)
    if game.deck and not (LEAKS and game.deck[0] == 4):
        moves.add(DRAW)
    for card in game.hand[game.seat]:
        moves.add(SHOW, card)


def apply(game, move, rng):
    hand = game.hand[game.seat]
    if move.kind == DRAW:
        hand.add(game.deck.draw())
    elif move.kind == SHOW:
        hand.remove(move.card)
        game.shown.add(move.card, 1 - (CHEATS and len(hand) == 2))
    elif BURNS and game.deck:
        game.deck.draw()
    game.seat = (game.seat + 1) % game.players
    game.rounds += game.seat == 0
    game.over = game.rounds == (9 if game.long else 2)


def score(game, seat):
    return sum(game.hand[seat]) + max(game.purse[seat]) * any([die > 3 for die in game.dice[seat]])  # noqa: C419


def tie_break(game, seat):
    """The later seat."""
    return seat


def sample(game, rng):
    game.rounds += MEDDLES
    return FORGETS or all((game.dice[:, 0] % 2 == 0) == game.even)


def invariants(game):
    assert all(die % 2 != even for die, even in zip(game.dice[:, 0], game.even, strict=True)), (
        "parity is known"
    )
    assert BURNS or len(game.deck) + len(game.shown) + sum(map(len, game.hand)) == 12, "no card is lost"
    assert all(sorted([*bag, *purse]) == COINS for bag, purse in zip(game.bag, game.purse, strict=True))
