"""How many games pairing saves: the variance of a change on separate deals, over that on the same deals.

Usage: python benchmarks/pairing.py [GAMES]
"""

import math
import sys

from meeplecarlo.analysis.compare.pairs import Pair
from meeplecarlo.analysis.compare.play import play_comparison
from meeplecarlo.analysis.compare.variants import variants_of
from meeplecarlo.analysis.inputs import parse_games
from meeplecarlo.analysis.inputs.vary import read_axes
from meeplecarlo.analysis.result import basis_of
from meeplecarlo.analysis.runs.matches import read_match
from meeplecarlo.analysis.runs.session import Session
from meeplecarlo.analysis.statistics.intervals import t_margin
from meeplecarlo.analysis.statistics.moments import Moments

SEEDS = range(1, 6)  # the interval is from the spread between them
CASES = [
    ("gisborne", "expert", "handicap=[0,0,0,1]"),
    ("gisborne", "expert", "river_limit=6"),
    ("gisborne", "expert:noise=0.05,expert", "policy.noise=0.1"),
    ("gisborne", "keeper,expert", "policy=flyer"),
    ("survive", "expert", "finish_round=true"),
    ("survive", "expert", "climb_back=false"),
    ("survive", "expert:noise=0.05,expert", "policy.noise=0.1"),
]


def saving_of(pair: Pair, kind: str) -> float:
    """How many times the games the same interval would take on separate deals."""
    sides = (pair.baseline, pair.variant)
    apart = sum(side.moments.squares[getattr(side.columns, kind)[0]] for side in sides)
    return apart / pair.moments.squares[pair.column[kind, 0]]


def main(games: str = "5000") -> None:
    each = math.ceil(parse_games(games) / len(SEEDS))
    print("| Game | `--policies` | `--vary` | Win share of | Saving |\n|---|---|---|---|---|")
    with Session() as session:
        for game, policies, vary in CASES:
            whose, kind = ("Subject", "policy_wins") if vary.startswith("policy") else ("Seat 1", "seat_wins")
            logs = []
            for seed in SEEDS:
                variants = variants_of(read_match(game, policies=policies, seed=seed), read_axes(vary))
                trial, _ = basis_of(play_comparison(session, variants, each, confirm=False))
                logs.append(math.log(saving_of(trial.pairs[1], kind)))
            moments = Moments.of(logs)
            margin = float(t_margin(moments.squares[0], moments.deals))
            low, saving, high = (math.exp(moments.mean[0] + side * margin) for side in (-1, 0, 1))
            figure = f"{saving:.1f} ({low:.1f} to {high:.1f})"
            print(f"| {game} | `{policies}` | `{vary}` | {whose} | {figure} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
