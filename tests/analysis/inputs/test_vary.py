from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

from meeplecarlo.analysis.compare.variants import variants_of
from meeplecarlo.analysis.inputs.vary import read_axes
from meeplecarlo.analysis.runs.matches import read_match
from meeplecarlo.sim.errors import InputError

BASELINES = [read_match(game, policies="random", seed=1) for game in ("gisborne", "survive")]


@pytest.mark.parametrize(
    ("vary", "values"),
    [
        ("a=1..3,7,", ("1", "2", "3", "7")),
        ("a = 1 .. -1", ("1", "0", "-1")),
        ("a\uff1d\uff11\uff0e\uff0e\uff12", ("1", "2")),
        ("a=[0,1],[1,0]", ("[0,1]", "[1,0]")),
        ("a=../bots.py:one,0.5", ("../bots.py:one", "0.5")),
        ({"a": np.arange(2)}, ("0", "1")),
        ({"a": [True, [1, 2]]}, ("true", "[1, 2]")),
        ({"a": 3}, ("3",)),
    ],
)
def test_values(vary, values):
    assert read_axes(vary)[0].values == values


@pytest.mark.parametrize(
    ("vary", "message"),
    [
        ("river_limit", "expected KEY=A,B"),
        ("river_limit=", "no values"),
        ("river_limit=1,,2", "missing"),
        ("river_limt=1,2", 'Did you mean "river_limit"'),
        ("river_limit=1..99999999999999999999", "limit of 128"),
        ("policy.noise=0.1..0.5", "whole numbers"),
        ("handicap=0,0,0,1", "brackets"),
        (["a=1..20", "b=1..20"], "20 x 20 = 400"),
        (["players=3", "Players=4"], "twice"),
        ("players=3..9", 'variant "players=\\d": Gisborne is for'),
        ("policy.nois=1", 'Did you mean "noise"'),
        ({"river_limit": [None]}, "cannot be written"),
    ],
)
def test_mistakes_are_named(vary, message):
    with pytest.raises(InputError, match=message):
        variants_of(BASELINES[0], read_axes(vary))


def test_a_grid_has_every_combination_and_parameters_apply_to_the_varied_policy():
    variants = variants_of(BASELINES[0], read_axes(["policy.noise=0.5,1", "policy=sprinter,expert"]))
    assert [variant.match.lineup[0].label for variant in variants[1:]] == [
        f"{name}:noise={noise}" for noise in ("0.5", "1") for name in ("sprinter", "expert")
    ]


KEYS = ["players", "policy", "policy.", "policy.noise", "policy.label", "policy.policy", "policy.self"]
KEYS += ["handicap", "river_limit", "boats.2", "finish_round", "board"]
PIECES = [*"=,.:[]{}\"'-0139 \n\0", "..", "true", "search", "random", "1e999", "nan", "x.py", "x.toml"]
TEXTS = st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=6).map("".join)


@settings(max_examples=400, deadline=None, derandomize=True, database=None)
@given(
    st.sampled_from(BASELINES),
    st.lists(st.builds("{}={}".format, st.sampled_from(KEYS) | TEXTS, TEXTS) | TEXTS, max_size=2),
    st.lists(TEXTS, max_size=1),
)
def test_no_text_gives_a_traceback(baseline, vary, sources):
    with suppress(InputError):
        variants = variants_of(baseline, read_axes(vary), sources)
        assert len({variant.name for variant in variants}) == len([variant.identity for variant in variants])
