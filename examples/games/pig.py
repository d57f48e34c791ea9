"""Pig. Roll a die as often as you dare, adding up the pips. Hold to bank them; a 1 loses them.

The first to bank the goal wins.
"""

import meeplecarlo as mc

PLAYERS = 2
ROLL, HOLD = mc.moves("roll", "hold")


class State:
    goal = mc.Setting(100, 1, 1000, "The points that win.")
    at_stake = mc.Number("This turn's total.")
    banked = mc.Number("Each seat's points.", per_seat=True)


def setup(game, rng):
    pass  # numbers start at 0, and so does the seat


def options(game, moves):
    moves.add(HOLD)
    if game.banked[game.seat] + game.at_stake < game.goal:
        moves.add(ROLL)


def apply(game, move, rng):
    if move.kind == ROLL:
        pips = 1 + mc.random_below(rng, 6)
        if pips > 1:
            game.at_stake += pips
            return
    else:
        game.banked[game.seat] += game.at_stake
    game.over = game.banked[game.seat] >= game.goal
    game.seat, game.at_stake = 1 - game.seat, 0


def score(game, seat):
    return game.banked[seat]


@mc.heuristic(params={"at": mc.Param(20, 1, 100, "The turn total at which it holds.", whole=True)})
def hold(view, move, params):
    """Rolls until the turn's total reaches a number."""
    return (move.kind == HOLD) == (view.at_stake >= params.at)
