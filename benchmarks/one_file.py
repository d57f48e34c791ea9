"""The example games against OpenSpiel's: whether random play agrees, and how fast it is."""

from __future__ import annotations

import argparse
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pyspiel
from measuring import alternate, describe_machine, header, ratios, row, spread
from speed import Rate, open_spiel, ours, rate_of

from meeplecarlo.analysis.runs.matches import read_match
from meeplecarlo.sim.play.match import Match

EXAMPLES = Path(__file__).parents[1] / "examples" / "games"
PEERS = {"pig": "pig", "kuhn": "kuhn_poker", "goofspiel": "goofspiel(returns_type=total_points)"}
# Of a game's scores and decisions. OpenSpiel's Pig tells only who won.
Figure = Callable[[np.ndarray, np.ndarray], np.ndarray]
FIRST_WINS: dict[str, Figure] = {"the first seat wins": lambda scores, decisions: scores[:, 0] > scores[:, 1]}
DECISIONS: dict[str, Figure] = {"decisions": lambda scores, decisions: decisions}
SCORE: dict[str, Figure] = {"the first seat's score": lambda scores, decisions: scores[:, 0]}
TIES: dict[str, Figure] = {"ties": lambda scores, decisions: scores[:, 0] == scores[:, 1]}
FIGURES = {
    "pig": FIRST_WINS | DECISIONS,
    "kuhn": FIRST_WINS | SCORE | DECISIONS,
    "goofspiel": FIRST_WINS | SCORE | TIES,
}


def match_of(name: str) -> Match:
    return read_match(EXAMPLES / f"{name}.py", policies="random", players=2, seed=1)


def their_games(name: str, games: int) -> tuple[np.ndarray, np.ndarray]:
    game, scores, decisions = pyspiel.load_game(PEERS[name]), [], []
    bots = [pyspiel.make_uniform_random_bot(seat, games + seat) for seat in range(2)]
    for seed in range(games):
        scores.append(pyspiel.evaluate_bots(state := game.new_initial_state(), bots, seed))
        # Pig's winning hold is forced, and so no decision.
        decisions.append(sum(step.player >= 0 for step in state.full_history()) - (name == "pig"))
    return np.array(scores), np.array(decisions)


def agreement(games: int) -> None:
    header(f"Random play, {games:,} games a side", "Ours", "OpenSpiel's", "Difference, with its 95% interval")
    for name, figures in FIGURES.items():
        tallies = match_of(name).play(0, games)
        sides = (tallies["score"], tallies["decisions"]), their_games(name, games)
        for title, figure in figures.items():
            own, peer = (figure(*side).astype(float) for side in sides)
            gap, half = own.mean() - peer.mean(), 1.96 * np.sqrt((own.var() + peer.var()) / games)
            difference = f"{gap:.3f} ({gap - half:.3f} to {gap + half:.3f})"
            row(f"`{name}.py`: {title}", f"{own.mean():.3f}", f"{peer.mean():.3f}", difference)


def their_rollouts(name: str) -> Rate:
    """Those of its tree search, which save the call from Python and the seeding of each game."""
    game = pyspiel.load_game(PEERS[name])

    def play(games: int) -> float:
        evaluator = pyspiel.RandomRolloutEvaluator(games, 1)
        bot = pyspiel.MCTSBot(game, evaluator, 1.0, 1, 1000, False, 1, False)
        return games * bot.mcts_search(game.new_initial_state()).explore_count

    return rate_of(play)


def speed(rounds: int) -> None:
    header("Random play, CPU time on one core", "Our thousands of games a second", "OpenSpiel's", "Ratio")
    peers = [(name, "", open_spiel(pyspiel.load_game(peer), 1)) for name, peer in PEERS.items()]
    # Its search takes neither of the other games.
    for name, how, peer in [*peers, ("pig", ", against its search's rollouts", their_rollouts("pig"))]:
        rates = alternate({"ours": ours(match_of(name), per_game=True), "theirs": peer}, rounds).values()
        thousands = (spread([rate / 1000 for rate in each], 0) for each in rates)
        row(f"`{name}.py`{how}", *thousands, spread(ratios(*rates), 1))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=["agreement", "speed"], help="default: both")
    part = parser.parse_args().part
    describe_machine()
    if part != "speed":
        agreement(games=200_000)
    if part != "agreement":
        speed(rounds=9)
