import base64
import csv
import io
import re
import shutil

import pytest
from support.browser import browser, open_page  # noqa: F401
from support.charts import layout_faults, svg_texts
from support.command_line import run, run_json
from support.reporting import TINY_THOROUGH, tiny_report

import meeplecarlo as mc
from meeplecarlo.analysis.result import basis_of
from meeplecarlo.analysis.runs.session import Session
from meeplecarlo.reports.report import files
from meeplecarlo.reports.report.figures import charts

MARKUP, FORMULA = "<b>$x$[red]", "+SUM(A1)"


@mc.heuristic("gisborne", handles=["play"])
def far(view, option, params):
    """Goes <i>far</i>."""
    return option.distance


def labelled():
    return [far.with_params(label=MARKUP), f"sprinter:label={FORMULA}"]


@pytest.fixture(scope="module")
def reports(tmp_path_factory):
    folder = tmp_path_factory.mktemp("reports")
    return {
        "gisborne": tiny_report("gisborne", policies=labelled(), out=folder / "gisborne.html"),
        "survive": tiny_report("survive", TINY_THOROUGH, out=folder / "survive.html"),
    }


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    folder = tmp_path_factory.mktemp("runs") / "first"
    mc.simulate("gisborne", policies=labelled(), games=200, seed=1, out=folder)
    return folder


@pytest.mark.parametrize("game", ["gisborne", "survive"])
def test_the_page_is_whole_offline_at_any_width(reports, open_page, game):  # noqa: F811
    report = reports[game]
    assert report.path.stat().st_size < 3_000_000
    page = open_page(report.path)
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    for width in (1280, 390):
        page.set_viewport_size({"width": width, "height": 800})
        assert page.evaluate("document.documentElement.scrollWidth") <= width
    links = page.evaluate("[...document.links].map(link => link.getAttribute('href'))")
    names = page.evaluate("[...document.querySelectorAll('[id]')].map(each => '#' + each.id)")
    assert len(set(names)) == len(names)
    assert {link for link in links if not link.startswith("data:text/csv")} <= set(names)
    pictures = page.evaluate("[...document.images].map(each => each.naturalWidth > 0 && each.alt != '')")
    assert pictures == [True] * len(report.tables)
    assert page.locator("#findings li a").count() == len(report.findings)
    assert page.locator("b, i").count() == 0
    if game == "gisborne":
        assert {MARKUP, FORMULA} <= set(page.locator("dt").all_inner_texts())


def test_a_finished_report_is_written_again_without_playing_or_drawing(reports, monkeypatch):
    path = reports["gisborne"].path
    before = path.read_bytes()
    monkeypatch.setattr(Session, "play", None)
    monkeypatch.setattr("meeplecarlo.reports.charts.chart.Chart.drawn", None)
    tiny_report("gisborne", policies=labelled(), out=path, seed=None)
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


def test_the_command_prints_the_findings_and_where_the_page_is(stored, tmp_path):
    shutil.copytree(stored, tmp_path / "bare", ignore=shutil.ignore_patterns("details"))
    shown = run("report", "bare", cwd=tmp_path).stdout
    assert MARKUP in shown
    assert shown.endswith("bare-report.html\n")
    assert run_json("report", "bare", cwd=tmp_path)["games"] == 200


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
