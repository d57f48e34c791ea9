"""Shares by hex and the worth of places, drawn on the board."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Final

from ....analysis.report.blocks import Places
from ....analysis.worth.effects import Effect
from ....sim.games.survive.board import parse_board
from ....sim.games.survive.settings import SurviveSettings
from ...charts.chart import Chart
from .board import chart_height, draw_board

if TYPE_CHECKING:
    import polars as pl
    from matplotlib.figure import Figure

_HEXES_IN_ALT: Final = 10
_TENTHS_BELOW: Final = 9.95  # a figure with a tenth fits its hex only if it has one digit before that


def _known_to(margin: float, decimals: int) -> str:
    """Of figures as they are printed, so that it allows for their rounding."""
    return f"Each figure is known to within {math.ceil(margin * 10**decimals + 0.5) / 10**decimals:g}."


def places_chart(places: Places, settings: SurviveSettings, note: str) -> Chart:
    board = parse_board(settings.board)
    shares = {name: share.estimate * 100 for name, share in places.shares.items()}
    margin = max(share.margin for share in places.shares.values()) * 100
    decimals = 1 if max(shares.values()) < _TENTHS_BELOW else 0
    notes = {name: f"{share:.{decimals}f}" for name, share in shares.items()}

    def paint(figure: Figure) -> None:
        draw_board(figure.subplots(), board, shares, label=places.axis, notes=notes)

    most = sorted(shares, key=lambda name: -shares[name])[:_HEXES_IN_ALT]
    alt = f"The board, shaded by: {places.axis}. Highest: {', '.join(f'{at} {notes[at]}' for at in most)}."
    note = f"{_known_to(margin, decimals)} {note}"
    return Chart(places.name, places.title, alt, places.table, paint, chart_height(board, shares), note)


def worth_chart(
    name: str, title: str, effects: Sequence[Effect], table: pl.DataFrame, settings: SurviveSettings
) -> Chart:
    board = parse_board(settings.board)
    figures = {each.intervention.short: each.relative for each in effects if each.relative}
    points = {place: figure.estimate * 100 for place, figure in figures.items()}
    notes = {
        place: f"{points[place]:+z.0f}".replace("-", "\u2212") + "*" * (figure.low > 0 or figure.high < 0)
        for place, figure in figures.items()
    }
    margin = max(figure.margin for figure in figures.values()) * 100

    def paint(figure: Figure) -> None:
        label = "Win share against the average (points)"
        # The shades span the uncertainty too, so that mere chance stays pale.
        draw_board(figure.subplots(), board, points, label=label, centre=0, reach=2 * margin, notes=notes)

    note = f"{_known_to(margin, 0)} A star marks those that are shown to differ from the average."
    ranked = ", ".join(
        f"{place} {points[place]:+z.1f}" for place in sorted(points, key=lambda at: -points[at])
    )
    alt = f"The board, with the worth of {effects[0].group.title} in points against the average: {ranked}."
    return Chart(name, title, alt, table, paint, chart_height(board, points), note)
