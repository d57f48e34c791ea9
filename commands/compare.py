from typing import Annotated

from typer import Option

from . import options as o
from .running import run_and_show


def compare(
    game: o.Game,
    vary: Annotated[
        list[str] | None,
        Option(
            metavar="KEY=A,B",
            help="Values to try of a setting, players, policy (the first of --policies) or policy.PARAMETER. "
            "A range is 1..6, and a list takes brackets: handicap=[0,0,0,1],[0,0,1,1]. Several make a grid.",
        ),
    ] = None,
    variant: Annotated[
        list[str] | None, Option(metavar="FILE", help="A rules file or a preset to try. May be repeated.")
    ] = None,
    players: o.Players = None,
    policies: o.Policies = None,
    games: o.Games = None,
    precision: o.Precision = None,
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
    """What does this rule, parameter or other bot change?

    The baseline is the command without --vary and --variant. With neither, the variants are the game's
    presets and player counts.
    """
    from ..api import compare as play
    from ..reports.comparison import show_comparison

    run_and_show(
        lambda: play(
            game,
            vary=vary,
            variant=variant,
            policies=policies,
            players=players,
            games=games,
            precision=precision,
            seed=seed,
            fixed_seats=fixed_seats,
            preset=preset,
            rules=rules,
            settings=settings,
            out=out,
            workers=workers,
            cluster=cluster,
        ),
        show_comparison,
        as_json,
        out,
    )
