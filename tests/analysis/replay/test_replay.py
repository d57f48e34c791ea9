import os
import re
import shlex
import signal
from pathlib import Path

import polars as pl
import pytest
from hypothesis import given, settings, strategies as st
from support.command_line import run, run_here, run_json, start, wait_until

import meeplecarlo as mc
from meeplecarlo.analysis.result import basis_of

GAMES = 120
BOTS = """
import pathlib, time
import meeplecarlo as mc

@mc.policy("gisborne", compiled=False)
def late(view, options, params, rng):
    return 0 if view.round < 3 else 99

@mc.policy("gisborne", compiled=False)
def stuck(view, options, params, rng):
    while view.round == 3:
        pathlib.Path("stuck").touch()
        time.sleep(0.01)
    return 0

@mc.policy("gisborne", compiled=False)
def eager(view, options, params, rng):
    return len(options) - 1
"""


@pytest.fixture(scope="module", params=["gisborne", "survive"])
def stored(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("runs") / request.param
    played = mc.simulate(
        request.param, policies="expert,expert:noise=0.2,random", games=GAMES, seed=5, out=folder
    )
    return folder, played.games.collect()


@pytest.fixture
def bots(tmp_path):
    (tmp_path / "bots.py").write_text(BOTS)
    return {"cwd": tmp_path}


@settings(max_examples=5, deadline=None, derandomize=True)
@given(st.integers(1, GAMES))
def test_any_game_of_a_run_ends_with_the_scores_stored_for_it(stored, number):
    rows, told = stored[1].filter(pl.col("game") == number), mc.replay(stored[0], number=number).to_dict()
    assert told["scores"] == rows["score"].to_list()
    assert told["policies"] == rows["policy"].to_list()
    assert told["winners"] == rows.filter(pl.col("win") > 0)["seat"].to_list()
    assert len(told["decisions"]) == rows["decisions"][0]
    assert sorted(number for event in told["events"] for number in event["decisions"]) == [
        decision["number"] for decision in told["decisions"]
    ]


@pytest.mark.parametrize("kind", ["closest", "blowout", "longest", "comeback"])
def test_find_picks_the_most_telling_game(stored, kind):
    folder, games = stored
    lead = pl.col("score").max() - pl.col("score").top_k(2).min()
    length = pl.col("rounds" if folder.name == "gisborne" else "turns").first()
    measure = {"closest": -lead, "blowout": lead, "longest": length, "comeback": pl.col("comeback").first()}[
        kind
    ]
    measures = dict(games.group_by("game").agg(measure).iter_rows())
    found = mc.replay(folder, find=kind)
    assert measures[found.number] == max(measures.values()) > min(measures.values())
    assert f"Of {GAMES} games, game {found.number} is" in found.findings[0]


def test_find_needs_no_stored_run(stored):
    options = {"policies": "expert,expert:noise=0.2,random", "seed": 5, "games": GAMES}
    assert (
        mc.replay(stored[0].name, find="Blowout", **options).story
        == mc.replay(stored[0], find="blowout").story
    )


def test_a_decision_holds_what_the_policy_was_given():
    given_to_it = []

    @mc.policy("gisborne", compiled=False)
    def watched(view, options, params, rng):
        given_to_it.append((view.round, view.hand.tolist(), [option.total for option in options]))
        return len(options) - 1

    decisions = mc.replay("gisborne", policies=[watched], seed=1).decisions
    assert given_to_it == [
        (one.view.round, one.view.hand.tolist(), [option.total for option in one.options])
        for one in decisions
    ]
    assert all(one.chosen == one.labels[-1] and one.seat == one.view.seat + 1 for one in decisions)
    assert not hasattr(decisions[0].view, "hands")


def test_the_chances_add_up_and_end_with_the_result(stored):
    game = mc.replay(stored[0].name, seed=2, playouts=60)
    chances = game.chances
    assert chances.group_by("step").agg(pl.col("win_share").sum())["win_share"].to_list() == pytest.approx(
        [1] * chances["step"].n_unique()
    )
    winners = game.to_dict()["winners"]
    assert chances["win_share"][-4:].to_list() == [(seat in winners) / len(winners) for seat in (1, 2, 3, 4)]


def test_the_chances_do_not_know_where_the_volcano_is():
    from meeplecarlo.sim.engine.loop import Control
    from meeplecarlo.sim.play.plans import PlanRoom

    story = basis_of(mc.replay("survive", policies="random", seed=1)).story
    match, state = story.match, [step for step in story.steps if step.heading][32].after.state()
    # From turn 32 on, the one volcano is as likely under each of the 8 mountains.
    lengths = PlanRoom(match.game, match.settings, match.lineup, Control()).play(state, None, 1, 0, 2000)[
        "turns"
    ]
    assert [(lengths == turns).mean() for turns in range(33, 41)] == pytest.approx([1 / 8] * 8, abs=0.03)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"number": GAMES + 1}, "has 120 games, so there is no 121"),
        ({"number": 0}, "whole number from 1"),
        ({"seed": 0}, "Leave out --seed"),
        ({"number": 2, "find": "closest"}, "not both"),
        ({"find": "closet"}, 'Did you mean "closest"'),
    ],
)
def test_mistakes_are_named(stored, options, message):
    with pytest.raises(mc.InputError, match=message):
        mc.replay(stored[0], **options)


