"""Pig supplies its rules and one bot, and nothing else. Every analysis must work on it."""

import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import polars as pl
import pytest
from support.browser import browser, least_text_size, open_page  # noqa: F401 (fixtures)
from support.guess import GUESS
from support.pig import PIG
from support.reporting import TINY_THOROUGH
from support.stepping import drama, leader_share, steps
from typer.testing import CliRunner

import meeplecarlo as mc
from meeplecarlo.analysis.runs.matches import read_match
from meeplecarlo.cli import app
from meeplecarlo.sim.engine.notation import Notation
from meeplecarlo.sim.engine.state import Outcome
from meeplecarlo.sim.kernels.structs import Int32
from meeplecarlo.sim.policies.reference import random_policy

POSITION = Path(__file__).parent / "formats" / "view-position-1.toml"
FEW = {"games": 400, "seed": 1}
LABEL = "<i>$x$"
ANALYSES = {
    "simulate": lambda out: mc.simulate(PIG, policies=[f"hold:label={LABEL}", "random"], out=out, **FEW),
    "compare": lambda out: mc.compare(PIG, vary="handicap=[0,10]", out=out, **FEW),
    "balance": lambda out: mc.balance(PIG, target="turns=8..14", vary="goal=50", out=out, **FEW),
    "tournament": lambda out: mc.tournament(PIG, out=out, **FEW),
    "worth": lambda out: mc.worth(PIG, out=out, **FEW),
    "tune": lambda out: mc.tune(PIG, "hold:at=5", generations=2, out=out, **FEW),
    "train": lambda out: mc.train(PIG, out=out, **FEW),
    "report": lambda out: mc.report(PIG, effort=TINY_THOROUGH, seed=1, out=out / "pig.html"),
    "replay": lambda out: mc.replay(PIG, find="closest", **FEW),
    "advise": lambda out: mc.advise(POSITION, trust=True, **FEW),
    "check_policy": lambda out: mc.check_policy("hold", game=PIG, **FEW),
}


def terminal(*words):
    result = CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False)
    assert result.exit_code == 0
    return " ".join(result.stdout.split())


@pytest.mark.parametrize("name", ANALYSES)
def test_each_analysis_gives_a_whole_result_and_the_same_one_again(name, tmp_path, undrawn):
    result, again = (ANALYSES[name](tmp_path) for _ in range(2))
    data, view = result.to_dict(), result._repr_html_()
    assert (data["game"], data["seed"], data["findings"]) == ("pig", 1, result.findings)
    assert result.findings == again.findings != []
    assert all(finding in repr(result) for finding in result.findings)
    assert any(map(len, result.tables.values()))
    assert view.count("<table") == len(result.tables)
    assert view.count("<li") == len(result.findings)
    assert LABEL not in view


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("simulate pig --games 100", "Seat Win share"),
        ("compare pig --vary goal=50 --games 100", "With goal=50 the seat gap is"),
        ("tournament pig --games 100", "hold is the strongest"),
        ("worth pig --games 100", "Never choosing roll costs hold"),
        ("tune pig hold --games 20 --generations 1", "One seat of hold against tables of hold"),
        ("check-policy pig hold --games 20", "No fault in 60 games"),
        ("replay pig", "Turn 1: Seat 1 at_stake: 0 banked: 0 0 Seat 1: roll. [1]"),
    ],
)
def test_each_is_shown_in_the_terminal(words, expected):
    assert expected in terminal(*words.split(), "--seed", 1)


def test_a_stored_run_opens_replays_and_is_reported_on(tmp_path, undrawn):
    run = mc.simulate(PIG, policies="hold,random", out=tmp_path / "run", **FEW)
    loaded = mc.load(tmp_path / "run")
    assert loaded.to_dict() == run.to_dict()
    assert all(table.equals(run.measures[name]) for name, table in loaded.measures.items())
    scores = loaded.games.collect().filter(game=7)["score"].to_list()
    assert mc.replay(tmp_path / "run", number=7, trust=True).scores == scores
    assert set(mc.report(tmp_path / "run").tables) == {"seats", "lineup", "leaders", "margins", "lengths"}


