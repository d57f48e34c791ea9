"""The page of `play`, in a real browser."""

import random
import shlex
import tomllib

import pytest
from support.browser import browser  # noqa: F401
from support.command_line import run_here
from support.pig import GAMES, PIG
from support.playing import decisions_by_kind, few_playouts, table  # noqa: F401
from support.positions import EXAMPLES, TEXTS, view_of
from support.structs import as_data

import meeplecarlo as mc
from meeplecarlo.analysis.phrases import percent, points
from meeplecarlo.analysis.statistics.estimate import Estimate

pytestmark = pytest.mark.usefixtures("few_playouts")
LABEL = "</script><img src=x>&"
NEXT = ("#offers .main", ".spot.target", ".spot.origin", ".card:enabled", "#offers button")


class Person:
    """With a mouse at 1280 pixels, a finger at 390, or the keyboard alone."""

    def __init__(self, chromium, device):
        is_phone, self.device, self.problems = device == "touch", device, []
        size = {"width": 390, "height": 844} if is_phone else {"width": 1280, "height": 800}
        self.context = chromium.new_context(viewport=size, has_touch=is_phone, is_mobile=is_phone)
        self.context.add_init_script("if (location.host) localStorage.pace = '0'")
        self.page, self.chance = self.context.new_page(), random.Random(1)
        self.page.on("pageerror", self.problems.append)
        self.page.on(
            "request", lambda sent: sent.url.startswith("http://127.0.0.1:") or self.problems.append(sent.url)
        )

    def open(self, visitor):
        self.page.goto(visitor.address)
        return self.settled()

    def settled(self):
        self.page.evaluate(
            """() => new Promise((resolve) => {
                const look = () => (document.body.ariaBusy === "false" ? resolve() : setTimeout(look));
                setTimeout(look);
            })"""
        )
        return self.page

    def press(self, selector, index=0):
        """Where it lies on the screen, so that whatever covers it gets the click instead."""
        x, y = (
            self.page.locator(selector)
            .nth(index)
            .evaluate(
                """(element) => {
                element.scrollIntoView({ block: "center" });
                const box = element.getBoundingClientRect();
                return [box.x + box.width / 2, box.y + box.height / 4];
            }"""
            )
        )
        (self.page.touchscreen.tap if self.device == "touch" else self.page.mouse.click)(x, y)
        return self.settled()

    def type_to(self, selector):
        for key in ["ArrowRight"] * self.page.locator(".spot").count() * (".spot" in selector) or [
            "Tab"
        ] * 40:
            if self.page.evaluate("(selector) => document.activeElement.matches(selector)", selector):
                break
            is_on_board = self.page.evaluate("document.activeElement.matches('.spot')")
            self.page.keyboard.press(key if is_on_board or key == "Tab" else "Tab")
        assert self.page.evaluate("(selector) => document.activeElement.matches(selector)", selector)

    def step(self):
        """One click towards a move."""
        counts = self.page.evaluate(
            "(all) => all.map((each) => document.querySelectorAll(each).length)", NEXT
        )
        selector, count = next(pair for pair in zip(NEXT, counts, strict=True) if pair[1])
        if self.device != "keyboard":
            return self.press(selector, self.chance.randrange(count))
        self.type_to(selector)
        self.page.keyboard.press("Enter")
        return self.settled()

    def move(self, bout):
        made = len(bout.made)
        for _ in range(4):
            if len(bout.made) == made:
                self.step()
        assert len(bout.made) == made + 1


@pytest.fixture
def person(browser, request):  # noqa: F811
    person = Person(browser, getattr(request, "param", "mouse"))
    yield person
    person.context.close()
    assert person.problems == []


def shown(page):
    return (
        page.inner_html("#drawn"),
        page.inner_text("#log"),
        page.inner_text("#prompt"),
        page.inner_text("#hand"),
    )


