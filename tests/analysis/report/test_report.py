from dataclasses import replace

import pytest
from support.reporting import SMALL_ISLAND, TINY_THOROUGH, tiny_report

import meeplecarlo as mc
from meeplecarlo.analysis.report.lab import Contrast, Lab, lone
from meeplecarlo.analysis.result import basis_of
from meeplecarlo.analysis.runs.interrupts import Interrupted
from meeplecarlo.analysis.runs.matches import read_match
from meeplecarlo.analysis.runs.progress import Watcher, watcher
from meeplecarlo.analysis.runs.session import Session
from meeplecarlo.analysis.worth.play import worth
from meeplecarlo.analysis.worth.study import Study
from meeplecarlo.sim.engine.game import find_game
from meeplecarlo.sim.policies.bots import is_slow
from meeplecarlo.sim.policies.restricted import restrict


@pytest.fixture(scope="module")
def handicapped():
    return tiny_report("gisborne", settings={"handicap": [0, 0, 0, 9]})


def prose(report):
    return " ".join(
        block for section in basis_of(report).sections for block in section.blocks if isinstance(block, str)
    )


def test_a_handicap_is_the_first_finding_and_rules_out_a_player_count(handicapped):
    assert handicapped.findings[0].startswith("The seats are unfair. Seat 4 wins")
    assert len(handicapped.findings) <= 8
    assert handicapped.tables["gaps_by_count"]["players"].to_list() == ["4 players", "5 players"]
    assert 'Games of 3 are left out: "handicap" has 9 for seat 4' in prose(handicapped)


def test_findings_follow_the_rules():
    report = tiny_report("gisborne", settings={"handicap": [0, 20]}, players=3)
    assert report.findings[0].startswith("The seats are unfair. Seat 2 wins")


def test_tips_and_fixes_have_the_shapes_of_playbook_and_balance(handicapped):
    found, rules = handicapped.to_dict(), {"settings": {"handicap": [0, 0, 0, 9]}, "seed": 1}
    tips = mc.playbook("gisborne", games=12, **rules).to_dict()["tips"]
    fixes = mc.balance("gisborne", games=100, adapt=False, **rules).to_dict()["fixes"]
    assert (found["tips"][0].keys(), found["fixes"][0].keys()) == (tips[0].keys(), fixes[0].keys())
    assert len(found["tips"]) == 7
    assert found["fixes"][0]["settings"] == {"handicap": []}
    verdict, to_win, to_fix = basis_of(handicapped).answers
    assert [verdict.title, to_win.title, to_fix.title] == ["The verdict", "To win", "To fix"]
    assert to_fix.findings[0].lead == found["fixes"][0]["text"]
    assert {each.text for each in (*verdict.findings, *to_win.findings, *to_fix.findings)} <= set(
        found["findings"]
    )


def test_master_is_retrained_only_under_rules_that_are_new_to_it(handicapped, caplog):
    usual, changed = (basis_of(each).evidence for each in (tiny_report("gisborne"), handicapped))
    assert (usual.strong.label, usual.strong.practice) == ("master", 0)
    assert changed.strong.label == "retrained master" and changed.strong.practice > 0
    assert {(each.challenger, each.table) for each in usual.challenges} == {
        ("master", "expert"),
        ("expert", "master"),
        ("playbook", "master"),
    }
    assert not caplog.records


def test_master_is_not_checked_against_itself_nor_taken_for_a_bot_of_its_name():
    own = basis_of(tiny_report("gisborne", policies="master")).evidence
    assert own.strong is None
    assert [(each.challenger, each.table) for each in own.challenges] == [
        ("expert", "master"),
        ("playbook", "master"),
    ]
    rows = tiny_report("gisborne", policies="sprinter:label=master").tables["gaps_by_skill"]["skill"]
    assert rows[:3].to_list() == ["master", "the built-in master", "careless players"]


def test_charts_of_play_are_of_master_unless_other_players_are_asked_about(handicapped):
    assert set(handicapped.tables["boxing"]["policy"]) == {"retrained master"}
    assert set(handicapped.tables["leaders"]["players"]) == {"expert", "retrained master"}
    assert set(tiny_report("gisborne", policies="keeper").tables["boxing"]["policy"]) == {"keeper"}


def test_the_assumed_order_on_the_jetty_is_varied_at_any_effort_unless_it_was_chosen(handicapped):
    _, other = basis_of(handicapped).evidence.assumption
    assert (other.design.settings.jetty_order, other.design.settings.handicap) == ("random", (0, 0, 0, 9))
    assert basis_of(tiny_report("gisborne", settings="jetty_order=shortest")).evidence.assumption is None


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
    assert report.tables["upsets"]["stronger"].to_list() == ["expert", "search"]
    assert len(report.tables["check_seats"]) > 3
    assert report.tables["exploits"]["invader"].str.starts_with("a network trained").any()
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
        vars(self).setdefault("first_expected", games)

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
    evidence = basis_of(whole).evidence
    assert counting.games == evidence.games + evidence.other_games == counting.expected
    assert counting.games == pytest.approx(counting.first_expected, rel=0.1)  # few games find little advice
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


def test_one_folder_keeps_the_fixes_and_networks_of_several_rules_apart(handicapped, tmp_path, monkeypatch):
    own, other = {"handicap": [0, 0, 0, 9]}, {"handicap": [9]}
    first = tiny_report("gisborne", settings=other, results=tmp_path).to_dict()
    assert tiny_report("gisborne", settings=own, results=tmp_path).to_dict() == handicapped.to_dict()
    monkeypatch.setattr(Session, "play", None)
    assert tiny_report("gisborne", settings=other, results=tmp_path).to_dict() == first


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
