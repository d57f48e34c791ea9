"""The options that commands share, so that each means the same everywhere.

Numbers arrive as text: `analysis.inputs` reads them as people write them.
"""

from typing import Annotated

from typer import Argument, Option

Game = Annotated[str, Argument(metavar="GAME", help="gisborne, survive, or a game's file such as mine.py.")]
Players = Annotated[
    str | None, Option(metavar="N", help="Seats. Default: 4, or the number of --policies if that is more.")
]
PlayerCounts = Annotated[
    str | None, Option(metavar="N,M", help="Seats, or several counts: 3,4,5. Default: 4.")
]
Policies = Annotated[
    str | None,
    Option(
        metavar="A,B",
        help="The line-up; the last fills the remaining seats. Each is NAME, bots.py:NAME, tuned.toml, "
        "playbook.toml or trained.npz, then any :KEY=VALUE. Default: expert; for a game's file, its last "
        "bot, or else search.",
    ),
]
Games = Annotated[
    str | None, Option(metavar="N", help="Games for each line-up, rounded up to whole deals: 5000, 500k, 2M.")
]
Precision = Annotated[
    str | None,
    Option(
        metavar="P", help="Instead of --games: play until each win share is known this well: 0.005, 0.5%."
    ),
]
Seed = Annotated[str | None, Option(metavar="S", help="Default: that of the run being resumed, else drawn.")]
FixedSeats = Annotated[bool, Option("--fixed-seats", help="Seat the policies as given, with no rotation.")]
Preset = Annotated[str | None, Option(metavar="NAME", help="Start from named settings, such as rulebook.")]
Rules = Annotated[str | None, Option(metavar="FILE", help="A TOML file of settings, applied after --preset.")]
Set = Annotated[
    list[str] | None, Option("--set", metavar="KEY=VALUE", help="One setting, applied last. May be repeated.")
]
Vary = Annotated[
    list[str] | None,
    Option(
        metavar="KEY=A,B",
        help="Values to try of a setting, players, policy (the first of --policies) or policy.PARAMETER. "
        "A range is 1..6, and a list takes brackets: handicap=[0,0,0,1],[0,0,1,1]. Several make a grid.",
    ),
]
Variant = Annotated[
    list[str] | None, Option(metavar="FILE", help="A rules file or a preset to try. May be repeated.")
]
Out = Annotated[
    str | None, Option(metavar="DIR", help="Keep the result in this folder. The same command resumes it.")
]
Workers = Annotated[str | None, Option(metavar="N", help="Threads. Default: one for each available core.")]
Cluster = Annotated[str | None, Option(metavar="ADDRESS", help="Play on the Dask scheduler at this address.")]
Json = Annotated[bool, Option("--json", help="Print one JSON object, and nothing else, on standard output.")]
Trust = Annotated[
    bool,
    Option(
        "--trust", help="Allow a stored run, a record or a position to run the Python files that it names."
    ),
]
