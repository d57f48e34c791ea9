from collections import Counter

import numpy as np
import pytest
from scipy.stats import chisquare
from support.structs import as_data

from meeplecarlo.analysis.runs.matches import read_match
from meeplecarlo.sim.engine.loop import Control
from meeplecarlo.sim.engine.registry import GAME_NAMES
from meeplecarlo.sim.play.match import Rerun

FOUR = "random:label=a,random:label=b,random:label=c,random:label=d"


@pytest.mark.parametrize("game", GAME_NAMES)
def test_a_game_does_not_depend_on_those_played_before_it(game):
    match = read_match(game, policies="expert,random", seed=3)
    together = match.play(0, 60)
    assert all(match.play(number, 1)[0].tobytes() == together[number].tobytes() for number in range(60))


@pytest.mark.parametrize("game", GAME_NAMES)
def test_plain_python_and_machine_code_play_the_same_game(game):
    match = read_match(game, policies="expert:noise=0.2,random", seed=4)
    for number, compiled in enumerate(match.play(0, 5)):
        rerun = Rerun(match, number)
        rerun.begin()
        while not rerun.state.over:
            options = rerun.options()
            rerun.apply(options[rerun.choose(options)])
        assert as_data(rerun.state.tally) == {name: compiled[name].tolist() for name in compiled.dtype.names}


def test_each_deal_puts_each_policy_in_each_seat_and_seatings_are_uniform():
    seats = read_match("gisborne", policies=FOUR, seed=1).play(0, 9600)["entrant"][:, :4].reshape(-1, 4, 4)
    assert (np.sort(seats, axis=1) == np.arange(4)[:, None]).all()
    orders = Counter(map(tuple, seats[:, 0].tolist()))
    assert len(orders) == 24
    assert chisquare(list(orders.values())).pvalue > 1e-4


def test_fixed_seats_keep_the_order_given():
    tallies = read_match("gisborne", policies=FOUR, seed=1, fixed_seats=True).play(0, 50)
    assert (tallies["entrant"][:, :4] == np.arange(4)).all()


def test_the_rotations_of_a_deal_share_its_chance():
    scores = read_match("gisborne", policies=FOUR, seed=1).play(0, 40)["score"].reshape(10, 4, -1)
    assert (scores == scores[:, :1]).all()
    assert len({deal[0].tobytes() for deal in scores}) == 10


def test_other_choices_leave_the_games_own_chance_alone():
    def first_hands_and_island(game, policies, field):
        rerun = Rerun(read_match(game, policies=policies, seed=5, fixed_seats=True), 7)
        rerun.begin()
        return getattr(rerun.state, field).tolist()

    for game, other, field in (("gisborne", "sprinter", "hands"), ("survive", "beeline", "back")):
        assert first_hands_and_island(game, "random", field) == first_hands_and_island(game, other, field)


def test_each_seat_has_a_stream_of_its_own():
    rerun = Rerun(read_match("gisborne", policies="random", seed=1), 0)
    rerun.begin()
    assert len({mind.rng.state for mind in rerun.room.batch.table.minds}) == 4


def test_a_stop_ends_a_batch_at_the_next_game():
    control = Control()
    control.stop = True
    assert len(read_match("gisborne", policies="random", seed=1).play(0, 1000, control)) == 0


def test_full_noise_is_random_play():
    noisy, plain = (
        read_match("gisborne", policies=name, seed=1).play(0, 4000) for name in ("sprinter:noise=1", "random")
    )
    assert noisy["camps"].mean() == pytest.approx(plain["camps"].mean(), abs=0.3)
