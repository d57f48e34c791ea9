"""No change to a user's policy loads stale code. Most cases ask only for the cache's key, which is quick."""

import sys
from dataclasses import replace
from functools import partial

import numpy as np
import pytest
from support.policies import play

import meeplecarlo as mc
from meeplecarlo.analysis.inputs.policy_files import load_policy
from meeplecarlo.sim.engine.game import find_game
from meeplecarlo.sim.kernels.structs import Int, Layout
from meeplecarlo.sim.native.cache import jit_is_off, lacking
from meeplecarlo.sim.policies.bots import entry_of
from meeplecarlo.sim.usercode.freezing import settled
from meeplecarlo.sim.usercode.identity import Identity

pytestmark = pytest.mark.skipif(jit_is_off(), reason="nothing is compiled")
GISBORNE = find_game("gisborne")
HELPERS = """
import numba
NAME_RATE = 1
def plain(x): return x + NAME_RATE + 0  # NAME
@numba.njit(fastmath=False)
def jitted(x): return x * 2  # NAME
"""
FILES = {
    "bots.py": """
import collections, enum, math, pathlib
import numba, numpy as np
import meeplecarlo as mc
import beside, editable, installed
from meeplecarlo.gisborne import landing

class Mood(enum.IntEnum):
    CALM = 1

Pair = collections.namedtuple("Pair", "near far", defaults=[5])
RATE, PAIR, ROW, KIND = 0.0, Pair(1, 2), [3, 4], np.dtype("i4")
SMALL, LOADED = np.eye(2, 3), np.loadtxt(pathlib.Path(__file__).with_name("weights.txt"))
LARGE = np.zeros((400, 400))

def scaled(factor): return lambda x: factor * x
double = scaled(2)
def first(x, by=7): return second(x + by)
def second(x): return third(x - 1)
def third(x): return second(x) if x > 9 else x
@numba.njit
def jitted(x): return x // 3
deep = lambda x: x + 11
for _ in range(60):
    deep = (lambda inner: lambda x: inner(x))(deep)

@mc.heuristic("gisborne", params={"thrift": mc.Param(1, 0, 2, whole=True)})
def mine(view, option, params):
    x = landing(view, option) + math.floor(RATE) + PAIR.far + Pair(0).far + ROW[0] + Mood.CALM.value
    x += SMALL[0, 0] + LOADED[0] + LARGE[0, 0] + np.zeros(1, KIND)[0] + (x in {1, 8})
    x += beside.plain(x) + beside.jitted(x) + editable.plain(x) + editable.jitted(x)
    x += installed.K + installed.ONE[0] + installed.TWO[0]
    return double(x) + first(x) + jitted(x) + deep(x)
""",
    "weights.txt": "0.5 0.25",
    "beside.py": HELPERS.replace("NAME", "beside"),
    "source/editable.py": HELPERS.replace("NAME", "editable"),
    "site-packages/installed.py": "import numpy\nK = 1\nONE = numpy.zeros(10**6)\nTWO = ONE.copy()",
}


@pytest.fixture
def written(tmp_path, monkeypatch):
    """Loads the policy as a new process would, from a folder of its own, after an edit of one file."""
    monkeypatch.setenv("MEEPLECARLO_CACHE", str(tmp_path / "cache"))

    def load(old="", new=""):
        assert not old or "".join(FILES.values()).count(old) == 1
        folder = tmp_path / str(len([*tmp_path.iterdir()]))
        for name, text in FILES.items():
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_text(text.replace(old, new), encoding="utf-8")
            monkeypatch.syspath_prepend((folder / name).parent)
        try:
            return load_policy(folder / "bots.py")
        finally:
            for name in ("editable", "installed"):
                del sys.modules[name]

    return load


