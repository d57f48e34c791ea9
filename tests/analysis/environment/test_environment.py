import pickle
import subprocess
import sys
from functools import partial

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test
from support.pig import GAMES, PIG

import meeplecarlo as mc

every_game = pytest.mark.parametrize(
    "game", ["gisborne", "survive", GAMES / "pig.py"], ids=["gisborne", "survive", "pig"]
)


@every_game
@pytest.mark.filterwarnings("ignore::UserWarning")  # its advice on style, such as against dicts with a mask
def test_it_passes_pettingzoos_own_tests(game):
    for policies in (None, ["random", None]):
        api_test(mc.env(game, policies=policies, render_mode="ansi"), num_cycles=100)
        seed_test(partial(mc.env, game, policies=policies), num_cycles=60)


def model(situation, candidates):
    """Any function of all the features."""
    return int(np.abs(situation).sum() * 7 + np.abs(candidates).sum() * 3) % len(candidates)


def finish(env):
    first, width, ends = len(env.situation_names), len(env.option_names), {}
    for agent in env.agent_iter():
        observation, reward, is_over, is_stopped, info = env.last()
        numbers, count = observation["observation"], observation["action_mask"].sum()
        if is_over:
            ends[agent] = reward, info["score"], is_stopped
        env.step(None if is_over else model(numbers[:first], numbers[first:].reshape(-1, width)[:count]))
    return ends


@every_game
def test_a_model_plays_the_same_games_through_it_and_as_a_policy(game):
    @mc.policy(game, features=True, compiled=False)
    def outside(view, options, params, rng):
        situation, candidates, indexes = params.features.read()
        return indexes[model(situation, candidates)]

    env = mc.env(game, policies=["random", None])
    run = mc.simulate(game, policies=["random", outside], fixed_seats=True, games=3, seed=5)
    for number in (1, 2, 3):
        env.reset(seed=5 if number == 1 else None)
        rows = run.games.filter(game=number).collect().to_dicts()[1:]
        assert finish(env) == {f"seat_{row['seat']}": (row["win"], row["score"], False) for row in rows}


def test_a_game_that_is_stopped_says_so_and_a_copy_plays_alike():
    env = mc.env("gisborne", policies=[None, GAMES.parent / "thrifty.py"], settings={"max_rounds": 2})
    twin = pickle.loads(pickle.dumps(env))
    for each in (env, twin):
        each.reset(seed=1)
    ends = finish(env)
    assert finish(twin) == ends and ends["seat_1"][2]


def test_a_wrong_action_is_refused_and_changes_nothing():
    env = mc.env(PIG)
    with pytest.raises(mc.InputError, match="Call reset"):
        env.step(0)
    env.reset(seed=1)
    before = env.observe("seat_1")
    for action in (-1, 2, 0.0, None, "0"):
        with pytest.raises(mc.InputError, match="from 0 to 1"):
            env.step(action)
    assert all(np.array_equal(part, env.observe("seat_1")[name]) for name, part in before.items())


@pytest.mark.parametrize(
    ("keywords", "words"),
    [
        ({"policies": "expert"}, "None for each that you play"),
        ({"policies": ["expert"]}, "None for each that you play"),
        ({"policies": [None] * 4, "players": 3}, "only 3 players"),
        ({"actions": 2}, "Give env at least actions="),
        ({"render_mode": "human"}, "ansi"),
    ],
)
def test_bad_input_has_one_message(keywords, words):
    with pytest.raises(mc.InputError, match=words):
        mc.env("gisborne", **keywords).reset(seed=1)


def test_a_policys_fault_names_its_line():
    faulty = mc.policy("gisborne", compiled=False)(lambda view, options, params, rng: 1 // 0)
    with pytest.raises(mc.PolicyError, match=r"test_environment\.py, line .* divided by zero"):
        mc.env("gisborne", policies=[faulty, None]).reset(seed=1)


def test_without_pettingzoo_only_env_is_missing():
    script = "import sys; sys.modules['pettingzoo'] = None; import meeplecarlo as mc; mc.env('gisborne')"
    done = subprocess.run([sys.executable, "-P", "-c", script], capture_output=True, text=True)
    assert done.stderr.endswith('pip install ".[env]"\n')
