import os
import re
import shlex
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from support.command_line import COMMAND, run, run_here, run_json, start

import meeplecarlo as mc

QUICK = ("simulate", "gisborne", "--policies", "sprinter,random", "--games", 400, "--seed", 1)


def imported_by(*words):
    command = [sys.executable, "-X", "importtime", *COMMAND[1:], *map(str, words)]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    return {line.split("|")[-1].strip().split(".")[0] for line in result.stderr.splitlines()}


def test_help_imports_no_slow_library():
    imported = imported_by("--help")
    assert "typer" in imported
    assert not imported & {"numba", "numpy", "polars", "pandas", "matplotlib", "scipy"}


def test_simulate_imports_no_table_or_chart_library():
    imported = imported_by(*QUICK)
    assert "llvmlite" in imported
    assert not imported & {"polars", "pandas", "matplotlib"}


def test_cli_py_runs_as_a_script():
    script = Path(mc.__file__).with_name("cli.py")
    result = subprocess.run([sys.executable, script, "--version"], capture_output=True, text=True, check=True)
    assert result.stdout == f"meeplecarlo {mc.__version__}\n"


def test_json_has_the_documented_shape_and_the_functions_figures():
    data = run_json(*QUICK, "--workers", 1)
    assert data == run_json(*QUICK, "--workers", 2)
    assert data == mc.simulate("gisborne", policies=["sprinter", "random"], games=400, seed=1).to_dict()
    assert (data["game"], data["players"], data["games"], data["seed"], data["truncated"]) == (
        "gisborne",
        4,
        400,
        1,
        0,
    )
    estimates = [row[key] for row in data["seats"] + data["policies"] for key in ("win_share", "score")]
    for estimate in [*estimates, data["seat_gap"], *data["counters"].values()]:
        assert list(estimate) == ["estimate", "low", "high"]
        assert estimate["low"] <= estimate["estimate"] <= estimate["high"]


def test_verdicts_come_first_and_the_printed_command_repeats_the_run(tmp_path):
    rules = tmp_path / "house rules é.toml"
    rules.write_text(
        run("rules", "Island", "--preset", "rulebook", "--set", "moves=2").stdout, encoding="utf-8"
    )
    board = tomllib.loads(rules.read_text(encoding="utf-8"))["board"].replace("S", ".")
    lineup = 'beeline:recall=0.5:label="it\'s me",random'
    text = run(
        "simulate",
        "survive",
        "--policies",
        lineup,
        "--games",
        200,
        "--rules",
        rules,
        "--set",
        f"board={board}",
    ).stdout
    assert text.index("it's me wins") < text.index("Policy") < text.index("Seat  ") < text.index("Counter")
    assert "moves" in text.splitlines()[1]
    assert run(*shlex.split(text.splitlines()[-1])[1:]).stdout == text


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (("simulate", "gisborn"), 'Did you mean "gisborne"?'),
        (("simulate", "gisborne", "--set", "river_limt=3"), 'Did you mean "river_limit"?'),
        (("simulate", "survive", "--policies", "sprinter"), 'unknown Survive policy "sprinter"'),
        (("simulate", "gisborne", "--games", "lots"), "lots"),
        (("rules", "gisborne", "--rules", "absent.toml"), "absent.toml"),
        (("policies", "chess"), 'unknown game "chess"'),
    ],
)
def test_a_mistake_gets_one_line_and_status_2(words, message):
    result = run(*words, status=2)
    assert result.stdout == ""
    assert message in result.stderr
    assert result.stderr.count("\n") == 1


def test_policies_lists_each_with_its_plan():
    listed = run_json("policies")["games"]
    assert [game["game"] for game in listed] == ["gisborne", "survive"]
    assert all(policy["doc"] for game in listed for policy in game["policies"])
    text = run_here("policies", "survive").stdout
    assert all(f"  {policy['policy']}" in text for policy in listed[1]["policies"])
    assert "recall=1" in text


@pytest.mark.parametrize("label", ["<b>$x$[red]", "+SUM(A1)", "[/]", ":smile:"])
def test_a_label_is_shown_as_it_is(label):
    text = run_here(
        "simulate", "gisborne", "--policies", f'random:label="{label}",random', "--games", 4
    ).stdout
    assert f"\n{label} " in text


def test_output_fits_80_columns_in_an_ascii_locale():
    env = {"LC_ALL": "C", "PYTHONIOENCODING": "ascii", "NO_COLOR": "1", "COLUMNS": "80"}
    text = run(
        "simulate", "gisborne", "--policies", f"random:label=速い{'x' * 70},sprinter", "--games", 8, env=env
    ).stdout
    assert text.isascii()
    assert "\x1b" not in text
    assert max(map(len, text.splitlines()[:-1])) <= 80


def test_a_closed_pipe_is_no_error():
    process = start("replay", "survive", "--policies", "random", "--seed", 1)
    assert process.stdout.readline().startswith("Survive")
    process.stdout.close()
    assert re.sub(r"Compiling.*\n", "", process.stderr.read()) == ""
    process.wait()


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
def test_the_bar_is_drawn_only_on_a_terminal():
    assert "left" not in run(*QUICK).stderr
    screen, terminal = os.openpty()
    process = start(
        *QUICK[:4], "--games", "200k", "--json", stderr=terminal, env={"TERM": "xterm", "COLUMNS": "100"}
    )
    os.close(terminal)
    drawn = b""
    while chunk := read_or_end(screen):
        drawn += chunk
    assert process.communicate()[0].startswith("{")
    assert re.search(r"of 200,000 games, [\d,]+ a second,.*\d:\d\d:\d\d.*left", drawn.decode())


def read_or_end(descriptor):
    try:
        return os.read(descriptor, 4096)
    except OSError:  # how Linux says that the other end has closed
        return b""


def test_arguments_are_not_expanded_on_windows():
    # Typer asks os.name, which cannot be changed for all: pathlib would follow it.
    code = (
        "import os, types, typer.core; from meeplecarlo.cli import main\n"
        "typer.core.os = types.SimpleNamespace(**vars(os) | {'name': 'nt'}); main()"
    )
    command = [sys.executable, "-P", "-c", code, "policies", "$PATH"]
    assert 'unknown game "$PATH"' in subprocess.run(command, capture_output=True, text=True).stderr


def test_a_missing_chunk_is_a_plain_notice(tmp_path):
    mc.simulate("gisborne", policies="random", games=50, seed=1, out=tmp_path / "run")
    min((tmp_path / "run" / "games").iterdir()).unlink()
    shutil.rmtree(tmp_path / "run" / "details")
    notice = run("report", "run", "--json", cwd=tmp_path).stderr
    assert notice.startswith("run holds 49 of its 50 games: files are missing.")
    assert notice.count("\n") == 1
