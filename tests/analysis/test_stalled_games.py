"""Games that do not end: every result says so first, judges no seat, and keeps within the rules' bounds."""

import re

import pytest
from support.reporting import tiny_report

import meeplecarlo as mc
from meeplecarlo.analysis.phrases import with_truncation
from meeplecarlo.analysis.result import basis_of
from meeplecarlo.reports.charts.comparison import comparison_charts

# Nobody has a card, so all camp on the jetty and the tie-break gives every game to seat 1.
STALLED = {"start_hand": 0, "camp_refill": 0, "max_rounds": 30}
TABLE = {"policies": "random", "seed": 1, "settings": STALLED}
VERDICT_ON_SEATS = re.compile(
    r"favoured|seats are (not |un)?fair\b(?!:)|Furthest from par|Seat makes|won most"
)


def test_a_run_judges_no_seat():
    data = mc.simulate("gisborne", **TABLE, games=400).to_dict()
    assert data["seats"][0]["win_share"]["estimate"] == 1
    assert data["findings"] == [
        "400 of 400 games did not end, and were truncated and scored as they stood.",
        "The seats cannot be judged, since too many games did not end.",
    ]
    assert (data["seat_verdict"]["outcome"], data["seat_verdict"]["games_needed"]) == ("undecided", None)


def test_a_stray_truncated_game_is_told_last():
    assert with_truncation(["Fair."], 0, 1000) == ["Fair."]
    assert [with_truncation(["Fair."], count, 1000).index("Fair.") for count in (9, 10)] == [0, 1]


@pytest.mark.parametrize(
    "ask",
    [
        lambda: mc.compare("gisborne", **TABLE, vary="max_rounds=20", games=400),
        lambda: mc.worth("gisborne", **TABLE, only="never_box,no_rivers", games=40),
        lambda: mc.tournament("gisborne", pool="random,sprinter", seed=1, settings=STALLED, games=40),
        lambda: mc.replay("gisborne", **TABLE),
    ],
    ids=["compare", "worth", "tournament", "replay"],
)
def test_it_is_the_first_finding(ask):
    findings = ask().findings
    assert "did not end, and w" in findings[0]
    assert not VERDICT_ON_SEATS.search(" ".join(findings))


def test_a_variant_that_stalls_is_not_judged_and_cannot_be_the_fairest():
    result = mc.compare(
        "gisborne", policies="random", vary="start_hand=5", games=400, seed=1, settings=STALLED
    )
    assert result.fairest is None
    assert comparison_charts(result)[0].title.startswith("The seats cannot be judged")
    # Cut short and with no handicap, the variant has the smaller gap.
    options = {"policies": "random", "settings": {"handicap": [9]}, "games": 2000, "seed": 1}
    result = mc.compare("gisborne", vary=["max_rounds=10", "handicap=[0]"], **options)
    assert result.findings[0].startswith("With max_rounds")
    assert result.variants["seat_gap"].arg_min() == 1
    assert result.fairest == result.variants["variant"][0]
    assert result.variants["seat_verdict"].to_list() == ["unfair", "undecided"]
    assert {result.variants["seat_gap_verdict"][1], *result.seats["verdict"][4:]} == {"undecided"}


def test_a_report_judges_no_seat():
    report = tiny_report("gisborne", **TABLE)
    assert "did not end, and were truncated" in report.findings[0]
    blocks = [block for section in basis_of(report).sections for block in section.blocks]
    texts = [getattr(block, "title", block) for block in blocks]
    assert not VERDICT_ON_SEATS.search(" ".join([*report.findings, *map(str, texts)]))
    for name in ("gaps_by_skill", "gaps_by_count"):
        assert set(report.tables[name].select("verdict", "best_seat").rows()) == {("undecided", None)}


def test_intervals_stop_at_what_the_rules_allow():
    options = TABLE | {"settings": STALLED | {"handicap": [0, -2]}, "games": 3}
    run = mc.simulate("gisborne", **options)
    assert run.counters["mean_high"][:2].to_list() == [30, 120]
    assert run.seats["score_low"].to_list() == [0, -2, 0, 0]
    assert run.measures["drama"].filter(measure="length")["mean_high"].item() == 30
    assert run.measures["drama"].filter(measure="winning_score")["mean_low"].item() == 0
    change = mc.compare("gisborne", vary="max_rounds=100", **options).counters.filter(counter="rounds")
    assert change["change_high"][1] == 99
    one = mc.simulate("survive", policies="beeline", games=1, seed=1)
    assert one.counters["mean_high"][0] == 40


def test_a_run_of_long_stalled_games_has_the_measures_of_its_first_few(tmp_path):
    options = TABLE | {"settings": STALLED | {"max_rounds": 10_000}}
    mc.simulate("gisborne", **options, games=26, out=tmp_path)
    run = mc.load(tmp_path)
    assert run.details["finishes"]["game"].unique().to_list() == list(range(1, 25))
    assert run.measures["lengths"].select("length", "out_of").rows() == [(10_000, 24)]


def test_a_very_long_game_is_charted_at_fewer_points():
    game = mc.replay("gisborne", policies="random", seed=1, playouts=2)
    story = basis_of(game).story
    story.decisions *= 40_000 // len(story.decisions)
    assert 3 <= game.chances["step"].n_unique() <= 6
