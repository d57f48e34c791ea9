"""A stored run is what it says it is."""

import json
import shutil
from pathlib import Path

import pytest
from support.pig import PIG
from support.reporting import TINY

import meeplecarlo as mc

LAZY = """
import functools, pathlib, random
import meeplecarlo as mc

@functools.cache
def limit():
    return int(pathlib.Path(__file__).with_name("limit.txt").read_text())

@mc.heuristic("pig", compiled=False, params={"more": mc.Param(0, low=0, high=5)})
def reader(view, option, params):
    return option.kind == (view.at_stake >= limit() + params.more)

@mc.heuristic("pig", compiled=False)
def dicey(view, option, params):
    return random.random()

MEMO, ASKED = {}, [0]

@mc.heuristic("pig", compiled=False)
def cachey(view, option, params):
    return option.kind == MEMO.setdefault(view.at_stake, view.at_stake >= 20)

@mc.heuristic("pig", compiled=False)
def counting(view, option, params):
    ASKED[0] += 1
    return option.kind == (view.at_stake >= 20)
"""


@pytest.fixture(autouse=True)
def inside(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    start_again(limit=20)


def start_again(limit):
    """As a new process would find things: an added comment makes the file load again."""
    file = Path("bots.py")
    file.write_text((file.read_text(encoding="utf-8") if file.exists() else LAZY) + "#\n", encoding="utf-8")
    Path("limit.txt").write_text(str(limit), encoding="utf-8")


def contents(folder):
    return {file: file.read_bytes() for file in Path(folder).rglob("*") if file.is_file()}


EXPERIMENTS = {
    "simulate": lambda bot, **more: mc.simulate(PIG, policies=[bot, "hold"], out="out", **more),
    "compare": lambda bot, **more: mc.compare(PIG, policies=[bot, "hold"], vary="goal=30", out="out", **more),
    "tournament": lambda bot, **more: mc.tournament(PIG, pool=[bot, "hold"], out="out", **more),
    "tune": lambda bot, **more: mc.tune(PIG, bot, generations=1, out="out", **more),
}


@pytest.mark.parametrize("name", EXPERIMENTS)
def test_a_policy_whose_data_changed_is_not_resumed(name):
    first = EXPERIMENTS[name]("bots.py:reader", games=4, seed=1).to_dict()
    before = contents("out")
    start_again(limit=2)
    with pytest.raises(mc.InputError, match='"reader" now plays the same deals differently'):
        EXPERIMENTS[name]("bots.py:reader", games=4 if name == "tune" else 8)
    assert contents("out") == before
    start_again(limit=20)
    assert EXPERIMENTS[name]("bots.py:reader", games=4).to_dict() == first


@pytest.mark.parametrize(("bot", "limit"), [("reader", 2), ("dicey", 20)])
def test_a_replay_is_of_the_stored_game_or_is_refused(bot, limit):
    mc.simulate(PIG, policies=f"bots.py:{bot}", games=4, seed=1, out="out")
    start_again(limit)
    with pytest.raises(mc.InputError, match=f'game 3 of out cannot be played again: the policy "{bot}"'):
        mc.replay("out", number=3, trust=True)


@pytest.mark.parametrize(("bot", "anew"), [("cachey", False), ("cachey", True), ("counting", True)])
def test_a_policy_that_only_keeps_notes_is_resumed(bot, anew):
    first = EXPERIMENTS["compare"](f"bots.py:{bot}", games=4, seed=1).to_dict()
    if anew:
        start_again(limit=20)
    assert EXPERIMENTS["compare"](f"bots.py:{bot}", games=4).to_dict() == first


def test_a_run_copied_over_another_counts_only_its_own_games(caplog):
    own = mc.simulate(PIG, policies="hold:at=10:label=a,hold", games=400, seed=1, out="own")
    mc.simulate(PIG, policies="hold:at=25:label=a,hold", games=4000, seed=1, out="other")
    others = {file: data for file, data in contents("other").items() if file.suffix == ".parquet"}
    shutil.copytree("own", "other", dirs_exist_ok=True)
    with pytest.warns(UserWarning, match="of another run"):
        loaded = mc.load("other")
    assert loaded.to_dict() == own.to_dict()
    assert loaded.details["scores"].equals(own.details["scores"])
    longer = {"policies": "hold:at=10:label=a,hold", "games": 2000, "seed": 1}
    assert mc.simulate(PIG, **longer, out="other").to_dict() == mc.simulate(PIG, **longer).to_dict()
    assert "of another run" in caplog.text
    assert others.items() <= contents("other").items()


def untagged(out, seed, games):
    """A run whose files do not name it, as format 1 allows."""
    options = {"policies": "random", "seed": seed, "out": out}
    mc.simulate(PIG, games=1, **options)
    manifest = json.loads(Path(out, "manifest.json").read_text(encoding="utf-8"))
    del manifest["run"]
    Path(out, "manifest.json").write_text(json.dumps(manifest), encoding="utf-8")
    for file in Path(out).rglob("*.parquet"):
        file.unlink()
    for count in games:
        mc.simulate(PIG, games=count, **options)


def test_runs_whose_files_have_no_tag_are_told_apart_by_their_games():
    untagged("own", 1, [10])
    untagged("other", 2, [10, 20])
    shutil.copytree("own", "other", dirs_exist_ok=True)
    with pytest.raises(mc.InputError, match="the games of two runs"):
        mc.load("other")
    for file in Path("other/games").iterdir():
        if int(file.name[:13]) > 10:
            shutil.copy(file, "own/games")
    with pytest.raises(mc.InputError, match="holds games of another experiment"):
        mc.simulate(PIG, policies="random", games=20, out="own")


@pytest.mark.parametrize("signatures", [{"policies": ["x"]}, {"policies": None}, [], "x", None])
def test_signatures_of_the_wrong_shape_get_one_message(signatures):
    mc.simulate(PIG, games=2, seed=1, out="out")
    manifest = json.loads(Path("out/manifest.json").read_text(encoding="utf-8"))
    manifest["signatures"] = (
        manifest["signatures"] | signatures if isinstance(signatures, dict) else signatures
    )
    Path("out/manifest.json").write_text(json.dumps(manifest), encoding="utf-8")
    for refused in (lambda: mc.simulate(PIG, games=4, out="out"), lambda: mc.replay("out", trust=True)):
        with pytest.raises(mc.InputError, match=r"signatures in its manifest\.json are damaged"):
            refused()


def test_a_reports_folder_notices_changed_data_whichever_report_comes_next():
    mc.report(PIG, policies="bots.py:reader,hold", effort=TINY, seed=1, results="out")
    start_again(limit=2)
    with pytest.raises(mc.InputError, match="plays the same deals differently"):
        mc.report(PIG, policies="hold,random", pool="bots.py:reader", effort=TINY, results="out")


def test_a_run_keeps_its_files_when_its_manifest_loses_the_tag():
    whole = mc.simulate(PIG, games=10, seed=1, out="out").to_dict()
    manifest = json.loads(Path("out/manifest.json").read_text(encoding="utf-8"))
    del manifest["run"]
    Path("out/manifest.json").write_text(json.dumps(manifest), encoding="utf-8")
    assert mc.load("out").to_dict() == whole
