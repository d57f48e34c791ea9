import json
import os
import signal
from pathlib import Path

import pytest
from support.command_line import run_json, start, wait_until
from support.guess import GUESS
from support.optimal_pig import optimum, share_against_optimum, solve, where_it_holds
from support.pig import PIG, first_player_chance
from typer.testing import CliRunner

import meeplecarlo as mc
from meeplecarlo.analysis.runs.progress import Watcher, watcher
from meeplecarlo.analysis.train import lessons, play
from meeplecarlo.cli import app
from meeplecarlo.reports.charts.training import training_charts

pytestmark = pytest.mark.usefixtures("undrawn")
SHORT = {"seed": 1, "settings": {"goal": 30}}


def weights_of(training):
    return training.policy.strategy.trained().network.digest


def test_the_solver_of_pig_agrees_with_the_other_one_and_cannot_beat_its_optimum():
    early, late = (where_it_holds(PIG.policies["hold"].with_params(at=at), 30) for at in (8, 20))
    assert solve(30, (early[0], late[1]))[0][0, 0, 0] == pytest.approx(first_player_chance(8, 20, 30))
    assert share_against_optimum(optimum(30)[1], 30) == pytest.approx(0.5)


def test_pig_is_learned_from_nothing_with_generic_features():
    training = mc.train(PIG, games=20_000, **SHORT)
    learned, by_hand = (
        share_against_optimum(where_it_holds(each, 30), 30)
        for each in (training.policy, PIG.policies["hold"])
    )
    assert by_hand < 0.485 < learned <= 0.5
    assert training.improved
    assert training.findings[0].startswith("Training gains +")
    assert training.curve["games"].to_list() == pytest.approx(range(0, 20_001, 2_000), abs=40)


def test_a_game_with_secrets_and_a_random_default_is_learned():
    assert mc.train(GUESS, games=1_000, seed=1).to_dict()["win_share"]["estimate"] == pytest.approx(
        0.75, abs=0.04
    )


def test_a_best_response_says_how_far_its_rival_can_be_exploited():
    weak = mc.train(PIG, against="hold:at=3", games=3_000, **SHORT)
    assert weak.findings[1].startswith("So hold:at=3 can be exploited at least that far: par is 50%")
    brief = mc.train(PIG, against="hold", games=2, **SHORT)
    assert brief.findings[0].startswith("Training shows no gain")
    assert brief.findings[1].startswith("This found no way to beat hold")
    assert not brief.improved
    assert training_charts(brief)[0].title.startswith("Training shows no gain")


def test_a_start_that_is_no_network_is_copied_first(monkeypatch):
    monkeypatch.setattr("meeplecarlo.analysis.train.learner._IMITATION", 1)
    holds = where_it_holds(mc.train(PIG, start="hold:at=7", games=6_000, **SHORT).policy, 30)
    assert holds[0, 0, 0, [0, 2, 4, 5, 9, 10, 12]].tolist() == [False] * 4 + [True] * 3


def test_master_adapts_to_a_house_rule(caplog):
    training = mc.train("gisborne", settings={"max_play": 2}, games=4_000, seed=1)
    data = training.to_dict()
    assert (data["start"], training.improved, data["win_share_against_start"]["low"] > 0.25) == (
        "master",
        True,
        True,
    )
    assert "other settings" not in caplog.text


def test_a_short_cap_on_rounds_is_learned_as_a_rule_of_the_game():
    training = mc.train("gisborne", settings={"max_rounds": 8}, games=4_000, seed=1)
    assert training.improved


def test_an_option_that_would_only_weaken_the_start_is_refused():
    with pytest.raises(mc.InputError, match="leave noise out of --start"):
        mc.train("gisborne", start="master:noise=0.5", games=200, seed=1)


def test_more_training_tells_of_settings_and_player_counts_that_it_drops(tmp_path, caplog):
    same = {"settings": {"max_play": 3}, "players": "3,4", "games": 8, "seed": 1}
    mc.train("gisborne", out=tmp_path / "three", **same)
    file = str(tmp_path / "three" / "trained.npz")
    mc.train("gisborne", start=file, **same)
    assert "was trained" not in caplog.text
    mc.train("gisborne", start=file, games=8, seed=1)
    assert "three was trained with other settings for max_play." in caplog.text
    assert "three was trained for 3 players, which this run leaves out." in caplog.text


def test_a_folder_with_a_built_in_name_does_not_pass_for_that_policy(tmp_path):
    file = mc.train(PIG, games=2, out=tmp_path / "hold", **SHORT).to_dict()["policy"]
    assert Path(file).name == "trained.npz"
    run = mc.simulate(PIG, policies=[file, "hold"], games=2, **SHORT).to_dict()
    assert {row["policy"] for row in run["policies"]} == {"hold (trained)", "hold"}
    with pytest.raises(mc.InputError, match=r'policy "hold \(trained\)": "noise"'):
        mc.simulate(PIG, policies=f"{file}:noise=7", games=2)
    with pytest.raises(mc.InputError, match='its against is null, not "hold"'):
        mc.train(PIG, games=2, against="hold", out=tmp_path / "hold", **SHORT)


@pytest.mark.parametrize("role", ["start", "against"])
def test_a_slow_policy_needs_a_number_of_games(role):
    with pytest.raises(mc.InputError, match=r'"search" is so slow .* Give --games'):
        mc.train("gisborne", **{role: "search"})


