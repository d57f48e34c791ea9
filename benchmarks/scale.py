"""Memory and time as a run grows tenfold, and what storing it costs, on the cheapest games."""

from __future__ import annotations

import argparse
import tempfile
from functools import partial

from measuring import MEEPLECARLO, Cost, alternate, cost_of, describe_machine, header, ratios, row, spread


def simulate(game: str, games: int, stored: bool) -> Cost:
    with tempfile.TemporaryDirectory() as folder:
        out = ("--out", folder) if stored else ()
        return cost_of(
            *MEEPLECARLO, "simulate", game, "--policies", "random", "--seed", 1, "--games", games, *out
        )


def main(game: str, games: int) -> None:
    simulate(game, 100, stored=True)
    header(f"{game.title()}, `random`, all cores", "Peak memory, MB", "Wall time, s", "CPU time, s")
    costs = {}
    for size, rounds in ((games, 5), (10 * games, 1)):
        costs[size] = alternate(
            {name: partial(simulate, game, size, bool(name)) for name in ("", ", `--out`")}, rounds
        )
        for name, found in costs[size].items():
            row(
                f"{size:,} games{name}",
                *(spread([getattr(cost, key) for cost in found], 1) for key in FIGURES),
            )
    small, large = costs.values()

    def compare(title: str, above: list[Cost], below: list[Cost]) -> None:
        pairs = ([[getattr(cost, key) for cost in each] for each in (above, below)] for key in FIGURES)
        row(title, *(spread(ratios(*pair)) for pair in pairs))

    for name in small:
        compare(f"Ratio: ten times the games{name}", large[name] * len(small[name]), small[name])
    for size, (plain, stored) in ((size, found.values()) for size, found in costs.items()):
        compare(f"Ratio: `--out` against none, {size:,} games", stored, plain)


FIGURES = ("peak_megabytes", "wall", "cpu")

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", default="gisborne")
    parser.add_argument("--games", type=int, default=1_000_000, help="the smaller size")
    arguments = parser.parse_args()
    describe_machine()
    main(arguments.game, arguments.games)
