"""What a report says of figures that are planted in its evidence."""

from dataclasses import replace

import numpy as np
import pytest
from support.reporting import tiny_report

from meeplecarlo.analysis.games.gisborne.claims import contrasts
from meeplecarlo.analysis.report.checks import outcomes
from meeplecarlo.analysis.report.claims import above, all_of, among_rivals, below
from meeplecarlo.analysis.report.evidence import Advice, Check
from meeplecarlo.analysis.report.lab import Lab
from meeplecarlo.analysis.report.result import Report
from meeplecarlo.analysis.result import basis_of
from meeplecarlo.analysis.runs.matches import read_match
from meeplecarlo.analysis.runs.session import Session
from meeplecarlo.analysis.simulate.findings import findings
from meeplecarlo.analysis.simulate.summary import Summary
from meeplecarlo.analysis.statistics.estimate import Estimate, clear_best
from meeplecarlo.analysis.statistics.moments import Moments

FAIR, LAST_BEST, FIRST_BEST = (250, 250, 250, 250), (200, 240, 260, 300), (300, 260, 240, 200)


@pytest.fixture(scope="module")
def gisborne():
    return basis_of(tiny_report("gisborne")).evidence


@pytest.fixture(scope="module")
def survive():
    return basis_of(tiny_report("survive")).evidence


def seats(evidence, wins, times=50):
    summary = Summary(evidence.design)
    table = np.repeat(np.eye(4, summary.columns.width), np.multiply(wins, times), axis=0)
    summary.moments, summary.games = Moments.of(table, 4), len(table)
    return summary


def planted(evidence, usual, strong=None, assumed=None, times=50, **more):
    master = replace(evidence.strong, summary=seats(evidence, strong or usual, times))
    other = evidence.assumption[0], seats(evidence, assumed or usual, times)
    return Report(
        replace(evidence, summary=seats(evidence, usual, times), strong=master, assumption=other, **more)
    )


def about(figure, margin=0.005):
    return Estimate(figure, figure - margin, figure + margin)


GAP = "10.0 more games in 100 (9.2 to 10.8)"


@pytest.mark.parametrize(
    ("tables", "said"),
    [
        ({"usual": LAST_BEST}, f"The seats are unfair. Seat 4 wins {GAP} than seat 1."),
        ({"usual": (200, 201, 299, 300)}, f"The seats are unfair. The best seat wins {GAP} than the worst."),
        (
            {"usual": LAST_BEST, "assumed": FAIR},
            "seat 1. The cause is the assumed order on the jetty: with lots drawn it is fair.",
        ),
        ({"usual": LAST_BEST, "strong": FAIR}, "seat 1. But with master it is fair: 0.0 (0.0 to 0.8)."),
        (
            {"usual": LAST_BEST, "strong": FIRST_BEST},
            "But with master seat 1 is favoured, by 10.0 (9.2 to 10.8).",
        ),
        ({"usual": LAST_BEST, "strong": (225, 245, 255, 275)}, "seat 1. With master, 5.0 (4.2 to 5.8)."),
        (
            {"usual": FAIR},
            "The seats are fair. The best seat wins 0.0 more games in 100 (0.0 to 0.8) than the worst.",
        ),
    ],
)
def test_the_verdict_on_the_seats(gisborne, tables, said):
    assert planted(gisborne, **tables).findings[0].endswith(said)


@pytest.mark.parametrize(
    ("tables", "said"),
    [
        ({"usual": FAIR}, "No fix is needed."),
        ({"usual": FAIR, "times": 1}, "No fix is shown to be needed."),
        ({"usual": FAIR, "strong": LAST_BEST}, "No fix is needed, except with master."),
    ],
)
def test_fair_seats_need_no_fix(gisborne, tables, said):
    assert basis_of(planted(gisborne, **tables)).answers[2].findings[0].lead == said


def test_seats_that_are_tied_within_chance_are_not_ranked(gisborne):
    assert findings(seats(gisborne, (200, 201, 299, 300)))[0].startswith(
        "Seats 3 and 4 are favoured: the best seat's win share is 10.0 points (9.2 to 10.8) above that of "
        "the worst seat."
    )
    assert findings(seats(gisborne, LAST_BEST))[0].endswith("above that of seat 1, the worst.")
    assert planted(gisborne, (200, 201, 299, 300)).tables["gaps_by_skill"]["best_seat"][0] is None
    figures = {"F3": about(0.3), "H10": about(0.295), "F7": about(0.2)}
    assert (clear_best(figures), clear_best(figures, least=True)) == (None, "F7")


