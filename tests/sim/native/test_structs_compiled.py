"""Compiled code must read and write structs as plain Python does."""

import numpy as np
import pytest
from support.structs import as_data

from meeplecarlo.sim.kernels import kernel as k
from meeplecarlo.sim.kernels.chance import Rng, random_below, random_unit, subkey
from meeplecarlo.sim.kernels.kernel import kernel
from meeplecarlo.sim.kernels.structs import (
    Array,
    Bool,
    Float,
    Int,
    Int8,
    Int16,
    Int32,
    List,
    Nested,
    Struct,
    UnclearedList,
    bytes_of,
    new_records,
)
from meeplecarlo.sim.native.cache import jit_is_off
from meeplecarlo.sim.native.calls import RAISED, Argument, call, interpreted
from meeplecarlo.sim.native.loader import load

pytestmark = pytest.mark.skipif(jit_is_off(), reason="compares machine code with plain Python")


class Word(Struct):
    tiny = Int8()
    flag = Int8()
    short = Int16()
    last = Int16()


class Head(Struct):
    seed = Int()
    on = Bool()
    tiny = Int8()
    middle = Int32()
    real = Float()
    grid = Array(Int16, 3, 4)
    row = Array(Int16, 4)
    count = Int()
    words = List(Word, 4, length="count")


class Whole(Head):
    rng = Nested(Rng)
    word = Nested(Word)
    out = Array(Int, 12)


def filled(seed):
    whole, rng = Whole(), np.random.default_rng(seed)
    whole.seed = whole.rng.state = int(rng.integers(-(2**63), 2**63))
    whole.tiny, whole.middle, whole.real, whole.count = -128 + seed, -(2**31) + seed, 0.5, 1 + seed % 4
    for numbers in (whole.grid, whole.row):
        numbers[...] = rng.integers(-100, 100, numbers.shape)
    for word in whole.words:
        word.tiny, word.short = map(int, rng.integers(0, 60, 2))
    return whole


@kernel
def use_fields(whole):
    whole.out[0] = whole.tiny * whole.middle * 1000  # widened before the arithmetic
    whole.on = whole.grid[1, 2] > whole.grid[2][1]
    whole.real = whole.real * whole.row[3] + len(whole.grid)
    for index, word in enumerate(whole.words):
        whole.out[1] += word.short * (index + 1)
    whole.grid[2, 3] = whole.words[len(whole.words) - 1].tiny


@kernel
def use_primitives(whole, words):
    whole.out[2] = k.wrapping_add(whole.seed, whole.seed)
    whole.out[3] = k.wrapping_multiply(whole.seed, 2**62 + 3)
    whole.out[4] = k.lowest_bit(whole.seed | 1 << 40)
    whole.out[5] = subkey(whole.seed, 7)
    whole.out[6] = random_below(whole.rng, 2**30 + 1)
    whole.real += random_unit(whole.rng)
    spare = k.scratch(Word)
    spare.short += 5
    k.add_fields(whole.word, whole.words[0], spare)
    k.assign(whole.grid[0], whole.row)
    k.clear(whole.grid[1])
    k.put(words[0], (-1, 2, -300, 4))
    k.put(words[1], (-5, 0, -7, whole.row[0]))
    count = 1 + k.bit_count(whole.seed & 7)
    for word in k.leading(words, count):
        whole.out[7] = whole.out[7] * 7 + word.last + word.tiny + word.short
    whole.out[8] = len(k.span(words, 1, 3)) + k.span(words, 0, 2)[0].short
    whole.out[9] = k.as_view(whole, Head).middle
    whole.out[10] = k.struct_at(k.address_of(whole.word), Word).short
    whole.out[11] = k.records_at(k.address_of(words), Word, 2)[0].last
    return count


def use_all(whole, words):
    use_fields(whole)
    return use_primitives(whole, words)


