import pytest
from support.charts import layout_faults, svg_texts

from meeplecarlo.analysis.worth.play import worth
from meeplecarlo.commands.worth import show_worth
from meeplecarlo.reports.charts.worth import worth_charts

LABEL = "<b>$x$[red]"


@pytest.mark.parametrize(("game", "groups"), [("gisborne", 4), ("survive", 5)])
def test_every_group_is_drawn_and_printed_with_the_label_as_text(game, groups, capsys):
    result = worth(game, policies=f'random:label="{LABEL}"', games=40, seed=1)
    charts = worth_charts(result)
    assert len(charts) == groups
    assert sum(len(chart.table) for chart in charts) == len(result.changes)
    assert [fault for chart in charts for fault in layout_faults(chart)] == []
    assert LABEL in " ".join(svg_texts(charts[1].svg()))
    show_worth(result)
    assert LABEL in capsys.readouterr().out


def test_changes_under_variants_are_drawn_and_printed_with_their_names_as_text(tmp_path, capsys):
    (rules := tmp_path / "$x$ [red].toml").write_text("camp_refill = 4\n")
    options = {"only": "cards", "policies": "random", "games": 40, "seed": 1}
    result = worth("gisborne", variant=rules, vary="river_limit=1..8", **options)
    _, chart = worth_charts(result)
    assert "largest 24 of 48 changes" in chart.note  # a limit of 4 is the baseline
    assert layout_faults(chart) == []
    assert "$x$ [red]" in " ".join(svg_texts(chart.svg()))
    show_worth(result)
    printed = capsys.readouterr().out
    assert "With $x$ [red]: each worth" in printed
    assert printed.count(": each worth, and its change") == 7
