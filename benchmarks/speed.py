"""Speed, as ratios within one run. docs/performance.md gives the method."""

from __future__ import annotations

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial

import pyspiel
from measuring import MEEPLECARLO, alternate, cost_of, describe_machine, header, ratios, row, spread

from meeplecarlo.analysis.runs.matches import read_match
from meeplecarlo.sim.engine.registry import GAME_NAMES
from meeplecarlo.sim.play.match import Match

SECONDS = 0.4  # of each measure in each round
Rate = Callable[[], float]


def rate_of(play: Callable[[int], float]) -> Rate:
    """`play(games)` returns the work done. Gives a measure of work for each second of CPU time."""

    def timed(games: int) -> tuple[float, float]:
        start = time.process_time()
        work = play(games)
        return work, time.process_time() - start

    play(1)
    games = 1
    while timed(games)[1] < SECONDS / 10:
        games *= 2
    games = max(1, round(games * SECONDS / timed(games)[1]))

    def measure() -> float:
        work, seconds = timed(games)
        return work / seconds

    return measure


def ours(match: Match, per_game: bool = False) -> Rate:
    room = match.new_room()

    def play(games: int) -> float:
        tallies = match.play(0, games, room=room)
        return games if per_game else float(tallies["decisions"].sum())

    return rate_of(play)


def open_spiel(game: pyspiel.Game, work_per_game: float) -> Rate:
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(game.num_players())]

    def play(games: int) -> float:
        for seed in range(games):
            pyspiel.evaluate_bots(game.new_initial_state(), bots, seed)
        return games * work_per_game

    return rate_of(play)


def decisions_in(game: pyspiel.Game) -> int:
    """Choices among two or more options in one game. In Goofspiel every game has the same number."""
    state, decisions = game.new_initial_state(), 0
    while not state.is_terminal():
        decisions += not state.is_chance_node() and len(state.legal_actions()) > 1
        state.apply_action(state.legal_actions()[0])
    return decisions


def apart(game: str, *options: str, **env: str) -> float:
    """The rate of `random`, in a process of its own."""
    command = [sys.executable, __file__, "--apart", game, *options]
    return float(subprocess.check_output(command, env=os.environ | env))


def rate_apart(game: str, shuffle: bool) -> float:
    if not shuffle:
        from meeplecarlo.sim.native import shuffles

        shuffles.host = lambda: ("", "", "")  # as on a processor that lacks the instruction
    return ours(read_match(game, policies="random", seed=1))()


def kernels(rounds: int) -> None:
    goofspiel = pyspiel.load_game_as_turn_based("goofspiel(players=4,num_cards=13)")
    measures = {
        "goofspiel": open_spiel(goofspiel, decisions_in(goofspiel)),
    }
    for game in GAME_NAMES:
        for policy in ("random", "expert"):
            measures[f"{game} {policy}"] = ours(read_match(game, policies=policy, seed=1))
        measures[f"{game} interpreted"] = partial(apart, game, NUMBA_DISABLE_JIT="1")
    with tempfile.TemporaryDirectory() as cache:
        measures["no shuffle"] = partial(apart, "survive", "--no-shuffle", MEEPLECARLO_CACHE=cache)
        rates = alternate(measures, rounds)

    def compare(title: str, name: str, peer: str, decimals: int = 2) -> None:
        row(
            title,
            spread([rate / 1e6 for rate in rates[name]]),
            spread(ratios(rates[name], rates[peer]), decimals),
        )

    header("Kernel, CPU time on one core", "Millions a second", "Ratio")
    row("OpenSpiel's Goofspiel, decisions", spread([rate / 1e6 for rate in rates["goofspiel"]]), "")
    for game in GAME_NAMES:
        for policy in ("random", "expert"):
            compare(
                f"{game.title()}, `{policy}`, decisions, against Goofspiel", f"{game} {policy}", "goofspiel"
            )
    for game in GAME_NAMES:
        compare(f"{game.title()}, `random`, against the JIT off", f"{game} random", f"{game} interpreted", 0)
    compare("Survive, `random`, against LLVM's `compress` for our shuffle", "survive random", "no shuffle")


def networks(rounds: int) -> None:
    header("A table of `master` against one of `expert`", "CPU time a game")
    for game in GAME_NAMES:
        tables = {
            name: ours(read_match(game, policies=name, seed=1), per_game=True)
            for name in ("expert", "master")
        }
        rates = alternate(tables, rounds)
        row(game.title(), spread(ratios(rates["expert"], rates["master"])))


def bare_kernel(game: str, games: int) -> float:
    match, step = read_match(game, policies="random", seed=1), 20_000
    room, start = match.new_room(), time.process_time()
    for first in range(0, games, step):
        match.play(first, min(step, games - first), room=room)
    return time.process_time() - start


def first_run(game: str, workers: int) -> float:
    words = ("simulate", game, "--games", 100, "--workers", workers)
    with tempfile.TemporaryDirectory() as empty:
        return cost_of(*MEEPLECARLO, *words, MEEPLECARLO_CACHE=empty).wall


def commands(rounds: int, games: int) -> None:
    header("Command", *(game.title() for game in GAME_NAMES))
    columns = []
    for game in GAME_NAMES:
        long = partial(
            cost_of, *MEEPLECARLO, "simulate", game, "--policies", "random", "--seed", 1, "--games", games
        )
        slow = {
            "kernel": partial(bare_kernel, game, games),
            "one": partial(long, "--workers", 1),
            "two": partial(long, "--workers", 2),
        }
        quick = {
            "imports": lambda: cost_of(sys.executable, "-c", "import numba, polars").wall,
            "warm": lambda game=game: cost_of(*MEEPLECARLO, "simulate", game, "--games", 100).wall,
        }
        first = {f"first of {workers}": partial(first_run, game, workers) for workers in (1, 2)}
        found = alternate(quick, 3 * rounds) | alternate(slow, rounds) | alternate(first, rounds)
        columns.append(
            [
                spread(ratios([cost.wall for cost in found["one"]], [cost.wall for cost in found["two"]])),
                spread(ratios(found["kernel"], [cost.cpu for cost in found["one"]])),
                spread(ratios(found["warm"], found["imports"])),
                spread(found["first of 2"], 0),
                spread(ratios(found["first of 1"], found["first of 2"])),
            ]
        )
    titles = [
        f"Two workers against one, {games:,} games, wall time",
        f"The whole command against the bare kernel, {games:,} games, CPU time",
        "A warm `simulate --games 100` against `import numba, polars`, wall time",
        "The first run, compiling the rules and `expert`, seconds",
        "Two workers against one in that first run, wall time",
    ]
    for cells in zip(titles, *columns, strict=True):
        row(*cells)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=["kernels", "networks", "commands"], help="default: all")
    parser.add_argument("--games", type=int, default=1_000_000, help="for the long commands")
    parser.add_argument("--apart", help=argparse.SUPPRESS)
    parser.add_argument("--no-shuffle", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.apart:
        print(rate_apart(arguments.apart, shuffle=not arguments.no_shuffle))
        sys.exit()
    describe_machine()
    if arguments.part in (None, "kernels"):
        kernels(rounds=9)
    if arguments.part in (None, "networks"):
        networks(rounds=9)
    if arguments.part in (None, "commands"):
        commands(rounds=3, games=arguments.games)