def test_fast_code_agrees_with_python():
    from meeplecarlo.sim.native.compiler import compile_object

    entry = load(compile_object(use_all, (Argument(Whole), Argument(Word, many=True))))
    for seed in range(40):
        plain, compiled = filled(seed), filled(seed)
        count = use_all(plain, new_records(Word, 9))
        assert call(entry.address, (compiled, new_records(Word, 9))) == count
        assert as_data(compiled) == as_data(plain)
        assert any(plain.out)


class Roomy(Struct):
    count = Int()
    first = UnclearedList(Word, 3, length="count")
    between = Int8()
    second = UnclearedList(Word, 5, length="count")
    after = Array(Int16, 3)


def dirty_scratch_again_and_again(whole):
    total = 0
    for _ in range(whole.count):
        roomy = k.scratch(Roomy)
        roomy.count += 1
        roomy.between += 2
        roomy.after[0] += 3
        roomy.after[2] += 4
        total += roomy.count + roomy.between + roomy.after[0] + roomy.after[2]
    return total


def test_scratch_zeroes_all_around_its_uncleared_lists():
    from meeplecarlo.sim.native.compiler import compile_object

    entry = load(compile_object(dirty_scratch_again_and_again, (Argument(Whole),)))
    whole = Whole()
    whole.count = 4
    assert call(entry.address, (whole,)) == 4 * (1 + 2 + 3 + 4)


def checked(function, readonly=True):
    from meeplecarlo.sim.native.compiler import compile_checked

    return load(compile_checked(function, (Argument(Whole, readonly=readonly),)))


def test_checked_code_agrees_with_python():
    def use(whole):
        use_fields(whole)
        return whole.grid[:, 1:].sum()

    entry = checked(use, readonly=False)
    for seed in range(10):
        plain, compiled = filled(seed), filled(seed)
        assert call(entry.address, (compiled,)) == use(plain)
        assert as_data(compiled) == as_data(plain)


@kernel
def look_up(whole):
    return whole.words[whole.middle].short + whole.grid[whole.tiny, whole.seed]


def test_checked_code_and_the_kernels_under_it_check_every_index():
    entry, whole = checked(lambda whole: look_up(whole)), filled(1)
    for word, row, column, is_legal in [
        (1, 2, 3, True),
        (2, 0, 0, False),  # within the list's room, but past its length
        (-1, 0, 0, False),
        (0, 3, 0, False),
        (0, 0, 4, False),
    ]:
        whole.middle, whole.tiny, whole.seed = word, row, column
        assert call(entry.address, (whole,)) == (look_up(whole) if is_legal else RAISED)


def set_field(whole):
    whole.tiny = 1
    return 0


def set_nested(whole):
    whole.words[0].tiny = 1
    return 0


def set_entry(whole):
    whole.grid[0, 0] = 1
    return 0


def clear_all(whole):
    k.clear(whole)
    return 0


@pytest.mark.parametrize("write", [set_field, set_nested, set_entry, clear_all])
def test_a_read_only_struct_refuses_writes_everywhere(write):
    from numba.core.errors import TypingError

    from meeplecarlo.sim.native.compiler import compile_object

    arguments, whole = (Argument(Whole, readonly=True),), filled(0)
    for compile_it in (lambda: checked(write), lambda: compile_object(write, arguments)):
        with pytest.raises(TypingError, match=r"read-?only"):
            compile_it()
    entry = interpreted(write, arguments)
    with pytest.raises((AttributeError, ValueError), match="read-only"):
        call(entry.address, (whole,))
    assert np.array_equal(bytes_of(whole), bytes_of(filled(0)))


def test_machine_code_calls_python_and_hears_of_its_exceptions():
    caller = checked(lambda whole: call(whole.seed, (whole,)))
    callee, whole = interpreted(lambda whole: 100 // whole.tiny, (Argument(Whole),)), Whole()
    whole.seed = callee.address
    for whole.tiny, expected in ((4, 25), (0, RAISED)):
        assert call(caller.address, (whole,)) == expected
