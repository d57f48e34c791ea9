"""Times users' policies against built-in ones: how fast they play, and how soon they start.

python benchmarks/user_policy.py
"""

import ast
import runpy
import statistics
import tempfile
import time
from dataclasses import replace
from functools import partial
from importlib.resources import files
from importlib.util import resolve_name
from pathlib import Path
from types import FunctionType

from measuring import MEEPLECARLO, alternate, cost_of, describe_machine, header, ratios, row, spread

from meeplecarlo.analysis.runs.matches import read_match
from meeplecarlo.sim.games.survive import tips
from meeplecarlo.sim.kernels.kernel import kernel
from meeplecarlo.sim.usercode.freezing import settled

PAIRS = 21
STARTS = 7
GAMES = {"gisborne": 3000, "survive": 200}


def template_file(game):
    return files("meeplecarlo.analysis") / "games" / game / "policy.py.txt"


def big_bot():
    """The source of a user's bot that has all of Survive's tips as plain functions, and adds them up."""
    lines = ["import meeplecarlo as mc"]
    for name in ("sight", "setting_up", "tiles", "moves", "attacks"):
        for node in ast.parse((files(tips) / f"{name}.py").read_text("utf-8")).body:
            if isinstance(node, ast.FunctionDef):
                node.decorator_list = []
            elif isinstance(node, ast.ImportFrom):
                if node.module in ("__future__", "sight"):
                    continue
                node.module, node.level = resolve_name("." * node.level + node.module, tips.__name__), 0
            lines.append(ast.unparse(node))
    library = {name: tip.strategy for name, tip in tips.TIPS.library.items()}
    numbers = {name: each.default for tip in library.values() for name, each in tip.params.items()}
    lines.append(
        f"@mc.heuristic('survive', params={{n: mc.Param(v, v, v, whole=True) for n, v in {numbers}.items()}})"
    )
    lines += ["def mine(view, option, params):", "    total = 0.0"]
    for name, tip in library.items():
        kinds = ", ".join(f"mc.survive.{kind.upper()}" for kind in tip.handles)
        lines += [f"    if view.decision in ({kinds},):", f"        total += {name}(view, option, params)"]
    return "\n".join([*lines, "    return total", ""])


def template(game, **changes):
    """With the quickest fallback, so that as much of the time as possible is the policy's own."""
    policy = runpy.run_path(str(template_file(game)))["mine"]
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


def speeds():
    for game, games in GAMES.items():
        built, users, plain = (
            read_match(game, policies=template(game, **changes), seed=1)
            for changes in ({"built_in": True}, {}, {"compiled": False})
        )
        assert built.play(0, games).tobytes() == users.play(0, games).tobytes()
        shares = [seconds(built, games) / seconds(users, games) for _ in range(PAIRS)]
        low, median, high = statistics.quantiles(shares)
        slower = seconds(plain, 5) / 5 / (seconds(users, games) / games)
        print(f"{game}: {median:.2f} of built-in speed (quartiles {low:.2f} to {high:.2f})")
        print(f"{game}: compiled=False takes {slower:,.0f} times as long")


def starts(folder):
    """CPU seconds of a short `simulate`. The rules and `expert` are compiled before any is timed."""

    def start(game, policy):
        words = ("simulate", game, "--policies", policy, "--games", 20, "--seed", 1)
        return cost_of(*MEEPLECARLO, *words, MEEPLECARLO_CACHE=str(folder / "cache")).cpu

    header("Policy", "Lines", "First start, CPU s", "Second start", "With `expert`", "Ratio")
    bots = [(game, "template", template_file(game).read_text("utf-8")) for game in GAMES]
    for game, name, source in [*bots, ("survive", "big bot", big_bot())]:
        (file := folder / "bot.py").write_text(source, "utf-8")
        start(game, "expert")
        first = start(game, file)
        users, built = alternate(
            {each: partial(start, game, each) for each in (file, "expert")}, STARTS
        ).values()
        figures = (spread([first], 1), spread(users), spread(built), spread(ratios(users, built)))
        row(f"{game}, {name}", str(len(source.splitlines())), *figures)


if __name__ == "__main__":
    describe_machine()
    speeds()
    with tempfile.TemporaryDirectory() as scratch:
        starts(Path(scratch))
