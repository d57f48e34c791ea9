import sys
import threading
import webbrowser
from typing import Annotated

import typer
from typer import Option

from ..sim.names import printable
from . import options as o
from .progress import notices
from .running import INTERRUPTED


def play(
    game: o.Game,
    seat: Annotated[str | None, Option(metavar="K", help="Your seat. Default: 1.")] = None,
    policies: Annotated[
        str | None,
        Option(
            metavar="A,B",
            help="The bots, for the other seats in order; the last fills the rest. Default: as for simulate.",
        ),
    ] = None,
    players: Annotated[
        str | None,
        Option(metavar="N", help="Seats, with yours. Default: 4, or as many as you and --policies need."),
    ] = None,
    position: Annotated[
        str | None, Option(metavar="FILE", help="Open this position, to change it, ask about it or play on.")
    ] = None,
    playbook: Annotated[
        str | None,
        Option(metavar="FILE", help="The playbook.toml whose tips a hint gives. Default: the game's."),
    ] = None,
    out: Annotated[
        str | None,
        Option(metavar="DIR", help="Keep your games here. The same command goes on. Default: GAME-games."),
    ] = None,
    port: Annotated[str | None, Option(metavar="N", help="On 127.0.0.1. Default: a free one.")] = None,
    no_browser: Annotated[bool, Option("--no-browser", help="Only print the address.")] = False,
    seed: Annotated[
        str | None, Option(metavar="S", help="Of the deals. Default: drawn for each game.")
    ] = None,
    preset: o.Preset = None,
    rules: o.Rules = None,
    settings: o.Set = None,
    workers: o.Workers = None,
) -> None:
    """Play against the bots in your browser, or set up a position there."""
    from ..analysis.play.seating import read_seating
    from ..server.serving import serving

    try:
        with notices():
            seating = read_seating(game, seat, players, policies, seed, preset, rules, settings)
            with serving(
                seating, out=out, port=port, position=position, playbook=playbook, workers=workers
            ) as served:
                print(served.address)
                folder = printable(str(served.practice.shelf.folder))
                print(f"Open that address. Each move is saved in {folder}. Ctrl-C stops.", file=sys.stderr)
                if not no_browser:  # a browser in the terminal would not return
                    threading.Thread(target=webbrowser.open, args=(served.address,), daemon=True).start()
                served.wait()
    except KeyboardInterrupt:
        print("Stopped. The same command goes on from here.", file=sys.stderr)
        raise typer.Exit(INTERRUPTED) from None
    raise OSError("the server has stopped. The same command goes on from here.")
