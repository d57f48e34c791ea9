import json
import pickle
import subprocess
import sys

import numpy as np
import pytest

from meeplecarlo.analysis.statistics.moments import Moments


def table(deals=500):
    return np.random.default_rng(1).poisson([0.02, 1, 5, 40], (deals, 4)) / 4


@pytest.mark.parametrize("chunks", [1, 7, 500, 600])
def test_merged_chunks_agree_with_the_whole_table(chunks):
    values = table()
    merged = sum((Moments.of(part, 3) for part in np.array_split(values, chunks)), Moments.empty(4, 3))
    assert merged.deals == 500
    assert merged.mean == pytest.approx(values.mean(axis=0))
    assert merged.squares == pytest.approx(500 * values.var(axis=0))
    assert merged.products == pytest.approx(499 * np.cov(values[:, :3].T))
    assert (merged.least == values.min(axis=0)).all()
    assert (merged.greatest == values.max(axis=0)).all()
    assert (merged.nonzero == (values != 0).sum(axis=0)).all()
    assert (merged.at_least == (values == values.min(axis=0)).sum(axis=0)).all()
    assert (merged.at_greatest == (values == values.max(axis=0)).sum(axis=0)).all()


def test_a_large_mean_does_not_swamp_the_spread():
    values = table() + 1e9
    merged = Moments.of(values[:200]) + Moments.of(values[200:])
    assert merged.squares == pytest.approx(500 * table().var(axis=0), rel=1e-5)


def test_a_constant_has_exactly_its_value_and_no_spread():
    merged = Moments.of([0.1] * 7) + Moments.of([0.1] * 13)
    assert (merged.mean[0], merged.squares[0]) == (0.1, 0)


def test_memory_layout_changes_no_bit_and_the_input_is_untouched():
    values = np.asfortranarray(table() / 3)
    assert Moments.of(values, 4) == Moments.of(table() / 3, 4)
    assert (values == table() / 3).all()


@pytest.mark.parametrize(("deals", "crossed"), [(0, 2), (50, 0), (50, 3)])
def test_json_and_pickle_keep_every_bit(deals, crossed):
    moments, more = Moments.of(table(deals) / 3, crossed), Moments.of(table(9), crossed)
    assert moments != more
    assert pickle.loads(pickle.dumps(moments)) == moments
    assert (
        Moments.from_dict(json.loads(json.dumps(moments.as_dict(), allow_nan=False))) + more == moments + more
    )


def test_misuse_is_refused():
    with pytest.raises(ValueError, match="finite"):
        Moments.of([1, np.nan])
    with pytest.raises(ValueError, match="5 or more columns"):
        Moments.of(table(), 5)
    with pytest.raises(ValueError, match="same columns"):
        Moments.of(table()) + Moments.of([1])
    with pytest.raises(ValueError, match="one deal"):
        _ = Moments.empty(1).mean


def test_the_package_loads_no_slow_library():
    script = """
import importlib, pkgutil, sys
from meeplecarlo.analysis import statistics
for module in pkgutil.iter_modules(statistics.__path__):
    if module.name != "grouped":  # which works on Polars tables, and only the measures import
        importlib.import_module(f"{statistics.__name__}.{module.name}")
print(*sys.modules)
"""
    loaded = subprocess.run([sys.executable, "-Pc", script], capture_output=True, text=True, check=True)
    assert "scipy.special" in loaded.stdout.split()
    assert not {"scipy.stats", "scipy.optimize", "numba", "polars", "pandas"} & set(loaded.stdout.split())
