"""What the engine does for any game: the handicap, and the limit on moves."""

from dataclasses import replace

import numpy as np
from support.pig import PIG
from support.stepping import steps

from meeplecarlo.analysis.runs.matches import read_match
from meeplecarlo.sim.policies.reference import random_policy

SHORT = replace(
    PIG, name="short", policies={"random": random_policy("short")}, default_policy="random", most_moves=30
)


def test_the_handicap_is_added_to_the_scores_and_decides_the_winners():
    plain, helped = (
        read_match(PIG, seed=1, settings={"handicap": each}).play(0, 500) for each in ([], [0, 20])
    )
    assert (helped["score"][:, :2] - plain["score"][:, :2] == [0, 20]).all()
    assert (helped["won"][:, :2] == (helped["score"][:, :2] == helped["score"].max(axis=1)[:, None])).all()
    assert (helped["won"].sum(axis=1) == 2).any()
    assert helped["won"][:, 1].sum() > plain["won"][:, 1].sum()


def test_a_game_is_stopped_at_its_limit_and_scored_as_it_stands():
    match = read_match(SHORT, seed=1)
    for number, tally in enumerate(match.play(0, 5)):
        *moves, (last, _) = steps(match, number)
        assert len(moves) == 30
        assert tally["truncated"] and last.tally.truncated
        assert tally["score"][:2].tolist() == last.banked.tolist()
        assert tally["won"][:2].tolist() == (last.banked == last.banked.max()).tolist()


def test_a_game_that_ends_on_its_last_move_is_not_truncated():
    tallies = read_match(SHORT, seed=1, settings={"goal": 12}).play(0, 2000)
    assert np.array_equal(tallies["truncated"], tallies["score"].max(axis=1) < 12)
    assert 0 < tallies["truncated"].sum() < 2000
