"""Prints the tables of docs/advise.md and docs/review.md, and draws the chart of calibration."""

from __future__ import annotations

import argparse
import sys
import tempfile
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from measuring import header, row

import meeplecarlo as mc
from meeplecarlo.analysis.phrases import with_interval
from meeplecarlo.analysis.statistics import intervals
from meeplecarlo.analysis.statistics.estimate import Estimate
from meeplecarlo.analysis.statistics.moments import Moments
from meeplecarlo.reports.charts.colours import SERIES
from meeplecarlo.sim.engine.game import all_games

ROOT = Path(__file__).parents[1]
sys.path.append(str(ROOT / "tests"))
from support.calibration import STAGES, calibrate, fifths, sums  # noqa: E402

SEED = 1717
PLAYOUTS = 200  # the fewest that advise plays
POSITIONS = {"expert": 3_600, "master": 2_400}  # at each table
REVIEWS = {"expert:noise=0.4": 100, "expert": 100, "master": 40}  # games


def error(rows: np.ndarray) -> Estimate:
    """The chance given less the share won. The positions of one game share their luck."""
    gaps, (_, games) = rows["given"] - rows["won"], np.unique(rows["game"], return_inverse=True)
    by_game = np.bincount(games, gaps - gaps.mean())
    margin = float(intervals.t_margin(np.square(by_game).sum(), len(by_game))) * len(by_game) / len(rows)
    return Estimate(gaps.mean(), gaps.mean() - margin, gaps.mean() + margin)


def calibration() -> None:
    found = {}
    header("Table", "Positions", *(f"Sum, {stage}" for stage in STAGES), "Sum if drawn evenly")
    for game in all_games():
        counts = (game.settings_type.min_players, 4, game.settings_type.max_players)
        for policy, players in [*(("expert", count) for count in counts), ("master", 4)]:
            games = POSITIONS[policy] // (3 * players)
            rows = found[game.title, policy, players] = calibrate(
                game, policy, players, games, PLAYOUTS, SEED
            )
            totals = [sums(rows, stage) for stage in range(3)]
            totals.append(np.concatenate([sums(rows, stage, "evenly") for stage in range(3)]))
            cells = (with_interval(intervals.mean(Moments.of(each))) for each in totals)
            row(f"{game.title}, {players} of `{policy}`", f"{rows['asked'].sum():,}", *cells)
    header("Given less won", *(f"{20 * fifth} to {20 * fifth + 20}%" for fifth in range(5)))
    for (title, policy, players), rows in found.items():
        row(
            f"{title}, {players} of `{policy}`", *(with_interval(error(r), signed=True) for r in fifths(rows))
        )
    draw(found).savefig(ROOT / "docs" / "calibration.png", dpi=110)


def draw(found: dict[tuple[str, str, int], np.ndarray]) -> Figure:
    figure = Figure(figsize=(8.4, 4.5), layout="constrained")
    worst = max(abs(error(part).estimate) for rows in found.values() for part in fifths(rows))
    figure.suptitle(f"In every fifth, the chance given is within {100 * worst:.1f} points of the share won")
    for axes, game in zip(figure.subplots(1, 2, sharey=True), all_games(), strict=True):
        axes.fill_between([0, 100], [-4, 96], [4, 104], color="#e6e6e6", linewidth=0, label="within 4 points")
        tables = [(key, rows) for key, rows in found.items() if key[0] == game.title]
        for colour, ((_, policy, players), rows) in zip(SERIES, tables, strict=False):
            given, won = (
                100 * np.array([part[key].mean() for part in fifths(rows)]) for key in ("given", "won")
            )
            margins = [100 * error(part).margin for part in fifths(rows)]
            axes.errorbar(given, won, margins, fmt="o", ms=3.5, color=colour, label=f"{players} of {policy}")
        axes.set(title=game.title, xlabel="Chance given, %", xlim=(0, 100), ylim=(0, 100))
        axes.legend(frameon=False, loc="upper left")
    figure.axes[0].set_ylabel("Share won, %, with its 95% interval")
    return figure


def blame() -> None:
    header("Against three of `expert`", "Games", "Lost a game", "Luck a game", "Graded choices")
    for game in all_games():
        for policy, games in REVIEWS.items():
            with tempfile.TemporaryDirectory() as run:
                mc.simulate(
                    game, policies=[f"{policy}:label=it", "expert"], games=4 * games, seed=SEED, out=run
                )
                found = mc.review(run, games=games).to_dict()
            lost, luck = (with_interval(Estimate(**found[key]), signed=True) for key in ("lost", "luck"))
            graded = sum(bool(decision["grade"]) for decision in found["decisions"])
            row(
                f"{game.title}, `{policy}`",
                str(games),
                lost,
                luck,
                f"{graded} of {len(found['decisions']):,}",
            )


if __name__ == "__main__":
    tables = {table.__name__: table for table in (calibration, blame)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", choices=tables)
    tables[parser.parse_args().table]()
