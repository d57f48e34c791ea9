import json
import pickle
import shlex
from pathlib import Path

import numpy as np
import pytest
from support.pig import HOLD, PIG, ROLL, first_player_chance
from typer.testing import CliRunner

import meeplecarlo as mc
from meeplecarlo.analysis.inputs.lineup import read_policy
from meeplecarlo.analysis.playbook.edits import Edit, Editor
from meeplecarlo.analysis.playbook.play import playbook
from meeplecarlo.analysis.playbook.racing import merit
from meeplecarlo.analysis.runs.session import Session
from meeplecarlo.cli import app
from meeplecarlo.sim.games.gisborne.game import GAME
from meeplecarlo.sim.games.gisborne.tips import TIPS

EXAMPLE = Path(__file__).parents[3] / "examples" / "tips.py"
QUICK = {"pool": "hold", "games": 4000, "seed": 1}
TWINS = '''
import meeplecarlo as mc

def hold(view, option, params):
    """Hold at 20."""
    return option.kind == (view.at_stake >= 20)

one, other = mc.heuristic("pig")(hold), mc.heuristic("pig")(hold)
'''
FAILS_RARELY = '''
import meeplecarlo as mc

@mc.heuristic("gisborne", handles=["play"], compiled=False)
def late(view, option, params):
    """Go on."""
    return 1 / (view.seats[view.seat].chip_count < 7)
'''


@mc.heuristic("pig", params={"total": mc.Param(4, 1, 100, whole=True)})
def bank(view, option, params):
    """Hold with {total point} or more at stake."""
    return option.kind == HOLD and view.at_stake >= params.total


@mc.heuristic("pig")
def roll(view, option, params):
    """Roll."""
    return option.kind == ROLL


@mc.heuristic("pig")
def idle(view, option, params):
    """Take your time."""
    return 0


PIG_TIPS = [roll, idle, bank]


def against_20(at):
    return (first_player_chance(at, 20) + 1 - first_player_chance(20, at)) / 2


def covers(figure, value):
    """Twice the interval, so that no seed is special."""
    return abs(figure["estimate"] - value) <= figure["high"] - figure["low"]


def test_it_finds_the_order_and_the_threshold_and_reports_true_figures():
    data = playbook(PIG, add=PIG_TIPS, pool="hold", games=400_000, seed=1).to_dict()
    assert [tip["tip"] for tip in data["tips"]] == ["bank", "roll"]
    total = data["tips"][0]["numbers"]["total"]
    assert data["tips"][0]["text"] == f"Hold with {total} points or more at stake."
    assert against_20(total) > 0.49
    assert covers(data["win_share"], against_20(total))
    # Without the first tip it holds only to win.
    assert covers(data["tips"][0]["worth"], against_20(total) - against_20(100))
    assert [row["tips"] for row in data["growth"]] == [0, 1, 2]
    assert data["growth"][-1]["win_share"] == data["win_shares"][0]["win_share"] == data["win_share"]
    assert [row["against"] for row in data["win_shares"]] == ["hold", "hold:noise=0.25"]
    assert data["findings"][-1].startswith('The search did not choose your "idle".')


def test_no_two_steps_share_their_deals(monkeypatch):
    seeds, play = [], Session.play

    def noting(session, matches, deals, hear, bounds=(), **more):
        seeds.extend({match.seed for match in matches.values()} if not (bounds and bounds[0]) else ())
        play(session, matches, deals, hear, bounds=bounds, **more)

    monkeypatch.setattr(Session, "play", noting)
    playbook(PIG, add=PIG_TIPS, **QUICK)
    assert len(set(seeds)) == len(seeds) > 8