def test_a_slip_in_the_name_suggests_the_game():
    with pytest.raises(mc.InputError, match=r'neither a game nor a stored run\. Did you mean "survive"'):
        mc.replay("survve")


def test_the_story_fits_80_columns_and_its_command_repeats_it(stored, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    text = run_here("replay", stored[0], "--number", 7).stdout
    *lines, command = text.splitlines()
    assert max(map(len, lines)) <= 80
    assert run(*shlex.split(command)[1:]).stdout == text


def test_a_position_is_written_once_and_never_over_a_file(tmp_path):
    words = (
        "replay",
        "gisborne",
        "--seed",
        1,
        "--position",
        9,
        "--out",
        file := tmp_path / "new" / "nine.toml",
    )
    run_here(*words)
    assert (
        file.read_text()
        == mc.replay("gisborne", seed=1).decision(9).position()
        == run_here(*words[:-2]).stdout
    )
    file.write_text("precious")
    assert "exists already" in run_here(*words, status=2).stderr
    assert file.read_text() == "precious"
    assert "has no decision 999" in run_here(*words[:5], 999, status=2).stderr


def test_a_fault_comes_after_the_story_up_to_it(bots):
    words = ("replay", "gisborne", "--policies", "bots.py:late", "--seed", 1)
    result = run(*words, status=2, **bots)
    assert re.findall(r"Round \d+", result.stdout) == ["Round 1", "Round 2", "Round 3"]
    assert result.stdout.endswith("Seat 1 made no choice in decision 9.\n")
    assert 'the policy "late" returned 99' in result.stderr
    assert "round = 3" in run(*words, "--position", 9, status=2, **bots).stdout
    assert run_json(*words, status=2, **bots)["finished"] is False


def test_a_stored_run_runs_its_policy_file_only_if_trusted(bots):
    run("simulate", "gisborne", "--policies", "bots.py:eager", "--games", 2, "--out", "run", **bots)
    assert "--trust" in run("replay", "run", status=2, **bots).stderr
    assert run_json("replay", "run", "--trust", **bots)["policies"] == ["eager"] * 4


@pytest.mark.skipif(os.name == "nt", reason="sends SIGINT")
def test_ctrl_c_stops_a_policy_that_hangs(bots):
    process = start("replay", "gisborne", "--policies", "bots.py:stuck", **bots)
    try:
        wait_until((bots["cwd"] / "stuck").exists)
        process.send_signal(signal.SIGINT)
        out, err = process.communicate(timeout=60)
    finally:
        process.kill()
    assert (process.returncode, "Round 3" in out, "Traceback" in err) == (130, True, False)


def test_the_code_in_the_guide_runs():
    guide = (Path(__file__).parents[3] / "docs" / "replay.md").read_text(encoding="utf-8")
    exec(re.search(r"```python\n(.*?)```", guide, re.S)[1], names := {})
    assert names["advice"].best in names["game"].decision(5).labels


def test_a_slow_policy_has_a_stand_in_for_the_chart_and_the_method_says_so():
    asked = []

    @mc.policy("gisborne", compiled=False)
    def slow(view, options, params, rng):
        asked.append(view.round)
        return len(options) - 1

    game = mc.replay("gisborne", policies=[slow, "expert"], seed=1, playouts=10)
    in_the_game = len(asked)
    assert "expert stands in for slow" in basis_of(game).chances.method
    assert len(asked) == in_the_game


def test_a_tile_is_told_in_words():
    course = {"start": "M", "tiles": ["|VS>MW<S|"], "removed": 0, "goal": "."}
    settings = {"course": course, "chips.stack": [3]}
    story = mc.replay("gisborne", policies="sprinter", settings=settings, seed=1).story
    assert re.findall(r".* is laid .*", story) == [
        "  A tile is laid on spaces 2 to 8, with a 3-point chip on 5, a village on 2, swamps on 3 and 8, "
        "a wolf on 6, a shortcut from 4 to 7, a river after 1 and a river after 8.",
        "  The goal tile is laid on space 9, with the beach beyond.",
    ]
