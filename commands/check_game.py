from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from ..sim.engine.registry import game_named
from ..sim.names import printable
from ..sim.words import counted
from . import options as o
from .running import run_and_show
from .terminal import heading, say, show_command, show_findings

if TYPE_CHECKING:
    from ..analysis.check_game.result import GameCheck


def check_game(
    game: Annotated[str, Argument(metavar="FILE", help="A game's file, such as mine.py.")],
    players: Annotated[str | None, Option(metavar="N", help="Default: every number of seats.")] = None,
    games: Annotated[str | None, Option(metavar="N", help="For each table. Default: 2,000.")] = None,
    seed: Annotated[str | None, Option(metavar="S", help="Default: drawn.")] = None,
    workers: o.Workers = None,
    as_json: o.Json = False,
) -> None:
    """Is my game's file sound?

    Plays it at every player count and at extreme settings, and shrinks a fault to a short game. Exits with 2
    if it finds one.
    """
    options = dict(locals())
    from ..analysis.check_game.play import check_game as check

    if run_and_show(check, options, show_game_check).faults:
        raise Exit(2)


def show_game_check(check: GameCheck) -> None:
    data = check.to_dict()
    heading(f"{game_named(data['game']).title}: seed {data['seed']}")
    show_findings(data["findings"])
    for fault in data["faults"]:
        print("", *map(printable, fault["message"].split("\n")), sep="\n")
        if fault["choices"]:
            print(f"\nIt comes after {counted(len(fault['choices']), 'choice')}:")
            for choice in fault["choices"]:
                say(choice, indent=2, hang=2)
        if fault["command"]:
            show_command("To see it again:", fault["command"])