def test_the_number_of_workers_changes_nothing_and_the_seed_does():
    one, three = (mc.train(PIG, games=600, workers=workers, **SHORT) for workers in (1, 3))
    assert (one.to_dict(), weights_of(one)) == (three.to_dict(), weights_of(three))
    assert weights_of(one) != weights_of(mc.train(PIG, games=600, **SHORT | {"seed": 2}))


def test_the_command_names_the_workers_where_they_matter():
    eight, nine = (mc.train(PIG, games=20, workers=workers, **SHORT).command for workers in (8, 9))
    assert "--workers" not in eight and "--workers 9" in nine


def test_self_play_visits_the_default_policy_and_a_best_response_meets_its_rival_alone():
    def learners(counts, rival, self_play):
        return [
            (table.learners, table.players)
            for table in lessons.tables_for(counts, PIG.policies[rival], self_play)
        ]

    assert learners([2], "hold", True) == [(2, 2), (1, 2), (1, 2)]
    assert learners([2], "random", True) == [(2, 2)]
    assert learners([3, 4], "hold", False) == [(1, 3), (1, 4), (1, 4)]
    assert learners([3, 5], "hold", False) == [(1, 3), (1, 5)]


@pytest.mark.skipif(os.name == "nt", reason="sends POSIX signals")
def test_ctrl_c_and_a_damaged_checkpoint_change_nothing(tmp_path, caplog):
    class Impatient(Watcher):
        def __init__(self):
            self.games, self.news = 0, []

        def advance(self, games):
            self.games += games
            if self.games - games < 700 <= self.games:
                signal.raise_signal(signal.SIGINT)

        def tell(self, news):
            self.news.append(news)

    unbroken, token = mc.train(PIG, games=2_000, **SHORT), watcher.set(bar := Impatient())
    try:
        with pytest.raises(KeyboardInterrupt):
            mc.train(PIG, games=2_000, out=tmp_path, **SHORT)
    finally:
        watcher.reset(token)
    assert len(bar.news) > 1 and all(news.startswith("wins ") for news in bar.news)
    assert not (tmp_path / "trained.npz").exists()
    resumed = mc.train(PIG, games=2_000, out=tmp_path, **SHORT)
    assert (weights_of(resumed), resumed.findings) == (weights_of(unbroken), unbroken.findings)
    assert resumed.curve.equals(unbroken.curve)

    checkpoint = tmp_path / "steps" / "learner.npz"
    checkpoint.write_bytes(checkpoint.read_bytes()[:9_000])
    assert mc.train(PIG, games=2_000, out=tmp_path, **SHORT).to_dict() == resumed.to_dict()
    assert "is damaged" in caplog.text


def test_a_killed_training_goes_on_to_the_same_file(tmp_path):
    words = ("train", "gisborne", "--start", "none", "--games", 3_000, "--seed", 1, "--out")
    process, checkpoint, saved = (
        start(*words, tmp_path / "a"),
        tmp_path / "a" / "steps" / "learner.npz",
        set(),
    )
    wait_until(lambda: checkpoint.exists() and (saved.add(checkpoint.stat().st_mtime_ns) or len(saved) > 3))
    process.kill()
    process.communicate()
    assert not (tmp_path / "a" / "trained.npz").exists()
    data = run_json(*words, tmp_path / "a")
    unbroken = mc.train("gisborne", start="none", games=3_000, seed=1, out=tmp_path / "b")
    assert Path(data["policy"]).read_bytes() == (tmp_path / "b" / "trained.npz").read_bytes()
    assert data["gain"] == unbroken.to_dict()["gain"]
    assert json.loads((tmp_path / "a" / "result.json").read_text("utf-8")) == data
    assert (tmp_path / "a" / "charts" / "curve.png").stat().st_size > 10_000


def test_a_finished_folder_trains_no_more_and_keeps_a_file_that_was_replaced(tmp_path, monkeypatch):
    first = mc.train(PIG, games=200, out=tmp_path, **SHORT)
    monkeypatch.setattr(play.Learner, "advance", None)
    assert mc.train(PIG, games=200, out=tmp_path, **SHORT).to_dict() == first.to_dict()
    (tmp_path / "trained.npz").write_bytes(b"mine")
    assert mc.train(PIG, games=200, out=tmp_path, **SHORT).to_dict()["policy"].endswith("trained.new.npz")
    assert (tmp_path / "trained.npz").read_bytes() == b"mine"
    with pytest.raises(mc.InputError, match="holds another experiment: its games is 200, not 300"):
        mc.train(PIG, games=300, out=tmp_path, **SHORT)


def test_the_command_always_keeps_its_result(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for folder in ("training-1", "training-2"):
        output = CliRunner().invoke(app, ["train", "pig", "--games", "20"], catch_exceptions=False).stdout
        assert f"--policies {Path(folder, 'trained.npz')}" in output
        assert (tmp_path / folder / "trained.npz").exists()


@pytest.mark.parametrize("role", ["start", "against"])
def test_the_fault_of_a_teacher_or_a_rival_is_put_down_to_it(role):
    @mc.policy("pig", compiled=False)
    def faulty(view, options, params, rng):
        return 7 if view.at_stake > 10 else 1

    with pytest.raises(mc.PolicyError, match="faulty"):
        mc.train(PIG, games=200, seed=1, **{role: faulty})
