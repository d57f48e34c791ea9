"""A real scheduler and real workers, on the loopback address alone."""

import json
import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from support.command_line import run, run_json, start, wait_until

import meeplecarlo as mc
from meeplecarlo.sim.engine.game import find_game

distributed = pytest.importorskip("distributed")
LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
LINEUP = {"policies": "sprinter,random", "seed": 3}
WORDS = ("simulate", "gisborne", "--policies", "sprinter,random", "--seed", 3)


class Cluster:
    def __init__(self, folder):
        self.folder, self.processes = folder, []
        file = folder / "scheduler.json"
        self.dask("scheduler", "--port", "0", "--scheduler-file", file)
        wait_until(lambda: file.exists() and file.read_text().rstrip().endswith("}"))
        self.address = json.loads(file.read_text())["address"]
        self.client = distributed.Client(self.address, set_as_default=False)

    def dask(self, *words, **env):
        command = [sys.executable, "-P", "-m", "dask", *map(str, words), *LOOPBACK]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        self.processes.append(subprocess.Popen(command, cwd=self.folder, env=os.environ | env, **quiet))
        return self.processes[-1]

    def add_worker(self, **env):
        before = len(self.client.nthreads())
        worker = self.dask("worker", self.address, "--nthreads", 1, "--no-nanny", **env)
        wait_until(lambda: len(self.client.nthreads()) > before)
        return worker

    def kill(self, worker):
        before = len(self.client.nthreads())
        worker.kill()
        wait_until(lambda: len(self.client.nthreads()) < before)

    def close(self):
        self.client.close()
        for process in self.processes:
            process.kill()
            process.wait()


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    made = Cluster(tmp_path_factory.mktemp("cluster"))
    try:
        made.add_worker()
        yield made
    finally:
        made.close()


def test_a_worker_killed_in_mid_run_changes_no_figure(cluster, tmp_path):
    local = mc.simulate("gisborne", **LINEUP, games="300k").to_dict()
    doomed = cluster.add_worker()
    process = start(*WORDS, "--games", "300k", "--cluster", cluster.address, "--out", tmp_path, "--json")
    wait_until(lambda: len(list(tmp_path.glob("games/*"))) > 8 and all(cluster.client.processing().values()))
    cluster.kill(doomed)
    out, err = process.communicate(timeout=300)
    assert process.returncode == 0, err
    assert json.loads(out) == local


def test_a_result_counts_though_its_worker_dies_just_after_sending_it(cluster, monkeypatch):
    gather = distributed.Client._gather

    async def gather_then_lose(client, futures, *arguments, **options):
        results = await gather(client, futures, *arguments, **options)
        for future in futures:
            future._state.lose()
        return results

    monkeypatch.setattr(distributed.Client, "_gather", gather_then_lose)
    far, near = (mc.simulate("gisborne", **LINEUP, games=40, cluster=at) for at in (cluster.address, None))
    assert far.to_dict() == near.to_dict()


def test_a_lost_scheduler_is_one_message_and_the_games_are_kept(tmp_path):
    doomed, out = Cluster(tmp_path), tmp_path / "run"
    try:
        doomed.add_worker()
        process = start(*WORDS, "--games", "100M", "--cluster", doomed.address, "--out", out)
        wait_until(lambda: len(list(out.glob("games/*"))) > 3)
    finally:
        doomed.close()
    _, err = process.communicate(timeout=300)
    assert (process.returncode, err) == (
        1,
        f"error: the connection to the scheduler at {doomed.address} was lost.\n",
    )
    with pytest.warns(UserWarning):
        assert mc.load(out).to_dict()["games"] > 0


def test_restricted_play_and_recorded_details_are_the_same_on_a_cluster(cluster, tmp_path):
    asked = {**LINEUP, "games": 200}
    far, near = (
        mc.worth("gisborne", only="never_box,boxed_card", cluster=at, **asked)
        for at in (cluster.address, None)
    )
    assert far.to_dict() == near.to_dict()
    stored = mc.simulate("gisborne", cluster=cluster.address, out=tmp_path, **asked)
    assert stored.details["plays"].equals(mc.simulate("gisborne", **asked).details["plays"])


