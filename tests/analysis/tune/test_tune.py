import shutil
from dataclasses import replace

import pytest
from support.command_line import run, run_json
from support.pig import PIG, first_player_chance

import meeplecarlo as mc
from meeplecarlo.analysis.runs.session import Session

BOT = """
import meeplecarlo as mc

@mc.heuristic("gisborne", params={"haste": mc.Param(-0.2, low=-1, high=1)}, handles=["play"])
def hasty(view, option, params):
    return params.haste * option.distance + option.refill
"""


def against_20(at):
    return (first_player_chance(at, 20) + 1 - first_player_chance(20, at)) / 2


def test_it_finds_a_good_value_and_reports_the_true_gain():
    tuning = mc.tune(PIG, "hold:at=8", pool="hold", seed=1)
    found, gain = tuning.policy.params["at"], tuning.to_dict()["gain"]
    assert tuning.improved
    assert against_20(found) > 0.5
    assert gain["estimate"] == pytest.approx(
        against_20(found) - against_20(8), abs=gain["high"] - gain["low"]
    )


def test_with_no_gain_it_says_so_and_keeps_the_start():
    tuning = mc.tune(PIG, "hold:at=25", pool="hold", seed=1, games=40, generations=2)
    assert not tuning.improved
    assert tuning.policy.params == {"at": 25}
    assert "no gain" in tuning.findings[0]


def test_it_resumes_and_extends_to_the_result_of_an_unbroken_run(tmp_path, monkeypatch):
    options = {"pool": "hold", "games": 200}
    unbroken = mc.tune(PIG, "hold:at=8", seed=1, generations=6, **options).to_dict()
    mc.tune(PIG, "hold:at=8", seed=1, generations=4, out=tmp_path, **options)
    (tmp_path / "steps" / "generation-2.json").write_text("{")
    played, play = [], Session.play
    monkeypatch.setattr(Session, "play", lambda *given, **more: played.append(1) or play(*given, **more))
    assert mc.tune(PIG, "hold:at=8", generations=6, out=tmp_path, **options).to_dict() == unbroken
    assert len(played) == 4  # the damaged generation, two new ones and the check
    with pytest.raises(mc.InputError, match="another experiment"):
        mc.tune(PIG, "hold:at=9", out=tmp_path, **options)


def test_a_users_policy_is_tuned_into_a_file_that_policies_accepts(tmp_path):
    (tmp_path / "bots.py").write_text(BOT, encoding="utf-8")
    options = ("--pool", "sprinter", "--players", "3,4", "--games", 400, "--generations", 8, "--seed", 1)
    assert (
        "Tuning gains"
        in run("tune", "gisborne", "bots.py:hasty", *options, "--out", "t", cwd=tmp_path).stdout
    )
    lineup = f"{tmp_path / 't' / 'tuned.toml'},{tmp_path / 'bots.py'}:hasty"
    result = run_json("simulate", "gisborne", "--policies", lineup, "--games", 2000, "--seed", 2)
    assert result["policies"][0]["policy"] == "tuned"
    assert result["policies"][0]["win_share"]["low"] > 0.25


def test_a_policy_without_parameters_is_refused():
    with pytest.raises(mc.InputError, match="no parameters to tune"):
        mc.tune("gisborne", "sprinter")


def test_a_best_value_on_a_bound_is_reached():
    hold = PIG.policies["hold"]
    capped = replace(hold, strategy=replace(hold.strategy, params={"at": mc.Param(6, 1, 12, whole=True)}))
    assert mc.tune(PIG, capped, pool="hold", seed=1, generations=12).policy.params == {"at": 12}


def test_steps_of_other_candidates_are_never_mixed_in(tmp_path):
    """As when a folder is resumed on a processor whose optimiser takes another path."""
    options = {"pool": "hold", "games": 200, "generations": 3}
    mc.tune(PIG, "hold:at=8", seed=2, out=tmp_path / "other", **options)
    unbroken = mc.tune(PIG, "hold:at=8", seed=1, out=tmp_path / "own", **options).to_dict()
    shutil.copy(tmp_path / "other/steps/generation-2.json", tmp_path / "own/steps")
    assert mc.tune(PIG, "hold:at=8", out=tmp_path / "own", **options).to_dict() == unbroken


def test_games_that_stall_are_the_first_finding():
    tuning = mc.tune(
        "gisborne", "expert", params="chip", games=4, generations=1, seed=1, settings="max_rounds=2"
    )
    assert tuning.findings[0].startswith("80 of 80 games did not end")
