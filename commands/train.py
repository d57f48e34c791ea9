from __future__ import annotations

from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from ..sim.words import listed
from . import options as o
from .running import run_and_show
from .terminal import say, show_command, show_findings, show_table, show_title

if TYPE_CHECKING:
    from ..analysis.train.result import Training


def train(
    game: o.Game,
    start: Annotated[
        str | None,
        Option(
            metavar="POLICY",
            help="A network to go on from, a policy to copy first, or none. Default: master.",
        ),
    ] = None,
    against: Annotated[
        str | None,
        Option(metavar="POLICY", help="Learn to beat a table of this. Default: play itself and expert."),
    ] = None,
    players: o.PlayerCounts = None,
    games: Annotated[
        str | None, Option(metavar="N", help="Practice games. Default: as many as take a minute or two.")
    ] = None,
    seed: o.Seed = None,
    preset: o.Preset = None,
    rules: o.Rules = None,
    settings: o.Set = None,
    out: Annotated[
        str | None,
        Option(metavar="DIR", help="Write DIR/trained.npz. The same command resumes. Default: a new folder."),
    ] = None,
    workers: o.Workers = None,
    as_json: o.Json = False,
) -> None:
    """How does a bot play once it has learned these rules?"""
    options = dict(locals())
    from ..api import train as learn

    # Nothing but a file can hold the result, so there always is one.
    options["out"] = out or next(
        name for number in count(1) if not Path(name := f"training-{number}").exists()
    )
    run_and_show(learn, options, show_training, again="" if out else f" with --out {options['out']}")


def show_training(training: Training) -> None:
    from ..analysis.inputs.command_lines import shell_line
    from ..analysis.phrases import with_interval
    from ..analysis.result import basis_of

    data = training.to_dict()
    show_title(data | {"players": listed([str(count) for count in data["player_counts"]])})
    alone, against = data["self_play_share"], f"against {data['against']}"
    mixed = f"by self-play in {alone:.0%} of the games, and {against} in the rest"
    say(f"From {data['start']}, {against if alone == 0 else 'by self-play' if alone == 1 else mixed}.")
    show_findings(training.findings)
    rows = [(f"{games:,}", with_interval(wins)) for games, wins in basis_of(training).items()]
    show_table(["Games of training", "Wins, %"], rows)
    show_command("To play with it:", shell_line(["--policies", data["policy"]]))
    show_command("To repeat this run, on this machine:", training.command)