def test_a_users_policy_travels_to_the_workers(cluster):
    thrift = 0.7

    @mc.heuristic("gisborne", handles=["play"], fallback="sprinter")
    def thrifty(view, option, params):
        return option.distance - thrift * option.cards

    options = {"policies": [thrifty, "random"], "games": 2000, "seed": 1}
    assert (
        mc.simulate("gisborne", **options, cluster=cluster.address).to_dict()
        == mc.simulate("gisborne", **options).to_dict()
    )


def test_trained_weights_travel_to_workers_that_cannot_see_their_file(cluster, monkeypatch):
    monkeypatch.chdir(Path(__file__).parents[2] / "formats")
    asked = {"policies": "gisborne-trained-1.npz,master", "games": 200, "seed": 1}
    far, near = (mc.simulate("gisborne", **asked, cluster=at) for at in (cluster.address, None))
    assert far.to_dict() == near.to_dict()


def test_a_search_for_tips_gives_the_local_result(cluster):
    asked = {"tips": 3, "pool": "sprinter", "games": 200, "seed": 1}
    own = Path(__file__).parents[3] / "examples" / "tips.py"
    far, near = (mc.playbook("gisborne", **asked, add=own, cluster=at) for at in (cluster.address, None))
    assert far.to_dict() == near.to_dict()


def test_a_policys_fault_comes_back_from_a_worker(cluster):
    @mc.policy("gisborne", compiled=False)
    def wrong(view, options, params, rng):
        return 99

    with pytest.raises(mc.PolicyError, match=r"(?s)99.*number=1"):
        mc.simulate("gisborne", policies=[wrong], games=100, seed=1, cluster=cluster.address)


def test_a_worker_with_other_rules_is_refused(cluster, tmp_path):
    source, copy = Path(mc.__file__).parent, tmp_path / "meeplecarlo"
    unwanted = shutil.ignore_patterns(".*", "tests", "build", "docs", "out", "__pycache__")
    shutil.copytree(source, copy, ignore=unwanted)
    tables = copy / "sim" / "games" / "gisborne" / "tables.py"
    changed = tables.read_text(encoding="utf-8").replace("settings.chips.goal", "settings.chips.goal + 1")
    tables.write_text(changed, encoding="utf-8")
    stranger = cluster.add_worker(PYTHONPATH=str(tmp_path))
    try:
        refusal = run(*WORDS, "--games", 4, "--cluster", cluster.address, status=2).stderr
    finally:
        cluster.kill(stranger)
    assert "is refused: its engine plays differently" in refusal
    assert run_json(*WORDS, "--games", 4, "--cluster", cluster.address)["games"] == 4


def test_an_unreachable_scheduler_is_a_clear_error():
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        with pytest.raises(mc.InputError, match="no Dask scheduler answers"):
            mc.simulate("gisborne", **LINEUP, cluster=f"127.0.0.1:{reserved.getsockname()[1]}")


def test_without_dask_the_message_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(mc.InputError, match=r"pip install .*\[cluster\]"):
        mc.simulate("gisborne", **LINEUP, cluster="127.0.0.1:1")


def test_a_worker_on_another_python_is_refused(cluster):
    cluster.client.run(exec, "import platform; platform.python_version = lambda: '3.9.1'", {})
    try:
        refusal = run(*WORDS, "--games", 4, "--cluster", cluster.address, status=2).stderr
    finally:
        cluster.client.run(exec, "import importlib, platform; importlib.reload(platform)", {})
    assert "is refused: it runs Python 3.9.1" in refusal


def test_a_game_in_one_file_and_its_slips_need_no_file_on_the_workers(cluster, tmp_path):
    shutil.copy(Path(__file__).parents[2] / "support" / "slips.py", file := tmp_path / "sent.py")
    game, table = find_game(file), {"policies": "walker,random", "games": 600, "seed": 1}
    file.unlink()
    assert (
        mc.simulate(game, cluster=cluster.address, **table).to_dict() == mc.simulate(game, **table).to_dict()
    )
    with pytest.raises(
        mc.GameError, match=r"(?s)sent\.py, line \d+: apply drew from an empty deck.*--number 1$"
    ):
        mc.simulate(game, cluster=cluster.address, settings={"slip": 6}, **table)
