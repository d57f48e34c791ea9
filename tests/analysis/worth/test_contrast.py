import json
import shlex

import numpy as np
import polars as pl
import pytest
from scipy import stats
from typer.testing import CliRunner

import meeplecarlo as mc
from meeplecarlo.analysis.runs.interrupts import Interrupted
from meeplecarlo.analysis.runs.manifest import StoredMatch
from meeplecarlo.analysis.runs.session import Session
from meeplecarlo.analysis.worth.play import worth
from meeplecarlo.cli import app

# Nobody has a card or a point, so the tie goes to seat 1 unless a gift breaks it.
STANDSTILL = {"max_rounds": 1, "start_hand": 0}
FEW = {"policies": "random", "games": 200, "seed": 1}
CHANGE = ("worth_change", "worth_change_low", "worth_change_high")


def standstill(only, **options):
    return worth("gisborne", only=only, policies="random", settings=STANDSTILL, games=1200, seed=1, **options)


def told(result, words):
    return any(words in finding for finding in result.findings)


def test_a_variant_that_makes_a_gift_worthless_takes_all_its_worth():
    result = standstill("boxed_card", vary="handicap=[0,0,0,5]")
    assert result.variants.select("worth", "worth_change", "verdict").row(0) == (0, -0.75, "down")
    assert result.variants.select("score_worth", "score_worth_change").row(0) == (1, 0)
    assert told(result, "a head start of 1 point falls by 75.0 points")
    assert told(result, "Many games did not end, which colours the worths of: baseline")


def test_another_number_of_players_changes_a_sure_win_by_the_change_in_par():
    result = standstill("boxed_card", vary="players=3,5")
    assert result.variants["worth_change"].to_list() == pytest.approx([1 / 4 - 1 / 3, 1 / 4 - 1 / 5])
    assert result.variants.select("games", "verdict").rows() == [(1200, "down"), (2000, "up")]
    assert (result.to_dict()["games"], result.partial) == (2 * (1200 + 1600 + 2000), False)
    assert told(result, "par is 20% and not 25%")


def test_only_the_baseline_itself_is_known_to_change_nothing():
    result = worth("gisborne", only="boxed_card", vary="max_rounds=200,9999", **FEW | {"games": 2400})
    same, idle = result.variants.select(*CHANGE, "verdict").rows()
    assert same == (0, 0, 0, "small")
    assert idle[1] < idle[0] == 0 < idle[2]
    assert result.to_dict()["games"] == 4 * 2400
    assert told(result, "max_rounds=200 is the same as the baseline")
    assert told(result, "With max_rounds=9999, there is no change that matters")


def test_each_worth_is_that_of_the_same_experiment_without_variants():
    options = {"only": "extra_gold_4,no_wolves", **FEW}
    result = worth("gisborne", vary={"camp_refill": [4]}, **options)
    before, after = (worth("gisborne", settings={"camp_refill": count}, **options) for count in (2, 4))
    assert result.changes.equals(before.changes)
    assert result.side_effects.equals(before.side_effects)
    assert result.variants["worth_low"].to_list() == after.changes["win_share_change_low"].to_list()
    assert ("variants" in before.to_dict(), "variants" in before.tables) == (False, False)
    assert before.variants.schema == result.variants.schema


def test_a_change_has_the_paired_interval_of_its_stored_games_over_all_comparisons(tmp_path):
    options = FEW | {"games": 2000, "out": tmp_path}
    result = worth("gisborne", only="extra_gold_3,extra_gold_4", vary="camp_refill=2,3,4", **options)

    def wins(pattern):
        (run,) = (tmp_path / "runs").glob(pattern)
        games = StoredMatch(run).match().play(0, 2000)
        shares = games["won"][:, :4] / games["won"][:, :4].sum(axis=1, keepdims=True)
        return shares[games["entrant"][:, :4] == 0].reshape(-1, 4).mean(axis=1)

    deals = wins("extra_gold_4-*_4-*") - wins("baseline-*_4-*") - wins("extra_gold_4") + wins("baseline")
    interval = stats.ttest_1samp(deals, 0).confidence_interval(1 - 0.05 / 4)
    assert result.variants.select(*CHANGE).row(-1) == pytest.approx((np.mean(deals), *interval))
    assert told(result, "With camp_refill=4, it is undecided")