def test_of_two_tips_that_stand_in_for_each_other_one_is_left_out(tmp_path):
    (tmp_path / "pig.py").write_text(TWINS)
    (file := tmp_path / "mine.toml").write_text('tips = ["pig.py:one", "pig.py:other"]')
    result = playbook(PIG, start=file, games=0, pool="hold", seed=1)
    data = result.to_dict()
    assert [len(data["tips"]), len(data["left_out"])] == [1, 1]
    assert covers(data["win_share"], 0.5) and data["tips"][0]["worth"]["low"] > 0.3
    assert data["left_out"][0]["worth"]["estimate"] == 0
    assert '"Hold at 20." is left out' in result.findings[-1]


def test_it_keeps_to_the_most_tips_and_to_the_best_of_them():
    result = playbook("gisborne", tips=1, pool="sprinter", games=4000, seed=1)
    data = result.to_dict()
    assert [tip["when"] for tip in data["tips"]] == ["Choosing your play"]
    assert data["gain"]["high"] < 0
    with pytest.raises(mc.InputError, match=r"Give its \.policy"):
        mc.simulate("gisborne", policies=[result])


def test_where_chips_are_rich_it_changes_and_beats_the_shipped_playbook():
    rich = {"chips.stack": [10, 10, 10, 20, 20, 20, 20, 30, 30, 30]}
    data = playbook("gisborne", settings=rich, pool="expert:noise=0.25", games=100_000, seed=1).to_dict()
    assert data["gain"]["low"] > 0


def test_it_resumes_to_the_result_of_an_unbroken_run_on_any_number_of_threads(tmp_path, monkeypatch):
    options = {"start": "none", "pool": "sprinter", "tips": 2, "games": 2000}
    unbroken = playbook("gisborne", seed=1, workers=1, **options).to_dict()
    played, play = [], Session.play

    def until_the_fifth(*given, **more):
        played.append(1)
        if len(played) == 5:
            raise KeyboardInterrupt
        play(*given, **more)

    monkeypatch.setattr(Session, "play", until_the_fifth)
    with pytest.raises(KeyboardInterrupt):
        playbook("gisborne", seed=1, out=tmp_path, **options)
    assert (tmp_path / "steps" / "round-1.json").exists()
    resumed = playbook("gisborne", out=tmp_path, **options).to_dict()
    assert resumed | {"policy": ""} == unbroken | {"policy": ""}
    monkeypatch.setattr(Session, "play", lambda *given, **more: pytest.fail("it played"))
    assert playbook("gisborne", out=tmp_path, **options).to_dict() == resumed
    with pytest.raises(mc.InputError, match="another experiment"):
        playbook("gisborne", out=tmp_path, **options | {"tips": 3})


def test_the_command_writes_a_file_that_plays_the_tips_and_keeps_an_edit(tmp_path, monkeypatch, undrawn):
    monkeypatch.chdir(tmp_path)
    words = ["playbook", "gisborne", "--games", "400", "--seed", "1", "--add", str(EXAMPLE), "--out", "card"]
    data = json.loads(CliRunner().invoke(app, [*words, "--json"], catch_exceptions=False).stdout)
    file = Path(data["policy"])
    assert file == Path("card/playbook.toml")
    assert all(f'"{name}"' in file.read_text(encoding="utf-8") for name in TIPS.library)
    read = [(tip.name, tip.params) for tip in read_policy(GAME, file).strategy.tips]
    assert read == [(tip["tip"], tip["numbers"]) for tip in data["tips"]]
    file.write_text("# mine\n" + file.read_text(encoding="utf-8"), encoding="utf-8")
    shown = " ".join(CliRunner().invoke(app, words, catch_exceptions=False).stdout.split())
    assert data["tips"] and all(tip["text"] in shown for tip in data["tips"])
    assert file.read_text(encoding="utf-8").startswith("# mine")
    assert "playbook.new.toml" in shown


