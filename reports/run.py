"""A run of `simulate`, in the terminal."""

from __future__ import annotations

from typing import Any

from ..analysis.simulate.result import Run
from ..analysis.statistics.estimate import Estimate
from ..commands.terminal import cells, show_command, show_findings, show_table, show_title


def _standings(name: str, rows: list[dict[str, Any]]) -> None:
    show_table(
        [name.capitalize(), "Win share", "95% interval", "Score", "95% interval"],
        [
            (
                str(row[name]),
                *cells(Estimate(**row["win_share"]), percent=True),
                *cells(Estimate(**row["score"])),
            )
            for row in rows
        ],
    )


def show_run(run: Run) -> None:
    data = run.to_dict()
    show_title(data)
    show_findings(data["findings"])
    _standings("policy", data["policies"])
    _standings("seat", data["seats"])
    counters = [(name, *cells(Estimate(**mean))) for name, mean in data["counters"].items()]
    show_table(["Counter", "In a game", "95% interval"], counters)
    show_command("To repeat this run:", run.command)
