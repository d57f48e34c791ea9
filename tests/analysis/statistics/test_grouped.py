import numpy as np
import polars as pl
import pytest

from meeplecarlo.analysis.statistics.grouped import breakdown, means, shares


def test_a_mean_of_equal_deals_is_the_t_interval_over_deals():
    from scipy.stats import ttest_1samp

    values = np.random.default_rng(1).normal(5, 2, (50, 3))
    rows = pl.DataFrame({"deal": np.repeat(np.arange(50), 3), "group": 0, "x": values.ravel()})
    found = means(rows, ["group"], "x", pl.col("x")).row(0, named=True)
    assert (found["x_low"], found["x_high"]) == pytest.approx(
        ttest_1samp(values.mean(1), 0).confidence_interval()
    )


def test_intervals_hold_when_a_deals_rows_share_their_fate():
    rng, misses = np.random.default_rng(2), np.zeros(2)
    for _ in range(200):
        sizes = rng.integers(1, 12, 150)
        won = np.repeat(rng.random(150) < 0.3, sizes)
        rows = pl.DataFrame({"deal": np.repeat(np.arange(150), sizes), "group": 0, "won": won})
        for index, estimate in enumerate((shares, means)):
            *_, low, high = estimate(rows, ["group"], "x", pl.col("won")).row(0)
            misses[index] += not low <= 0.3 <= high
    assert all(2 <= count <= 20 for count in misses)


def test_a_breakdown_has_every_kind_in_every_group_and_keeps_nulls():
    rows = pl.DataFrame({"deal": [1, 1, 2, 2], "group": [1, 1, 1, None], "kind": ["a", "b", "a", "a"]})
    found = breakdown(rows, ["group"], ["kind"])
    assert found.select("group", "kind", "out_of", "share").rows() == [
        (1, "a", 3, 2 / 3),
        (1, "b", 3, 1 / 3),
        (None, "a", 1, 1),
        (None, "b", 1, 0),
    ]
    assert (found["share_low"] < found["share_high"]).all()


def test_one_deal_gives_a_mean_with_width():
    found = means(pl.DataFrame({"deal": [1], "group": [0], "x": [4]}), ["group"], "x", pl.col("x"))
    assert found["x_low"].item() < 4 < found["x_high"].item()
