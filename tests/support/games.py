"""Games in one file, beside Pig."""

from pathlib import Path

from meeplecarlo.sim.engine.game import find_game

CIRCLE = find_game(Path(__file__).with_name("circle.py"))
THROWS = [
    CIRCLE.policies["throw"].with_params(sign=sign, noise=0.2, label=name)
    for sign, name in enumerate(["rock", "paper", "scissors"])
]
