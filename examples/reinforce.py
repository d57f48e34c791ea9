"""An outside model: learn a weight for each feature of an option through `meeplecarlo.env`, by REINFORCE.

python examples/reinforce.py 5000
meeplecarlo tournament gisborne --pool examples/reinforce.py,sprinter,walker,expert

The first line plays so many games, and writes weights.npy in the working folder. The second reads it there.
"""

import sys

import numpy as np

import meeplecarlo as mc

GAMES_A_STEP = 20


def learn(games):
    env, chance = mc.env("gisborne", policies=[None, "walker"]), np.random.default_rng(1)
    first, width = len(env.situation_names), len(env.option_names)
    weights, squares, usual = np.zeros(width), np.zeros(width), 0.0
    slopes, scores = [], []
    for game in range(games):
        env.reset(seed=game)
        slopes.append(np.zeros(width))
        observation, _, is_over, _, info = env.last()
        while not is_over:
            options = observation["observation"][first:].reshape(-1, width)[observation["action_mask"] == 1]
            worths = options @ weights
            odds = np.exp(worths - worths.max())
            action = np.argmax(worths + chance.gumbel(size=len(options)))  # a draw by those odds
            slopes[-1] += options[action] - odds @ options / odds.sum()
            env.step(action)
            observation, _, is_over, _, info = env.last()
        scores.append(info["score"])  # the reward is the win, which is rare at first
        if len(scores) == GAMES_A_STEP:
            usual, step = np.mean(scores), (scores - np.mean(scores)) @ np.array(slopes)
            squares += step**2
            weights += 0.5 * step / np.sqrt(squares + 1e-9)
            slopes, scores = [], []
    print(f"Its last {GAMES_A_STEP} games scored {usual:.1f} on average.")
    return weights


if __name__ == "__main__":
    np.save("weights.npy", learn(int(sys.argv[1])))

WEIGHTS = np.load("weights.npy")


@mc.policy("gisborne", features=True)
def reinforced(view, options, params, rng):
    """Takes the option whose features weigh most."""
    _, candidates, indexes = params.features.read()
    return indexes[np.argmax(np.array([np.sum(features * WEIGHTS) for features in candidates]))]
