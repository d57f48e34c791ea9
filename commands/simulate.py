from . import options as o
from .running import run_and_show


def simulate(
    game: o.Game,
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
    """Who wins with this line-up?

    Plays 20,000 games unless told otherwise.
    """
    from ..analysis.simulate.play import simulate as play
    from ..reports.run import show_run

    run_and_show(
        lambda: play(
            game,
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
        show_run,
        as_json,
        out,
    )
