"""Runs the command line as a user does, in a process of its own or, to save starting one, in this."""

import io
import json
import os
import subprocess
import sys
import time
from contextlib import chdir, redirect_stderr, redirect_stdout
from unittest.mock import patch

import pytest

from meeplecarlo.cli import main

COMMAND = [sys.executable, "-P", "-m", "meeplecarlo.cli"]


def start(*words, env=None, **options):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    return subprocess.Popen([*COMMAND, *map(str, words)], env=os.environ | (env or {}), **pipes | options)


def run(*words, status=0, **options):
    process = start(*words, **options)
    out, err = process.communicate(timeout=600)
    assert process.returncode == status, err
    assert "Traceback" not in err
    return subprocess.CompletedProcess(words, status, out, err)


def run_json(*words, **options):
    return json.loads(run(*words, "--json", **options).stdout)


def run_here(*words, status=0, cwd="."):
    """As `run`, where a test is not of the process, its streams or what it has loaded."""
    with (
        patch.object(sys, "argv", ["meeplecarlo", *map(str, words)]),
        chdir(cwd),
        redirect_stdout(io.StringIO()) as out,
        redirect_stderr(io.StringIO()) as err,
        pytest.raises(SystemExit) as leaving,
    ):
        main()
    assert leaving.value.code == status, err.getvalue()
    return subprocess.CompletedProcess(words, status, out.getvalue(), err.getvalue())


def wait_until(condition, seconds=300):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "the awaited condition never held"
        time.sleep(0.005)
