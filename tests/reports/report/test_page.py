import base64
import csv
import io
import json
import re
import shutil
from itertools import pairwise
from xml.etree import ElementTree

import pytest
from support.browser import browser, open_page  # noqa: F401
from support.charts import layout_faults, svg_texts
from support.command_line import run_here
from support.reporting import SMALL, TINY_THOROUGH, tiny_report

import meeplecarlo as mc
from meeplecarlo.analysis.result import basis_of
from meeplecarlo.analysis.runs.session import Session
from meeplecarlo.reports.report import files
from meeplecarlo.reports.report.figures import charts
from meeplecarlo.reports.report.tables import shown

MARKUP, FORMULA = "<b>$x$[red]", "+SUM(A1)"


@mc.heuristic("gisborne", handles=["play"])
def far(view, option, params):
    """Goes <i>far</i>."""
    return option.distance


LABELLED = [far.with_params(label=MARKUP), f"sprinter:label={FORMULA}"]
TABLE = {"effort": SMALL, "policies": LABELLED, "settings": {"handicap": [0, 0, 0, 9]}}  # it needs a fix
FIGURE = re.compile(r"([-+]?[\d.]+)[^()\d]*(?:100 )?\(([-+]?[\d.]+ to [-+]?[\d.]+)\)")
SCROLLING = """[...document.querySelectorAll(".table")]
    .filter(each => each.scrollWidth > each.clientWidth).map(each => each.closest("figure").id)"""
CUT_NUMBERS = """[...document.querySelectorAll("td, td small")].flatMap(cell => [...cell.childNodes])
    .filter(node => node.nodeType === 3)
    .flatMap(node => [...node.data.matchAll(/[-+]?\\d[\\d,.]*/g)].filter(found => {
        const range = new Range();
        range.setStart(node, found.index);
        range.setEnd(node, found.index + found[0].length);
        return range.getClientRects().length > 1;
    }).map(found => found[0]))"""
TEXTS = "figure => [...figure.querySelectorAll('figcaption, .note, td')].map(each => each.textContent)"
UNFOLD = "document.querySelectorAll('details').forEach(each => each.open = true)"


@pytest.fixture(scope="module")
def reports(tmp_path_factory):
    folder = tmp_path_factory.mktemp("reports")
    return {
        "gisborne": tiny_report("gisborne", **TABLE, out=folder / "gisborne.html"),
        "survive": tiny_report("survive", TINY_THOROUGH, out=folder / "survive.html"),
    }


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    folder = tmp_path_factory.mktemp("runs") / "first"
    mc.simulate("gisborne", policies=LABELLED, games=200, seed=1, out=folder)
    return folder


@pytest.mark.parametrize("game", ["gisborne", "survive"])
def test_the_page_is_whole_offline_at_any_width(reports, open_page, game):  # noqa: F811
    report = reports[game]
    assert report.path.stat().st_size < 3_000_000
    page = open_page(report.path)
    page.evaluate(UNFOLD)
    for width in (1280, 390):
        page.set_viewport_size({"width": width, "height": 800})
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        assert page.evaluate(SCROLLING) == []
    links = page.evaluate("[...document.links].map(link => link.getAttribute('href'))")
    names = page.evaluate("[...document.querySelectorAll('[id]')].map(each => '#' + each.id)")
    assert len(set(names)) == len(names)
    assert {link for link in links if not link.startswith("data:text/csv")} <= set(names)
    pictures = page.evaluate("[...document.images].map(each => each.naturalWidth > 0 && each.alt != '')")
    assert pictures == [True] * len(report.tables)
    assert page.locator("b, i").count() == 0
    if game == "gisborne":
        assert {MARKUP, FORMULA} <= set(page.locator("dt").all_inner_texts())


@pytest.mark.parametrize("game", ["gisborne", "survive"])
def test_every_link_to_evidence_lands_on_its_figures(reports, open_page, game):  # noqa: F811
    page, followed = open_page(reports[game].path), set()
    for link in page.locator("a.evidence").all():
        figures = FIGURE.findall(link.locator("..").text_content())
        link.click()
        target = page.locator(":target")
        assert target.is_visible()
        # A claim's link is for its first figure.
        wanted = figures if link.inner_text() == "Evidence" else figures[:1]
        assert set(wanted) <= set(FIGURE.findall(" ".join(target.evaluate(TEXTS))))
        followed |= {target.get_attribute("id")} if wanted else set()
    assert {"gaps_by_skill", "starts", "leaders"} <= followed
    assert game == "survive" or {"tips", "advice", "fix", "lineup"} <= followed


