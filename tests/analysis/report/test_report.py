from dataclasses import replace

import pytest
from support.reporting import SMALL_ISLAND, TINY_THOROUGH, tiny_report

import meeplecarlo as mc
from meeplecarlo.analysis.report import trust
from meeplecarlo.analysis.report.claims import above, all_of, below
from meeplecarlo.analysis.report.evidence import Check
from meeplecarlo.analysis.report.lab import Contrast, Lab, lone
from meeplecarlo.analysis.report.result import Report
from meeplecarlo.analysis.result import basis_of
from meeplecarlo.analysis.runs.interrupts import Interrupted
from meeplecarlo.analysis.runs.matches import read_match
from meeplecarlo.analysis.runs.progress import Watcher, watcher
from meeplecarlo.analysis.runs.session import Session
from meeplecarlo.analysis.statistics.estimate import Estimate
from meeplecarlo.analysis.worth.play import worth
from meeplecarlo.analysis.worth.study import Study
from meeplecarlo.sim.engine.game import find_game
from meeplecarlo.sim.policies.bots import is_slow
from meeplecarlo.sim.policies.restricted import restrict


@pytest.fixture(scope="module")
def handicapped():
    return tiny_report("gisborne", settings={"handicap": [0, 0, 0, 5]})


def prose(report):
    return " ".join(
        block for section in basis_of(report).sections for block in section.blocks if isinstance(block, str)
    )


def test_a_handicap_is_the_first_finding_and_rules_out_a_player_count(handicapped):
    assert handicapped.findings[0].startswith("Seat 4 is favoured")
    assert len(handicapped.findings) <= 8
    assert handicapped.tables["gaps_by_count"]["players"].to_list() == ["4 players", "5 players"]
    assert 'Games of 3 are left out: "handicap" has 5 for seat 4' in prose(handicapped)


def test_findings_follow_the_rules():
    report = tiny_report("gisborne", settings={"handicap": [0, 20]}, players=3)
    assert report.findings[0].startswith("Seat 2 is favoured")


def test_a_lesser_effort_says_what_it_left_out(handicapped):
    assert "leaves out: the check under other values of the assumed settings" in prose(handicapped)
    assert any("search" in words for words in handicapped.to_dict()["left_out"])


@pytest.mark.parametrize(
    ("game", "options", "claims", "charts"),
    [
        ("gisborne", {"players": 5}, 7, {"worth_cards", "worth_terrain", "colours", "camps", "boxing"}),
        ("survive", {"players": 2, "settings": SMALL_ISLAND}, 9, {"worth_hexes", "worth_berths", "losses"}),
    ],
)
def test_a_thorough_report_leaves_nothing_out(game, options, claims, charts):
    report = tiny_report(game, TINY_THOROUGH, **options)
    assert report.to_dict()["left_out"] == []
    assert len(report.claims) == claims
    assert charts <= set(report.tables)
    assert report.tables["upsets"]["stronger"].to_list() == ["careless expert", "expert", "search"]
    assert len(report.tables["check_habit"]) > 3
    assert set(report.claims.filter(testable=False)["verdict"]) <= {"undecided"}


def test_games_in_which_nothing_happens_are_reported_as_that():
    course = {"start": "M", "goal": "." * 60, "tiles": [], "removed": 0}
    report = tiny_report("gisborne", settings={"max_rounds": 1, "start_hand": 0, "course": course})
    assert "were truncated" in report.findings[0]
    assert report.to_dict()["truncated"] == report.to_dict()["games"]
    assert "no terrain" in report.claims["experiment"][-1]
    report = tiny_report("survive", players=6, settings=SMALL_ISLAND | {"moves": 0})
    assert report.tables["saved_by_hex"]["saved"].max() == 0


class Counting(Watcher):
    def __init__(self, stop_at=None):
        self.games, self.stop_at = 0, stop_at

    def expect(self, games):
        self.expected = games

    def advance(self, games):
        self.games += games
        if self.stop_at and self.games > self.stop_at:
            raise KeyboardInterrupt


def watched(counting, **options):
    token = watcher.set(counting)
    try:
        return tiny_report("gisborne", **options)
    finally:
        watcher.reset(token)


