from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from . import options as o
from .running import run_and_show
from .terminal import heading, say, show_command

if TYPE_CHECKING:
    from ..analysis.report.result import Report


def report(
    game: Annotated[str, Argument(metavar="GAME|RUN", help="gisborne, survive, or a stored run's folder.")],
    effort: Annotated[
        str | None,
        Option(
            metavar="NAME",
            help="quick, standard or thorough: up to about one, four or twenty-five minutes on two "
            "cores. Default: standard.",
        ),
    ] = None,
    out: Annotated[
        str | None,
        Option(
            metavar="FILE",
            help="A page (.html), or Markdown (.md) with its pictures beside it. Default: GAME-report.html.",
        ),
    ] = None,
    results: Annotated[
        str | None,
        Option(
            metavar="DIR", help="Where results are kept for resuming. Default: beside --out, as NAME.results."
        ),
    ] = None,
    players: o.Players = None,
    policies: o.Policies = None,
    pool: Annotated[
        str | None,
        Option(
            metavar="A,B,C",
            help="Who meets the line-up in the tournament. Default: as in tournament.",
        ),
    ] = None,
    seed: o.Seed = None,
    preset: o.Preset = None,
    rules: o.Rules = None,
    settings: o.Set = None,
    workers: o.Workers = None,
    cluster: o.Cluster = None,
    as_json: o.Json = False,
) -> None:
    """Everything about this game, or this stored run, on one page."""
    options = dict(locals())
    from ..api import report as publish

    name = Path(os.path.normpath(Path.cwd() / game)).name.removesuffix(".py")
    file = f"{name}-report.html" if out is None else out
    run_and_show(publish, options | {"out": file}, show_report)


def show_report(found: Report) -> None:
    from ..analysis.result import basis_of

    outline = basis_of(found)
    heading(outline.title)
    say(outline.scope)
    for answer in outline.answers:
        print()
        heading(answer.title + " (rough)" * outline.is_rough)
        for finding in answer.findings:
            say(f"- {finding.text}", hang=2)
    show_command("To repeat it:", found.command)
    show_command("The whole report:", str(found.path))
