"""Results cross between processes, and a fork that cannot work says so."""

import os
import pickle
import subprocess
import sys

import pytest
from support.reporting import tiny_report

import meeplecarlo as mc

FEW = {"games": 12, "seed": 1}
POOL = """
import multiprocessing
import meeplecarlo as mc

def job(seed):
    return mc.simulate("gisborne", policies="random", games=10, seed=seed, out=f"run{seed}")

def in_a_fork(seed):
    with multiprocessing.get_context("fork").Pool(1) as pool:
        try:
            print(pool.map_async(job, [seed]).get(120)[0].seed)
        except mc.InputError as error:
            print(error)

import polars
in_a_fork(1)
job(2)
in_a_fork(3)
"""


@mc.heuristic("gisborne", compiled=False, handles="box", fallback="sprinter", params={"p": mc.Param(0, 0, 1)})
def mine(view, option, params):
    return option.cards


RESULTS = {
    "simulate": lambda out: mc.simulate("gisborne", policies=[mine, "random"], **FEW),
    "load": lambda out: mc.simulate("gisborne", policies="random", out=out, **FEW) and mc.load(out),
    "compare": lambda out: mc.compare("gisborne", policies="random", vary="river_limit=5", **FEW),
    "tournament": lambda out: mc.tournament("gisborne", pool="sprinter,random", **FEW),
    "worth": lambda out: mc.worth("gisborne", only="never_box", **FEW),
    "tune": lambda out: mc.tune("gisborne", mine, pool="random", generations=1, games=4, seed=1),
    "replay": lambda out: mc.replay("gisborne", policies=[mine, "random"], seed=1),
    "advise": lambda out: mc.advise(mc.replay("gisborne", seed=1).decision(1).position(), **FEW),
    "check_policy": lambda out: mc.check_policy("sprinter", game="gisborne", players=3, **FEW),
    "report": lambda out: tiny_report("gisborne"),
}


@pytest.mark.parametrize("name", RESULTS)
def test_a_result_pickles_whole(name, tmp_path):
    result = RESULTS[name](tmp_path)
    copy = pickle.loads(pickle.dumps(result))
    assert copy.to_dict() == result.to_dict()
    assert all(table.equals(copy.tables[key]) for key, table in result.tables.items())
    if isinstance(result, mc.Run):
        assert copy.games.collect().equals(result.games.collect())
        assert copy.measures["drama"].equals(result.measures["drama"])
    if isinstance(result, mc.Replay):
        assert (copy.story, copy.decision(9).position()) == (result.story, result.decision(9).position())


@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork here")
def test_a_forked_worker_stores_its_run_or_names_spawn(tmp_path):
    ran = subprocess.run(
        [sys.executable, "-c", POOL], cwd=tmp_path, capture_output=True, text=True, check=True
    )
    works, refused = ran.stdout.splitlines()
    assert works == "1"
    assert 'get_context("spawn")' in refused