def test_a_finding_that_flips_says_so(gisborne):
    unfair, fair, unsure = Estimate(0.3, 0.2, 0.4), Estimate(0.01, 0, 0.015), Estimate(0.02, 0, 0.04)
    figures = {"long tiles": unfair, "rich chips": fair, "no wolves": unsure}
    check = Check("seats", "whether it is fair", {1: "it is unfair", 0: "it is fair"}, "Gap", unfair, figures)
    assert list(outcomes(check).values()) == ["same", "different", "undecided"]
    report = planted(gisborne, LAST_BEST, checks={"seats": check})
    assert report.findings[0].endswith("than seat 1. But with rich chips it is fair.")


def test_the_jetty_is_told_once_though_it_is_among_the_checks_too(gisborne):
    case = gisborne.assumption[0].words
    check = Check("seats", "", {1: "it is unfair", 0: "it is fair"}, "Gap", about(0.1), {case: about(0.006)})
    assert planted(gisborne, LAST_BEST, assumed=FAIR, checks={"seats": check}).findings[0].count("jetty") == 1


@pytest.mark.parametrize(
    ("strong", "said"),
    [
        (0.105, "costs 10.0 wins in 100 (9.5 to 10.5)."),
        (0.05, "With master, it costs 5.0 (4.5 to 5.5)."),
        (0, "With master, no cost is shown: 0.0 (-0.5 to 0.5)."),
    ],
)
def test_advice_says_where_master_disagrees(survive, strong, said):
    habit = next(each.intervention for each in survive.effects("habits") if each.intervention.name == "wait")
    advice = [Advice(habit, "Leave early.", about(0.1, 0.00501), about(strong, 0.00501))]
    found = Report(replace(survive, advice=advice, tips=None)).findings
    (told,) = (each for each in found if each.startswith("Leave early."))
    assert told.endswith(said)


def test_a_claim_is_ruled_on_its_whole_interval_and_on_all_rivals():
    gain, loss, unsure = about(0.01), about(-0.01), about(0.001)
    assert [above(each) for each in (gain, loss, unsure)] == ["holds", "does not hold", "undecided"]
    assert [below(gain), below(loss), below(gain, 0.2)] == ["does not hold", "holds", "holds"]
    assert all_of("holds", "undecided") == "undecided"
    assert all_of("undecided", "does not hold") == "does not hold"
    rulings = [("holds", "holds"), ("holds", "undecided"), ("holds", "does not hold")]
    assert [among_rivals("", "", *each).label for each in rulings] == ["holds", "undecided", "it depends"]


def verdict_on(evidence, words, **changes):
    claims = Report(replace(evidence, **changes)).claims
    return claims.filter(claims["claim"].str.contains(words))["verdict"].item()


def test_camping_pays_for_a_bot_that_never_camps(gisborne):
    match = read_match("gisborne", "sprinter", seed=1)
    with Session() as session:
        gain = Lab(session).contrast(contrasts(match)["camping"], 8000)
    assert verdict_on(gisborne, "Camping", contrasts=gisborne.contrasts | {"camping": gain}) == "holds"


def test_the_warning_against_a_dash_falls_if_waiting_costs_whatever_is_observed(survive):
    habit = next(each.intervention for each in survive.effects("habits") if each.intervention.name == "wait")
    for cost, fails in ((0.1, True), (-0.1, False)):
        verdict = verdict_on(survive, "early dash", advice=[Advice(habit, "", about(cost), None)])
        assert (verdict == "does not hold") == fails


def test_nobody_is_caught_where_nobody_leads():
    assert (
        tiny_report("survive", policies="random")
        .findings[2]
        .startswith("A lead at half time is not shown to count.")
    )


def test_the_map_is_of_explorers_placed_by_lot(survive):
    assert Report(survive).tables["saved_by_hex"].equals(survive.by_lot.tables["saved_by_hex"])
    assert not survive.by_lot.tables["saved_by_hex"].equals(survive.shown.tables["saved_by_hex"])
