import json
import re
import shlex

import pytest
from support.browser import browser, least_text_size, open_page  # noqa: F401
from support.command_line import run_here, run_json
from support.pig import PIG

import meeplecarlo as mc
from meeplecarlo.analysis.replay.story import Story
from meeplecarlo.analysis.review.judging import Judge
from meeplecarlo.analysis.runs import progress
from meeplecarlo.analysis.runs.playouts import Playouts
from meeplecarlo.sim.games.survive import state as survive
from meeplecarlo.sim.play.plans import PlanRoom

FEW = {"playouts": 20, "policies": "expert"}
UNKEPT = Playouts.fit_belief  # as it is without `kept_beliefs`
pytestmark = pytest.mark.usefixtures("kept_beliefs")


def up_to(record, choices):
    """The record of the same deal, with other choices and no end."""
    return re.sub(r'choices = "+[^"]*"+\nscores = .*', f'choices = "{" ".join(map(str, choices))}"', record)


def planted(game, seed, is_chance, is_blunder):
    """A game of experts, cut off where one throws a chance away. With that decision as it was played."""
    replay = mc.replay(game, seed=seed)
    decision = next(each for each in replay.decisions if is_chance(replay, each))
    blunder = next(index for index, label in enumerate(decision.labels) if is_blunder(label))
    earlier = [each.choice for each in replay.decisions[: decision.number - 1]]
    return up_to(replay.record(), [*earlier, blunder]), decision


def test_it_finds_a_camp_that_throws_the_beach_away_and_names_the_play_that_reaches_it():
    def reaches_the_beach(replay, decision):
        view, play = decision.view, decision.options[decision.choice]
        is_beach = mc.gisborne.terrain_at(view, mc.gisborne.landing(view, play)) == mc.gisborne.BEACH
        return decision.kind == "play" and is_beach and replay.scores[view.seat] == max(replay.scores)

    record, decision = planted("gisborne", 1, reaches_the_beach, "camp".__eq__)
    review = mc.review(record, seat=decision.seat, playouts=200)
    worst = review.to_dict()["decisions"][0]
    assert (worst["number"], worst["chosen"], worst["grade"]) == (decision.number, "camp", "blunder")
    assert "ends the game on the beach" in worst["reasons"]
    assert worst["best"] in review.findings[0] and "The game is not over." in review.findings[-2]


def test_it_finds_a_6_that_is_not_landed_and_says_to_land_it():
    def lands_the_6(replay, decision):
        return decision.chosen.startswith("land the 6")

    record, decision = planted("survive", 2, lands_the_6, "stop".__eq__)
    found = mc.review(record, seat=decision.seat, policies="expert", playouts=60).decisions
    last = found.sort("number").row(-1, named=True)
    assert last["chosen"].endswith("stop") and "land the 6" in last["best"]
    assert last["reasons"].startswith("saves your 6") and last["loss"] > 0


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    out = tmp_path_factory.mktemp("review") / "run"
    mc.simulate("gisborne", policies="expert:noise=0.4,expert", games=40, seed=1, out=out)
    return out


def test_careless_play_is_blamed_several_times_as_much_as_the_judges_own(stored):
    careless, careful = (
        mc.review(stored, seat=label, games=10, playouts=60, policies="expert").to_dict()
        for label in ("expert:noise=0.4", "expert")
    )
    assert careless["lost"]["estimate"] > 3 * careful["lost"]["estimate"]
    assert careless["lost"]["low"] > 0
    assert len({game["seat"] for game in careless["games"]}) > 1
    assert sum(kind["lost"]["estimate"] for kind in careless["kinds"]) == pytest.approx(
        careless["lost"]["estimate"]
    )
    assert sum(kind["decisions"] for kind in careless["kinds"]) == len(careless["decisions"])


def test_the_start_skill_and_luck_make_up_the_result(stored):
    found, game = mc.review(stored, number=2, seat=3, **FEW).to_dict(), mc.replay(stored, number=2).to_dict()
    total = sum(found[name]["estimate"] for name in ("start", "skill", "luck"))
    assert total == pytest.approx(game["winners"].count(3))
    own = {each["number"] for each in game["decisions"] if each["seat"] == 3}
    assert {each["number"] for each in found["decisions"]} <= own
    assert all(each["loss"]["low"] > 0 for each in found["decisions"] if each["grade"])


def test_a_few_games_get_intervals_of_their_own_and_say_so(stored):
    found = mc.review(stored, games=2, **FEW).to_dict()
    assert 0 < found["start"]["low"] < found["start"]["high"] < 1
    assert "these games alone" in found["findings"][-2]


def test_a_seat_under_an_intervention_is_said_to_be(tmp_path, undrawn):
    mc.worth("gisborne", only="never_box", policies="sprinter", games=4, seed=1, out=tmp_path)
    assert "was barred" in mc.review(tmp_path / "runs" / "never_box", playouts=2).findings[-2]
    with pytest.raises(mc.InputError, match="cannot be recorded"):
        mc.replay(tmp_path / "runs" / "never_box").record()


def test_holding_early_in_pig_is_a_fault_and_rolling_is_named():
    record = mc.replay(PIG, policies="hold:at=2,hold", fixed_seats=True, seed=1).record()
    found = mc.review(record, playouts=400).to_dict()
    assert (found["decisions"][0]["chosen"], found["decisions"][0]["best"]) == ("hold", "roll")
    assert found["lost"]["low"] > 0


