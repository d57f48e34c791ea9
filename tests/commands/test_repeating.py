"""Every result's `command` gives that result again."""

import json
import shlex
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

import meeplecarlo as mc
from meeplecarlo.cli import app

EXAMPLES = Path(__file__).parents[2] / "examples"


def repeated(command):
    result = CliRunner().invoke(app, [*shlex.split(command)[1:], "--json"], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def test_a_game_under_an_intervention(tmp_path, undrawn):
    worth = mc.worth("gisborne", only="never_box", policies="sprinter", games=8, seed=1, out=tmp_path)
    run = tmp_path / "runs" / "never_box"
    game = mc.replay(run, number=3)
    assert repeated(game.command) == game.to_dict()
    assert mc.load(run).command == worth.command


def test_advice_that_undoes_a_setting_of_the_file(tmp_path, kept_beliefs):
    file = shutil.copy(EXAMPLES / "positions" / "gisborne.toml", tmp_path)
    with Path(file).open("a", encoding="utf-8") as text:
        text.write("\n[settings]\nriver_limit = 9\n")
    advice = mc.advise(file, policies="sprinter", games=20, seed=1, settings={"river_limit": 4})
    assert repeated(advice.command) == advice.to_dict()


def test_a_check():
    check = mc.check_policy("sprinter", game="gisborne", players=3, games=6)
    assert repeated(check.command)["strength"] == check.to_dict()["strength"]


def test_a_notebooks_policy_is_not_taken_for_the_built_in_one_of_its_name(tmp_path, undrawn):
    names = {}
    exec(compile("def keeper(view, option, params):\n    return params.a", "<cell>", "exec"), names)
    keeper = mc.heuristic("gisborne", params={"a": mc.Param(0, 0, 1)}, compiled=False)(names["keeper"])
    assert "<keeper>" in mc.simulate("gisborne", policies=keeper, games=1, seed=1).command
    with pytest.warns(UserWarning, match="defined in no file"):
        mc.tune("gisborne", keeper, pool="sprinter", players=3, games=1, generations=1, seed=1, out=tmp_path)
    with pytest.raises(mc.InputError, match="<keeper>"):
        mc.simulate("gisborne", policies=str(tmp_path / "tuned.toml"), games=1)
