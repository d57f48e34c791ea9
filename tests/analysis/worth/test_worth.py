import json

import polars as pl
import pytest

import meeplecarlo as mc
from meeplecarlo.analysis.runs.interrupts import Interrupted
from meeplecarlo.analysis.runs.manifest import StoredMatch
from meeplecarlo.analysis.runs.matches import read_match
from meeplecarlo.analysis.runs.progress import Watcher
from meeplecarlo.analysis.runs.session import Session
from meeplecarlo.analysis.worth.play import worth
from meeplecarlo.analysis.worth.study import Study

# Nobody has a card or a point, so the tie goes to seat 1 unless a gift breaks it.
STANDSTILL = {"max_rounds": 1, "start_hand": 0}


def changes(result):
    return dict(result.changes.select("intervention", "win_share_change").rows())


def standstill(only, seed=1, **options):
    return worth(
        "gisborne", only=only, policies="random", settings=STANDSTILL, games=400, seed=seed, **options
    )


class Counting(Watcher):
    games = 0

    def advance(self, games):
        self.games += games


def test_a_gift_that_always_wins_is_worth_all_that_was_missing():
    result = standstill("starts,never_box")
    assert changes(result) == {"never_box": 0, "head_start_2": 0.75, "head_start_4": 0.75, "boxed_card": 0.75}
    assert result.findings[2].startswith("A head start of 2 spaces gains random 75.0 points")


def test_intervals_hold_together_around_a_known_worth():
    """`random` plays its one card half the time, and then wins: 1/2 + 1/8 against 1/4."""
    tables = [standstill("cards", seed, workers=1).changes for seed in range(40)]
    misses = sum(
        ((table["win_share_change_low"] > 0.375) | (table["win_share_change_high"] < 0.375)).any()
        for table in tables
    )
    assert misses <= 4
    assert pl.concat(tables)["win_share_change"].mean() == pytest.approx(0.375, abs=0.012)
    assert all((table["verdict"] == "up").all() for table in tables)


def test_a_ban_that_never_bites_changes_exactly_nothing():
    settings = {"course": {"tiles": ["...M....", "..M....."]}}
    result = worth("gisborne", only="never_mix", settings=settings, games=2000, seed=1)
    assert result.changes.select("win_share_change", "score_change", "verdict").row(0) == (0, 0, "small")


def test_a_planted_terrain_is_found_and_an_absent_one_is_left_out():
    settings = {"course": {"tiles": ["SSSSMSSS"] * 5}}
    result = worth("gisborne", only="terrain", policies="sprinter", settings=settings, games=400, seed=1)
    assert list(changes(result)) == ["no_swamps"]
    assert result.side_effects.filter(measure="length")["change_high"].item() < -3


def test_swimming_is_worth_most_of_the_game_where_there_are_no_boats():
    backs = {"beach": {"boat": 0, "dolphin": 4}, "forest": {"boat": 0, "dolphin": 4}}
    settings = {"boats": {4: [0] * 4}, "backs": backs}
    result = worth("survive", only="never_swim", settings=settings, games=800, seed=1)
    assert result.changes["win_share_change_high"].item() < -0.15
    assert "Never swimming by choice costs expert" in result.findings[0]


def test_nobody_is_said_to_lose_more_than_they_had():
    result = worth("gisborne", only="never_gold", games=400, seed=1)
    assert -0.25 <= result.changes["win_share_change_low"].item() < -0.2


def test_forgetting_costs_nothing_to_a_policy_that_never_looks():
    assert changes(worth("survive", only="forget_values", policies="beeline", games=200, seed=1)) == {
        "forget_values": 0
    }


def test_the_subject_is_the_first_policy_and_only_one_seat():
    result = worth("gisborne", only="never_mix", policies="expert,expert,random", games=400, seed=1)
    assert 0.4 < result.changes["win_share"].item() < 0.6


def test_a_users_policy_and_search_can_be_restricted():
    @mc.heuristic("gisborne", compiled=False)
    def boxer(view, option, params):
        return option.cards

    for policy in (boxer, "search:playouts=8:policy=sprinter"):
        result = worth(
            "gisborne", only="never_box,extra_gold_4", policies=[policy, "random"], games=8, seed=1
        )
        assert result.changes.filter(intervention="never_box")["score_change"].item() < 0


def test_out_resumes_and_holds_tables_charts_and_runs_that_play_again(tmp_path, undrawn):
    options = {"only": "starts", "policies": "random", "games": 200, "out": tmp_path}
    first = mc.worth("gisborne", **options)
    assert mc.worth("gisborne", workers=3, **options).to_dict() == first.to_dict()
    assert json.loads((tmp_path / "result.json").read_text()) == first.to_dict()
    assert pl.read_parquet(tmp_path / "tables/changes.parquet").equals(first.changes)
    assert (tmp_path / "charts/worth_starts.png").exists()
    run = tmp_path / "runs/boxed_card"
    scores = mc.load(run).games.filter(game=1).collect()["score"].to_list()
    assert StoredMatch(run).match().play(0, 1)["score"][0, :4].tolist() == scores
    with pytest.raises(mc.InputError, match="another experiment"):
        mc.worth("gisborne", players=3, **options)


def test_a_mistyped_name_is_refused_before_anything_is_written(tmp_path):
    with pytest.raises(mc.InputError, match="never_camp"):
        worth("gisborne", only="never_capm", out=tmp_path / "new")
    assert not (tmp_path / "new").exists()


def test_an_interruption_gives_the_batches_that_were_played(monkeypatch):
    play = Session.play

    def stop_at_the_hexes(session, matches, *arguments):
        if "hex_G4" in matches:
            raise Interrupted
        play(session, matches, *arguments)

    monkeypatch.setattr(Session, "play", stop_at_the_hexes)
    with pytest.raises(KeyboardInterrupt) as caught:
        worth("survive", policies="random", seed=1, only="wait,hex_G4")
    assert caught.value.partial.partial
    assert list(changes(caught.value.partial)) == ["wait"]


def test_a_study_plays_what_it_planned_in_a_session_of_the_callers(tmp_path):
    study = Study(read_match("gisborne", players=3, seed=1), "never_gold,no_wolves", 100)
    with Session(out=tmp_path, identity={"kind": "test"}) as session:
        session.watcher = Counting()
        for batch in study.batches:
            batch.play(session)
    assert session.watcher.games == study.planned_games
    assert {"never_gold", "no_wolves"} < {path.name for path in (tmp_path / "runs").iterdir()}
