"""Rock, paper, scissors: each seat throws once, and a level throw is a tie."""

import meeplecarlo as mc

PLAYERS = 2
THROW = mc.moves("throw {sign}")


class State:
    thrown = mc.Number(per_seat=True)


def setup(game, rng):
    game.together = True


def options(game, moves):
    for sign in range(3):
        moves.add(THROW, sign)


def apply(game, move, rng):
    game.thrown[game.seat] = move.sign
    game.over = game.seat == 1


def score(game, seat):
    return (3 + game.thrown[seat] - game.thrown[1 - seat]) % 3 == 1


@mc.heuristic(params={"sign": mc.Param(0, 0, 2, whole=True)})
def throw(view, move, params):
    return move.sign == params.sign
