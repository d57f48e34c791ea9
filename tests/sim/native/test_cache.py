"""The compile cache, on Pig, which compiles in a moment, with a script's own policy."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from meeplecarlo.sim.kernels.kernel import kernel
from meeplecarlo.sim.native.cache import _read
from meeplecarlo.sim.native.fingerprint import fingerprint

SCRIPT = """
import logging, sys
import numpy as np
import meeplecarlo as mc
from support.pig import PIG

WEIGHTS = np.arange(200_000.0)  # too large for numba to copy into the code

def ping(n):
    if n == 0:
        return 0
    return pong(n - 1) + 1

def pong(n):
    if n == 0:
        return 0
    return ping(n - 1) + 1

@mc.heuristic(PIG.name, params={"step": mc.Param(1, 1, 10**6, whole=True)})
def mine(view, option, params):
    return option.kind * (np.zeros(1)[0] + WEIGHTS[ping(view.at_stake) * params.step] - 9.5)

logging.getLogger("meeplecarlo").addHandler(logging.StreamHandler())
logging.getLogger("meeplecarlo").setLevel("INFO")
print(mc.simulate(PIG, policies=[mine, PIG.default_policy], games=40, seed=1).to_dict()["decisions"])
try:
    mc.simulate(PIG, policies=mine.with_params(step=10**6), games=1, seed=1)
except mc.PolicyError as error:
    print(repr(error))
print("numba" in sys.modules)
"""


def start(**env):
    inherited = {
        key: value for key, value in os.environ.items() if key not in ("MEEPLECARLO_CACHE", "XDG_CACHE_HOME")
    }
    options = {
        "stdout": subprocess.PIPE,
        "stderr": subprocess.PIPE,
        "text": True,
        "cwd": Path(__file__).parents[2],
    }
    return subprocess.Popen([sys.executable, "-c", SCRIPT], env=inherited | env, **options)


def finish(process):
    out, err = process.communicate(timeout=300)
    assert process.returncode == 0, err
    decisions, fault, imported_numba = out.splitlines()
    assert "indexed out of bounds" in fault
    return (int(decisions), fault), err.count("Compiling"), imported_numba == "True"


@pytest.fixture(scope="module")
def expected():
    """From plain Python."""
    played, compiles, imported_numba = finish(start(NUMBA_DISABLE_JIT="1"))
    assert (compiles, imported_numba) == (0, False)
    return played


def test_two_first_runs_at_once_then_a_warm_one_then_a_damaged_cache(tmp_path, expected):
    cache = {"MEEPLECARLO_CACHE": str(tmp_path)}
    assert [finish(process)[0] for process in [start(**cache), start(**cache)]] == [expected, expected]
    assert finish(start(**cache)) == (expected, 0, os.name == "nt")
    first, second, *_ = tmp_path.iterdir()
    first.write_bytes(first.read_bytes()[:-200] + bytes(200))
    second.write_bytes(b"")
    played, compiles, _ = finish(start(**cache))
    assert (played, compiles > 0) == (expected, True)
    assert all(map(_read, (first, second)))


def test_a_home_that_cannot_be_written_costs_only_the_compile(tmp_path, expected):
    (tmp_path / "home").touch()  # a file, which stops even root
    assert finish(start(HOME=str(tmp_path / "home")))[0] == expected


def test_the_key_follows_called_kernels_and_their_constants():
    def caller_with(constant):
        @kernel
        def called():
            return constant

        return kernel(lambda: called())

    assert fingerprint(caller_with(1)) == fingerprint(caller_with(1)) != fingerprint(caller_with(2))
