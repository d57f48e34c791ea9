from typing import Annotated

from typer import Argument, Option

from . import options as o
from .running import call


def replay(
    game: Annotated[
        str,
        Argument(metavar="GAME|RUN|RECORD", help="A game or its file, a stored run's folder, or a record."),
    ],
    number: Annotated[
        str | None, Option(metavar="N", help="Which game. Default: the first, which is 1.")
    ] = None,
    find: Annotated[
        str | None, Option(metavar="KIND", help="Pick the game: closest, comeback, longest or blowout.")
    ] = None,
    games: Annotated[
        str | None,
        Option(metavar="N", help="Games for --find to look through, without a run. Default: 10,000."),
    ] = None,
    choices: Annotated[
        str | None,
        Option(metavar="N,M", help="Make these choices in place of the policies: options' places, from 0."),
    ] = None,
    position: Annotated[
        str | None, Option(metavar="K", help="Give decision K as a position file, as that seat saw it.")
    ] = None,
    out: Annotated[
        str | None,
        Option(
            metavar="FILE",
            help="A new file: a page to step through (.html), a record (.toml), or the --position.",
        ),
    ] = None,
    playouts: Annotated[
        str | None,
        Option(
            metavar="N", help="Games behind each point of the page's chart. Default: a few seconds' worth."
        ),
    ] = None,
    players: o.Players = None,
    policies: o.Policies = None,
    seed: o.Seed = None,
    fixed_seats: o.FixedSeats = False,
    preset: o.Preset = None,
    rules: o.Rules = None,
    settings: o.Set = None,
    trust: o.Trust = False,
    workers: o.Workers = None,
    as_json: o.Json = False,
) -> None:
    """What happened in this game?"""
    options = {name: value for name, value in locals().items() if name not in ("position", "out")}
    from ..analysis.inputs.arguments import read_count
    from ..analysis.replay.play import replay as play
    from ..sim.errors import PlayError
    from .replay_output import check_out, present, present_partial

    decision = None if position is None else read_count(position, "the number of a decision")
    file = None if out is None else check_out(out, position is not None)
    try:
        result = call(play, options)
    except (PlayError, KeyboardInterrupt) as error:
        if partial := getattr(error, "partial", None):
            present_partial(partial, decision, file, as_json)
        raise
    present(result, decision, file, as_json)
