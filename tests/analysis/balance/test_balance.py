import json
import shlex
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from support.charts import layout_faults, svg_texts
from support.pig import PIG
from typer.testing import CliRunner

import meeplecarlo as mc
from meeplecarlo.analysis.balance import proof
from meeplecarlo.analysis.balance.goals import read_targets
from meeplecarlo.analysis.compare.readings import read
from meeplecarlo.analysis.runs.matches import read_match
from meeplecarlo.analysis.runs.progress import Watcher, watcher
from meeplecarlo.analysis.runs.session import Session
from meeplecarlo.cli import app
from meeplecarlo.reports.charts.balance import balance_charts
from meeplecarlo.sim.engine.registry import made_games

FAIR = {"jetty_order": "random"}


def balance(game, games=2000, seed=1, **options):
    return mc.balance(game, **{"games": games, "seed": seed, "workers": 1, "adapt": False} | options)


def turns(goal):
    return mc.simulate(PIG, settings={"goal": goal}, games=20_000, seed=99).counters["mean"][0]


@pytest.fixture(scope="module")
def planted(tmp_path_factory):
    out = tmp_path_factory.mktemp("planted")
    table = {"policies": "random", "settings": FAIR | {"handicap": [0, 0, 0, 5]}}
    return balance("gisborne", 3000, out=out, **table), out


def test_a_planted_handicap_is_undone(planted):
    result, out = planted
    first = result.to_dict()["fixes"][0]
    assert first["settings"] == result.settings == {"handicap": []}
    assert first["seat_gap"]["low"] == 0 < 0.2 < result.to_dict()["baseline"]["seat_gap"]["low"]
    assert first["text"] in result.findings[0] + result.findings[1]
    assert [row["level"] for row in first["levels"]] == ["random", "careless random", "sprinter"]
    fixed = mc.simulate("gisborne", policies="random", rules=out / "fix.toml", games=1)
    assert fixed.to_dict()["settings_changed"] == FAIR


def test_the_charts_can_be_read(planted):
    charts = balance_charts(planted[0])
    assert [(planted[1] / "charts" / f"{chart.name}.png").exists() for chart in charts] == [True, True]
    assert [layout_faults(chart) for chart in charts] == [[], []]
    assert {"as it is", "1", "How much it disturbs play"} <= set(svg_texts(charts[0].svg()))


def test_nothing_is_recommended_for_a_fair_game():
    results = [balance("gisborne", 100, seed, policies="random", settings=FAIR) for seed in range(20)]
    assert [result.to_dict()["fixes"] for result in results] == [[]] * 20
    assert all(result.findings[0].startswith("No change is recommended") for result in results)


def test_a_game_that_meets_its_goal_needs_nothing_and_gets_no_file(tmp_path, undrawn):
    result = balance(PIG, 400, target="turns=..30", out=tmp_path)
    assert result.findings[0].startswith("Nothing is needed")
    assert (result.to_dict()["needed"], result.settings) == (False, {})
    assert not (tmp_path / "fix.toml").exists()


def test_a_game_with_no_levers_gets_a_handicap_that_makes_it_fair():
    result = balance(PIG, 30_000)
    again = mc.simulate(PIG, settings=result.settings, games=200_000, seed=99)
    assert list(result.settings) == ["handicap"]
    assert again.to_dict()["seat_gap"]["high"] < 0.02


@pytest.mark.parametrize("goal", [37, 260])
def test_a_planted_target_is_met_within_a_long_range(goal):
    low, high = turns(goal) * 0.98, turns(goal) * 1.02
    result = balance(PIG, target={"turns": (low, high)}, vary="goal=1..400")
    first = result.to_dict()["fixes"][0]
    assert first["verdict"].endswith(("works", "work"))
    assert low < turns(first["settings"]["goal"]) < high
    assert ("longer" in first["marks"], "luckier" in first["marks"]) == (goal > 100, goal < 100)


def test_of_all_the_values_that_meet_an_open_target_it_takes_a_near_one():
    result = balance(PIG, 1000, settings={"goal": 20}, target=f"turns={turns(60)}..", vary="goal=1..1000")
    assert 60 <= result.settings["goal"] < 75
    assert len(result.fixes) == 1


def test_rules_that_stall_are_not_judged_but_may_be_mended():
    table = {"policies": "sprinter", "settings": {"max_rounds": 5}, "target": "rounds=..30"}
    stuck, mended = (balance("gisborne", 40, vary=vary, **table) for vary in (None, "max_rounds=6,100"))
    assert "did not end" in stuck.findings[0]
    assert (stuck.settings, mended.settings) == ({}, {"max_rounds": 100})


def test_of_two_that_work_the_less_disturbing_comes_first_and_weak_players_are_checked():
    result = balance(PIG, target=f"turns={turns(140)}..{turns(175)}", vary="goal=170,300,150,110")
    fixes = result.to_dict()["fixes"]
    assert [(fix["settings"]["goal"], fix["verdict"]) for fix in fixes] == [
        (150, "works"),
        (170, "works"),
        (110, "is not enough"),
    ]
    assert fixes[0]["overshoots"] == ["careless hold"]
    assert any("overshoots for weak players" in finding for finding in result.findings)


