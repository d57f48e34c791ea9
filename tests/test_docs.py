"""Runs every `sh` and `python` block of the manual, with fewer games, and checks its links."""

import re
import shlex
import shutil
from itertools import pairwise
from pathlib import Path

import pytest
from support.playing import Visitor
from support.reporting import TINY
from typer.main import get_command
from typer.testing import CliRunner

from meeplecarlo.analysis.report.efforts import EFFORTS
from meeplecarlo.cli import app
from meeplecarlo.commands.running import INTERRUPTED
from meeplecarlo.sim.engine.registry import GAME_NAMES

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
SMALL = {"--games": "12", "--generations": "1"}
COMMANDS = get_command(app).commands


def blocks(page):
    return re.findall(
        r"^```(sh|python)\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE
    )


def with_options(words, options):
    kept = [word for before, word in pairwise(["", *words]) if not {before, word} & options.keys()]
    return kept + [word for option in options.items() for word in option]


def made_small(words):
    words = [re.sub(r"\bsearch\b(?!.*playouts)", "search:playouts=8", word) for word in words]
    if "--precision" in words:
        return with_options(words, {"--precision": "5%"})
    known = {parameter.opts[0] for parameter in COMMANDS[words[0]].params}
    if words[0] == "replay" and "--games" not in words:
        return with_options(words, {"--playouts": "2"}) if words[-1].endswith(".html") else words
    if words[0] in ("report", "tournament") and words[1] in GAME_NAMES and "--pool" not in words:
        words = [*words, "--pool", "random,expert"]
    if words[0] == "play":
        return [*words, "--no-browser"]
    if words[0] == "review":
        return with_options(words, {"--playouts": "2"} | ({"--games": "2"} if "--games" in words else {}))
    return with_options(words, {option: value for option, value in SMALL.items() if option in known})


def run_line(line):
    program, *words = shlex.split(line.replace("python -m meeplecarlo.cli", "meeplecarlo"), comments=True)
    if program == "cp":
        shutil.copy(*words)
    elif program == "make":
        assert all(f"\n{target}:" in (ROOT / "Makefile").read_text(encoding="utf-8") for target in words)
    elif program == "python":
        assert words == ["-m", "pip", "install", "."] or (ROOT / words[0]).is_file()
    else:
        assert program.endswith("meeplecarlo")
        words, file = (words[:-2], words[-1]) if ">" in words else (words, None)
        result = CliRunner().invoke(app, made_small(words), catch_exceptions=False)
        assert result.exit_code == (INTERRUPTED if words[0] == "play" else 0), result.output
        if file:
            Path(file).write_text(result.stdout, encoding="utf-8")


def look_and_press_ctrl_c(served):
    assert Visitor(served.address).screen()["question"]
    raise KeyboardInterrupt


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page)], ids=lambda page: page.stem)
def test_the_examples_run(page, tmp_path, monkeypatch, undrawn, kept_beliefs):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("meeplecarlo.reports.playbook.card._GAMES_FOR_PICTURES", 2)
    monkeypatch.setattr("meeplecarlo.server.serving.Served.wait", look_and_press_ctrl_c)
    for effort in EFFORTS:
        monkeypatch.setitem(EFFORTS, effort, TINY)
    shutil.copytree(ROOT / "examples", "examples")
    monkeypatch.syspath_prepend(tmp_path)
    names = {}
    for number, (language, text) in enumerate(blocks(page)):
        if language == "sh":
            for line in filter(str.strip, text.replace("\\\n", " ").splitlines()):
                run_line(line)
        else:
            file = tmp_path / f"block_{number}.py"
            file.write_text(re.sub(r"games=[\d_]+", "games=100", text), encoding="utf-8")
            exec(compile(file.read_text(encoding="utf-8"), file, "exec"), names)


@pytest.mark.parametrize(
    "page", [*PAGES, *sorted(ROOT.glob("docs/findings/*.md"))], ids=lambda page: page.stem
)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []
