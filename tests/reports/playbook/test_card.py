import re

import pytest
from support.browser import browser, open_page  # noqa: F401
from support.charts import layout_faults
from support.pig import PIG

import meeplecarlo as mc
from meeplecarlo.analysis.playbook.brief import read_brief, read_field
from meeplecarlo.analysis.playbook.examples import examples
from meeplecarlo.analysis.playbook.play import playbook
from meeplecarlo.analysis.playbook.proof import Proof
from meeplecarlo.analysis.playbook.result import Chosen, Playbook
from meeplecarlo.analysis.statistics.estimate import Estimate
from meeplecarlo.reports.charts.playbook import playbook_charts
from meeplecarlo.reports.playbook.card import card_files
from meeplecarlo.sim.engine.game import find_game
from meeplecarlo.sim.engine.registry import GAME_NAMES, extra
from meeplecarlo.sim.play.match import Match
from meeplecarlo.sim.policies.playbook import book_of
from meeplecarlo.sim.policies.tips import Tips, sentence


def unmeasured(name, tips, **settings):
    """A result for these tips whose figures are placeholders, since only its layout is tested."""
    game, figure = find_game(name), Estimate(0.1234, 0.1123, 0.1345)
    brief = read_brief(read_field(game, game.settings_type(**settings), None, [4]), None, None, None, None, 1)
    shares, each = {rival.label: figure for rival in brief.rivals}, [figure] * len(tips)
    proof = Proof(
        tuple(tips), each, [], list(range(len(tips))), [figure, *each], shares, figure, figure, 1000, 0
    )
    return Playbook(Chosen(brief, proof), book_of(game, tips))


@pytest.fixture(autouse=True)
def few_games_for_pictures(monkeypatch):
    monkeypatch.setattr("meeplecarlo.reports.playbook.card._GAMES_FOR_PICTURES", 4)


def opened(result, folder, open_page, **size):  # noqa: F811
    (file := folder / "card.html").write_text(card_files(result)["playbook.html"], encoding="utf-8")
    return open_page(file, **size)


def sheets(page, paper):
    return len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper, prefer_css_page_size=False)))


@pytest.mark.parametrize("name", GAME_NAMES)
def test_the_shipped_card_fits_a_phone_and_one_sheet(name, tmp_path, open_page):  # noqa: F811
    tips = find_game(name).policies["playbook"].strategy.tips
    page = opened(unmeasured(name, tips), tmp_path, open_page, width=360, height=640)
    assert all(sentence(tip) in page.inner_text("main") for tip in tips)
    assert page.locator("figure .better").count() >= page.locator("figure").count() >= 2
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert [sheets(page, "A4"), sheets(page, "Letter")] == [1, 1]


@pytest.mark.parametrize("name", GAME_NAMES)
def test_the_wordiest_card_of_the_usual_length_fits_one_sheet(name, tmp_path, open_page):  # noqa: F811
    library = extra(find_game(name), Tips)
    tips = sorted(library.library.values(), key=lambda tip: -len(sentence(tip)))[: library.most]
    assert sheets(opened(unmeasured(name, tips), tmp_path, open_page), "Letter") == 1


@pytest.mark.parametrize("count", [7, 12])
def test_a_card_with_many_pictures_and_changed_rules_fits_one_sheet(count, tmp_path, open_page):  # noqa: F811
    tips = find_game("survive").policies["playbook"].strategy.tips[:count]
    rules = {"setup_start": "first", "boat_order": "clockwise", "climb_back": False, "boat_to_boat": True}
    assert sheets(opened(unmeasured("survive", tips, **rules), tmp_path, open_page), "Letter") == 1


def test_a_long_card_is_set_smaller(tmp_path, open_page):  # noqa: F811
    tips = [
        tip
        for name, tip in extra(find_game("gisborne"), Tips).library.items()
        if name not in extra(find_game("gisborne"), Tips).pictured
    ]
    assert sheets(opened(unmeasured("gisborne", tips), tmp_path, open_page), "Letter") == 1


def test_a_users_sentence_stays_text(tmp_path, open_page):  # noqa: F811
    @mc.heuristic("pig")
    def hold(view, option, params):
        """Hold at <b>20</b> & {{ 1 + 1 }} <script>alert(1)</script>."""
        return option.kind == (view.at_stake >= 20)

    page = opened(playbook(PIG, add=hold, pool="hold", games=2000, seed=1), tmp_path, open_page)
    assert hold.strategy.doc in page.inner_text("main")


def test_the_chart_of_growth_can_be_read():
    tips = find_game("gisborne").policies["playbook"].strategy.tips
    assert [layout_faults(chart) for chart in playbook_charts(unmeasured("gisborne", tips))] == [[]]


def test_the_card_says_which_rules_it_is_for():
    page = card_files(unmeasured("gisborne", [], max_rounds=77))["playbook.html"]
    assert "with these settings changed: max_rounds = 77." in page


def test_a_picture_shows_a_choice_that_its_tip_made():
    game = find_game("gisborne")
    tips = [extra(find_game("gisborne"), Tips).library[name] for name in ("avoid_swamps", "go_far")]
    table = Match(game, game.settings_type(), (book_of(game, tips), *[game.policies["sprinter"]] * 3), 1)
    found = list(examples(table, [0], 8))
    assert found
    for example in found:
        view, options = example.decision.view, example.decision.options
        ends = [mc.gisborne.landing(view, options[index]) for index in (example.chosen, example.otherwise)]
        assert [mc.gisborne.terrain_at(view, end) == mc.gisborne.SWAMP for end in ends] == [False, True]
