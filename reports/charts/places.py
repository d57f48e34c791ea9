"""The charts that a game may draw on its board. Without them, places are rows like any other figures."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from ...analysis.worth.effects import Effect
from .chart import Chart

if TYPE_CHECKING:
    from ...analysis.report.blocks import Places


@dataclass(frozen=True)
class BoardCharts:
    places: Callable[[Places, Any, str], Chart] | None = None  # (exhibit, settings, note)
    # (name, title, effects, table, settings)
    worth: Callable[[str, str, Sequence[Effect], Any, Any], Chart] | None = None
