"""The example game of Pig, and its exact chances."""

from functools import cache
from pathlib import Path

import numpy as np

from meeplecarlo.sim.engine.game import find_game

GAMES = Path(__file__).parents[2] / "examples" / "games"
PIG = find_game(GAMES / "pig.py")
ROLL, HOLD = range(2)

# The first player's chance when the two hold at these totals (Neller and Presser 2004).
EXACT = {(20, 20): 0.534698, (25, 20): 0.543482, (20, 25): 0.520034, (10, 20): 0.335596, (20, 10): 0.727031}


def _turn_results(needed, at):
    """The chance of banking each total in one turn."""
    limit = min(at, needed)
    reach = np.zeros(limit + 6)
    reach[0] = 1
    for total in range(limit):
        reach[total + 2 : total + 7] += reach[total] / 6
    reach[:limit] = 0
    return reach


@cache
def first_player_chance(first, second, goal=100):
    """By dynamic programming, for two players who hold at `first` and `second`."""
    wins = np.ones((2, goal + 106, goal))  # [mover, the mover's points, the other's]: the mover's chance
    turns = [[_turn_results(goal - own, at) for own in range(goal)] for at in (first, second)]
    for one in range(goal - 1, -1, -1):
        for two in range(goal - 1, -1, -1):
            scoring, busting = [], []
            for mover, own, other in ((0, one, two), (1, two, one)):
                results = turns[mover][own]
                after = np.ones(len(results))
                going_on = min(len(results), goal - own)
                after[:going_on] = 1 - wins[1 - mover, other, own : own + going_on]
                scoring.append(results @ after)
                busting.append(1 - results.sum())
            # Each chance depends on the other's through a bust: two equations in two unknowns.
            chance = (scoring[0] + busting[0] * (1 - scoring[1] - busting[1])) / (1 - busting[0] * busting[1])
            wins[0, one, two], wins[1, two, one] = chance, scoring[1] + busting[1] * (1 - chance)
    return wins[0, 0, 0]