def test_the_gap_between_the_seats_has_one_range_throughout(reports):
    gap = basis_of(reports["gisborne"]).evidence.summary.seat_gap()
    ranges = {
        (name, row[f"{column}_low"], row[f"{column}_high"])
        for name, table in reports["gisborne"].tables.items()
        for row in table.iter_rows(named=True)
        for column in ("seat_gap", "gain", "before")
        if row.get(column) == gap.estimate
    }
    assert ranges == {
        (name, gap.low, gap.high) for name in ("gaps_by_skill", "gaps_by_count", "skill_seat_luck", "fix")
    }


def test_the_three_answers_are_on_the_first_screen_and_a_quick_report_marks_them(reports, open_page):  # noqa: F811
    for width, height in ((1280, 720), (390, 844)):
        page = open_page(reports["survive"].path, width, height)
        box = page.locator("#findings").bounding_box()
        assert box["y"] + box["height"] <= height
    assert page.locator("#findings section").count() == 3
    assert page.locator(".rough").count() == 0
    assert open_page(reports["gisborne"].path).locator("#findings h2 .rough").count() == 3


@pytest.mark.parametrize("game", ["gisborne", "survive"])
def test_no_text_is_under_ten_pixels_on_a_phone(reports, open_page, game):  # noqa: F811
    page = open_page(reports[game].path, 390)
    page.evaluate(UNFOLD)
    sizes = page.evaluate(
        "[...document.body.querySelectorAll('*')].map(each => parseFloat(getComputedStyle(each).fontSize))"
    )
    for source, width in page.evaluate("[...document.images].map(each => [each.src, each.width])"):
        svg = ElementTree.fromstring(base64.b64decode(source.partition(",")[2]))
        texts = [re.search(r"([\d.]+)px", text.get("style"))[1] for text in svg.findall(".//{*}text")]
        sizes.append(min(map(float, texts)) * width / float(svg.get("viewBox").split()[2]))
    assert min(sizes) >= 10


def test_a_map_has_its_figures_as_text_and_claims_no_more_than_it_prints(reports):
    maps = {chart.name: chart for chart in charts(basis_of(reports["survive"]))}
    for name in ("saved_by_hex", "losses", "worth_hexes", "worth_berths"):
        assert layout_faults(maps[name]) == []
    for name, place, column in (("saved_by_hex", "start_hex", "saved"), ("losses", "end_hex", "share")):
        printed = dict(pairwise(svg_texts(maps[name].svg(titled=False))))
        within = float(re.search(r"within ([\d.]*\d)", maps[name].note)[1])
        for at, *ends in maps[name].table.select(place, f"{column}_low", f"{column}_high").rows():
            assert all(abs(float(printed[at]) - 100 * end) <= within for end in ends)


@pytest.mark.parametrize("game", ["gisborne", "survive"])
def test_printed_unfolded_no_number_is_cut_and_no_table_is_lost(reports, open_page, game):  # noqa: F811
    page = open_page(reports[game].path, 673)  # A4, less its margins
    page.evaluate(UNFOLD)
    page.emulate_media(media="print")
    assert page.locator("table:visible").count() == len(reports[game].tables)
    assert (page.evaluate(CUT_NUMBERS), page.evaluate(SCROLLING)) == ([], [])
    assert page.evaluate("document.documentElement.scrollWidth") <= 673


def test_a_spreadsheet_has_headers_in_words_and_shares_in_their_units(reports):
    sheets = {
        exhibit.name: list(csv.DictReader(io.StringIO(shown(exhibit).csv.decode("utf-8-sig"))))
        for report in reports.values()
        for section in basis_of(report).sections
        for exhibit in section.exhibits()
    }
    assert [header for rows in sheets.values() for header in rows[0] if "_" in header] == []
    assert list(sheets["seats"][0])[:4] == [
        "Seat",
        "Win share (%)",
        "Win share (%), from",
        "Win share (%), to",
    ]
    assert sum(float(row["Win share (%)"]) for row in sheets["seats"]) == pytest.approx(100)


