from pathlib import Path
from typing import Annotated

from typer import Option

from . import options as o


def new_policy(
    game: o.Game,
    out: Annotated[str, Option(metavar="FILE", help="The file to write. It must not exist.")] = "bots.py",
) -> None:
    """How do I write my own? Writes a commented policy that runs as it is."""
    from ..analysis.inputs.command_lines import shell_line
    from ..analysis.policies.template import write_new_policy
    from ..sim.engine.game import find_game
    from ..sim.names import printable

    found = find_game(game)
    write_new_policy(found, Path(out))
    print(f"Wrote {printable(out)}. Edit it, and then:")
    for words in (
        ["check-policy", out],
        ["simulate", found.written, "--policies", f"{out},{found.default_policy}"],
        ["tune", found.written, out],
    ):
        print(" ", printable(shell_line(["meeplecarlo", *words])))
