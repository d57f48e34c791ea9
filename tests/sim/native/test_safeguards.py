"""Compiled users' code runs out of stack, and keeps its records, as plain Python would."""

import os
import subprocess
import sys

import numpy as np
import pytest
from support.policies import fault_of, marked_line, play

import meeplecarlo as mc
from meeplecarlo.sim.engine.game import find_game
from meeplecarlo.sim.native.cache import jit_is_off

pytestmark = pytest.mark.skipif(jit_is_off(), reason="nothing is compiled")
COUNT = np.dtype([("n", "i8")])
FLAGS = np.dtype([("seen", "?", 4)])


def declared(function, compiled=True):
    return mc.heuristic("gisborne", handles="play", fallback="random", compiled=compiled)(function)


def plays_as_sprinter(function):
    return play(declared(function), 2) == play(find_game("gisborne").policies["sprinter"], 2)


def by_twos(n):
    if n == 0:
        return 0
    return by_twos(n - 2) + 1  # here


def ping(n):
    if n == 0:
        return 0
    return pong(n - 1) + 1  # here


def pong(n):
    if n == 0.5:
        return 0
    return ping(n - 1) + 1  # here


@pytest.mark.parametrize("compiled", [True, False])
@pytest.mark.parametrize("circle", [(by_twos,), (ping, pong)])
def test_runaway_recursion_is_laid_to_the_call(circle, compiled):
    first = circle[0]
    error = str(fault_of(declared(lambda view, option, params: first(-option.total - 1), compiled)))
    assert "recursed too deeply" in error
    assert any(f"line {marked_line(each)}: " in error for each in circle)


def test_recursion_that_ends_may_go_far_deeper_than_pythons():
    assert plays_as_sprinter(lambda view, option, params: option.total * (ping(10_000) == 10_000))


SCRIPT = """
import sys, threading, meeplecarlo as mc
threading.stack_size(512 * 1024)
def down(n):
    return 0 if n == 0 else down(n - 2) + 1
for score in (lambda view, option, params: down(1), lambda view, option, params: view.hand[view.round + 99]):
    try:
        mc.simulate("gisborne", policies=mc.heuristic("gisborne")(score), games=8, seed=1, workers=2)
    except mc.PolicyError as error:
        print(error)
"""


def test_the_checks_hold_on_small_stacks_and_whatever_numba_is_told():
    environment = os.environ | {"NUMBA_BOUNDSCHECK": "0"}
    said = subprocess.check_output([sys.executable, "-c", SCRIPT], env=environment, text=True)
    assert "recursed too deeply" in said and "indexed out of bounds" in said


def record_of(n):
    record = np.zeros(1, COUNT)[0]
    record["n"] = n
    return record


def test_a_record_outlives_its_array():
    def score(view, option, params):
        best = record_of(0)
        for n in (1, option.total + 1, 0, 0):
            record = record_of(n)
            if record.n > best.n:
                best = record
        return best.n

    assert plays_as_sprinter(score)


def test_kept_arrays_are_freed():
    from numba.core.runtime import _nrt_python, rtsys

    policy = declared(lambda view, option, params: record_of(option.total)["n"])
    play(policy, 1)
    _nrt_python.memsys_enable_stats()
    try:
        play(policy, 5)
        counts = rtsys.get_allocation_stats()
    finally:
        _nrt_python.memsys_disable_stats()
    assert counts.alloc > 1000 and abs(counts.alloc - counts.free) <= 2


def test_a_record_may_hold_a_row_of_bools():
    def score(view, option, params):
        store = np.zeros(2, FLAGS)
        store[1]["seen"][2] = True
        return option.total * (store[1]["seen"].sum() == store[1]["seen"][2] != store[0]["seen"][2])

    assert plays_as_sprinter(score)
