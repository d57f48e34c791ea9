from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from ..sim.words import listed
from . import options as o
from .running import run_and_show
from .terminal import say, show_command, show_findings, show_table, show_title

if TYPE_CHECKING:
    from ..analysis.tune.result import Tuning


def tune(
    game: o.Game,
    policy: Annotated[str, Argument(metavar="POLICY", help="The policy, with the values to start from.")],
    pool: Annotated[
        str | None,
        Option(metavar="A,B,C", help="The opponents. Default: the policy as it starts, and expert."),
    ] = None,
    params: Annotated[str | None, Option(metavar="A,B", help="Tune only these parameters.")] = None,
    players: o.PlayerCounts = None,
    games: Annotated[str | None, Option(metavar="N", help="Games for each candidate. Default: 2000.")] = None,
    generations: Annotated[str, Option(metavar="N", help="Rounds of about a dozen candidates.")] = "30",
    seed: o.Seed = None,
    preset: o.Preset = None,
    rules: o.Rules = None,
    settings: o.Set = None,
    out: Annotated[
        str | None, Option(metavar="DIR", help="Write DIR/tuned.toml. The same command resumes.")
    ] = None,
    workers: o.Workers = None,
    cluster: o.Cluster = None,
    as_json: o.Json = False,
) -> None:
    """What are this strategy's best parameters?"""
    options = dict(locals())
    from ..analysis.tune.play import tune as optimise

    run_and_show(optimise, options, partial(show_tuning, out=out))


def show_tuning(tuning: Tuning, out: str | None) -> None:
    from ..analysis.inputs.command_lines import shell_line
    from ..analysis.result import basis_of

    data = tuning.to_dict()
    show_title(data | {"players": listed([str(count) for count in data["player_counts"]])})
    say(f"One seat of {data['start']} against tables of {listed(data['pool'])}.")
    show_findings(tuning.findings)
    rows = [(row["parameter"], f"{row['start']:g}", f"{row['found']:g}") for row in data["parameters"]]
    show_table(["Parameter", "Start", "Found"], rows)
    written = basis_of(tuning) or data["policy"]
    show_command(
        "To play with it:" if out else "To play with it (--out DIR would keep it as a file):",
        shell_line(["--policies", written]),
    )
    show_command("To repeat this run, on this machine:", tuning.command)