def test_the_measures_come_from_the_scores():
    run, match = mc.simulate(PIG, games=40, seed=1), read_match(PIG, seed=1)
    recorded, halves = run.details["scores"], []
    for number in range(40):
        played = [(state.banked.tolist(), state.tally.won[:2].tolist()) for state, _ in steps(match, number)]
        rows = recorded.filter(game=number + 1)
        moves = rows.filter(seat=1)["move"].to_list()
        assert rows["points"].to_list() == [points for move in moves for points in played[move][0]]
        assert (moves[0], moves[-1]) == (0, len(played) - 1)
        assert max(np.diff(moves)) <= max(1, len(played) / 32)
        halves.append(leader_share(played[max(m for m in moves if m <= moves[-1] // 2)][0], played[-1][1]))
    assert recorded["move"].max() > 64  # so some were thinned out
    assert run.measures["leaders"].filter(progress=0.5)["win_share"].item() == pytest.approx(np.mean(halves))


@pytest.mark.parametrize("handicap", [[0, 0], [0, 15]])
def test_the_lead_is_followed_in_recorded_games_and_claimed_for_no_other(handicap):
    table, found = {"seed": 1, "settings": {"handicap": handicap}}, []
    run, match = mc.simulate(PIG, games=30, **table), read_match(PIG, **table)
    for number, tally in enumerate(match.play(0, 30)):
        standings = [state.banked.tolist() for state, _ in steps(match, number)]
        found.append(drama(standings, np.flatnonzero(tally["won"])))
    means = dict(run.measures["drama"].select("measure", "mean").iter_rows())
    assert [means["lead_changes"], means["comeback"]] == pytest.approx(np.mean(found, axis=0))
    assert "comeback" not in run.games.collect_schema()
    with pytest.raises(mc.InputError, match="no comeback can be found"):
        mc.replay(PIG, find="comeback")


def test_worth_bans_each_kind_of_move():
    changes = mc.worth(PIG, **FEW).changes
    shares = dict(changes.select("intervention", "win_share").iter_rows())
    never_holding = mc.simulate(PIG, policies="hold:at=100,hold", **FEW).policies["win_share"][0]
    assert shares == {"never_roll": 0, "never_hold": pytest.approx(never_holding)}


def test_a_story_tells_each_move_and_what_it_changed():
    game = mc.replay(PIG, seed=1)
    told = r"^Seat (\d): hold\..*\n  at_stake is now 0\.\n  banked of seat \1 is now (\d+)\."
    assert dict(re.findall(told, game.story, re.MULTILINE)) == {
        "1": str(game.scores[0]),
        "2": str(game.scores[1]),
    }
    assert re.findall(r"(roll|hold)\. \[\d+\]", game.story) == [each.chosen for each in game.decisions]
    assert game.chances.filter(pl.col("step") == 1)["win_share"][0] == pytest.approx(0.5347, abs=0.03)


def test_the_replay_page_steps_to_the_final_scores(tmp_path, open_page):  # noqa: F811
    terminal("replay", "pig", "--seed", 1, "--playouts", 20, "--out", tmp_path / "game.html")
    page, scores = open_page(tmp_path / "game.html", width=390), mc.replay(PIG, seed=1).scores
    page.keyboard.press("End")
    assert page.locator(".points").all_inner_texts() == list(map(str, scores))
    assert f"banked: {scores[0]} {scores[1]}" in page.locator("#board").text_content()
    assert page.inner_text("#lines").endswith(f"seat 2 has {scores[1]} and seat 1 has {scores[0]}.")
    assert least_text_size(page) >= 10


def test_a_position_reads_back_only_as_it_was_written():
    decision = next(each for each in mc.replay(PIG, seed=1).decisions if each.view.at_stake < 5 < each.number)
    text = decision.position()
    assert mc.advise(text, games=4000, seed=1).best == "roll"
    assert "at_stake" in terminal("advise", POSITION, "--games", 10, "--trust")
    for changed in (
        {"position": text.replace("goal [100]", "goal [9]")},
        {"position": text, "settings": "goal=9"},
    ):
        with pytest.raises(mc.InputError, match="only as replay wrote it"):
            mc.advise(**changed)


def test_a_report_leaves_out_what_the_game_lacks(tmp_path, undrawn):
    report = mc.report(PIG, effort=TINY_THOROUGH, seed=1, out=tmp_path / "pig.md")
    text = (tmp_path / "pig.md").read_text(encoding="utf-8")
    assert {"seats", "ranking", "worth_habits", "leaders", "exploits"} <= set(report.tables)
    assert ("starts" in report.tables, len(report.claims), report.to_dict()["left_out"]) == (False, 0, [])
    assert "players claim" not in text


def test_a_game_with_only_its_rules_is_reported_on_and_told(tmp_path):
    bare = replace(
        PIG,
        name="bare",
        notation=Notation,
        source=None,
        policies={"random": random_policy("bare")},
        default_policy="random",
    )
    report = mc.report(bare, effort=TINY_THOROUGH, seed=1)
    assert "ranking" not in report.tables
    assert report.tables["worth_habits"]["intervention"].to_list() == ["never_kind_0", "never_kind_1"]
    assert mc.replay(bare, seed=1).decision(1).labels == ["kind 1", "kind 0"]
    terminal("new-policy", "bare", "--out", tmp_path / "bots.py")
    assert mc.check_policy(str(tmp_path / "bots.py"), games=10).faults == []


def test_the_handicap_outlasts_kernels_that_wipe_the_state():
    table = {"settings": "handicap=5", "seed": 1}
    assert mc.simulate(GUESS, games=20, **table).seats["win_share"].to_list() == [1, 0]
    advice = mc.advise(mc.replay(GUESS, **table).decision(1).position(), games=20)
    assert advice.options["win_share"].to_list() == [1, 1]


def test_what_is_shown_to_one_seat_stays_out_of_anothers_position_and_moves(tmp_path):
    game = mc.replay(GUESS, seed=1)
    (file := tmp_path / "position.toml").write_text(game.decision(2).position(), encoding="utf-8")
    assert '"hand.rank [88, 0]"' in file.read_text(encoding="utf-8")
    assert "rank is now" not in game.story
    shown = terminal("advise", file, "--games", 20)
    assert "Best found: stakes [2, 0]." in shown
    assert "hand[0].rank: 88" in shown and "secrets" not in shown


def test_a_game_whose_moves_have_no_kinds_has_no_worth_and_its_report_does_without():
    with pytest.raises(mc.InputError, match="no kinds of move"):
        mc.worth(GUESS)
    assert "worth_habits" not in mc.report(GUESS, effort=TINY_THOROUGH, seed=1).tables


def test_a_name_that_is_taken_is_refused():
    class Counters(Outcome):
        deal = Int32("Cards dealt.")

    for changes in ({"name": "island"}, {"counters": Counters}):
        with pytest.raises(mc.InputError, match="needs another name"):
            replace(PIG, **changes)
