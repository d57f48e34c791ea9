"""Stored runs: whatever happens to one, it ends with the figures of an unbroken run."""

import errno
import json
import shutil
from functools import cache
from pathlib import Path

import pandas as pd
import polars as pl
import pytest

import meeplecarlo as mc
from meeplecarlo.analysis.runs import schedule
from meeplecarlo.analysis.runs.folder import StorageError, claimed
from meeplecarlo.analysis.runs.manifest import StoredMatch

GAMES = 24_000
SMALL_CHUNKS = (0.02, 0.02)
FORMATS = Path(__file__).parents[2] / "formats"
BOT = """
import pathlib
import meeplecarlo as mc

pathlib.Path(__file__).with_name("ran").touch()

@mc.heuristic("gisborne", compiled=False, handles=["play"], fallback="random")
def far(view, option, params):
    return option.distance
"""


@pytest.fixture(autouse=True)
def small_chunks(monkeypatch):
    monkeypatch.setattr(schedule, "CHUNK_SECONDS", SMALL_CHUNKS)


def play(out=None, **options):
    return mc.simulate(
        "gisborne", **{"policies": "sprinter,random", "seed": 7, "games": GAMES, "out": out} | options
    )


@cache
def unbroken():
    return play()


def assert_whole(out):
    assert play(out).to_dict() == unbroken().to_dict() == mc.load(out).to_dict()
    assert pl.read_parquet(out / "games")["game"].to_list() == list(range(1, GAMES + 1))


def chunks(out):
    return sorted((out / "games").iterdir())


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def edit_manifest(out, change):
    manifest = json.loads((out / "manifest.json").read_text(encoding="utf-8"))
    change(manifest)
    (out / "manifest.json").write_text(json.dumps(manifest), encoding="utf-8")


def test_a_run_is_given_back_and_opens_in_polars_and_pandas(tmp_path):
    out = tmp_path / "mes parties [é]"
    run = play(out)
    assert run.games.collect().equals(unbroken().games.collect())
    assert mc.load(out).games.collect().equals(run.games.collect())
    assert mc.load(out).to_dict() == unbroken().to_dict()
    plain = shutil.copytree(out, tmp_path / "plain")
    share = run.seats["win_share"][0]
    assert pl.read_parquet(plain / "games")["win_1"].mean() == pytest.approx(share)
    assert pd.read_parquet(plain / "games")["win_1"].mean() == pytest.approx(share)


def test_the_same_command_plays_nothing_again_and_takes_the_stored_seed(stored):
    before = contents(stored)
    assert play(stored, seed=None).to_dict() == unbroken().to_dict()
    assert contents(stored) == before


def test_more_games_extend_a_run_and_fewer_lose_nothing(tmp_path):
    play(tmp_path, games=4_444)
    assert_whole(tmp_path)
    assert play(tmp_path, games=100).to_dict() == play(games=100).to_dict()
    assert len(play(tmp_path, games=100).games.collect()) == 400
    assert mc.load(tmp_path).to_dict() == unbroken().to_dict()


def test_a_run_to_a_precision_stores_just_the_games_that_it_reports(tmp_path):
    amount = {"games": None, "precision": 0.008}
    expected = play(**amount).to_dict()
    assert play(tmp_path, **amount).to_dict() == expected == play(tmp_path, **amount).to_dict()
    assert mc.load(tmp_path).to_dict() == expected
    assert len(pl.read_parquet(tmp_path / "games")) == expected["games"]


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(schedule, "CHUNK_SECONDS", SMALL_CHUNKS)
        play(out := tmp_path_factory.mktemp("finished"))
    return out


@pytest.fixture
def stored(finished, tmp_path):
    return shutil.copytree(finished, tmp_path / "run")


def flip_a_bit(path):
    content = bytearray(path.read_bytes())
    content[len(content) // 3] ^= 1
    path.write_bytes(content)


@pytest.mark.parametrize("which", [0, -3, -1])
@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (Path.unlink, "files are missing"),
        (flip_a_bit, "is damaged"),
        (lambda path: path.write_bytes(b""), "is damaged"),
    ],
)
def test_a_damaged_or_missing_chunk_is_noticed_and_played_again(stored, which, harm, cause):
    harm(chunks(stored)[which])
    with pytest.warns(UserWarning, match=cause):
        run = mc.load(stored)
    assert run.partial
    assert len(run.games.collect()) == 4 * run.to_dict()["games"] < 4 * GAMES
    assert_whole(stored)


