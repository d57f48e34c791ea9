"""Real processes, really killed."""

import json
import os
import random
import signal
import threading

import pytest
from support.command_line import run, run_json, start, wait_until

import meeplecarlo as mc
from meeplecarlo.analysis.runs.progress import Watcher, watcher

pytestmark = pytest.mark.skipif(os.name == "nt", reason="sends POSIX signals")
LONG = ("simulate", "gisborne", "--policies", "sprinter,random", "--games", "240k", "--seed", 3)
HANGS = """
import pathlib
import meeplecarlo as mc

@mc.policy("gisborne", fallback="random", handles=["play"], compiled={compiled})
def hangs(view, options, params, rng):
    if view.round == 3:
        print("stuck")
    while view.round == 3:
        mc.random_below(rng, 2)
    return 0
"""


@pytest.fixture(scope="module")
def unbroken():
    return run_json(*LONG)


def stored(out):
    return len(list(out.glob("games/*.parquet")))


def test_kill_9_at_seeded_moments_loses_only_the_chunks_under_way(tmp_path, unbroken):
    moments, kept = random.Random(1), set()
    for more_files in (0, *(moments.randint(1, 5) for _ in range(2))):
        process, target = start(*LONG, "--out", tmp_path), stored(tmp_path) + more_files
        wait_until(lambda: (tmp_path / ".lock").exists() and stored(tmp_path) >= target)  # noqa: B023
        process.kill()
        process.communicate()
        assert process.returncode == -signal.SIGKILL
        assert kept <= (kept := set(tmp_path.glob("games/*")))
    with pytest.warns(UserWarning, match="not finished"):
        assert mc.load(tmp_path).partial
    assert run_json(*LONG, "--out", tmp_path) == unbroken == mc.load(tmp_path).to_dict()


def test_ctrl_c_shows_a_partial_result_and_the_run_goes_on(tmp_path, unbroken):
    process = start(*LONG, "--out", tmp_path, "--json", "--workers", 1)
    wait_until(lambda: stored(tmp_path) >= 4)
    assert (
        "another process is writing"
        in while_stopped(process, lambda: run(*LONG, "--out", tmp_path, status=2)).stderr
    )
    process.send_signal(signal.SIGINT)
    out, err = process.communicate(timeout=60)
    assert (process.returncode, json.loads(out)["partial"]) == (130, True)
    assert 0 < json.loads(out)["games"] < unbroken["games"]
    assert "Run the same command to go on" in err
    assert run_json(*LONG, "--out", tmp_path) == unbroken


def while_stopped(process, action):
    process.send_signal(signal.SIGSTOP)
    try:
        return action()
    finally:
        process.send_signal(signal.SIGCONT)


@pytest.mark.parametrize("compiled", [True, False])
def test_ctrl_c_stops_a_policy_that_never_returns(tmp_path, compiled):
    (tmp_path / "bots.py").write_text(HANGS.format(compiled=compiled), encoding="utf-8")
    process = start("simulate", "gisborne", "--policies", tmp_path / "bots.py", env={"PYTHONUNBUFFERED": "1"})
    try:
        assert any("stuck" in line for line in process.stderr)
        process.send_signal(signal.SIGINT)
        assert "Interrupted" in process.communicate(timeout=60)[1]
        assert process.returncode == 130
    finally:
        process.kill()


def test_in_a_notebook_ctrl_c_stops_the_threads_and_gives_what_there_is():
    class Impatient(Watcher):
        games = 0

        def advance(self, games):
            if self.games < 5000 <= self.games + games:
                signal.raise_signal(signal.SIGINT)
            self.games += games

    token = watcher.set(Impatient())
    with pytest.raises(KeyboardInterrupt) as interrupted:
        mc.simulate("gisborne", policies="random", games="1000M", seed=1, workers=1)
    watcher.reset(token)
    partial = interrupted.value.partial.to_dict()
    again = mc.simulate("gisborne", policies="random", games=partial["games"], seed=1).to_dict()
    assert partial == again | {"partial": True}
    wait_until(lambda: not any(thread.name.startswith("meeplecarlo") for thread in threading.enumerate()))
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