def test_an_interrupted_report_resumes_and_a_finished_one_plays_nothing(tmp_path, monkeypatch):
    whole = watched(counting := Counting(), workers=2)
    assert counting.games == whole.to_dict()["games"] == pytest.approx(counting.expected, rel=0.02)
    with pytest.raises(KeyboardInterrupt):
        watched(Counting(stop_at=counting.games // 2), results=tmp_path)
    assert list((tmp_path / "steps").iterdir())
    resumed = tiny_report("gisborne", results=tmp_path, seed=None, workers=1)
    other = tiny_report("gisborne", results=tmp_path, settings={"river_limit": 2})
    monkeypatch.setattr(Session, "play", None)
    again = tiny_report("gisborne", results=tmp_path, seed=None)
    assert whole.to_dict() == resumed.to_dict() == again.to_dict()
    assert other.findings != whole.findings
    assert all(table.equals(again.tables[name]) for name, table in whole.tables.items())


def test_the_figures_are_those_of_simulate_and_worth():
    match = read_match("gisborne", seed=1)
    expert, sprinter = (match.game.policies[name] for name in ("expert", "sprinter"))
    with Session() as session:
        lab = Lab(session)
        gain = lab.contrast(Contrast([lone(match, expert, sprinter)]), 200)
        found = lab.worth(Study(match, "never_box", 200))
        habit = basis_of(found).interventions[0]
        change = lab.contrast(Contrast.of(match, [habit], [habit.against]), 400)
    run = mc.simulate("gisborne", policies="expert,sprinter", games=200, seed=1)
    assert gain.estimate == pytest.approx(run.policies["win_share"][0] - 0.25)
    assert found.changes.equals(worth("gisborne", only="never_box", games=200, seed=1).changes)
    assert change.estimate == pytest.approx(found.changes["win_share_change"][0])


def test_a_long_match_has_the_deals_of_simulate_whatever_the_games_usual_size():
    expected = mc.simulate("gisborne", policies="random", games=5000, seed=1).seats["win_share"].to_list()
    for usual_games in (600, 200_000):
        match = read_match(replace(find_game("gisborne"), usual_games=usual_games), "random", seed=1)
        with Session() as session:
            assert [seat.win_share.estimate for seat in Lab(session).summary(match, 5000).seats()] == expected


def test_a_claim_is_ruled_on_its_whole_interval():
    gain, small, unsure = Estimate(0.05, 0.03, 0.07), Estimate(0.01, 0.005, 0.015), Estimate(0.03, 0.01, 0.05)
    assert [above(each) for each in (gain, small, unsure)] == ["holds", "does not hold", "undecided"]
    assert [below(gain), below(Estimate(-0.05, -0.07, -0.03)), below(gain, 0.2)] == [
        "does not hold",
        "holds",
        "holds",
    ]
    assert all_of("holds", "undecided") == "undecided"
    assert all_of("undecided", "does not hold") == "does not hold"


def test_a_finding_that_flips_says_so(handicapped):
    unfair, fair, unsure = Estimate(0.3, 0.2, 0.4), Estimate(0.01, 0, 0.015), Estimate(0.02, 0, 0.04)
    figures = {"long tiles": unfair, "rich chips": fair, "no wolves": unsure}
    check = Check(
        "seats",
        "whether it is fair",
        {1: "it is unfair", 0: "it is fair"},
        "Gap",
        "seats",
        replace(unfair),
        figures,
    )
    assert list(trust.outcomes(check).values()) == ["same", "different", "undecided"]
    report = Report(replace(basis_of(handicapped).evidence, checks=[check]))
    assert report.findings[0].endswith("; but with rich chips it is fair.")


def test_an_unknown_effort_is_refused_with_the_choices():
    with pytest.raises(mc.InputError, match="quick, standard, thorough"):
        mc.report("survive", effort="x")


def test_an_interrupted_report_shows_no_experiment_in_its_place(monkeypatch):
    play = Session.play

    def stop_after_the_recorded_games(*arguments, details=None, **options):
        played = play(*arguments, details=details, **options)
        if details is not None:
            raise Interrupted
        return played

    monkeypatch.setattr(Session, "play", stop_after_the_recorded_games)
    with pytest.raises(KeyboardInterrupt) as caught:
        tiny_report("gisborne")
    assert caught.value.partial is None


def test_a_pool_of_one_joins_the_lineup():
    assert set(tiny_report("gisborne", pool="random").tables["ranking"]["policy"]) == {"expert", "random"}
    with pytest.raises(mc.InputError, match="counting those of --policies, not 1"):
        tiny_report("gisborne", pool="expert")


def test_a_policy_is_slow_if_any_part_of_it_is():
    game = find_game("gisborne")
    plain = mc.heuristic("gisborne", compiled=False)(lambda view, option, params: 0)
    leaning = mc.heuristic("gisborne", handles="box", fallback="search")(lambda view, option, params: 0)
    for policy, slow in [
        (game.policies["expert"], False),
        (game.policies["search"], True),
        (plain, True),
        (leaning, True),
    ]:
        assert is_slow(game, policy) == is_slow(game, restrict(game, policy, (0, 0), (0, 0))) == slow


def test_players_who_hardly_score_are_called_that(handicapped):
    assert list(basis_of(tiny_report("survive")).evidence.skills)[-1] == "random players (who hardly score)"
    assert list(basis_of(handicapped).evidence.skills)[-1] == "random players"