def test_a_file_that_repeats_deals_is_not_counted_twice(stored, tmp_path):
    play(tmp_path / "b", workers=1, games=GAMES // 2 + 4)
    shutil.copytree(tmp_path / "b" / "games", stored / "games", dirs_exist_ok=True)
    assert_whole(stored)


@pytest.mark.parametrize("writes", [0, 1, 4, 7])
def test_a_full_disk_loses_only_the_chunks_under_way(tmp_path, monkeypatch, writes):
    real_open, left = Path.open, iter(range(writes))

    def filling(path, mode="r", *arguments, **keywords):
        if mode == "wb" and next(left, None) is None:
            with real_open(path, mode) as half_written:
                half_written.write(b"PAR1")
            raise OSError(errno.ENOSPC, "No space left on device")
        return real_open(path, mode, *arguments, **keywords)

    unbroken()
    with monkeypatch.context() as patch, pytest.raises(StorageError, match="No space left"):
        patch.setattr(Path, "open", filling)
        play(tmp_path)
    assert len(list(tmp_path.rglob("*.parquet"))) <= max(0, writes - 1)
    assert_whole(tmp_path)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"seed": 8}, "seed is 7, not 8"),
        ({"settings": {"river_limit": 6}}, "settings.river_limit is 4, not 6"),
        ({"policies": "random"}, "its lineup"),
        (
            {"policies": "sprinter:noise=0.5:label=sprinter,random"},
            "policies.sprinter.params.noise is 0.0, not 0.5",
        ),
        ({"fixed_seats": True}, "its rotations"),
    ],
)
def test_another_experiment_is_refused_and_left_untouched(tmp_path, options, message):
    play(tmp_path, games=400)
    before = contents(tmp_path)
    with pytest.raises(mc.InputError, match=message):
        play(tmp_path, **options)
    assert contents(tmp_path) == before


@pytest.mark.parametrize("name", ["notes.txt", "manifest.json"])
def test_other_files_are_refused_and_left_untouched(tmp_path, name):
    (tmp_path / name).write_text('{"name": "mine"}')
    for out in (tmp_path, tmp_path / name, tmp_path / name / "below"):
        with pytest.raises(mc.InputError):
            play(out)
    assert contents(tmp_path) == {tmp_path / name: b'{"name": "mine"}'}


def test_a_folder_that_is_being_written_is_refused(tmp_path):
    with claimed(tmp_path), pytest.raises(mc.InputError, match="another process is writing"):
        play(tmp_path)
    assert_whole(tmp_path)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda manifest: manifest["signatures"].update(engine="0"), "engine plays differently"),
        (lambda manifest: manifest["signatures"]["policies"].update(sprinter="0"), "sprinter has changed"),
    ],
)
def test_a_run_of_other_behaviour_opens_but_is_not_resumed_or_replayed(tmp_path, change, message):
    expected = play(tmp_path, games=400).to_dict()
    edit_manifest(tmp_path, change)
    assert mc.load(tmp_path).to_dict() == expected
    for refused in (lambda: play(tmp_path), lambda: StoredMatch(tmp_path).match()):
        with pytest.raises(mc.InputError, match=message):
            refused()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda manifest: manifest.update(format=2), "Upgrade meeplecarlo"),
        (lambda manifest: manifest.pop("lineup"), 'damaged at "lineup"'),
        (lambda manifest: manifest.update(players=3), "damaged"),
    ],
)
def test_a_newer_or_damaged_manifest_is_refused(tmp_path, change, message):
    play(tmp_path, games=4)
    edit_manifest(tmp_path, change)
    for refused, expected in ((mc.load, message), (play, None)):
        with pytest.raises(mc.InputError, match=expected):
            refused(tmp_path)


def test_a_users_file_is_run_only_when_trusted_and_unchanged(tmp_path):
    bot, ran, out = tmp_path / "bots.py", tmp_path / "ran", tmp_path / "run"
    bot.write_text(BOT, encoding="utf-8")
    scores = play(out, policies=f"{bot}:far,random", games=8).games.collect()["score"].to_list()
    ran.unlink()
    bot.write_text(BOT + "# a comment\n", encoding="utf-8")
    assert mc.load(out).policies["policy"].to_list() == ["far", "random"]
    with pytest.raises(mc.InputError, match="--trust"):
        StoredMatch(out).match()
    assert not ran.exists()
    assert StoredMatch(out).match(trust=True).play(0, 8)["score"][:, :4].ravel().tolist() == scores
    bot.write_text(BOT.replace("option.distance", "-option.distance"), encoding="utf-8")
    with pytest.raises(mc.InputError, match="far has changed"):
        StoredMatch(out).match(trust=True)


@pytest.mark.parametrize("game", ["gisborne", "survive"])
def test_the_kept_runs_of_format_1_open_whole(game):
    run = mc.load(FORMATS / f"{game}-run-1")
    then = json.loads((FORMATS / f"{game}-run-1.json").read_text(encoding="utf-8"))
    now = run.to_dict()
    assert not run.partial
    assert all(now[key] == then[key] for key in ("games", "seed", "decisions", "settings_changed"))
    for part in ("seats", "policies"):
        for figure in ("win_share", "score"):
            estimates = [[row[figure]["estimate"] for row in each[part]] for each in (now, then)]
            assert estimates[0] == pytest.approx(estimates[1])
    assert len(run.to_pandas()) == then["games"] * then["players"]
    assert all(rows["game"].n_unique() == then["games"] for rows in run.details.values())
    assert len(run.measures["drama"]) > 0
