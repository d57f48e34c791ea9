"""Shares by hex, drawn on the board."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from ....analysis.report.blocks import Places
from ....sim.games.survive.board import parse_board
from ....sim.games.survive.settings import SurviveSettings
from ...charts.chart import Chart
from .board import chart_height, draw_board

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_HEXES_IN_ALT: Final = 10


def places_chart(places: Places, settings: SurviveSettings, note: str) -> Chart:
    board = parse_board(settings.board)
    shares = {name: share.estimate for name, share in places.shares.items()}
    notes = {name: f"{share:.0%}" for name, share in shares.items() if share >= 0.005 or not share}

    def paint(figure: Figure) -> None:
        draw_board(figure.subplots(), board, shares, label=places.axis, percent=True, notes=notes)

    margin = max(share.margin for share in places.shares.values()) * 100
    most = sorted(shares, key=lambda name: -shares[name])[:_HEXES_IN_ALT]
    alt = (
        f"The board, shaded by: {places.axis}. Highest: {', '.join(f'{at} {shares[at]:.1%}' for at in most)}."
    )
    note = f"Each figure is known to within {margin:.1f} in 100. {note}"
    return Chart(places.name, places.title, alt, places.table, paint, chart_height(board), note)
