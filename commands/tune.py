from typing import Annotated

from typer import Argument, Option

from . import options as o
from .running import run_and_show


def tune(
    game: o.Game,
    policy: Annotated[str, Argument(metavar="POLICY", help="The policy, with the values to start from.")],
    pool: Annotated[
        str | None,
        Option(metavar="A,B,C", help="The opponents. Default: the policy as it starts, and expert."),
    ] = None,
    params: Annotated[str | None, Option(metavar="A,B", help="Tune only these parameters.")] = None,
    players: Annotated[
        str | None, Option(metavar="N", help="Seats, or several counts: 3,4,5. Default: 4.")
    ] = None,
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
    from ..analysis.tune.play import tune as optimise
    from ..reports.tuning import show_tuning

    run_and_show(
        lambda: optimise(
            game,
            policy,
            pool=pool,
            params=params,
            players=players,
            games=games,
            generations=generations,
            seed=seed,
            preset=preset,
            rules=rules,
            settings=settings,
            out=out,
            workers=workers,
            cluster=cluster,
        ),
        lambda tuning: show_tuning(tuning, out),
        as_json,
        out,
    )
