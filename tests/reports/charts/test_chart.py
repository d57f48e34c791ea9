import matplotlib
import polars as pl
import pytest
from support.charts import layout_faults, svg_texts

from meeplecarlo.analysis.statistics.estimate import Estimate
from meeplecarlo.reports.charts.chart import Chart
from meeplecarlo.reports.charts.estimates import Row, estimates_chart

AWKWARD = ["<b>$x$[red]", "+SUM(A1)", r"$\nosuch{$", "_hidden"]


def chart_of(labels, title="A title"):
    rows = [Row(label, Estimate(n / 20, n / 20 - 0.02, n / 20 + 0.03)) for n, label in enumerate(labels)]
    return estimates_chart("shares", title, rows, pl.DataFrame(), axis="Win share (%)", par=0.25)


def test_labels_stay_text_whatever_the_users_own_style():
    with matplotlib.rc_context({"text.usetex": True}):
        texts = svg_texts(chart_of(AWKWARD, "$a$ <i>wins").svg())
        assert matplotlib.rcParams["text.usetex"]
    assert {*AWKWARD, "$a$ <i>wins", "par"} <= set(texts)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("labels", [["one"], ["W" * 100, "\u52dd" * 30, "a\x00b", *AWKWARD]])
def test_long_text_is_wrapped_to_fit(labels):
    chart = chart_of(labels, "A long finding " * 9)
    assert layout_faults(chart) == []
    assert svg_texts(chart.svg())


def test_the_layout_check_sees_faults():
    def paint(figure):
        figure.text(0.5, 0.5, "one")
        figure.text(0.5, 0.5, "wide" * 30, size=6)

    faults = layout_faults(Chart("bad", "Title", "", pl.DataFrame(), paint))
    assert [fault.split(":")[0] for fault in faults] == ["too small", "cut off", "overlap"]


def test_a_chart_is_the_same_each_time():
    chart = chart_of(["a", "b"])
    assert (chart.svg(), chart.png()) == (chart.svg(), chart.png())
    assert "A title" not in svg_texts(chart.svg(titled=False))
