"""A race with a hand of cards, whose setting `slip` chooses one mistake of a designer's."""

import meeplecarlo as mc

PLAYERS = 2, 3
STEP, PLAY = mc.moves("step", "play {card}")
CARDS = [1, 2, 3] * 4
STEPS = [1, 2, 3]
ROWS = [[0, 1], [2, 3]]


class State:
    slip = mc.Setting(0, 0, 30)
    deck = mc.Deck(CARDS, seen_by="nobody", full=True)
    hand = mc.Pile(CARDS, seen_by="owner", per_seat=True)
    played = mc.Pile(CARDS)
    place = mc.Number(per_seat=True, high=99)
    track = mc.Grid((2, 12))
    steps = mc.Number(counted=True)


def setup(game, rng):
    game.deck.shuffle(rng)
    for hand in game.hand:
        hand.add(game.deck.draw())
    if game.slip == 19:
        game.steps, game.over = 7, True
    if game.slip == 1:
        game.place[game.players] = 1  # slip 1


def options(game, moves):  # slip 2
    if game.slip == 2 and game.steps == 3:
        return
    moves.add(STEP)
    for card in game.hand[game.seat]:
        moves.add(PLAY, card)
    if game.slip == 3:
        moves.add(PLAY)  # slip 3


def mark(track, place):
    track.ravel()[place - 2] = ROWS[0][-1]  # slip 4


def apply(game, move, rng):
    seat, slip = game.seat, game.slip
    game.steps += 1
    game.place[seat] += STEPS[-3] if move.kind == STEP else move.card
    if move.kind == PLAY:
        game.hand[seat].remove(move.card)
        game.played.add(move.card)
    if slip == 4:
        mark(game.track, game.place[seat])
    if slip == 5:
        game.track[1, game.place[seat] * 2] = 1  # slip 5
    if slip == 6:
        rounds = 0
        while rounds < 5_000:  # a long loop is not to blame
            rounds += 1
        game.deck.draw()  # slip 6
    if slip == 7:
        game.hand[seat].remove(3)  # slip 7
    if slip == 8:
        game.played.add(1, 3)  # slip 8
    if slip == 9:
        game.place[seat] *= 60  # slip 9
    if slip == 10:
        game.steps *= 100_000  # slip 10
    if slip == 11:
        game.slip = 0  # slip 11
    if slip == 12 and game.steps > 1:
        game.place[seat] //= game.steps - 2  # slip 12
    while slip == 13 and game.steps > 1:  # slip 13
        game.steps = game.steps % 5 + 2
    if slip == 14 and game.steps == 2:
        raise ValueError("not yet written")  # slip 14
    if slip == 15:
        game.place[seat] = 0
    game.over = game.place[seat] >= 10  # slip 15
    game.seat = (seat + 1) % game.players
    if slip == 16:
        game.seat = seat + 1  # slip 16
    if slip == 18 and game.steps > 2 and move.kind == PLAY:
        game.track[2, 0] = 1  # slip 18


def score(game, seat):
    if game.slip == 17:
        return game.place[seat] + 0.5  # slip 17
    return game.place[seat]


@mc.heuristic
def walker(view, move, params):
    return move.kind == STEP