@pytest.mark.parametrize(
    ("game", "players", "person"), [("gisborne", 4, "touch"), ("survive", 6, "mouse")], indirect=["person"]
)
def test_a_whole_game_with_a_reload_a_hint_and_its_review(game, players, person, tmp_path):
    with table(
        game, tmp_path, seat=2, players=players, policies=f"expert:label='{LABEL}'", seed=1
    ) as visitor:
        page, practice = person.open(visitor), visitor.practice
        for _ in range(5):
            person.move(practice.bout)
        before = shown(page)
        person.move(practice.bout)
        assert shown(page) != before
        assert shown(person.press("#back")) == before
        page.reload()
        assert shown(person.settled()) == before

        person.press("#hint").wait_for_selector("#hints .option")
        advice = visitor.ask("game/hint", at=visitor.screen()["at"])
        hint = advice["options"][0]
        assert advice["lead"].startswith(("It is clearly", "It cannot")) and advice[
            "lead"
        ] in page.inner_text("#hints")
        assert all(hint[part] in page.inner_text("#hints .option") for part in ("words", "chance", "reasons"))
        assert "Tip: " in page.inner_text("#tips")

        while not practice.bout.winners:
            person.move(practice.bout)
        page.wait_for_selector("#past td:text-matches('[0-9] [(]')")
        review = mc.review(tmp_path / f"{game}-1.toml")
        assert all(finding in page.inner_text("#review") for finding in review.findings[1:])
        assert "Not judged: 1 move taken back." in review.findings and "Seat 2 (you)" in review.findings[1]
        assert points(Estimate(**review.to_dict()["lost"])) in page.inner_text("#mean")
        assert LABEL in page.inner_text("#seats") and LABEL in page.inner_text("#past")
        assert page.locator("img").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        assert mc.replay(tmp_path / f"{game}-1.toml").scores == practice.bout.scores


@pytest.mark.parametrize("person", ["mouse", "touch", "keyboard"], indirect=True)
@pytest.mark.parametrize("game", ["gisborne", "survive"])
def test_every_kind_of_decision_can_be_made(game, person, tmp_path):
    with table(game, tmp_path, seed=1) as visitor:
        page = person.open(visitor)
        for kind, decision in decisions_by_kind(game).items():
            visitor.practice.play_on(keys_of(decision), decision._story.match.settings)
            person.press("#to-game")
            assert visitor.practice.bout.asked.kind == kind
            person.move(visitor.practice.bout)
        assert page.inner_text("#notice") == ""


def keys_of(decision):
    keys = tomllib.loads(decision.position())
    return {key: value for key, value in keys.items() if key not in ("format", "game", "settings")}


def test_the_bots_moves_are_shown_in_turn_and_a_second_tab_or_click_changes_nothing(person, tmp_path):
    with table("gisborne", tmp_path, seed=1) as visitor:
        page = person.open(visitor)
        page.select_option("#pace", "250")
        page.clock.install()
        page.clock.pause_at("2100-01-01")
        page.dblclick("#offers button")
        page.wait_for_selector("[data-key=skip]")
        told = []
        while page.locator("[data-key=skip]").count():
            told.append(page.inner_text("#lines").splitlines()[1][:6])
            page.clock.run_for(250)
        assert told[:4] == ["Seat 1", "Seat 2", "Seat 3", "Seat 4"] and visitor.screen()["moves"] == 1
        page.clock.resume()
        visitor.play(1)
        assert "has moved on" in person.press("#offers button").inner_text("#notice")
        assert visitor.screen()["moves"] == 2 and page.locator("#log p").count() == len(
            visitor.screen()["steps"]
        )


def test_the_coach_stops_a_blunder_until_you_insist(person, tmp_path):
    position = tomllib.loads(EXAMPLES[0].with_name("gisborne.toml").read_text(encoding="utf-8"))
    del position["game"]
    with table("gisborne", tmp_path, seed=1) as visitor:
        visitor.practice.play_on(position, visitor.practice.seating.settings)
        page = person.open(visitor)
        person.press("#coach")
        person.press(".card.gold")
        assert "looks like a blunder" in person.press("#offers .main").inner_text("#prompt")
        assert "Better: " in page.inner_text("#prompt") and visitor.screen()["moves"] == 0
        person.press("text=Play it anyway")
        assert visitor.practice.bout.made[0].chosen == "gold 4"


def test_a_hint_stays_while_its_steps_are_made(person, tmp_path):
    with table("survive", tmp_path, position=TEXTS["survive"], seed=1) as visitor:
        visitor.ask("position/play", at=0)
        page = person.open(visitor)
        person.press("#to-game")
        plan = person.press("#hint").inner_text("#hints .option b").removeprefix("1. ")
        person.move(visitor.practice.bout)
        assert page.inner_text("#hints") == f"The hint was: {plan}."
        assert person.press("#back").inner_text("#hints") == ""


def test_a_game_in_one_file_has_buttons(person, tmp_path):
    with table(GAMES / "kuhn.py", tmp_path, seat=2, policies="random", seed=1) as visitor:
        page = person.open(visitor)
        assert page.locator("#offers button").all_inner_texts() == ["Pass", "Bet"]
        assert not page.is_visible("#to-position") and "hand of seat 1" not in page.inner_text("#text")
        assert f"Seat 1: {visitor.practice.bout.decisions[0].chosen}." in page.inner_text("#lines")
        person.press("[data-key=offer-bet]").wait_for_selector("#review h2")
        assert "hand of seat 1" in page.inner_text("#text")


