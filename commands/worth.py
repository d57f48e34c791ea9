from __future__ import annotations

from itertools import groupby
from typing import TYPE_CHECKING, Annotated

from typer import Option

from ..analysis.phrases import change_word
from ..analysis.statistics.estimate import Estimate
from . import options as o
from .running import run_and_show
from .terminal import cells, say, show_command, show_findings, show_table, show_title

if TYPE_CHECKING:
    from ..analysis.worth.result import Worth

_MOST_ROWS = 12


Only = Annotated[
    str | None,
    Option(
        metavar="A,B",
        help="Groups or single interventions. Gisborne has cards, habits, starts and terrain; "
        "Survive has tiles, habits, terrain, hexes and berths. Default: all.",
    ),
]


def worth(
    game: o.Game,
    only: Only = None,
    players: o.Players = None,
    policies: o.Policies = None,
    games: o.Games = None,
    seed: o.Seed = None,
    fixed_seats: o.FixedSeats = False,
    preset: o.Preset = None,
    rules: o.Rules = None,
    settings: o.Set = None,
    out: o.Out = None,
    workers: o.Workers = None,
    cluster: o.Cluster = None,
    as_json: o.Json = False,
) -> None:
    """What is each card, tile, place and action worth?

    One seat, held by the first policy, is given something or barred from something, and plays the same
    deals again. --games is for each intervention.
    """
    options = dict(locals())
    from ..api import worth as play

    run_and_show(play, options, show_worth)


def show_worth(worth: Worth) -> None:
    from ..analysis.result import basis_of

    data = worth.to_dict()
    show_title(data)
    show_findings(data["findings"])
    for effects in basis_of(worth).groups.values():
        group = effects[0].group
        ranked = sorted(effects, key=lambda effect: -effect.change.estimate)
        rows: list[tuple[str, ...]] = [
            (
                each.intervention.name,
                *cells(each.change, percent=True, signed=True),
                change_word(each.verdict) or "",
                *cells(each.score_change, signed=True),
            )
            for each in ranked
        ]
        if group.on_board and len(rows) > _MOST_ROWS:
            half = _MOST_ROWS // 2
            rows[half:-half] = [(f"({len(rows) - _MOST_ROWS} more)", *[""] * 5)]
        show_table([group.name.capitalize(), "Change", "Interval", "Verdict", "Score", "Interval"], rows)
        say(f"Against {effects[0].intervention.against.words}; {effects[0].games:,} games each.")
    if data["side_effects"]:
        side_rows = []
        for name, alike in groupby(data["side_effects"], lambda row: row["intervention"]):
            for index, row in enumerate(alike):
                figure = cells(Estimate(**row["change"]), row["measure"] == "seat_gap", signed=True)
                side_rows.append((name * (index == 0), row["measure"], *figure))
        show_table(["For the whole table", "Measure", "Change", "Interval"], side_rows, labels=2)
    print()
    say("Changes of win share are in points. The intervals of a column hold together, 95 times in 100.")
    show_command("To repeat this experiment:", worth.command)
