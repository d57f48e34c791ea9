"""The built-in policies, in the terminal."""

from __future__ import annotations

from typing import Any

from ..commands.terminal import heading, say
from ..sim.engine.registry import find_game


def _param(param: dict[str, Any]) -> None:
    say(
        f"{param['name']}={param['default']:g} ({param['low']:.12g} to {param['high']:.12g}) {param['doc']}",
        6,
        hang=2,
    )


def show_catalogue(catalogue: dict[str, Any], with_params: bool) -> None:
    for game in catalogue["games"]:
        heading(find_game(game["game"]).title)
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
