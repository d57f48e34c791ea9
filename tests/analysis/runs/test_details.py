import shutil

import pytest

import meeplecarlo as mc
from meeplecarlo.analysis.runs import details
from meeplecarlo.analysis.runs.matches import read_match
from meeplecarlo.sim.play.match import Match
from meeplecarlo.sim.play.recording import play_recorded

TABLE = {"policies": "sprinter,random", "seed": 9}


def play(games=400, **options):
    return mc.simulate("gisborne", games=games, **TABLE, **options)


def same(run, other):
    tables, others = run.details | run.measures, other.details | other.measures
    return tables.keys() == others.keys() and all(tables[name].equals(others[name]) for name in tables)


@pytest.fixture(scope="module")
def unstored():
    return play(workers=1)


@pytest.mark.parametrize("game", ["gisborne", "survive"])
def test_recording_changes_no_game(game):
    match = read_match(game, policies="expert,random", seed=2)
    assert play_recorded(match, 3, 300)[0].tobytes() == match.play(3, 300).tobytes()


def test_a_stored_run_has_its_measures_without_playing(tmp_path, unstored, monkeypatch):
    play(out=tmp_path, workers=3)
    assert unstored.details  # which plays its games again
    monkeypatch.delattr(Match, "play")
    assert same(mc.load(tmp_path), unstored)


def test_only_the_first_games_are_recorded(tmp_path, monkeypatch):
    monkeypatch.setattr(details, "RECORDED_GAMES", 101)
    for run in (play(out=tmp_path), mc.load(tmp_path), play()):
        assert run.details["finishes"]["game"].unique().sort().to_list() == list(range(1, 105))


def test_a_run_that_grows_or_is_read_in_part_has_the_measures_of_an_unbroken_one(tmp_path, unstored):
    play(120, out=tmp_path)
    play(600, out=tmp_path)
    assert same(play(out=tmp_path), unstored)


@pytest.mark.parametrize("lost", ["games", "details"])
def test_either_folder_is_made_again_if_it_is_lost(tmp_path, unstored, lost):
    play(out=tmp_path)
    shutil.rmtree(tmp_path / lost)
    play(out=tmp_path)
    assert same(mc.load(tmp_path), unstored)


def test_a_damaged_file_is_named_and_then_mended(tmp_path, unstored):
    play(out=tmp_path)
    file = min((tmp_path / "details").iterdir())
    file.write_bytes(file.read_bytes()[:-9])
    with pytest.warns(UserWarning, match=f"{file.name} is damaged"):
        assert 0 < mc.load(tmp_path).measures["lengths"]["out_of"][0] < 400
    play(out=tmp_path)
    assert same(mc.load(tmp_path), unstored)


def test_a_run_without_details_says_how_to_get_them(tmp_path):
    play(out=tmp_path)
    shutil.rmtree(tmp_path / "details")
    with pytest.raises(mc.InputError, match=r"no details.*--out"):
        mc.load(tmp_path).measures  # noqa: B018


def test_overlapping_pieces_give_each_game_once():
    match, kept = read_match("survive", policies="random", seed=1), details.Details(1, None)
    for first, games in ((4, 4), (0, 6), (1, 2)):
        kept.add(first, play_recorded(match, first, games)[1])
    assert kept.gaps(10) == [(8, 10)]
    assert details.joined_rows(kept.pieces(), 1)["game"].to_list() == sorted([*range(1, 9)] * 40)