def test_what_only_one_side_has_is_measured_there_and_has_no_change():
    only = "extra_gold_3,extra_gold_4,extra_gold_6"
    result = worth("gisborne", only=only, vary="cards.gold.values=[4,6]", **FEW)
    assert result.changes["intervention"].to_list() == ["extra_gold_3", "extra_gold_4"]
    rows = result.variants.select("intervention", pl.col("worth", "worth_change").is_null()).rows()
    assert rows == [("extra_gold_4", False, False), ("extra_gold_6", False, True)]
    assert told(result, "an extra gold 3, which only the baseline has")
    assert told(result, "an extra gold 6, which the baseline lacks")


def test_a_new_subject_is_not_compared_where_its_rivals_differ_too():
    result = worth("gisborne", only="boxed_card,no_wolves", vary="policy=sprinter", **FEW)
    assert result.variants["worth_change"].is_null().to_list() == [False, True]
    assert told(result, "a course without wolves, since the rivals are weakened on one side only")


def test_a_ban_that_loses_everything_is_not_said_to_change_with_par():
    result = worth("gisborne", only="never_gold", vary="players=5", games=800, seed=1)
    assert told(result, "too few to show what the variant does")
    assert not told(result, "rises")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"only": "extra_gold_3", "vary": "cards.gold.values=[4,6]"}, "no worth has a change"),
        ({"only": "extra_gold_6", "vary": "cards.gold.values=[4,6]"}, "no worth has a change"),
        ({"vary": "camp_refill=1..50"}, "The limit is 1,000"),
        ({"vary": "players=9"}, 'variant "players=9"'),
        ({"variant": "defualt"}, "default"),
    ],
)
def test_what_cannot_be_compared_is_refused_before_anything_is_written(options, message, tmp_path):
    with pytest.raises(mc.InputError, match=message):
        worth("gisborne", out=tmp_path / "new", **options, **FEW)
    assert not (tmp_path / "new").exists()


def test_a_folder_takes_variants_later_resumes_them_and_notices_an_edited_file(
    tmp_path, monkeypatch, undrawn
):
    (rules := tmp_path / "=house.toml").write_text("camp_refill = 4\n")
    options = {"only": "boxed_card", "out": tmp_path / "out", **FEW}
    worth("gisborne", **options)
    first = mc.worth("gisborne", variant=rules, **options)
    assert "'=house," in (tmp_path / "out/tables/variants.csv").read_text(encoding="utf-8")
    with monkeypatch.context() as patch:
        patch.delattr("meeplecarlo.analysis.runs.workers.Threads.submit")
        assert worth("gisborne", variant=rules, **options).to_dict() == first.to_dict()
    rules.write_text("camp_refill = 1\n")
    edited = worth("gisborne", variant=rules, **options).to_dict()
    assert edited == worth("gisborne", variant=rules, **options | {"out": None}).to_dict() != first.to_dict()


def test_the_command_repeats_it():
    result = worth(
        "gisborne", only="boxed_card", variant="default", vary="policy.noise=0.5", fixed_seats=True, **FEW
    )
    again = CliRunner().invoke(app, [*shlex.split(result.command)[1:], "--json"])
    assert json.loads(again.stdout) == result.to_dict()
    assert result.variants["variant"].to_list() == ["default", "policy.noise=0.5"]


def test_an_interruption_gives_the_changes_that_were_played(monkeypatch):
    play = Session.play

    def stop_at_the_hexes(session, matches, deals, hear):
        if "hex_G4" in matches:
            raise Interrupted
        play(session, matches, 2, hear)

    monkeypatch.setattr(Session, "play", stop_at_the_hexes)
    with pytest.raises(KeyboardInterrupt) as caught:
        worth("survive", policies="random", seed=1, only="wait,hex_G4", vary="finish_round=true")
    data = caught.value.partial.to_dict()
    assert (data["partial"], [row["intervention"] for row in data["variants"]]) == (True, ["wait"])
