from pathlib import Path
from typing import Annotated

from typer import Argument, Option


def new_game(
    file: Annotated[str | None, Argument(metavar="[FILE]", help="The same as --out.")] = None,
    out: Annotated[
        str | None, Option(metavar="FILE", help="The file to write. It must not exist. Default: mygame.py.")
    ] = None,
) -> None:
    """How do I analyse my own game? Writes a commented game that runs as it is."""
    from ..analysis.inputs.command_lines import shell_line
    from ..analysis.policies.template import write_new_game
    from ..sim.errors import InputError
    from ..sim.names import printable

    if file and out and file != out:
        raise InputError("name one file to write.")
    name = file or out or "mygame.py"
    write_new_game(Path(name))
    print(f"Wrote {printable(name)}. Edit it, and then:")
    for command in ("check-game", "replay", "report"):
        print(" ", printable(shell_line(["meeplecarlo", command, name])))
