"""Other processes help to fill the compile cache, and are never needed."""

import os
import sys
from functools import partial

import pytest
from support.entries import tiny_entry

from meeplecarlo.analysis.runs import compilers
from meeplecarlo.analysis.runs.session import Session
from meeplecarlo.sim.engine.game import find_game
from meeplecarlo.sim.native import cache

pytestmark = pytest.mark.skipif(cache.jit_is_off(), reason="nothing is compiled")
GAME = find_game("gisborne")


@pytest.fixture
def started(tmp_path, monkeypatch):
    """The helpers, which begin with an empty cache."""
    helpers, start = [], compilers._start_helper
    monkeypatch.setenv("MEEPLECARLO_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(cache, "_loaded", {})
    monkeypatch.setattr(compilers, "_MOST_HELPERS", 3)
    monkeypatch.setattr(compilers, "_start_helper", lambda: helpers.append(start()) or helpers[-1])
    return helpers


def entries_in(folder, wait=False):
    first, second = folder / "first", folder / "second"
    return [partial(tiny_entry, 1, first, second if wait else None), partial(tiny_entry, 2, second, None)]


def compile_all(entries, workers=2):
    with Session(workers=workers) as session:
        session.compile(GAME, entries, [])
    return [cache.lacking(partial(entry, GAME)) is None for entry in entries]


def test_two_entries_are_compiled_by_two_processes_and_only_once(tmp_path, started):
    for _ in range(2):
        assert compile_all(entries_in(tmp_path, wait=True), workers=8) == [True, True]
    (helper,) = started
    assert int((tmp_path / "first").read_text()) == os.getpid() != int((tmp_path / "second").read_text())
    assert helper.returncode is not None


def test_none_is_started_for_one_worker_one_entry_or_a_cache_that_cannot_be_written(tmp_path, started):
    compile_all(entries_in(tmp_path), workers=1)
    compile_all(entries_in(tmp_path)[:1])
    (tmp_path / "cache").touch()  # a file, which stops even root
    compile_all(entries_in(tmp_path))
    assert started == []


def test_the_work_is_done_here_if_none_can_start(tmp_path, started, monkeypatch):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "python"))
    assert compile_all(entries_in(tmp_path)) == [True, True]


def test_ctrl_c_ends_the_helper(tmp_path, started):
    def off_thread(function, *arguments):
        if started:
            raise KeyboardInterrupt
        return function(*arguments)

    with pytest.raises(KeyboardInterrupt):
        compilers.compile_side_by_side(GAME, entries_in(tmp_path), [], 2, off_thread)
    assert started[0].returncode is not None


def test_a_helper_ends_when_its_parent_does():
    with compilers._start_helper() as helper:
        helper.stdin.close()
        assert (helper.wait(120), helper.stdout.read().strip()) == (0, b"")
