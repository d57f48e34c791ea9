import pytest
from support.browser import browser, open_page  # noqa: F401
from support.command_line import run_json

LABEL = "</script><img src=x>&"


@pytest.fixture(scope="module", params=["gisborne", "survive"])
def written(request, tmp_path_factory):
    file = tmp_path_factory.mktemp("pages") / "game.html"
    reference = {"gisborne": "sprinter", "survive": "beeline"}[request.param]  # whose games never change
    policies = f"{reference}:label='{LABEL}',{reference}"
    words = ("replay", request.param, "--policies", policies, "--seed", 1, "--playouts", 400, "--out", file)
    return file, run_json(*words)


def step_of(page):
    return int(page.inner_text("#count").split()[1])


def test_the_arrow_key_steps_through_every_event_to_the_scores(written, open_page):  # noqa: F811
    file, game = written
    page = open_page(file)
    shown = page.evaluate(
        """(count) => Array.from({length: count}, () => {
            const now = [byId("lines").textContent, document.querySelectorAll(".marked").length];
            document.dispatchEvent(new KeyboardEvent("keydown", {key: "ArrowRight"}));
            return now;
        })""",
        len(game["events"]),
    )
    for (text, marks), event in zip(shown, game["events"], strict=True):
        lines = event["text"][event["kind"] in ("round", "turn", "set_up", "end") :]
        assert [line.strip() for line in text.splitlines()] == lines
        assert marks == (event["kind"] in ("move", "camp", "place", "moor", "choice", "sink"))
    assert list(map(int, page.locator(".points").all_inner_texts())) == game["scores"]
    assert page.is_disabled("#next")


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
    assert page.locator("#chart .line").count() == 4


def test_a_label_stays_text_and_a_phone_needs_no_sideways_scrolling(written, open_page):  # noqa: F811
    file, game = written
    page = open_page(file, width=390)
    assert page.locator(".label").all_inner_texts() == game["policies"]
    assert LABEL in game["policies"]
    assert page.locator("img").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") == 390
