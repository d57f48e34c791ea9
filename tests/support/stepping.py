"""Games of a match stepped through in plain Python, to count again what the kernels record."""

from itertools import pairwise

from meeplecarlo.sim.play.match import Rerun


def steps(match, number, hear=None):
    """Yields the state with each option that is about to be applied, and at the end with None."""
    game = Rerun(match, number)
    game.hear = hear and (lambda *event: hear(game.state, *event))
    game.begin()
    for option in game.steps(game.choose):
        yield game.state, option
    yield game.state, None


def drama(standings, won):
    """Lead changes and the comeback, the slow way."""
    leaders = [points.index(max(points)) for points in standings if points.count(max(points)) == 1]
    changes = sum(one != other for one, other in pairwise(leaders))
    return changes, max(max(points) - points[seat] for points in standings for seat in won)


def leader_share(standing, wins):
    leaders = [win for points, win in zip(standing, wins, strict=True) if points == max(standing)]
    return sum(leaders) / len(leaders)
