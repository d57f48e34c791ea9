from __future__ import annotations

from typing import Annotated, Any

from typer import Argument

from ..sim.engine.registry import game_named
from . import options as o
from .running import print_json
from .terminal import heading, say


def policies(
    game: Annotated[
        str | None, Argument(metavar="[GAME]", help="Name a game to see the parameters too.")
    ] = None,
    as_json: o.Json = False,
) -> None:
    """What can I play with?"""
    from ..analysis.policies.catalogue import catalogue

    found = catalogue(game)
    if as_json:
        print_json(found)
    else:
        show_catalogue(found, with_params=game is not None)


def _param(param: dict[str, Any]) -> None:
    say(
        f"{param['name']}={param['default']:g} ({param['low']:.12g} to {param['high']:.12g}) {param['doc']}",
        6,
        hang=2,
    )


def show_catalogue(catalogue: dict[str, Any], with_params: bool) -> None:
    for game in catalogue["games"]:
        heading(game_named(game["game"]).title)
        for policy in game["policies"]:
            say(
                f"{policy['policy']}{' (default)' * (policy['policy'] == game['default'])}: {policy['doc']}",
                2,
                hang=2,
            )
            if with_params:
                for param in policy["params"]:
                    _param(param)
                for name, default in policy["uses"].items():
                    say(f"{name}={default} (any policy)", 6)
        if with_params:
            say("Every policy also takes:", 2)
            say("label=TEXT Its name in results.", 6)
            for param in game["common_params"]:
                _param(param)
        print()
    say("Choose with --policies A,B and set a parameter with NAME:KEY=VALUE.")
    if not with_params:
        say("Name a game to see the parameters.")
