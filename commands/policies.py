from typing import Annotated

from typer import Argument

from . import options as o
from .running import print_json


def policies(
    game: Annotated[
        str | None, Argument(metavar="[GAME]", help="Name a game to see the parameters too.")
    ] = None,
    as_json: o.Json = False,
) -> None:
    """What can I play with?"""
    from ..analysis.policies.catalogue import catalogue
    from ..reports.catalogue import show_catalogue

    found = catalogue(game)
    if as_json:
        print_json(found)
    else:
        show_catalogue(found, with_params=game is not None)
