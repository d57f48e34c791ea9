"""The public `report`."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import Any

from ...analysis.inputs import PathLike, user_path
from ...analysis.inputs.lineup import PolicyLike
from ...analysis.report.efforts import read_effort
from ...analysis.report.play import report_game, report_run
from ...analysis.report.result import Report
from ...analysis.runs.matches import Changes, read_match
from ...analysis.runs.source import stored_run
from ...commands.terminal import heading, say, show_command, show_findings
from .files import checked_out, write


def report(
    game: PathLike,
    *,
    effort: str | None = None,
    policies: PolicyLike | Sequence[PolicyLike] | None = None,
    pool: PolicyLike | Sequence[PolicyLike] | None = None,
    players: int | str | None = None,
    seed: int | str | None = None,
    preset: str | None = None,
    rules: PathLike | None = None,
    settings: Changes | None = None,
    out: PathLike | None = None,
    results: PathLike | None = None,
    workers: int | str | None = None,
    cluster: str | None = None,
) -> Report:
    """Everything about a game, or about a stored run's folder, on one page.

    The arguments are the command's options, and `settings` is its `--set`. Without `out` no page is written.
    """
    table: dict[str, Any] = {"policies": policies, "players": players, "seed": seed}
    table |= {"preset": preset, "rules": rules, "settings": settings}
    stored = stored_run(
        "report", game, table | {"effort": effort, "pool": pool, "results": results, "cluster": cluster}
    )
    size = read_effort(effort)
    path = None if out is None else checked_out(out)
    if stored:
        found, kept = report_run(stored.path), None
    else:
        kept = path and path.with_suffix(".results")
        if results is not None:
            kept = user_path(results)
        found = report_game(
            read_match(os.fspath(game), **table, out=kept), pool, size, kept, workers, cluster
        )
    if path:
        write(found, path, kept)
    return found


def show_report(found: Report) -> None:
    heading(found._title)
    say(found._scope)
    show_findings(found.findings)
    show_command("To repeat it:", found.command)
    show_command("The whole report:", str(found.path))
