"""What `compare` judges besides the seats, and `--adapt`."""

import pickle

import cloudpickle
import numpy as np
import polars as pl
import pytest
from support.pig import PIG

import meeplecarlo as mc
from meeplecarlo.analysis.runs import schedule
from meeplecarlo.analysis.runs.field import Field
from meeplecarlo.analysis.train.lessons import as_if_saved
from meeplecarlo.sim.engine.game import find_game
from meeplecarlo.sim.learning.network import Network


def by_name(rows, column="mean"):
    return dict(rows.select("measure", column).iter_rows())


@pytest.mark.parametrize(
    ("game", "policies", "change", "shares"),
    [
        (
            "gisborne",
            "sprinter,random",
            {"cards.gold.refill": 1},
            ("plays", pl.col("colour") == "gold", "gold_share"),
        ),
        (
            "survive",
            "beeline",
            {"moves": 4},
            ("explorers", (pl.col("fate") == "saved") & (pl.col("means") == "swimming"), "saved_by_swimming"),
        ),
        (PIG, "hold", {"goal": 50}, None),
    ],
)
def test_the_measures_are_those_of_a_run_of_the_same_deals(game, policies, change, shares, monkeypatch):
    monkeypatch.setattr(schedule.block_ends, "__defaults__", (7,))  # so that rows are split among blocks
    table = {"policies": policies, "games": 120, "seed": 1}
    measures = mc.compare(game, vary={key: [value] for key, value in change.items()}, **table).measures
    (_, before), (_, after) = measures.group_by("variant", maintain_order=True)
    run = mc.simulate(game, settings=change, **table)
    expected = by_name(run.measures["drama"])
    halfway = run.measures["leaders"].filter(lead="points", progress=0.5)
    expected["halftime_leader_wins"] = halfway["win_share"].item()
    if shares:
        rows, holds, name = shares
        expected[name] = run.details[rows].group_by("game").agg(share=holds.mean())["share"].mean()
    assert {name: by_name(after)[name] for name in expected} == pytest.approx(expected)
    assert after["change"].to_list() == pytest.approx((after["mean"] - before["mean"]).to_list())


def test_the_edge_of_skill_is_what_care_gains_among_the_careless():
    edge = by_name(mc.compare(PIG, vary="goal=100", games=400, seed=1).measures)["skill_edge"]
    run = mc.simulate(PIG, policies="hold,hold:noise=0.25", games=400, seed=1)
    assert edge == pytest.approx(run.policies["win_share"][0] - 0.5)


@pytest.mark.parametrize(
    ("game", "policy"), [("gisborne", "sprinter"), ("survive", "beeline"), (PIG, "hold")]
)
def test_a_handicap_is_no_lead(game, policy):
    # These policies ignore it, so the games are the same. This one decides the winner, at any time.
    variant = mc.compare(game, policies=policy, vary="handicap=[500]", games=300, seed=1).measures
    changes, means = by_name(variant, "change"), by_name(variant)
    assert changes["lead_changes"] == changes["length"] == 0 < means["lead_changes"]
    assert means["halftime_leader_wins"] < 0.6


def test_a_variant_that_spoils_the_game_is_marked():
    result = mc.compare(PIG, vary="goal=15,104,200", games=3000, seed=1)
    marks = [variant["marks"] for variant in result.to_dict()["variants"]]
    assert marks == [[], ["duller", "luckier"], [], ["longer"]]
    assert any(
        each.startswith("goal=200 makes the game much longer. It changes the length")
        for each in result.findings
    )


def test_adapt_plays_each_variant_with_a_network_trained_under_it(tmp_path, undrawn, caplog):
    options = {"vary": "max_play=3,5", "games": 30, "seed": 1, "adapt": True, "out": tmp_path}
    result = mc.compare("gisborne", **options)
    baseline, three, same = result.to_dict()["variants"]
    assert "trained with other settings" not in caplog.text
    assert "retrained master, after 300 games of practice" in result.findings[-1]
    assert same["change"]["seat_gap"] == {"estimate": 0, "low": 0, "high": 0}
    files = sorted(tmp_path.glob("adapted/*/trained.npz"))
    assert [file.parent.name for file in files] == ["baseline", "variant-1"]
    table = {"settings": "max_play=3", "games": 30, "seed": 1}
    own, unadapted = (mc.simulate("gisborne", policies=each, **table) for each in (files[1], "master"))
    assert three["counters"] == own.to_dict()["counters"] != unadapted.to_dict()["counters"]
    assert mc.compare("gisborne", **options).to_dict()["variants"][0] == baseline
    with pytest.raises(mc.InputError, match="another experiment: its adapt"):
        mc.compare("gisborne", **options | {"adapt": False})


def test_adapt_needs_a_network_or_a_table_of_one_policy():
    with pytest.raises(mc.InputError, match="--adapt retrains networks"):
        mc.compare("gisborne", policies="sprinter,random", vary="max_play=3", adapt=True)


def test_a_retrained_network_reaches_a_cluster_as_it_is():
    game = find_game("gisborne")
    network = game.policies["master"].strategy.trained().network
    noise = np.random.default_rng(1).random  # in the rows that pad, too
    nudged = Network({name: each + noise(each.shape, np.float32) for name, each in network.matrices.items()})
    policy = as_if_saved(Field(game, game.settings_type(), [], [4]), nudged)
    sent = pickle.loads(cloudpickle.dumps(policy))
    assert sent.strategy.trained().network.digest == policy.strategy.trained().network.digest != nudged.digest
