import json
import shlex
from functools import partial

import pytest
from support.charts import layout_faults, svg_texts
from support.games import CIRCLE, THROWS
from support.pig import EXACT, PIG
from typer.testing import CliRunner

import meeplecarlo as mc
from meeplecarlo.analysis.compare import play, trial
from meeplecarlo.analysis.compare.variants import usual_variants, variants_of
from meeplecarlo.analysis.result import basis_of
from meeplecarlo.analysis.runs.matches import read_match
from meeplecarlo.analysis.statistics.estimate import Estimate
from meeplecarlo.analysis.statistics.verdicts import judge
from meeplecarlo.cli import app
from meeplecarlo.reports.charts.comparison import comparison_charts
from meeplecarlo.sim.engine.game import find_game


def compare(game, games=2000, seed=1, **options):
    return mc.compare(game, games=games, seed=seed, workers=1, **options)


@pytest.fixture
def seats_only(monkeypatch):
    """Spares a test of many comparisons the measures, which take most of a small one's time."""
    monkeypatch.setattr(play, "_take_effects", lambda session, trial: None)


def holds(figure, truth):
    return figure["low"] <= truth <= figure["high"]


def figures_in(data):
    if isinstance(data, dict) and "estimate" in data:
        return [data]
    inner = data.values() if isinstance(data, dict) else data if isinstance(data, list) else ()
    return [figure for part in inner for figure in figures_in(part)]


@pytest.mark.parametrize("vary", ["goal=100", "players=2", "policy=hold", "policy.at=20", "policy.noise=0"])
def test_a_variant_equal_to_the_baseline_differs_by_exactly_0(vary):
    changes = figures_in(compare(PIG, 50, vary=vary).to_dict()["variants"][1]["change"])
    assert len(changes) > 8
    assert all(figure == {"estimate": 0, "low": 0, "high": 0} for figure in changes)


def test_a_variant_that_only_happens_to_agree_is_not_called_exact():
    # Pig ignores the handicap.
    change = compare(PIG, 200, vary="handicap=[1]").to_dict()["variants"][1]["change"]["seats"][0][
        "win_share"
    ]
    assert change["low"] < change["estimate"] == 0 < change["high"]


def test_pigs_exact_differences_fall_in_their_intervals_at_the_stated_rate(seats_only):
    hits = []
    for seed in range(40):
        variants = compare(PIG, seed=seed, vary="policy.at=10,25", fixed_seats=True).to_dict()["variants"]
        for at, variant in zip((10, 25), variants[1:], strict=True):
            hits.append(holds(variant["change"]["policies"][0]["win_share"], EXACT[at, 20] - EXACT[20, 20]))
    assert sum(hits) >= 71  # 76 are expected


def test_a_rotating_subject_is_set_against_a_table_of_one_policy():
    result = compare(PIG, 40_000, vary="policy.at=10")
    baseline, variant = result.to_dict()["variants"]
    assert (baseline["games"], variant["games"]) == (20_000, 40_000)
    subject, field = variant["change"]["policies"]
    assert (subject["policy"], subject["baseline_policy"], field["policy"]) == ("hold:at=10", "hold", "hold")
    assert holds(subject["win_share"], (EXACT[10, 20] + 1 - EXACT[20, 10]) / 2 - 0.5)
    assert subject["verdict"]["direction"] == -1
    assert result.fairest is None


def test_a_subject_that_joins_the_field_is_at_par_and_a_label_is_never_shared():
    baseline, joined = compare(PIG, policies="hold:at=10,hold", vary="policy.at=20").to_dict()["variants"]
    assert [row["policy"] for row in joined["policies"]] == ["hold"]
    gain = joined["change"]["policies"][0]["win_share"]["estimate"]
    assert gain == pytest.approx(0.5 - baseline["policies"][0]["win_share"]["estimate"])
    labelled = compare(PIG, 10, policies="hold:label=x", vary="policy.at=5").policies
    assert labelled["policy"].to_list() == ["x", "x (2)", "x"]


def test_a_true_effect_right_at_the_tolerance_is_rarely_decided(monkeypatch, seats_only):
    effect = EXACT[20, 20] - EXACT[10, 20]
    monkeypatch.setattr(trial, "judge", partial(trial.judge, tolerance=effect))
    results = [compare(PIG, 1000, seed, vary="policy.at=10", fixed_seats=True) for seed in range(100)]
    assert (
        sum(basis_of(result)[0].share_verdict(1).outcome != "undecided" for result in results) <= 11
    )  # 5 expected


