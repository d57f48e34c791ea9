"""Sets the chances that advice gives, from typed positions, beside what then happens."""

import numpy as np

from meeplecarlo.analysis.advise.contest import FINAL, Contest
from meeplecarlo.analysis.inputs.positions import read_position, write_position
from meeplecarlo.analysis.runs.matches import read_match
from meeplecarlo.analysis.runs.playouts import Playouts
from meeplecarlo.analysis.runs.session import Session
from meeplecarlo.analysis.statistics.wins import win_shares
from meeplecarlo.sim.kernels.chance import subkey
from meeplecarlo.sim.play.match import Rerun

STAGES = ("early", "middle", "late")
ROW = np.dtype(
    [("game", int), ("stage", int), ("asked", bool), ("given", float), ("evenly", float), ("won", float)]
)
_TRUE_GAMES = 16


def calibrate(game, policies, players, games, playouts, seed, settings=None, workers=None):
    """In each third of each game a moment is drawn, and every seat is asked at its next decision.

    `given` is the chance of its policy's own option, and `evenly` the same with no belief. `won` is the
    share won when play goes on from the true state. A seat with no decision left has its result for all.
    """
    match = read_match(game, policies, players, seed, fixed_seats=True, settings=settings)
    length, chance = match.play(0, 50)["decisions"].mean(), np.random.default_rng(seed)
    table = (match.game, match.settings, match.lineup)
    with Session(workers=workers) as session, Playouts(session, *table) as fitted:
        session.off_thread(fitted.fit_belief)
        rows = []

        def ask(rerun, key):
            state, room = rerun.state, fitted.room()
            situation = read_position(write_position(match.game, match.settings, rerun.view()))
            contest = Contest(situation, fitted, key)
            plan = contest.planner().usual()
            given = contest.measure([plan], FINAL, playouts).moments.mean[0]
            others = [(situation.state, plan), (state, None)]
            played = (room.play(*line, key, 0, _TRUE_GAMES)["won"] for line in others)
            return given, *(win_shares(won, players)[:, state.seat].mean() for won in played)

        for number in range(games):
            rerun, moments = Rerun(match, number), (np.arange(3) + chance.random(3)) * length / 3
            rerun.begin()
            waiting = {(stage, seat) for stage in range(3) for seat in range(players)}
            while not rerun.state.over:
                state, options = rerun.state, rerun.options()
                for stage in range(3 if len(options) > 1 else 0):
                    if state.tally.decisions >= moments[stage] and (stage, state.seat) in waiting:
                        waiting.remove((stage, state.seat))
                        rows.append((number, stage, True, *ask(rerun, subkey(seed, len(rows)))))
                rerun.apply(options[rerun.choose(options)])
            result = win_shares(np.array(rerun.state.tally.won), players)
            for stage, seat in sorted(waiting):
                if rerun.state.tally.decisions > moments[stage]:
                    rows.append((number, stage, False, *[result[seat]] * 3))
    return np.array(rows, ROW)


def sums(rows, stage, column="given"):
    """The seats' chances added up, for each game that reached the stage."""
    rows = rows[rows["stage"] == stage]
    return np.bincount(rows["game"], rows[column])[np.unique(rows["game"])]


def fifths(rows):
    """The rows that were asked, by the fifth of the range that their chance is in."""
    rows = rows[rows["asked"]]
    return [rows[np.minimum((rows["given"] * 5).astype(int), 4) == fifth] for fifth in range(5)]
