from typing import Annotated

from typer import Option

from . import options as o
from .running import run_and_show


def tournament(
    game: o.Game,
    pool: Annotated[
        str | None, Option(metavar="A,B,C", help="The entrants. Default: every built-in policy but search.")
    ] = None,
    players: Annotated[str | None, Option(metavar="N", help="Seats. Default: 4.")] = None,
    games: o.Games = None,
    seed: o.Seed = None,
    preset: o.Preset = None,
    rules: o.Rules = None,
    settings: o.Set = None,
    out: o.Out = None,
    workers: o.Workers = None,
    cluster: o.Cluster = None,
    as_json: o.Json = False,
) -> None:
    """Which strategy is best, and what beats it?"""
    from ..api import tournament as play
    from ..reports.tournament import show_tournament

    run_and_show(
        lambda: play(
            game,
            pool=pool,
            players=players,
            games=games,
            seed=seed,
            preset=preset,
            rules=rules,
            settings=settings,
            out=out,
            workers=workers,
            cluster=cluster,
        ),
        show_tournament,
        as_json,
        out,
    )