def test_a_fair_game_is_not_called_unfair(seats_only):
    # The game is symmetric. At most 5% of runs may call any of its variants unfair.
    vary = {"policy.noise": [0.4, 0.6, 0.8, 1]}
    results = [compare(CIRCLE, 200, seed, policies=THROWS[0], vary=vary) for seed in range(60)]
    assert sum("unfair" in result.variants["seat_verdict"] for result in results) <= 3


def test_a_planted_handicap_is_found_with_its_sign_and_the_fix_is_confirmed_on_fresh_deals():
    vary = {"handicap": [[0, 0, 0, -5], [0, 0, 0, 0]]}
    result = compare("gisborne", 4000, policies="random", settings={"handicap": [0, 0, 0, 5]}, vary=vary)
    assert result.findings[0].startswith("In the baseline, seat 4 is favoured")
    assert result.seats["verdict"].to_list()[4:] == ["up", "up", "up", "down"] * 2
    assert result.fairest == "handicap=[0, 0, 0, 0]"
    data = result.to_dict()
    assert data["confirmation"]["seed"] != data["seed"]
    assert data["confirmation"]["seats"] != data["variants"][2]["seats"]
    assert data["confirmation"]["change"]["seat_gap_verdict"]["direction"] == -1


def test_finish_round_closes_survives_seat_gap(seats_only):
    result = compare("survive", 12_000, policies="beeline", vary="finish_round=false,true")
    baseline, _, house = result.to_dict()["variants"]
    assert holds(baseline["seat_gap"], 0.064)
    assert house["seat_gap"]["low"] < 0.02
    assert house["change"]["seat_gap"]["high"] < -0.01
    assert result.fairest == "finish_round=true"


def test_the_change_in_par_is_not_taken_for_a_gain():
    twin = "random:label=twin,random"
    data = compare("gisborne", 6000, policies=twin, vary="players=3").to_dict()
    subject = data["variants"][1]["change"]["policies"][0]
    assert subject["win_share"]["estimate"] == pytest.approx(1 / 3 - 1 / 4)
    assert subject["verdict"]["outcome"] == "within"
    assert len(data["variants"][1]["change"]["seats"]) == 3


def test_precision_holds_for_every_variant_whatever_the_workers():
    one, two = (mc.compare(PIG, vary="goal=20,50", precision="2%", seed=1, workers=n) for n in (1, 2))
    assert one.to_dict() == two.to_dict()
    widest = (one.seats["win_share_high"] - one.seats["win_share"]).max()
    assert 0.015 < widest <= 0.02


def test_counts_that_the_settings_do_not_fit_are_left_out_with_a_word():
    variants, notes = usual_variants(read_match("gisborne", settings={"handicap": [0, 0, 0, 5]}))
    assert min(variant.match.players for variant in variants) == 4
    assert any("players=3" in note and "handicap" in note for note in notes)


def test_files_and_presets_are_laid_over_the_baseline(tmp_path):
    (tmp_path / "house.toml").write_text("finish_round = true")
    baseline = read_match("survive", settings={"handicap": [1]})
    _, house, rulebook = variants_of(baseline, sources=[tmp_path / "house.toml", "Rulebook"])
    assert (house.name, house.match.settings.finish_round) == ("house", True)
    assert (rulebook.name, rulebook.match.settings.handicap) == ("rulebook", (1,))
    with pytest.raises(mc.InputError, match='Did you mean "rulebook"'):
        variants_of(baseline, sources=["rulebok"])


def test_out_resumes_and_keeps_labels_as_text(tmp_path, monkeypatch):
    options = {"policies": ["hold:at=15:label=+SUM(A1)", "hold"], "vary": "goal=20,50", "out": tmp_path}
    first = compare(PIG, **options)
    assert "'+SUM(A1)" in (tmp_path / "tables/policies.csv").read_text(encoding="utf-8-sig")
    assert "+SUM(A1)" in " ".join(svg_texts((tmp_path / "charts/subject.svg").read_text()))
    assert [layout_faults(chart) for chart in comparison_charts(first)] == [[], []]
    monkeypatch.setattr("meeplecarlo.analysis.runs.workers.play_chunk", None)
    assert compare(PIG, seed=None, **options).to_dict() == first.to_dict()
    with pytest.raises(mc.InputError, match="another experiment"):
        compare(PIG, **options | {"vary": "goal=30"})


