"""Compiled lanes must give the bits that NumPy gives."""

import numpy as np
import pytest
from support.structs import as_data

from meeplecarlo.sim.kernels import lanes as ln
from meeplecarlo.sim.kernels.kernel import assign
from meeplecarlo.sim.kernels.structs import Array, Bool, Float, Float32, Int, Int8, Int16, Struct, new_records
from meeplecarlo.sim.native.cache import jit_is_off
from meeplecarlo.sim.native.calls import Argument, call
from meeplecarlo.sim.native.loader import host, load

pytestmark = pytest.mark.skipif(jit_is_off(), reason="compares machine code with plain Python")


class Rows(Struct):
    first = Int()
    tiny = Array(Int8, 8)
    short = Array(Int16, 12)
    sides = Array(Int16, 6)
    flags = Array(Bool, 24)
    single = Array(Float32, 8)
    double = Array(Float, 8)
    counts = Array(Int16, 8)
    long = Array(Int8, 130)
    copy = Array(Int8, 131)
    out = Array(Int, 8)
    real = Array(Float, 2)


class Word(Struct):
    tiny = Int8()
    short = Int16()
    last = Int16()


def filled(seed):
    rows, rng = Rows(), np.random.default_rng(seed)
    rows.first, rows.flags[:] = seed % 5, rng.random(24) < 0.5
    for row in (rows.tiny, rows.short, rows.sides, rows.counts, rows.long, rows.copy):
        row[:] = rng.integers(-9, 10, len(row))
    rows.single[:], rows.double[:] = rng.normal(size=(2, 8))
    return rows


def work_on(rows):
    short, double = ln.lanes(rows.short, rows.first, 8), ln.lanes(rows.double)
    steps = ln.most(abs(short), (abs(short) + ln.lanes(rows.tiny)) >> 1)
    rows.out[0] = ln.bits_of((steps > 3) & (short != rows.first) | (double <= 0))
    rows.out[1] = ln.bits_of((short == 2) | (7 - short < 0) | (double >= short))
    rows.out[2], rows.out[3] = ln.union_of(steps & 13 | 64), ln.least_of(short * 3000 * 5)  # which wraps
    rows.out[4], rows.out[5] = ln.bits_of(ln.lanes(rows.flags)), ln.least(rows.first, 2)
    shares = ln.where(steps > 4, 0.1, ln.least(short / (steps + 1), double))
    rows.real[0] = ln.sum_of(shares + ln.roots(abs(double)) * (short > 0))
    rows.real[1] = ln.where(rows.first > 2, 1, ln.sum_of(ln.lanes(rows.single) * 0.1))
    ln.store(rows.single, 0, ln.lanes(rows.single) + 1 / (3 + double * double))
    ln.store(rows.short, 1, ln.ascending(rows.first, 8) - ln.lanes(rows.tiny))
    ln.add_counts(rows.counts, rows.tiny, -3)
    assign(rows.copy, rows.long)
    return 0


def test_arithmetic_agrees_with_numpy():
    from meeplecarlo.sim.native.compiler import compile_object

    entry = load(compile_object(work_on, (Argument(Rows),)))
    for seed in range(50):
        plain, compiled = filled(seed), filled(seed)
        work_on(plain)
        call(entry.address, (compiled,))
        assert as_data(compiled) == as_data(plain) != as_data(filled(seed))


@pytest.mark.parametrize("lacking", [(), ("+avx2",), ("+avx2", "+ssse3")])
def test_each_way_of_putting_lanes_keeps_the_wanted_ones_in_order(lacking, monkeypatch):
    from meeplecarlo.sim.native import shuffles
    from meeplecarlo.sim.native.compiler import compile_object

    def put_twice(rows, words):
        count = ln.put_each(words, 1, (-5, 300), ln.lanes(rows.sides), rows.first)
        return ln.put_each(words, count, (1, -2), ln.ascending(250, 8), rows.first)

    features = ",".join(name for name in host()[2].split(",") if name not in lacking)
    monkeypatch.setattr(shuffles, "host", lambda: ("", "", features))
    entry, rows = load(compile_object(put_twice, (Argument(Rows), Argument(Word, many=True)))), filled(0)
    for rows.first in range(256):
        words = new_records(Word, 15)
        count = call(entry.address, (rows, words))
        expected = [(-5, 300, side) for lane, side in enumerate(rows.sides) if rows.first >> lane & 1]
        expected += [(1, -2, 250 + lane) for lane in range(8) if rows.first >> lane & 1]
        assert [tuple(word.values()) for word in as_data(words)[1:count]] == expected
