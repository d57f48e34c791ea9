"""Times each game's `new-policy` template as a user's policy, against the same code built in.

python benchmarks/user_policy.py
"""

import runpy
import statistics
import time
from dataclasses import replace
from importlib.resources import files
from types import FunctionType

from meeplecarlo.analysis.runs.matches import read_match
from meeplecarlo.sim.kernels.kernel import kernel
from meeplecarlo.sim.usercode.freezing import settled

PAIRS = 21
GAMES = {"gisborne": 3000, "survive": 200}


def template(game, **changes):
    """With the quickest fallback, so that as much of the time as possible is the policy's own."""
    path = files("meeplecarlo.analysis") / "games" / game / "policy.py.txt"
    policy = runpy.run_path(str(path))["mine"]
    function = settled(policy.strategy.function)
    if changes.get("built_in"):
        for value in (function, *function.__globals__.values()):
            if isinstance(value, FunctionType):
                kernel(value)
    return replace(policy, strategy=replace(policy.strategy, fallback="random", **changes))


def seconds(match, games):
    room = match.new_room()
    start = time.thread_time()
    match.play(0, games, room=room)
    return time.thread_time() - start


for game, games in GAMES.items():
    built, users, plain = (
        read_match(game, policies=template(game, **changes), seed=1)
        for changes in ({"built_in": True}, {}, {"compiled": False})
    )
    assert built.play(0, games).tobytes() == users.play(0, games).tobytes()
    ratios = [seconds(built, games) / seconds(users, games) for _ in range(PAIRS)]
    low, median, high = statistics.quantiles(ratios)
    slower = seconds(plain, 5) / 5 / (seconds(users, games) / games)
    print(f"{game}: {median:.2f} of built-in speed (quartiles {low:.2f} to {high:.2f})")
    print(f"{game}: compiled=False takes {slower:,.0f} times as long")
