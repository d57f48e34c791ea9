import csv
import io
from pathlib import Path
from types import SimpleNamespace

import polars as pl
import pytest

import meeplecarlo as mc
from meeplecarlo.analysis.runs.folder import StorageError, claimed
from meeplecarlo.reports.charts.chart import Chart
from meeplecarlo.reports.export import csv_bytes, export

TABLE = pl.DataFrame({"policy": ["+SUM(A1)", " =1", 'a,"b"', "\u52dd"], "@x": [-1.5, 0.0, 2.0, None]})
CHART = Chart("plot", "Title", "Alt", TABLE, lambda figure: figure.subplots())


def result_of(table):
    return SimpleNamespace(tables={"shares": table}, to_dict=lambda: {"rows": len(table)})


def contents(folder):
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in folder.rglob("[!.]*.*")}


@pytest.fixture
def out(tmp_path):
    with claimed(tmp_path) as folder:
        folder.write_manifest({})
    return tmp_path


def test_a_spreadsheet_runs_no_label_and_keeps_negative_numbers():
    data = csv_bytes(TABLE)
    assert data.startswith(b"\xef\xbb\xbf")
    assert list(csv.reader(io.StringIO(data.decode("utf-8-sig")))) == [
        ["policy", "'@x"],
        ["'+SUM(A1)", "-1.5"],
        ["' =1", "0.0"],
        ['a,"b"', "2.0"],
        ["\u52dd", ""],
    ]


def test_every_form_is_written_and_parquet_is_exact(out):
    export(out, result_of(TABLE), [CHART])
    assert sorted(contents(out)) == [
        "charts/plot.png",
        "charts/plot.svg",
        "manifest.json",
        "result.json",
        "tables/shares.csv",
        "tables/shares.parquet",
    ]
    assert pl.read_parquet(out / "tables/shares.parquet").equals(TABLE)


def test_a_full_disk_leaves_the_earlier_files(out, monkeypatch):
    export(out, result_of(TABLE), [CHART])
    before, opened, real_open = contents(out), [], Path.open

    def filling_up(path, mode="r", *arguments, **options):
        opened.extend([path] * (mode == "wb"))
        if len(opened) > 3:
            raise OSError(28, "No space left on device")
        return real_open(path, mode, *arguments, **options)

    with monkeypatch.context() as patch, pytest.raises(StorageError, match="No space"):
        patch.setattr(Path, "open", filling_up)
        export(out, result_of(TABLE.head(1)), [CHART])
    assert contents(out) == before


def test_an_export_removes_what_an_earlier_one_wrote_and_nothing_else(tmp_path, undrawn):
    options = {"policies": "random", "games": 4, "seed": 1, "out": tmp_path}
    mc.worth("gisborne", only="no_rivers", **options)
    assert (tmp_path / "tables" / "side_effects.csv").exists()
    (tmp_path / "tables" / "mine.csv").touch()
    mc.worth("gisborne", only="never_box", **options)
    assert {file.stem for file in (tmp_path / "tables").iterdir()} == {"changes", "mine"}
    assert {file.stem for file in (tmp_path / "charts").iterdir()} == {"worth_habits"}
