"""Prints the tables of docs/training.md: how strong `master` is, how it plays, and what `train` can learn."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

from measuring import header, row

import meeplecarlo as mc
from meeplecarlo.analysis.phrases import with_interval
from meeplecarlo.analysis.statistics.estimate import Estimate
from meeplecarlo.analysis.tournament.play import read_pool
from meeplecarlo.sim.engine.game import Game, all_games, find_game

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from support.optimal_pig import optimum, share_against_best_reply, share_against_optimum, where_it_holds
from support.pig import PIG

SEED = 1616  # no training uses it
GAMES = 10_000
HOUSE_RULES = ("max_play=3", "camp_refill=4", "cards.bronze.refill=1", "chips.goal=10", "cards.gold.refill=2")
SEARCHES = {"gisborne": (1_000, 800), "survive": (48, 800)}  # playouts, and games


def wins(game: Game, subject: str, rival: str, games: int = GAMES, players: int = 4) -> str:
    lineup = [f"{subject}:label=subject", rival]
    run = mc.simulate(game, policies=lineup, players=players, games=games, seed=SEED).to_dict()
    return with_interval(
        Estimate(**next(row for row in run["policies"] if row["policy"] == "subject")["win_share"])
    )


def strength(game: Game) -> None:
    header(f"{game.title}: players", "Par", "`master` against `expert`")
    for players in range(game.settings_type.min_players, game.settings_type.max_players + 1):
        games = 4 * GAMES if players == 4 else GAMES
        row(str(players), f"{100 / players:.1f}", wins(game, "master", "expert", games, players))


def rivals(game: Game) -> None:
    header(f"{game.title}: against", "`master`", "`expert`")
    for rival in (policy.name for policy in read_pool(game) if policy.name != "expert"):
        row(f"`{rival}`", wins(game, "master", rival), wins(game, "expert", rival))


def behaviour(game: Game) -> None:
    runs = [
        mc.simulate(game, policies=name, games=GAMES, seed=SEED).to_dict() for name in ("expert", "master")
    ]
    header(f"{game.title}: in a game", "Four of `expert`", "Four of `master`")
    for name, doc in game.counter_docs.items():
        row(doc.rstrip("."), *(with_interval(Estimate(**run["counters"][name]), 1) for run in runs))
    for seat in range(4):
        row(
            f"Wins of seat {seat + 1}, %",
            *(with_interval(Estimate(**run["seats"][seat]["win_share"])) for run in runs),
        )


def search(game: Game) -> None:
    playouts, games = SEARCHES[game.name]
    header(f"{game.title}: playouts", "`search` over `master`, against `master`", "Games")
    row(
        str(playouts),
        wins(game, f"search:policy=master:belief=0:playouts={playouts}", "master", games),
        str(games),
    )


def adapting() -> None:
    header("Gisborne with", "`master`", "Trained, against `expert`", "Trained, against `master`")
    for rule in HOUSE_RULES:
        found = mc.train(find_game("gisborne"), settings=[rule], seed=SEED).to_dict()
        keys = ("start_win_share", "win_share", "win_share_against_start")
        row(f"`{rule}`", *(with_interval(Estimate(**found[key])) for key in keys))


def pig() -> None:
    header("Pig, exact wins over both seats, %", "Against the optimal player", "Against the best reply to it")
    policies = {f"Hold at {at}": PIG.policies["hold"].with_params(at=at) for at in (20, 25)}
    for name, policy in (policies | {"`train`": mc.train(PIG, seed=SEED).policy}).items():
        holds = where_it_holds(policy, 100)
        row(
            name,
            *(
                f"{100 * share(holds, 100):.4f}"
                for share in (share_against_optimum, share_against_best_reply)
            ),
        )
    print(f"\nBetween two optimal players the first wins {optimum(100)[0][0, 0, 0]:.6f}.")


if __name__ == "__main__":
    by_game = {table.__name__: table for table in (strength, rivals, behaviour, search)}
    others = {table.__name__: table for table in (adapting, pig)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", choices=[*by_game, *others])
    parser.add_argument("game", nargs="?", help="default: both")
    given = parser.parse_args()
    if given.table in others:
        others[given.table]()
    else:
        for each in [find_game(given.game)] if given.game else all_games():
            by_game[given.table](each)