@pytest.mark.parametrize("more", ["--games 1", "--games 40 --vary policy=sprinter --vary players=3..5"])
def test_the_printed_command_repeats_the_comparison(more):
    printed = CliRunner().invoke(app, f"compare gisborne --policies random {more}", catch_exceptions=False)
    command = shlex.split(printed.stdout.splitlines()[-1])[1:]
    assert CliRunner().invoke(app, command).stdout == printed.stdout
    baseline = json.loads(CliRunner().invoke(app, [*command, "--json"]).stdout)["variants"][0]
    alone = json.loads(CliRunner().invoke(app, [*shlex.split(baseline["command"])[1:], "--json"]).stdout)
    assert (alone["seats"], alone["counters"]) == (baseline["seats"], baseline["counters"])


def test_the_games_that_would_decide_are_counted_as_the_option_counts_them(seats_only):
    """Beside variants that rotate, a table of one policy plays only a third of --games."""
    vary = ["policy=random,sprinter", "players=3..5"]
    result = mc.compare("gisborne", policies="random", vary=vary, games=30_000, seed=1)
    verdicts = [seat["verdict"] for each in result.to_dict()["variants"] for seat in each["change"]["seats"]]
    needed = [verdict["games_needed"] for verdict in verdicts]
    assert any(needed)
    assert needed == [judge(Estimate(**verdict["effect"]), 30_000).games_needed for verdict in verdicts]


def test_a_folder_goes_on_without_a_preset_that_is_newer(tmp_path, monkeypatch, seats_only, undrawn):
    with monkeypatch.context() as earlier:
        earlier.delitem(find_game("survive").presets, "as_written")
        begun = compare("survive", 5, policies="random", out=tmp_path)
    assert compare("survive", 5, policies="random", out=tmp_path).to_dict() == begun.to_dict()
    assert "as_written" in compare("survive", 5, policies="random").variants["variant"]


def until_decided(new, old, **options):
    table = [f"hold:at={old}", "hold:at=20:label=rival"]
    return mc.compare(
        PIG, policies=table, vary=f"policy.at={new}", until_decided=True, **{"seed": 1} | options
    )


@pytest.mark.parametrize(
    ("new", "old", "outcome", "words"),
    [(20, 10, "better", "is better than"), (10, 20, "not better", "is worse than")],
)
def test_a_sequential_test_stops_early_with_the_exact_answer_in_its_interval(new, old, outcome, words):
    result = until_decided(new, old)
    data, gain = result.to_dict(), 0.5 - (EXACT[10, 20] + 1 - EXACT[20, 10]) / 2
    assert result.outcome == outcome and words in result.findings[0] and data["deals"] < 1_000
    assert data["test"]["change"]["low"] < gain * (1 if new > old else -1) < data["test"]["change"]["high"]
    assert until_decided(new, old, workers=1).to_dict() == data


def test_a_sequential_test_may_run_out_of_games_and_then_goes_on(tmp_path, undrawn):
    first = until_decided(25, 20, games=100, gain="2%", out=tmp_path)
    assert first.outcome == "undecided" and "ran out" in first.findings[0]
    whole = until_decided(25, 20, gain="2%", out=tmp_path)
    again = CliRunner().invoke(app, [*shlex.split(whole.command)[1:], "--json"])
    assert whole.outcome != "undecided" and json.loads(again.stdout) == whole.to_dict()
    (chart,) = comparison_charts(whole)
    assert whole.findings[0] == f"{chart.title}." and list(whole.tables) == ["test"]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"vary": "policy.at=10,30"}, "one policy against another"),
        ({"vary": "goal=50"}, "one policy against another"),
        ({"vary": "policy=hold"}, "same as the baseline"),
        ({"precision": 0.01}, "does not go with --precision"),
        ({"gain": 2}, 'the gain must be .* Did you mean "2%"'),
        ({"gain": 0.01, "until_decided": False}, "--gain goes with"),
    ],
)
def test_a_sequential_test_refuses_what_it_cannot_answer(options, words):
    with pytest.raises(mc.InputError, match=words):
        mc.compare(PIG, **{"vary": "policy.at=10", "until_decided": True} | options)
