import os
import signal

import pytest

# The tests already use every core, and small matrices gain nothing from threads.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# A shell starts a background job with Ctrl-C ignored, which the tests and their processes would inherit.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def undrawn(monkeypatch):
    """Stands a blank in for each picture, where a test is not of the drawing."""
    monkeypatch.setattr("meeplecarlo.reports.charts.chart.Chart.svg", lambda chart, titled=True: "<svg/>")