def key_of(policy, game=GISBORNE):
    assert Identity(settled(policy.strategy.function)).digest
    return lacking(partial(entry_of, game, policy.strategy)).key


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("double(x) + first", "double(x) - first"),
        ("x - 1", "x - 2"),
        ("second(x) if", "first(x) if"),
        ("x // 3", "x // 4"),
        ("x + 11", "x + 12"),
        ("by=7", "by=8"),
        ("scaled(2)", "scaled(3)"),
        ("= 0.0,", "= -0.0,"),
        ("= 0.0,", "= 0,"),
        ("Pair(1, 2)", "Pair(1, 3)"),
        ('"near far"', '"far near"'),
        ("defaults=[5]", "defaults=[6]"),
        ("[3, 4]", "[4, 4]"),
        ("{1, 8}", "{1, 9}"),
        ('"i4"', '"i8"'),
        ("CALM = 1", "CALM = 2"),
        ("eye(2, 3)", "eye(2, 3, 1)"),
        ("eye(2, 3)", "eye(2, 3).reshape(3, 2)"),
        ("0.5 0.25", "0.5 0.75"),
        ("(400, 400))", "(200, 800))"),
        ("(400, 400))", "(400, 400), int)"),
        ("(400, 400))", "(400, 400)).T"),
        ("ONE.copy()", "ONE[:]"),
        ("import landing", "import next_chip as landing"),
        ("whole=True", "whole=False"),
        ("K = 1", "K = 2"),
        *((f"{name}_RATE = 1", f"{name}_RATE = 2") for name in ("beside", "editable")),
        *((f"0  # {name}", "1") for name in ("beside", "editable")),
        *((f"2  # {name}", "3") for name in ("beside", "editable")),
    ],
)
def test_the_key_follows_all_that_the_code_depends_on(written, old, new):
    assert key_of(written(old, new)) != key_of(written())


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("class Mood", "# a comment\n\nclass Mood"),
        ("Param(1,", "Param(2,"),
        ("np.zeros((400", "np.ones((400"),
        ("@numba.njit\n", "@numba.njit(fastmath=True)\n"),
    ],
)
def test_the_key_ignores_what_the_code_does_not_hold(written, old, new):
    assert key_of(written(old, new)) == key_of(written())


def test_the_key_follows_the_games_layout(written):
    policy, game = written(), replace(GISBORNE, policies={})
    wider = replace(game, view=Layout("View", (game.view,), {"more": Int("More.")}))
    assert key_of(policy, game) == key_of(policy) != key_of(policy, wider)


def heuristic(function):
    return mc.heuristic("gisborne", handles="play", fallback="random")(function)


def plays_as_sprinter(policy):
    return play(policy, 2) == play(GISBORNE.policies["sprinter"], 2)


@pytest.mark.parametrize("large", [np.array, np.ndarray.tolist])
def test_large_weights_are_read_anew_by_the_same_code(large):
    def with_weights(weights):
        return heuristic(lambda view, option, params: weights[option.total])

    rising, falling = (with_weights(large(sign * np.arange(200_000.0))) for sign in (1, -1))
    assert plays_as_sprinter(rising)
    assert lacking(partial(entry_of, GISBORNE, falling.strategy)) is None
    assert not plays_as_sprinter(falling) and plays_as_sprinter(rising)


def test_numbas_options_on_a_users_helper_are_ignored_and_so_need_no_key():
    import numba

    halved = numba.njit("int64(int64)", fastmath=True)(lambda total: total / 1000)
    assert plays_as_sprinter(heuristic(lambda view, option, params: halved(option.total)))


LIBRARY = """
import numba, numba.extending
jitted = numba.njit("RESULT(int64)")(lambda total: total / 1000)
@numba.extending.register_jitable
def registered(total): return numba.RESULT(total / 1000)
"""


@pytest.mark.parametrize("helper", ["jitted", "registered"])
def test_a_librarys_compiled_code_is_never_kept(tmp_path, helper):
    def with_result(kind):
        library = type(sys)("installed")
        library.__file__ = str(tmp_path / "site-packages" / "installed.py")
        exec(compile(LIBRARY.replace("RESULT", kind), library.__file__, "exec"), vars(library))
        library.helper = getattr(library, helper)
        return heuristic(lambda view, option, params: library.helper(option.total))

    assert plays_as_sprinter(with_result("float64"))
    assert not plays_as_sprinter(with_result("int64"))


def test_code_that_uses_an_extension_of_numba_is_never_kept():
    from numba import types
    from numba.core.typing.templates import builtin_registry
    from numba.extending import overload_method

    def extension(array):
        return lambda array: 1

    extension.__module__ = "installed"
    overload_method(types.Array, "extended")(extension)
    first, second = (
        heuristic(lambda view, option, params: view.hand.extended() * option.total) for _ in "12"
    )
    try:
        assert plays_as_sprinter(first)
        assert lacking(partial(entry_of, GISBORNE, second.strategy))
    finally:  # or no later test's policy would be kept
        for template in builtin_registry.functions:
            if getattr(template, "_overload_func", None) is extension:
                template._impl_cache.clear()


def test_a_policy_that_prints_does_so_each_time_it_is_made(capsys):
    def loud(view, option, params):
        print("seen", np.zeros(1))
        return option.total

    for _ in range(2):
        assert plays_as_sprinter(heuristic(loud))
        assert "seen [0.]" in capsys.readouterr().out
    assert lacking(partial(entry_of, GISBORNE, heuristic(loud).strategy))


def test_code_that_hands_a_module_on_is_never_kept():
    library = type(sys)("installed")
    policy = heuristic(lambda view, option, params: (lambda module: module.RATE)(library))
    assert Identity(settled(policy.strategy.function)).digest is None
