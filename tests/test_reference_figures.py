"""The figures of two independent implementations, which agree with each other."""

import csv
from collections import defaultdict
from math import sqrt
from pathlib import Path

import pytest

import meeplecarlo as mc

GAMES = {"gisborne": 100_000, "survive": 30_000}
SET_UPS = defaultdict(list)
with (Path(__file__).parent / "reference-figures.csv").open(encoding="utf-8") as file:
    for row in csv.DictReader(file):
        SET_UPS[row["game"], row["policies"], row["settings"]].append(row)


@pytest.mark.parametrize(("game", "policies", "settings"), SET_UPS)
def test_every_reference_figure(game, policies, settings):
    changes = dict(change.split("=") for change in settings.split())
    run = mc.simulate(
        game,
        policies=policies,
        players=policies.count(",") + 1,
        games=GAMES[game],
        seed=1,
        fixed_seats=True,
        preset=changes.pop("preset", None),
        settings=changes,
    ).to_dict()
    measured = {name: figure["estimate"] for name, figure in run["counters"].items()}
    for seat in run["seats"]:
        measured[f"win_{seat['seat']}"] = seat["win_share"]["estimate"]
        measured[f"score_{seat['seat']}"] = seat["score"]["estimate"]
    rows = SET_UPS[game, policies, settings]
    assert set(measured) == {row["figure"] for row in rows}
    for row in rows:
        allowed = 4.5 * float(row["sd"]) * sqrt(1 / run["games"] + 1 / int(row["games"]))
        assert abs(measured[row["figure"]] - float(row["mean"])) <= allowed, row
