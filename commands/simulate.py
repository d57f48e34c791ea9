from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from ..analysis.statistics.estimate import Estimate
from . import options as o
from .running import run_and_show
from .terminal import cells, show_command, show_findings, show_table, show_title

if TYPE_CHECKING:
    from ..analysis.simulate.result import Run


def simulate(
    game: o.Game,
    players: o.Players = None,
    policies: o.Policies = None,
    games: o.Games = None,
    precision: o.Precision = None,
    seed: o.Seed = None,
    fixed_seats: o.FixedSeats = False,
    by_policy: Annotated[
        bool, Option("--by-policy", help="Split the counters among the policies. It plays each game twice.")
    ] = False,
    preset: o.Preset = None,
    rules: o.Rules = None,
    settings: o.Set = None,
    out: o.Out = None,
    workers: o.Workers = None,
    cluster: o.Cluster = None,
    as_json: o.Json = False,
) -> None:
    """Who wins with this line-up?

    Plays 20,000 games unless told otherwise.
    """
    options = dict(locals())
    from ..analysis.simulate.play import simulate as play

    run_and_show(play, options, show_run)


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
    if "counters" in (rows := data["policies"])[0]:
        split = [
            ("" if place else name, row["policy"], *cells(Estimate(**row["counters"][name])))
            for name in rows[0]["counters"]
            for place, row in enumerate(rows)
        ]
        show_table(["Counter", "Policy", "For one seat", "95% interval"], split, labels=2)
    show_command("To repeat this run:", run.command)
