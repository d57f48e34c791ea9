import gc
import os
import signal
from functools import cache
from pathlib import Path

import pytest
import typer.main
import typer.testing

# The tests already use every core, and small matrices gain nothing from threads.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# The tests' policies do not belong in the user's cache.
os.environ.setdefault("MEEPLECARLO_CACHE", str(Path(__file__).resolve().parents[1] / "build" / "test-cache"))
# A shell starts a background job with Ctrl-C ignored, which the tests and their processes would inherit.
signal.signal(signal.SIGINT, signal.default_int_handler)
# numba leaves millions of objects, which each full collection would look through.
gc.set_threshold(50_000)
# CliRunner would build every command anew for each call.
typer.testing._get_command = cache(typer.main.get_command)


def pytest_collection_modifyitems(items):
    """Two workers take a half each. The second begins with the rules, while the first compiles."""
    rules = [item for item in items if "sim/games/" in item.nodeid]
    rest, half = [item for item in items if "sim/games/" not in item.nodeid], len(items) // 2
    items[:] = [*rest[:half], *rules, *rest[half:]]


@pytest.fixture(scope="module", autouse=True)
def short_drift(request):
    """An equilibrium takes a second, which only its own tests need."""
    with pytest.MonkeyPatch.context() as patch:
        if request.path.stem not in ("test_equilibrium", "test_tournament", "test_released_folders"):
            patch.setattr("meeplecarlo.analysis.statistics.equilibrium.STEPS", 40)
        yield


@pytest.fixture(scope="session", autouse=True)
def no_helping_processes():
    """The tests already use every core."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("meeplecarlo.analysis.runs.compilers._MOST_HELPERS", 0)
        yield


@pytest.fixture
def undrawn(monkeypatch):
    """Stands a blank in for each picture, where a test is not of the drawing."""
    monkeypatch.setattr("meeplecarlo.reports.charts.chart.Chart.svg", lambda chart, titled=True: "<svg/>")
    monkeypatch.setattr("meeplecarlo.reports.charts.chart.Chart.png", lambda chart, titled=True: b"PNG")


@pytest.fixture(scope="session")
def fitted_beliefs():
    return {}


@pytest.fixture
def kept_beliefs(monkeypatch, fitted_beliefs):
    """Fits each table's belief once, since no seed or position changes it."""
    from meeplecarlo.analysis.runs.playouts import Playouts

    fit = Playouts.fit_belief

    def fit_once(playouts):
        game, settings, seats = playouts._table
        key = (game, settings.model_dump_json(), *((each.strategy, repr(each.changes)) for each in seats))
        if key not in fitted_beliefs:
            fit(playouts)
            fitted_beliefs[key] = playouts.belief
        playouts.belief = fitted_beliefs[key]

    monkeypatch.setattr(Playouts, "fit_belief", fit_once)