def test_it_says_when_nothing_is_enough():
    nearer, none = (balance(PIG, 400, target="turns=2..3", vary=vary) for vary in ("goal=60,80", "goal=120"))
    assert (nearer.settings, none.settings) == ({"goal": 60}, {})
    assert nearer.fixes["verdict"][0] == "is not enough"
    assert all(result.findings[0].startswith("Nothing tried is enough") for result in (nearer, none))


def test_levers_are_combined_where_none_is_enough_alone():
    table = {"policies": "sprinter", "seed": 99, "games": 2000}
    both = {"course.removed": 3, "cards.gold.refill": 1}
    measured = mc.compare("gisborne", vary={key: [value] for key, value in both.items()}, **table)
    truth = measured.to_dict()["variants"][1]["measures"]
    target = {
        name: (truth[name]["estimate"] * 0.96, truth[name]["estimate"] * 1.04)
        for name in ("length", "gold_share")
    }
    first = balance("gisborne", 600, policies="sprinter", target=target).to_dict()["fixes"][0]
    assert first["verdict"].endswith(("works", "work"))
    assert len(first["settings"]) > 1


def test_seats_overshoot_only_when_the_favour_has_changed_sides():
    matches = [read_match(PIG, seed=1, settings={"handicap": [0, points]}) for points in (0, 2, 50)]
    with Session(workers=1) as session:
        usual, too_little, too_much = read(session, "step", matches, [], 10_000)
    (fair,) = read_targets(PIG, None)
    assert [proof._overshoots(fair, usual, usual, each) for each in (too_little, too_much)] == [False, True]


def test_a_fix_that_is_shown_to_fail_with_strong_players_does_not_count_as_working():
    fix = balance(PIG, 400, target="turns=8..14", vary="goal=50")._basis.fixes[0]
    failing = replace(fix.levels[0], after=fix.levels[0].before)
    weak, strong = (
        replace(fix, levels=[fix.levels[0], replace(failing, is_weak=each)]) for each in (True, False)
    )
    assert (fix.works, weak.works, strong.works) == (True, True, False)
    assert weak.rank < strong.rank


class Impatient(Watcher):
    def __init__(self, patience):
        self.patience, self.played, self.expected = patience, 0, 0

    def expect(self, games):
        self.expected = games

    def advance(self, games):
        self.played += games
        if self.played > self.patience:
            raise KeyboardInterrupt


def test_an_interrupted_search_goes_on_to_the_same_result(tmp_path, undrawn, monkeypatch):
    options = {"games": 300, "target": "turns=8..14", "vary": "goal=20..90", "adapt": True}

    def search(patience, **more):
        token = watcher.set(bar := Impatient(patience))
        try:
            return balance(PIG, **options, **more).to_dict(), bar
        finally:
            watcher.reset(token)

    whole, bar = search(10**9, workers=2)
    assert bar.played == bar.expected == whole["games"]
    assert whole["fixes"][0]["levels"][-1]["level"] == "a trained network"
    for part in (0.3, 0.85):
        with pytest.raises(KeyboardInterrupt):
            search(whole["games"] * part, out=tmp_path)
    assert search(10**9, out=tmp_path)[0] == whole
    monkeypatch.setattr("meeplecarlo.analysis.runs.session.Session.play", None)
    assert search(10**9, out=tmp_path)[0] == whole
    with pytest.raises(mc.InputError, match="another experiment: its targets"):
        balance(PIG, **options | {"target": "turns=8..15"}, out=tmp_path)


def test_an_edited_file_is_kept_and_the_command_names_the_new_one(tmp_path, undrawn):
    words = [
        *shlex.split("balance pig --target turns=8..14 --vary goal=50 --games 200 --no-adapt --out"),
        str(tmp_path),
    ]
    assert "fix.toml" in CliRunner().invoke(app, words).stdout
    (tmp_path / "fix.toml").write_text("goal = 51")
    assert "fix.new.toml" in CliRunner().invoke(app, words).stdout
    assert (tmp_path / "fix.toml").read_text() == "goal = 51"


def test_the_command_prints_its_fixes_and_repeats_itself():
    words = [
        "balance",
        "pig",
        "--target",
        "turns=8..14",
        "--vary",
        "goal=20..90",
        "--games",
        "200",
        "--no-adapt",
    ]
    runner = CliRunner()
    data = json.loads(runner.invoke(app, [*words, "--json"]).stdout)
    again = shlex.split(data["command"])[1:]
    assert json.loads(runner.invoke(app, [*again, "--json"]).stdout) == data
    shown = " ".join(runner.invoke(app, again).stdout.split())
    goal = data["fixes"][0]["settings"]["goal"]
    assert (
        f"Play with goal = {goal}, not 100 (The points that win). --set goal={goal} turns Before After"
        in shown
    )


def test_a_folder_of_format_1_goes_on_and_its_fix_plays(tmp_path, monkeypatch, undrawn):
    stored = Path(__file__).parents[2] / "formats" / "balance-1"
    fixed = mc.simulate(PIG, rules=stored / "fix.toml", games=1).to_dict()["settings_changed"]
    shutil.copytree(stored, tmp_path, dirs_exist_ok=True)
    monkeypatch.setattr(Session, "play", None)
    monkeypatch.setitem(made_games, "pig", PIG)
    unfiled = replace(PIG, source=None)  # as a shipped game, whose folders sign no file
    again = balance(unfiled, 200, target="turns=8..14", vary="goal=50", out=tmp_path)
    assert again.settings == fixed == {"goal": 50}
