from itertools import pairwise

import pytest
from support.browser import browser, least_text_size, open_page  # noqa: F401
from support.command_line import run_json

LABEL = "</script><img src=x>&"


@pytest.fixture(scope="module", params=["gisborne", "survive"])
def written(request, tmp_path_factory):
    file = tmp_path_factory.mktemp("pages") / "game.html"
    reference = {"gisborne": "sprinter", "survive": "beeline"}[request.param]  # whose games never change
    policies = f"{reference}:label='{LABEL}',{reference}"
    words = ("replay", request.param, "--policies", policies, "--seed", 1, "--playouts", 400, "--out", file)
    return file, run_json(*words)


# The address and the layout are the same code for any game.
one_game = pytest.mark.parametrize("written", ["gisborne"], indirect=True, scope="module")


def step_of(page):
    return int(page.inner_text("#count").split()[1])


def test_the_arrow_key_steps_through_every_event_to_the_scores(written, open_page):  # noqa: F811
    file, game = written
    page = open_page(file)
    shown = page.evaluate(
        """(count) => Array.from({length: count}, () => {
            const now = [byId("lines").textContent, document.querySelectorAll("#board .marked").length];
            document.dispatchEvent(new KeyboardEvent("keydown", {key: "ArrowRight"}));
            return now;
        })""",
        len(game["events"]),
    )
    for (text, marks), event in zip(shown, game["events"], strict=True):
        lines = event["text"][event["kind"] in ("round", "turn", "set_up", "end") :]
        assert text
        assert [line.strip() for line in text.splitlines()] == lines or not lines
        assert marks == (event["kind"] in ("move", "camp", "place", "moor", "choice", "sink"))
    assert list(map(int, page.locator(".points").all_inner_texts())) == game["scores"]
    assert page.is_disabled("#next")
    assert game["findings"][0].startswith(shown[-1][0].splitlines()[0])


def test_the_buttons_keys_and_turning_points_move_the_game(written, open_page):  # noqa: F811
    file, game = written
    page = open_page(file)
    headings = [event["step"] for event in game["events"] if event["kind"] in ("round", "turn")]
    second = next(step for step in headings if step > 2)
    start = page.inner_html("#board")
    for control, step in [
        ("#next", 2),
        ("#later", second),
        ("#back", second - 1),
        ("#last", len(game["events"])),
    ]:
        page.click(control)
        assert step_of(page) == step
    assert page.inner_html("#board") != start
    for key, step in [
        ("Home", 1),
        ("ArrowLeft", 1),
        ("Shift+ArrowRight", second),
        ("ArrowRight", second + 1),
    ]:
        page.keyboard.press(key)
        assert step_of(page) == step
    turning = page.locator(".turning").first
    turning.click()
    assert f"{page.inner_text('#heading')}." in turning.inner_text()
    first, *changes = page.inner_text("#lines").splitlines()
    assert (
        first.startswith("Turning point A: ") and " ".join(changes) == turning.locator(".note").inner_text()
    )
    assert page.locator("#chart .line").count() == 4


def test_a_label_stays_text_and_a_phone_needs_no_sideways_scrolling(written, open_page):  # noqa: F811
    file, game = written
    page = open_page(file, width=390)
    assert page.locator(".label").all_inner_texts() == game["policies"]
    assert LABEL in game["policies"]
    assert page.locator("img").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def address_of(page):
    return page.url.partition("#")[2]


@one_game
def test_a_reload_and_a_shared_link_keep_the_step(written, open_page):  # noqa: F811
    page = open_page(written[0])
    page.click("#next")
    for _ in range(3):  # all but the first are repeats of a held key
        page.keyboard.down("ArrowRight")
    page.keyboard.up("ArrowRight")
    shown = page.inner_html("main")
    assert (step_of(page), address_of(page)) == (5, "step=5")
    page.reload()
    assert page.inner_html("main") == shown
    assert open_page(written[0], fragment=address_of(page)).inner_html("main") == shown


@one_game
def test_back_undoes_a_leap_but_not_each_step(written, open_page):  # noqa: F811
    page = open_page(written[0])
    entries = page.evaluate("history.length")
    for key in ("ArrowRight", "ArrowRight", "End", "ArrowLeft"):
        page.keyboard.press(key)
    page.locator("#slider").fill("19")
    page.locator(".turning").first.click()
    assert page.evaluate("history.length") == entries + 3
    for move, step in [
        (page.go_back, 20),
        (page.go_back, len(written[1]["events"]) - 1),
        (page.go_back, 3),
        (page.go_forward, len(written[1]["events"]) - 1),
    ]:
        move()
        page.wait_for_function("(step) => byId('count').textContent.startsWith(`step ${step} `)", arg=step)
    page.goto("data:text/html,elsewhere")
    page.go_back()
    assert step_of(page) == step


@one_game
def test_a_bad_step_gives_the_nearest_and_says_so(written, open_page):  # noqa: F811
    last = len(written[1]["events"])
    page = open_page(written[0], fragment=f"step={last + 1}")
    assert (step_of(page), address_of(page)) == (last, f"step={last}")
    for bad, step in [
        ("step=0", 1),
        ("step=" + "9" * 400, last),
        ("step=-2", 1),
        ("step=2.5", 1),
        ("<b>", 1),
    ]:
        page.keyboard.press("ArrowLeft")
        assert page.inner_text("#notice") == ""
        page.evaluate("(bad) => { location.hash = bad; }", bad)
        page.wait_for_function("byId('notice').textContent")
        assert (step_of(page), address_of(page)) == (step, f"step={step}")


def test_no_text_is_drawn_under_10_pixels_on_a_phone(written, open_page):  # noqa: F811
    assert least_text_size(open_page(written[0], width=390)) >= 10


@one_game
@pytest.mark.parametrize(("width", "height"), [(844, 390), (390, 560)])
def test_a_short_screen_shows_the_buttons_the_text_and_the_move_together(written, open_page, width, height):  # noqa: F811
    page = open_page(written[0], width, height)
    hidden, places = page.evaluate(
        """async () => {
            const box = (selector) => document.querySelector(selector)?.getBoundingClientRect();
            const hidden = [], places = new Set();
            for (let part = 0; part < 8; part++) {
                show(Math.floor(((last - 2) * part) / 7));
                byId("next").click();
                await new Promise(requestAnimationFrame);
                const floor = innerWidth < innerHeight ? box("#player").top : innerHeight;
                const limits = {nav: innerHeight, "#told": innerHeight, "#board .marked": floor};
                for (const [one, limit] of Object.entries(limits))
                    if (box(one)?.top < -1 || box(one)?.bottom > limit + 1) hidden.push([current, one]);
                places.add(Math.round(box("#next").top));
            }
            return [hidden, places.size];
        }"""
    )
    assert (hidden, places) == ([], 1)


@one_game
def test_each_seat_has_its_own_shape_and_no_two_markers_of_the_chart_touch(written, open_page):  # noqa: F811
    page = open_page(written[0])
    shapes = page.locator("tbody .body").evaluate_all("(all) => all.map((one) => one.outerHTML)")
    assert len(set(shapes)) == 4
    assert (
        page.locator("#legend [class*=seat] .body").evaluate_all("(all) => all.map((one) => one.outerHTML)")
        == shapes
    )
    assert page.locator("tbody svg text").count() == 0
    spans = page.locator("#chart .token").evaluate_all(
        "(all) => all.map((one) => one.getBBox()).map((box) => [box.x, box.x + box.width])"
    )
    assert len(spans) >= 4 and all(one[1] < other[0] for one, other in pairwise(spans))
