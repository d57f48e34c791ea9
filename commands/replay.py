from typing import Annotated

from typer import Option

from . import options as o


def replay(
    game: o.Game,
    number: Annotated[str, Option(metavar="N", help="Which game. The first is 1.")] = "1",
    players: o.Players = None,
    policies: o.Policies = None,
    seed: o.Seed = None,
    fixed_seats: o.FixedSeats = False,
    preset: o.Preset = None,
    rules: o.Rules = None,
    settings: o.Set = None,
) -> None:
    """What happened in this game?"""
    from ..analysis.inputs import parse_games
    from ..analysis.matches import read_match
    from ..analysis.story import story
    from ..reports.progress import notices

    match = read_match(
        game,
        policies=policies,
        players=players,
        seed=seed,
        fixed_seats=fixed_seats,
        preset=preset,
        rules=rules,
        settings=settings,
    )
    with notices():
        for line in story(match, parse_games(number)):
            print(line)
