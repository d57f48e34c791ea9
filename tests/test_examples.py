"""The examples, the templates and the code in docs/policies.md run as they are."""

import json
import re
import runpy
import shlex
from pathlib import Path

import pytest
from typer.testing import CliRunner

import meeplecarlo as mc
from meeplecarlo.cli import app

ROOT = Path(__file__).parents[1]


def run(*words):
    return CliRunner().invoke(app, words, catch_exceptions=False)


@pytest.mark.parametrize("name", ["thrifty", "pacer", "avenger", "plain_python", "second_thoughts"])
def test_an_example_runs_with_its_own_command(name, monkeypatch):
    monkeypatch.chdir(ROOT)
    command = re.search(r"meeplecarlo (simulate .*)", (ROOT / "examples" / f"{name}.py").read_text())[1]
    command = re.sub(r" --games \S+", "", command)
    result = json.loads(run(*shlex.split(command), "--games", "20", "--seed", "1", "--json").stdout)
    assert (result["games"], result["truncated"], len(result["policies"])) == (20, 0, 2)


def test_an_outside_model_is_trained_and_enters_a_tournament(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.argv", ["reinforce.py", "200"])
    runpy.run_path(str(file := ROOT / "examples" / "reinforce.py"), run_name="__main__")
    result = mc.simulate("gisborne", policies=[file, "random"], games=200, seed=1)
    assert result.to_dict()["policies"][0]["win_share"]["low"] > 0.25


@pytest.mark.parametrize("game", ["gisborne", "survive"])
def test_a_new_policy_passes_its_check_and_beats_random(game, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run("new-policy", game)
    result = run("check-policy", "bots.py", "--games", "60", "--seed", "1", "--json")
    check = json.loads(result.stdout)
    assert (result.exit_code, check["game"], check["faults"]) == (0, game, [])
    assert all(
        row["win_share"]["low"] > row["par"] for row in check["strength"] if row["opponent"] == "random"
    )
    assert "No fault in" in run("check-policy", game, "bots.py:mine", "--games", "4").stdout


def test_a_failed_check_exits_with_2(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run("new-policy", "gisborne")
    Path("bots.py").write_text(Path("bots.py").read_text().replace("option.refill", "option.refil"))
    result = run("check-policy", "bots.py", "--games", "4")
    assert result.exit_code == 2
    assert re.search(r'bots\.py, line \d+: .*Did you mean "refill"', result.stdout)


def test_new_policy_never_overwrites(tmp_path):
    (file := tmp_path / "bots.py").write_text("precious")
    with pytest.raises(mc.InputError, match="exists already"):
        run("new-policy", "gisborne", "--out", str(file))
    assert file.read_text() == "precious"


def test_the_code_in_the_guide_runs():
    names = {"__name__": "__main__"}
    for block in re.findall(r"```python\n(.*?)```", (ROOT / "docs" / "policies.md").read_text("utf-8"), re.S):
        exec(block, names)
    assert names["run"].policies.height == 2
    assert mc.check_policy(names["cautious"], players=2, games=20, seed=1).faults == []
