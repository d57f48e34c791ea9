"""What import-linter cannot check."""

import re
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[1]
LAYERS = ("sim", "analysis", "reports", "server", "commands")


def test_every_package_is_shipped():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["tool"]["setuptools"][
        "packages"
    ]
    folders = {file.parent.relative_to(ROOT) for layer in LAYERS for file in (ROOT / layer).rglob("*.py")}
    assert set(listed) == {"meeplecarlo", *(".".join(["meeplecarlo", *folder.parts]) for folder in folders)}


def test_what_draws_or_prints_reads_no_private_member():
    files = [file for layer in LAYERS[2:] for file in (ROOT / layer).rglob("*.*") if file.suffix != ".pyc"]
    private = re.compile(r"(?<!self)\._[a-z]\w*")
    assert [(file.name, name) for file in files for name in private.findall(file.read_text("utf-8"))] == []