def test_a_choice_that_opens_a_turn_is_said_to_be_in_that_turn():
    story = mc.replay(PIG, policies="hold:at=2", seed=1).decisions[0]._story
    told, turn = {}, None
    for step in story.steps:
        turn = step.lines[0].partition(":")[0] if step.heading else turn
        told |= dict.fromkeys(step.decisions, turn)
    assert {each.number: story.when(each) for each in story.decisions} == told and told[1] == "Turn 1"


def test_nothing_hidden_reaches_the_verdict(monkeypatch):
    monkeypatch.undo()  # so that each belief is fitted anew
    replay = mc.replay("survive", seed=1)
    record = up_to(replay.record(), [each.choice for each in replay.decisions[:12]])
    options = {"policies": "beeline", "playouts": 8}
    honest, play = mc.review(record, **options).to_dict(), Story.play

    def play_and_disguise(story):
        play(story)
        for decision in story.decisions:
            state = story.state_at(decision)
            state.true_value[:] = 6
            state.back[:] = survive.VOLCANO
            monkeypatch.setattr(decision._moment, "state", lambda state=state: state)

    monkeypatch.setattr(Story, "play", play_and_disguise)
    assert mc.review(record, **options).to_dict() == honest


def test_a_run_and_its_record_get_the_same_review_with_any_workers(stored, tmp_path):
    (file := tmp_path / "game.toml").write_text(mc.replay(stored, number=6).record(), encoding="utf-8")
    first = mc.review(stored, number=6, seat=2, playouts=20, workers=1).to_dict()
    second = mc.review(file, seat=2, playouts=20, workers=2).to_dict()
    assert first | {"command": ""} == second | {"command": ""}
    assert first["games"][0]["policies"][1] == "master"
    assert run_json(*shlex.split(second["command"])[1:]) == second


def test_a_belief_is_fitted_once_for_each_seating_and_changes_no_figure(stored, monkeypatch):
    options, fit, fitted = {"playouts": 2, "policies": "expert,sprinter"}, PlanRoom.fit_belief, []

    def counted_fit(room, games):
        fitted.append(games)
        return fit(room, games)

    monkeypatch.setattr(Playouts, "fit_belief", UNKEPT)
    monkeypatch.setattr(PlanRoom, "fit_belief", counted_fit)
    games = mc.review(stored, games=3, **options).to_dict()["games"]
    assert len(fitted) == len({tuple(game["policies"]) for game in games}) < len(games)
    assert mc.review(stored, number=games[-1]["number"], **options).to_dict()["games"] == games[-1:]


def test_the_progress_bar_ends_full(stored):
    class Counting(progress.Watcher):
        total = done = 0

        def expect(self, games):
            self.total = games

        def advance(self, games):
            self.done += games

    token = progress.watcher.set(counting := Counting())
    try:
        mc.review(stored, games=2, **FEW)
    finally:
        progress.watcher.reset(token)
    assert counting.done == counting.total > 0


def test_ctrl_c_leaves_the_games_that_were_judged(stored, monkeypatch):
    judge = Judge.judge

    def interrupted(self, *arguments):
        if self.games_to_come == 0:
            raise KeyboardInterrupt
        return judge(self, *arguments)

    monkeypatch.setattr(Judge, "judge", interrupted)
    with pytest.raises(KeyboardInterrupt) as caught:
        mc.review(stored, games=2, **FEW)
    assert len(caught.value.partial.to_dict()["games"]) == 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"seat": 5}, 'there is no seat "5": the game has 4 seats'),
        ({"seat": "expret"}, 'Did you mean "expert"?'),
        ({"number": 41}, "has 40 games, so there is no 41"),
        ({"games": 11}, "--games is at most 10 here"),
        ({"games": 2, "out": "two.html"}, "--out draws one game"),
        ({"out": "review.txt"}, "--out takes the name of a page"),
        ({"game": "survive"}, 'and "survive" is neither'),
    ],
)
def test_what_cannot_be_reviewed_is_named(stored, options, message):
    with pytest.raises(mc.InputError, match=re.escape(message)):
        mc.review(**{"game": stored} | options)


def test_the_page_marks_each_mistake_and_draws_the_better_move(tmp_path, open_page):  # noqa: F811
    label = "</script><img src=x>&"
    lineup = [f"random:label='{label}'", "expert"]
    record = mc.replay("gisborne", policies=lineup, seed=1).record()
    (file := tmp_path / "game.toml").write_text(record, encoding="utf-8")
    words = ("review", file, "--seat", label, "--playouts", 300, "--out", tmp_path / "review.html")
    printed = run_here(*words, "--json").stdout
    graded = [each for each in json.loads(printed)["decisions"] if each["grade"]]
    assert "exists already" in run_here(*words, status=2).stderr
    page = open_page(tmp_path / "review.html", width=390)
    assert page.locator(".fault").count() == page.locator(".pin").count() >= len(graded) > 0
    for index, fault in enumerate(graded):
        page.locator(".fault").nth(index).click()
        assert f"Better: {fault['best']}." in page.inner_text("#lines")
        assert page.locator("#board .marked.better").count() == (fault["kind"] == "play")
    assert label in page.inner_text("header") and page.locator("img").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert least_text_size(page) >= 10
