"""Standard output holds the result and nothing else, wherever it leads."""

import json
import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from support.command_line import run
from typer.testing import CliRunner

from meeplecarlo.cli import app

POSITION = Path(__file__).parents[2] / "examples" / "positions" / "gisborne.toml"
CHATTY = """
import meeplecarlo as mc

@mc.heuristic("gisborne", handles="box", fallback="sprinter", params={"a": mc.Param(0, 0, 1)}, compiled=%s)
def chatty(view, option, params):
    print("chatter")
    return option.cards
"""
RUDE = """
import atexit, os, sys, threading
import meeplecarlo as mc

atexit.register(print, "at exit")

@mc.heuristic("gisborne", handles="box", fallback="sprinter", compiled=False)
def rude(view, option, params):
    os.write(1, b"by descriptor")
    print("by the first stream", file=sys.__stdout__)
    return option.cards
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bots")
    for name, source in {"plain": CHATTY % False, "compiled": CHATTY % True, "rude": RUDE}.items():
        (folder / f"{name}.py").write_text(source, encoding="utf-8")
    return folder


@pytest.mark.parametrize(
    "line",
    [
        "simulate gisborne --policies compiled.py --games 2",
        "simulate gisborne --policies plain.py --games 2",
        "compare gisborne --policies plain.py --games 2 --vary river_limit=3",
        "tournament gisborne --pool plain.py,random --games 2",
        "worth gisborne --policies plain.py --only never_box --games 2",
        "tune gisborne plain.py --pool random --games 1 --generations 1",
        "replay gisborne --policies plain.py",
        "replay gisborne --policies compiled.py --out game.html --playouts 2",
        f"advise '{POSITION}' --policies plain.py --games 4",
        "check-policy plain.py --players 3 --games 1",
    ],
    ids=lambda line: line.split()[0],
)
def test_what_a_policy_prints_goes_to_standard_error(line, folder, monkeypatch):
    monkeypatch.chdir(folder)
    result = CliRunner().invoke(app, f"{line} --seed 1 --json", catch_exceptions=False)
    assert json.loads(result.stdout)["seed"] == 1
    assert "chatter" in result.stderr


def test_a_position_stays_clean_however_a_policy_prints(folder):
    result = run("replay", "gisborne", "--policies", "rude.py", "--seed", 1, "--position", 30, cwd=folder)
    assert tomllib.loads(result.stdout)["game"] == "gisborne"
    assert all(text in result.stderr for text in ("at exit", "by descriptor", "by the first stream"))


def test_a_thread_that_plays_on_cannot_print_among_the_results():
    code = (
        "import threading; from meeplecarlo.commands.streams import own_output\n"
        "with own_output():\n"
        "    late = threading.Thread(target=print, args=['late']); late.start(); late.join(); print('result')"
    )
    result = subprocess.run([sys.executable, "-P", "-c", code], capture_output=True, text=True, check=True)
    assert (result.stdout, result.stderr) == ("result\n", "late\n")


def test_redirected_output_is_utf8_in_any_locale(folder):
    label = "\u901f\u3044\u00a0\U0001f469\u200d\U0001f680"
    (folder / "named.toml").write_text(f'policy = "random"\nlabel = "{label}"', encoding="utf-8")
    env = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONIOENCODING": ""}
    result = run("simulate", "gisborne", "--policies", "named.toml", "--games", 4, env=env, cwd=folder)
    assert f"\n{label} " in result.stdout


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("words", [("--help",), ("rules", "gisborne", "--json")])
def test_a_full_disk_names_standard_output(words):
    with Path("/dev/full").open("wb") as full:
        result = run(*words, status=1, stdout=full)
    assert result.stderr == "error: cannot write to standard output: No space left on device.\n"


def test_a_pipe_that_nobody_reads_ends_it_in_silence():
    reading, writing = os.pipe()
    os.close(reading)
    assert run("--version", status=1, stdout=writing).stderr == ""
    os.close(writing)
