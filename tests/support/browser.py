"""A headless Chromium for tests of pages. Import both fixtures, and ask for `open_page`."""

import shutil

import pytest

OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]


@pytest.fixture(scope="module")
def browser():
    api = pytest.importorskip("playwright.sync_api", reason="playwright is not installed")
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if program is None:
        pytest.skip("there is no Chromium on PATH")
    with api.sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=program, args=[*OFFLINE, "--no-first-run"])
        yield chromium
        chromium.close()


@pytest.fixture
def open_page(browser):
    """Opens a file. The test fails if the page throws, or asks for anything beyond itself."""
    context, problems = browser.new_context(offline=True), []

    def open_file(path, width=1280, height=800, fragment=""):
        page, address = context.new_page(), path.resolve().as_uri()
        page.set_viewport_size({"width": width, "height": height})
        page.on("pageerror", problems.append)
        page.on("console", lambda message: message.type == "error" and problems.append(message.text))
        page.on("request", lambda sent: sent.url.startswith((address, "data:")) or problems.append(sent.url))
        page.goto(address + f"#{fragment}" * bool(fragment))
        return page

    yield open_file
    context.close()
    assert problems == []


def least_text_size(page):
    """In CSS pixels as drawn, over all the steps of a replay's page."""
    return page.evaluate(
        """() => {
            const least = (selector) => Math.min(...[...document.querySelectorAll(selector)]
                .filter((one) => [...one.childNodes].some((node) => node.nodeType === 3 && node.data.trim()))
                .map((one) => parseFloat(getComputedStyle(one).fontSize) * (one.getScreenCTM?.().a ?? 1)));
            const page = least("body :not(script, noscript)");
            byId("board").innerHTML = layers.join("");
            return Math.min(page, least("#board text"));
        }"""
    )