def test_you_can_be_the_first_to_move_in_it(person, tmp_path):
    with table(PIG, tmp_path, seed=1) as visitor:
        page = person.open(visitor)
        assert "banked" in page.inner_text("#text")
        assert "Seat 1: hold." in person.press("[data-key=offer-hold]").inner_text("#log")


def test_quick_clicks_change_what_they_were_on(person, tmp_path):
    with table("gisborne", tmp_path, position=TEXTS["gisborne"]) as visitor:
        page = person.open(visitor)
        held = page.locator("[data-key^=remove-hand-]")
        cards = held.all_inner_texts()
        held.evaluate_all("(cards) => [0, 1].forEach((n) => cards[n].click())")
        held.nth(len(cards) - 2).wait_for(state="detached")
        assert len(set(cards[:3])) > 1 and held.all_inner_texts() == cards[2:]


def put(person, tool, *spots):
    person.press(f"#palette [aria-label='{tool}']")
    for spot in spots:
        person.press(f".spot[aria-label='{spot}']")


def add(person, key, *things):
    for thing in things:
        person.press(f"[data-key^='take-{key}-'][aria-label='Add {thing}']")


def choose(person, key, words):
    person.page.select_option(f"[data-key='{key}']", label=str(words))
    person.settled()


def build_race(person):
    choose(person, "tools-players", 3)
    person.press("[data-key=take-tiles-0]")
    put(person, "wolf", "space 11")
    put(person, "your pawn", "space 7")
    put(person, "pawn of seat 2", "space 7")
    assert "Two pawns are on space 7" in person.page.inner_text("#verdict") and person.page.is_disabled(
        "#advise"
    )
    assert person.page.get_attribute(".spot.wrong", "aria-label") == "space 7"
    put(person, "pawn of seat 2", "space 9")
    put(person, "chip of 3", "space 13")
    add(person, "hand", "bronze 1", "silver 3", "silver 3")
    choose(person, "seat-2-cards", 2)
    return """game = "gisborne"
        you = 1
        hand = "bronze 1, silver 3 3"
        tiles = [".VW.M..V."]
        chips = { 6 = 1, 13 = 3 }
        seat = { 1 = { space = 7 }, 2 = { space = 9, cards = 2 }, 3 = { space = 0, cards = 5 } }"""


def build_island(person):
    put(person, "mountain", "G4", "G5", "F5", "H5")
    put(person, "boat", "G3")
    put(person, "explorer of seat 2", "G3", "F5")
    put(person, "your explorer")
    put(person, "6", "G4", "G2")
    assert "2 explorers of value 6" in person.page.inner_text("#verdict")
    assert person.page.locator(".field.wrong").count() == 1
    person.press("#undo")
    put(person, "2", "G2")
    put(person, "shark", "G5")
    assert person.page.get_attribute(".spot.wrong", "aria-label") == "G5"
    put(person, "remove a piece", "G5")
    add(person, "seat-1-tiles", "dolphin")
    add(person, "seat-3-explorers", "safe")
    return """game = "survive"
        you = 1
        mountain = "G4 G5 F5 H5"
        seat.1 = { explorers = "6 G4, 2 G2", tiles = "dolphin" }
        seat.2 = { explorers = "boat G3, F5" }
        seat.3 = { explorers = "safe" }
        seat.4 = {}"""


@pytest.mark.parametrize(
    ("game", "build", "person"),
    [("gisborne", build_race, "mouse"), ("survive", build_island, "touch")],
    indirect=["person"],
)
def test_a_position_built_by_clicking_gets_the_advice_of_its_file(game, build, person, tmp_path):
    with table(game, tmp_path, seed=1) as visitor:
        page = person.open(visitor)
        person.press("#to-position")
        typed, file = build(person), tmp_path / f"{game}-position-1.toml"
        person.press("#advise").wait_for_selector("#advice .option")
        assert as_data(view_of(file)) == as_data(view_of(typed))
        advice = mc.advise(file, seed=1).to_dict()["options"]
        for option, text in zip(advice, page.locator("#advice .option").all_text_contents(), strict=True):
            assert (
                option["option"].lower() in text.lower() and percent(Estimate(**option["win_share"])) in text
            )
        assert advice[0]["option"] in " ".join(
            run_here(*shlex.split(page.inner_text("#advice code"))[1:]).stdout.split()
        )

        person.press("#clear")
        page.set_input_files("#file", file)
        page.wait_for_selector("#play-on:enabled")
        person.press("#play-on").wait_for_selector("body.in-game")
        person.settled()
        person.move(visitor.practice.bout)
        assert "from a position" in page.inner_text("#log")
