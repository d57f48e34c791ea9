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
    from ..analysis.worth.contrast import Contrast
    from ..analysis.worth.result import Worth

_MOST_ROWS = 12
_MOST_VARIANTS = 7  # the rest are left to --out and --json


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
    vary: o.Vary = None,
    variant: o.Variant = None,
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
    deals again. --games is for each intervention. --vary and --variant add how each worth changes under
    other rules.
    """
    options = dict(locals())
    from ..api import worth as play

    run_and_show(play, options, show_worth)


def _shortened(rows: list[tuple[str, ...]]) -> list[tuple[str, ...]]:
    """The two ends of a map's ranking."""
    half, more = _MOST_ROWS // 2, len(rows) - _MOST_ROWS
    return [*rows[:half], (f"({more} more)", *[""] * 5), *rows[-half:]] if more > 0 else rows


def _show_variants(contrast: Contrast) -> None:
    names = contrast.most_changed()
    for name, shifts in contrast.shifts.items():
        if name not in names[:_MOST_VARIANTS] or not shifts:
            continue
        rows = []
        for group, alike in groupby(shifts, lambda shift: shift.effect.group):
            own: list[tuple[str, ...]] = []
            for shift in sorted(
                alike, key=lambda shift: -shift.change.win_share.estimate if shift.change else 0
            ):
                worth, change = cells(shift.effect.change, percent=True, signed=True), ("", "", "")
                if shift.change:
                    verdict = change_word(shift.change.verdict) or ""
                    change = (*cells(shift.change.win_share, percent=True, signed=True), verdict)
                own.append((shift.effect.intervention.name, *worth, *change))
            rows += _shortened(own) if group.on_board else own
        headers = ["Intervention", "Worth", "Interval", "Change", "Interval", "Verdict"]
        show_table(headers, rows, title=f"With {name}: each worth, and its change from the baseline")
    if len(names) > _MOST_VARIANTS:
        print()
        say(f"These are the {_MOST_VARIANTS} with the largest changes. Every variant is in --json and --out.")


def show_worth(worth: Worth) -> None:
    from ..analysis.result import basis_of

    data = worth.to_dict()
    show_title(data)
    show_findings(data["findings"])
    study = basis_of(worth)
    if study.contrast:
        _show_variants(study.contrast)
        print()
        say("In the baseline, where the change that an intervention makes is its worth:")
    for effects in study.groups.values():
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
        if group.on_board:
            rows = _shortened(rows)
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
