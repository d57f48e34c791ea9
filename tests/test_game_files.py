"""What a game in one file leaves behind: runs, records and positions, and what an edit does to them."""

import json
import pickle
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from support.command_line import run
from support.games import CIRCLE
from support.pig import GAMES
from support.reporting import SMALL
from typer.testing import CliRunner

import meeplecarlo as mc
from meeplecarlo.cli import app

FORMATS = Path(__file__).parent / "formats"
FEW = {"games": 200, "seed": 1}
TELLTALE = '\nopen(__file__ + ".ran", "w").close()\n'


@pytest.fixture(autouse=True)
def _mine(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(GAMES / "pig.py", "mine.py")


def edit(old, new):
    text = Path("mine.py").read_text(encoding="utf-8")
    assert old in text
    Path("mine.py").write_text(text.replace(old, new), encoding="utf-8")


def test_a_run_opens_and_is_drawn_without_its_file(undrawn):
    made = mc.simulate("mine.py", out="run", **FEW)
    Path("mine.py").unlink()
    loaded = mc.load("run")
    assert loaded.to_dict() == made.to_dict()
    assert pickle.loads(pickle.dumps(loaded)).to_dict() == made.to_dict()
    assert loaded.measures["leaders"].equals(made.measures["leaders"])
    assert mc.report("run", out="run.html").findings
    with pytest.raises(mc.InputError, match=r"mine\.py: there is no such file"):
        mc.replay("run", trust=True)


def test_the_stored_sample_opens():
    run = mc.load(FORMATS / "game-file-run-1")
    assert run.to_dict() == json.loads((FORMATS / "game-file-run-1.json").read_text(encoding="utf-8"))
    assert run.details["scores"]["game"].n_unique() == 12


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 2}, "Upgrade meeplecarlo"),
        ({"state": [{"name": "x"}]}, "damaged"),
        ({"players": [0, 9]}, "PLAYERS"),
    ],
)
def test_a_newer_or_damaged_declaration_is_refused(change, message):
    shutil.copytree(FORMATS / "game-file-run-1", "run")
    manifest = json.loads(Path("run/manifest.json").read_text(encoding="utf-8"))
    manifest["declared"] |= change
    Path("run/manifest.json").write_text(json.dumps(manifest), encoding="utf-8")
    with pytest.raises(mc.InputError, match=f"manifest.json: .*{message}"):
        mc.load("run")


def test_no_stored_file_runs_the_game_without_trust():
    game = mc.replay("mine.py", seed=1)
    mc.simulate("mine.py", out="run", **FEW)
    Path("other.py").write_text(Path("mine.py").read_text(encoding="utf-8") + TELLTALE, encoding="utf-8")
    Path("game.toml").write_text(game.record(), encoding="utf-8")
    Path("position.toml").write_text(game.decision(1).position(), encoding="utf-8")
    for file in map(Path, ("run/manifest.json", "game.toml", "position.toml")):
        file.write_text(file.read_text(encoding="utf-8").replace("mine.py", "other.py"), encoding="utf-8")
    mc.load("run")
    for words in ("replay run", "review run", "replay game.toml", "review game.toml", "advise position.toml"):
        assert "add --trust" in str(CliRunner().invoke(app, words.split()).exception)
    assert not Path("other.py.ran").exists()
    assert mc.replay("game.toml", trust=True).scores == game.scores
    assert Path("other.py.ran").exists()


@pytest.mark.parametrize(
    ("old", "new"),
    [("pips > 1", "pips > 1 and game.at_stake < 900"), ("Setting(100, 1, 1000", "Setting(100, 1, 999")],
)
def test_a_changed_file_is_noticed_even_if_no_game_shows_it(old, new):
    scores = mc.simulate("mine.py", out="run", **FEW).games.collect().filter(game=7)["score"].to_list()
    edit("def options", "# A comment changes nothing.\ndef options")
    assert mc.replay("run", number=7, trust=True).scores == scores
    edit(old, new)
    for refused in (
        lambda: mc.replay("run", trust=True),
        lambda: mc.simulate("mine.py", out="run", games=400),
    ):
        with pytest.raises(mc.InputError, match="its game's file has changed"):
            refused()
    assert mc.load("run").to_dict()["games"] == 200


def test_an_edit_is_played_at_the_next_call_and_older_policies_follow_it():
    bot = mc.heuristic("mine.py")(lambda view, move, params: move.kind == (view.at_stake >= 20))
    before = mc.simulate("mine.py", policies=bot, **FEW).seats
    position = mc.replay("mine.py", seed=1).decision(1).position()
    asks = mc.policy("mine.py", uses={"base": "search:playouts=8"}, compiled=False)(
        lambda v, o, p, r: p.base.choose()
    )
    searched = mc.simulate("mine.py", policies=asks, games=2, seed=1).seats
    edit("class State:", "class State:\n    spare = mc.Grid(3)")
    assert mc.simulate("mine.py", policies=[asks, asks], games=2, seed=1).seats.equals(searched)
    assert mc.simulate("mine.py", policies=bot, **FEW).seats.equals(before)
    with pytest.raises(mc.InputError, match="under the same settings and State"):
        mc.advise(position)
    edit("game.banked[seat]\n", "-game.banked[seat]\n")
    assert mc.simulate("mine.py", policies=bot, **FEW).seats["score"].equals(-before["score"])


def test_a_new_policy_finds_its_game_from_another_folder_and_process():
    Path("bots").mkdir()
    assert (
        "mine.py --policies bots/new.py,hold"
        in CliRunner().invoke(app, ["new-policy", "mine.py", "--out", "bots/new.py"]).stdout
    )
    assert '@mc.heuristic("../mine.py")' in Path("bots/new.py").read_text(encoding="utf-8")
    assert "No fault in 60 games" in run("check-policy", "bots/new.py", "--games", 20).stdout


def test_a_pickled_replay_is_drawn_by_another_process():
    game = mc.replay("mine.py", seed=1)
    Path("game.pickle").write_bytes(pickle.dumps(game))
    Path("mine.py").unlink()
    script = (
        "import pickle; story = pickle.load(open('game.pickle', 'rb'))._basis.story;"
        "print(story.points(story.steps[-1].after.state()))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == str(game.scores)


def test_balance_tries_the_files_levers_and_no_handicap_if_it_says_so():
    edit("PLAYERS", 'HANDICAP = False\nLEVERS = {"Play to 1,000.": {"goal": 1000}}\nPLAYERS')
    fixes = mc.balance("mine.py", games=6000, adapt=False, seed=1).to_dict()["fixes"]
    assert [(fix["text"], fix["settings"]) for fix in fixes] == [("Play to 1,000.", {"goal": 1000})]


def test_a_report_says_so_if_a_bot_gains_by_never_making_a_move(undrawn):
    report = mc.report(CIRCLE, policies="random,throw", effort=replace(SMALL, size=0.1), seed=1)
    assert any(each.startswith('Never choosing "throw 2" pays. It gains random') for each in report.findings)
