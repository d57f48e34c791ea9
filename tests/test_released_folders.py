"""Folders of format 1 that a user's policies were played in. Nothing in them is ever made again."""

import json
import shutil
import sys
from functools import reduce
from itertools import pairwise
from pathlib import Path

import pytest
from typer.testing import CliRunner

import meeplecarlo as mc
from meeplecarlo.analysis.runs.workers import Threads
from meeplecarlo.cli import app

KEPT = Path(__file__).parent / "formats" / "users-policy-1"
RESULTS = json.loads((KEPT / "results.json").read_text(encoding="utf-8"))

pytestmark = pytest.mark.skipif(sys.version_info[:2] != (3, 11), reason="signed with Python 3.11's bytecode")


@pytest.fixture(scope="module")
def copy(tmp_path_factory):
    """One for all the tests, so that the policies compile once."""
    return shutil.copytree(KEPT, tmp_path_factory.mktemp("kept"), dirs_exist_ok=True)


@pytest.fixture(autouse=True)
def inside(copy, monkeypatch, undrawn):
    monkeypatch.chdir(copy)


def run(name, *more):
    kept = [
        word
        for before, word in pairwise(["", *RESULTS[name]["command"].split()])
        if not {before, word} & {*more[::2]}
    ]
    words = [*kept, "--json", *more]
    result = CliRunner().invoke(app, words, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def estimate_at(data, path):
    keys = [int(key) if key.isdigit() else key for key in path.split(".")]
    return reduce(lambda inner, key: inner[key], keys, data)["estimate"]


@pytest.mark.parametrize("name", RESULTS)
def test_a_folder_resumes_with_its_own_figures_and_plays_nothing_again(name, monkeypatch):
    monkeypatch.setattr(Threads, "submit", lambda *arguments: pytest.fail("it played"))
    monkeypatch.setattr("meeplecarlo.analysis.compare.play._take_effects", lambda *_: None)  # it holds none
    now, then = run(name, "--out", name), RESULTS[name]["estimates"]
    assert {path: estimate_at(now, path) for path in then} == pytest.approx(then)


def test_a_comparison_gains_the_measures_that_it_lacks():
    resumed = run("compare", "--out", shutil.copytree(KEPT / "compare", "measured"))
    assert resumed["variants"] == run("compare", "--seed", "1")["variants"]
    assert resumed["variants"][1]["change"]["measures"]


@pytest.mark.parametrize(("name", "option"), [("gisborne-run", "--games"), ("tune", "--generations")])
def test_a_folder_is_extended_as_if_it_had_never_stopped(name, option):
    longer = shutil.copytree(KEPT / name, f"longer-{name}")
    assert run(name, option, "9", "--out", longer) == run(name, option, "9", "--seed", "1")


def test_a_setting_added_since_counts_as_having_had_its_default():
    assert run("survive-run", "--out", "survive-run", "--set", "ties=shared")["games"]
    with pytest.raises(mc.InputError, match='ties is the default, not "later_seat"'):
        run("survive-run", "--out", "survive-run", "--set", "ties=later_seat")


def test_a_run_replays():
    stored = mc.load("survive-run").games.collect().filter(game=2)["score"].to_list()
    assert mc.replay("survive-run", number=2, trust=True).scores == stored


def test_a_signature_does_not_follow_a_helper_that_moves(monkeypatch):
    monkeypatch.setattr(mc.gisborne.landing, "__module__", "meeplecarlo.elsewhere")
    assert run("gisborne-run", "--out", "gisborne-run")["games"] == 3
