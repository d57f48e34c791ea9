"""A network's obvious twin, in double precision, and networks to try it on."""

import numpy as np

from meeplecarlo.sim.learning.generic_features import features_of
from meeplecarlo.sim.learning.network import TRUST, Network, Widths, untrained


def random_network(game, seed=1, size=0.05):
    matrices = untrained(features_of(game), seed, Widths()).matrices
    outputs = np.random.default_rng(seed).normal(0, size, matrices["outputs"].shape)
    return Network({**matrices, "outputs": outputs.astype(np.float32)})


def think(matrices, situation, candidates):
    """The score of each candidate, and the foretold rewards."""
    hidden = situation.astype(float)
    for name in ("first", "second"):
        hidden = np.maximum(hidden @ matrices[name], 0)
        hidden[0] = 1
    width = matrices["option"].shape[1]
    context, gate, rest = np.split(hidden @ matrices["outputs"], [width, 2 * width])
    units = np.maximum(context + candidates.astype(float) @ matrices["option"], 0)
    return units @ gate + (1 + rest[TRUST]) * candidates[:, 0], rest[:2]


def log_chances(scores):
    return scores - np.logaddexp.reduce(scores)
