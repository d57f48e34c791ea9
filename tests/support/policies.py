"""Plays users' policies in the tests."""

import inspect

import pytest

from meeplecarlo import PolicyError
from meeplecarlo.sim.engine.game import find_game
from meeplecarlo.sim.play.match import Match


def table_of(policy, players=4):
    game = find_game(policy.game)
    return Match(game, game.settings_type(), (policy,) * players, seed=1)


def play(policy, games=10):
    return table_of(policy).play(0, games).tobytes()


def fault_of(policy, games=50):
    with pytest.raises(PolicyError) as caught:
        play(policy, games)
    return caught.value


def marked_line(function):
    """The number of the function's line that ends in "# here"."""
    lines, first = inspect.getsourcelines(function)
    return first + next(index for index, line in enumerate(lines) if line.endswith("# here\n"))
