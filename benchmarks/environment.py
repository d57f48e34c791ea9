"""Steps a second of `env`, beside PettingZoo's own Leduc Hold'em. Every seat takes random legal actions."""

from __future__ import annotations

import time
from functools import partial
from pathlib import Path

import numpy as np
from measuring import alternate, describe_machine, header, ratios, row, spread
from pettingzoo.classic import leduc_holdem_v4

import meeplecarlo as mc

SECONDS, ROUNDS = 0.5, 9
PEER = "PettingZoo's Leduc Hold'em"


def steps_a_second(env) -> float:
    """A step has an observation and an action. The time of resets and of agents that are done counts too."""
    chance, steps, start = np.random.default_rng(1), 0, time.process_time()
    env.reset(seed=1)
    while (seconds := time.process_time() - start) < SECONDS:
        for _ in env.agent_iter():
            observation, _, is_over, is_stopped, _ = env.last()
            if is_over or is_stopped:
                env.step(None)
            else:
                legal = np.flatnonzero(observation["action_mask"])
                env.step(legal[int(chance.random() * len(legal))])
                steps += 1
        env.reset()
    return steps / seconds


if __name__ == "__main__":
    describe_machine()
    envs = {
        PEER: leduc_holdem_v4.raw_env(),  # without its checking wrappers
        "Gisborne": mc.env("gisborne"),
        "Survive": mc.env("survive"),
        "`kuhn.py`": mc.env(Path(__file__).parents[1] / "examples" / "games" / "kuhn.py"),
    }
    rates = alternate({name: partial(steps_a_second, env) for name, env in envs.items()}, ROUNDS)
    header("Environment, CPU time on one core", "Numbers observed", "Thousands of steps a second", "Ratio")
    for name, env in envs.items():
        (size,) = env.observation_space(env.possible_agents[0])["observation"].shape
        ratio = spread(ratios(rates[name], rates[PEER]), 1) if name != PEER else ""
        row(name, f"{size:,}", spread([rate / 1000 for rate in rates[name]], 1), ratio)