def test_a_fault_in_a_list_that_is_being_tried_can_be_replayed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("late.py").write_text(FAILS_RARELY)
    Path("mine.toml").write_text('tips = ["go_far", "late.py:late"]')
    with pytest.raises(mc.PolicyError, match="divided by zero") as fault:
        playbook("gisborne", start="mine.toml", pool="sprinter", games=0, seed=1)
    *_, save, line, run = str(fault.value).splitlines()
    assert save.endswith("save this line as tried.toml,")
    Path("tried.toml").write_text(line)
    again = CliRunner().invoke(app, shlex.split(run.removeprefix("and run meeplecarlo ")))
    assert str(fault.value).splitlines()[0].partition(": ")[2] in str(again.exception)


def test_a_list_of_the_librarys_tips_can_be_pickled():
    book = read_policy(GAME, Path(__file__).parents[2] / "formats" / "gisborne-playbook-1.toml")
    tips, again = book.strategy.tips, pickle.loads(pickle.dumps(book)).strategy.tips
    assert [(tip.strategy, tip.params) for tip in again] == [(tip.strategy, tip.params) for tip in tips]


def heuristic(doc, **declared):
    def mine(view, option, params):
        return 1 / (option.cards - 1)

    mine.__doc__ = doc
    return mc.heuristic("gisborne", compiled=False, **declared)(mine)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"tips": 0}, "the number of tips must be a whole number from 1"),
        ({"tips": 101}, "The limit is 100"),
        ({"start": "expert"}, '--start takes playbook, a playbook.toml or none, not "expert"'),
        ({"start": "none", "games": 0}, "--games 0 only measures"),
        ({"tips": 3, "games": 0}, "to keep fewer --tips"),
        ({"add": "go_far"}, '"go_far" is in the library already'),
        ({"pool": "search", "games": None}, "so slow"),
        ({"add": "expert"}, '"expert" cannot be a tip'),
        ({"add": heuristic(None)}, 'That of "mine" has 0'),
        ({"add": heuristic("Go. " * 21)}, "1 to 20 words"),
        ({"add": heuristic("Go {far}.")}, 'names "far". It has no params'),
        ({"add": heuristic("Go.", params={"far": mc.Param(1, 0, 2)})}, r"Put \{far\} in it"),
        ({"add": heuristic("Go.").with_params(noise=0.5)}, 'not "noise"'),
        ({"add": [heuristic("Go."), heuristic("Stay.")]}, 'another tip is called "mine"'),
        ({"add": heuristic("Go.")}, '"mine" divided by zero'),
    ],
)
def test_a_mistake_has_one_message(options, message):
    with pytest.raises(mc.InputError, match=message):
        playbook("gisborne", **{"games": 12, "seed": 1} | options)


def test_a_game_without_tips_says_how_to_add_some():
    with pytest.raises(mc.InputError, match="Pig has no tips"):
        playbook(PIG)


def test_an_edit_inserts_strikes_swaps_moves_and_renumbers():
    far, fly, walk, camp = (TIPS.library[name] for name in ("go_far", "fly", "walk", "never_camp"))
    tips, other = (far, fly, walk), fly.with_params(cards=9)
    assert Edit(None, camp, fly).of(tips) == (far, camp, fly, walk)
    assert Edit(None, camp).of(tips) == (*tips, camp)
    assert Edit(fly).of(tips) == (far, walk)
    assert Edit(fly, camp, fly).of(tips) == (far, camp, walk)
    assert Edit(walk, walk, far).of(tips) == (walk, far, fly)
    assert Edit(fly, other, fly).of(tips) == (far, other, walk)
    adjusted = {tuple(tip.label for tip in edit.of(tips)) for edit in Editor(GAME, [], 1).adjustments(tips)}
    assert {("fly", "walk"), ("fly", "walk", "go_far"), ("go_far", "fly:cards=1", "walk")} <= adjusted


def test_merit_orders_games_by_the_win_and_then_the_margin():
    games = np.zeros(4, [("score", "i4", 3), ("won", "?", 3)])
    games["score"] = [[20, 5, 5], [10, 9, 5], [9, 10, 5], [1, 10, 5]]
    games["won"] = games["score"] == games["score"].max(axis=1, keepdims=True)
    assert (np.diff(merit(games, 3)[:, 0]) < 0).all()