def test_a_finished_report_is_written_again_without_playing_or_drawing(reports, monkeypatch):
    path = reports["gisborne"].path
    before = path.read_bytes()
    monkeypatch.setattr(Session, "play", None)
    monkeypatch.setattr("meeplecarlo.reports.charts.chart.Chart.drawn", None)
    tiny_report("gisborne", **TABLE, out=path, seed=None)
    assert path.read_bytes() == before


def test_no_text_of_a_chart_overlaps_or_is_cut_off(reports):
    assert {
        chart.name: faults
        for chart in charts(basis_of(reports["gisborne"]))
        if (faults := layout_faults(chart))
    } == {}


def test_labels_stay_text_in_charts_and_spreadsheets(reports):
    figure = re.search(r'<figure id="lineup">.*?</figure>', reports["gisborne"].path.read_text(), re.DOTALL)[
        0
    ]
    svg, table = (base64.b64decode(data) for data in re.findall(r';base64,([^"]*)"', figure))
    assert {MARKUP, FORMULA} <= set(svg_texts(svg))
    assert [row[0] for row in csv.reader(io.StringIO(table.decode()))][1:] == [MARKUP, f"'{FORMULA}"]


def test_markdown_has_its_files_beside_it_and_no_stale_ones(stored, tmp_path, undrawn):
    path = tmp_path / "my report.md"
    files.write(mc.report(stored), path)
    (own := tmp_path / "my report-files" / "notes.txt").write_text("mine")
    report = tiny_report("survive", out=path)
    text = path.read_text()
    named = set(re.findall(r"my%20report-files/([\w.]+)", text))
    assert len(named) == 2 * len(report.tables)
    assert named == {file.name for file in own.parent.glob("[!.]*")} - {"manifest.json", own.name}
    assert set(re.findall(r"\]\(#(\w+)\)", text)) <= set(re.findall(r'<a id="(\w+)">', text))
    assert own.read_text() == "mine"


def test_a_stored_run_is_drawn_without_playing(stored, tmp_path, monkeypatch, undrawn):
    monkeypatch.setattr(Session, "play", None)
    report = mc.report(stored, out=tmp_path / "run.md")
    assert report.tables["seats"].equals(mc.load(stored).seats)
    assert r"\<b\>\$x\$\[red\] wins" in report.path.read_text()
    assert {path.name for path in tmp_path.iterdir()} == {"run.md", "run-files"}
    shutil.copytree(stored, tmp_path / "bare", ignore=shutil.ignore_patterns("details"))
    assert set(mc.report(tmp_path / "bare").tables) == {"seats", "lineup"}
    with pytest.raises(mc.InputError, match="Leave out --effort"):
        mc.report(stored, effort="quick")


def test_bad_input_leaves_no_folder_behind(tmp_path):
    with pytest.raises(mc.InputError, match="not 9"):
        tiny_report("survive", players=9, out=tmp_path / "new" / "a.html")
    assert list(tmp_path.iterdir()) == []


def test_the_command_prints_the_findings_and_where_the_page_is(stored, tmp_path, undrawn):
    shutil.copytree(stored, tmp_path / "bare", ignore=shutil.ignore_patterns("details"))
    printed = run_here("report", "bare", cwd=tmp_path).stdout
    assert MARKUP in printed
    assert re.findall(r"^(The verdict|To win|To fix)$", printed, re.MULTILINE) == [
        "The verdict",
        "To win",
        "To fix",
    ]
    assert printed.endswith("bare-report.html\n")
    assert json.loads(run_here("report", "bare", "--json", cwd=tmp_path).stdout)["games"] == 200


@pytest.mark.parametrize(
    ("theirs", "out", "message"),
    [
        ("a.html", "a.html", "is not a report"),
        ("a.md/b", "a.md", "is not a report"),
        ("a-files/b", "a.md", "holds other files"),
        ("a.results/b", "a.html", "holds other files"),
        ("a", "a/b.html", "cannot use"),
        ("b", "a.pdf", "such as report.html"),
    ],
)
def test_nothing_but_a_report_is_replaced(tmp_path, monkeypatch, theirs, out, message):
    monkeypatch.setattr(Session, "play", None)
    (file := tmp_path / theirs).parent.mkdir(exist_ok=True)
    file.write_text("mine")
    with pytest.raises(mc.InputError, match=message):
        tiny_report("gisborne", out=tmp_path / out)
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == [file]
    assert file.read_text() == "mine"
