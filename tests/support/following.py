"""Whole games in plain Python, where every index and overflow is checked."""

import os
import random

import hypothesis
from hypothesis import strategies

from meeplecarlo.sim.engine.playthrough import deal
from meeplecarlo.sim.errors import InputError
from meeplecarlo.sim.kernels.structs import bytes_of
from meeplecarlo.sim.play.match import Match, Rerun

MOST_STEPS = 20_000


def examples(count):
    """The same examples on every run. MEEPLECARLO_TEST_SCALE=20 tries twenty times as many."""
    return hypothesis.settings(
        max_examples=count * int(os.environ.get("MEEPLECARLO_TEST_SCALE", "1")),
        derandomize=True,
        deadline=None,
        suppress_health_check=list(hypothesis.HealthCheck),
    )


def up_to(usual, limit, least=0):
    """Mostly small, and now and then the limit."""
    return strategies.sampled_from([*range(least, usual + 1)] * 3 + [limit])


def accepted(game, given, players):
    """Settings and a player count, unless the game refuses them."""
    try:
        settings = game.settings_type(**given)
        settings.check_players(players)
    except (InputError, ValueError):
        hypothesis.reject()
    return settings, players


def follow(referee_type, settings, players, seed):
    """Play the engine and its twin side by side, and compare them at every step. Returns the last state."""
    game, rng = deal(referee_type.game, settings, players, seed), random.Random(seed)
    state, referee = game.state, referee_type(game)
    game.hear = referee.hear
    run, choice = referee.twin.run(), None
    for _ in range(MOST_STEPS):
        seat, decision, expected = run.send(choice)
        assert (state.seat, game.game.decisions[state.decision]) == (seat, decision)
        referee.check_state(state)
        referee.compare()
        options = game.options()
        assert len(options) > 0
        choices = referee.match_options(options, expected)
        index = referee.pick(options, rng)
        choice = choices[index]
        game.apply(options[index])
        referee.hear(None)
        if state.over:
            break
    assert state.over, "the game does not end"
    assert list(_rest_of(run, choice)) == [], "the twin plays on"
    referee.check_state(state)
    referee.compare()
    twin, tally = referee.twin, state.tally
    counters = game.game.counter_docs
    assert {name: getattr(tally, name) for name in counters} == {
        name: twin.counters[name] for name in counters
    }
    assert tally.score[:players].tolist() == twin.scores()
    assert [seat for seat in range(players) if tally.won[seat]] == twin.winners()
    assert tally.truncated == twin.truncated
    for name, (least, most) in game.game.bounds(game.settings, players).items():
        scores = [game.game.score(state, seat) for seat in range(players)]
        assert all(
            least <= value <= most for value in (scores if name == "score" else [getattr(tally, name)])
        )
    return state


def _rest_of(run, choice):
    try:
        yield run.send(choice)
    except StopIteration:
        return


def check_compiled(game, settings, players, seed, games=2):
    """Games of `random` have the same tallies compiled as in Python, also in a state that is used again."""
    match = Match(game, settings, (game.policies["random"],) * players, seed)
    for number, compiled in enumerate(match.play(0, games)):
        rerun = Rerun(match, number)
        rerun.begin()
        while not rerun.state.over:
            options = rerun.options()
            rerun.apply(options[rerun.choose(options)])
        assert bytes_of(rerun.state.tally).view(compiled.dtype)[0] == compiled
