from typing import Annotated

from typer import Option

from . import options as o
from .running import run_and_show

Only = Annotated[
    str | None,
    Option(
        metavar="A,B",
        help="Groups or single interventions. Gisborne has cards, habits, starts and terrain; "
        "Survive has tiles, habits, terrain, hexes and berths. Default: all.",
    ),
]


def worth(
    game: o.Game,
    only: Only = None,
    players: o.Players = None,
    policies: o.Policies = None,
    games: o.Games = None,
    seed: o.Seed = None,
    fixed_seats: o.FixedSeats = False,
    preset: o.Preset = None,
    rules: o.Rules = None,
    settings: o.Set = None,
    out: o.Out = None,
    workers: o.Workers = None,
    cluster: o.Cluster = None,
    as_json: o.Json = False,
) -> None:
    """What is each card, tile, place and action worth?

    One seat, held by the first policy, is given something or barred from something, and plays the same
    deals again. --games is for each intervention.
    """
    from ..api import worth as play
    from ..reports.worth import show_worth

    run_and_show(
        lambda: play(
            game,
            only=only,
            policies=policies,
            players=players,
            games=games,
            seed=seed,
            fixed_seats=fixed_seats,
            preset=preset,
            rules=rules,
            settings=settings,
            out=out,
            workers=workers,
            cluster=cluster,
        ),
        show_worth,
        as_json,
        out,
    )
