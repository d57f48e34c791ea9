from typing import Annotated

from typer import Argument, Exit, Option

from ..sim.errors import InputError
from . import options as o
from .running import print_json


def check_policy(
    words: Annotated[
        list[str],
        Argument(metavar="[GAME] POLICY", help="Such as bots.py:NAME. A Python file needs no GAME."),
    ],
    players: Annotated[str | None, Option(metavar="N", help="Default: every number of seats.")] = None,
    games: Annotated[
        str | None, Option(metavar="N", help="For each table. Default: 2,000, or 60 for a slow policy.")
    ] = None,
    seed: Annotated[str | None, Option(metavar="S", help="Default: drawn.")] = None,
    preset: o.Preset = None,
    rules: o.Rules = None,
    settings: o.Set = None,
    as_json: o.Json = False,
) -> None:
    """Does my policy work, how fast is it, and how strong?

    Plays it at every player count against expert, random and itself. Exits with 2 if it has a fault.
    """
    if len(words) > 2:
        raise InputError("check one policy at a time: check-policy [GAME] POLICY.")
    from ..analysis.check_policy.play import check_policy as check
    from ..reports.policy_check import show_policy_check
    from .progress import watching

    *game, policy = words
    with watching():
        found = check(
            policy,
            game=game[0] if game else None,
            players=players,
            games=games,
            seed=seed,
            preset=preset,
            rules=rules,
            settings=settings,
        )
    if as_json:
        print_json(found.to_dict())
    else:
        show_policy_check(found)
    if found.faults:
        raise Exit(2)
