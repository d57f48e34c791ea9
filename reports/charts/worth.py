"""A chart for each group of interventions."""

from __future__ import annotations

from collections.abc import Sequence

from ...analysis.result import basis_of
from ...analysis.runs.matches import WEAKER_NOISE
from ...analysis.statistics.verdicts import TOLERANCE
from ...analysis.worth.effects import Effect
from ...analysis.worth.findings import headline
from ...analysis.worth.result import Worth
from ...sim.engine.registry import extra
from .chart import Chart
from .colours import GAIN, LOSS, MUTED
from .estimates import Row, estimates_chart
from .places import BoardCharts


def _row(effect: Effect) -> Row:
    change = effect.change
    colour = GAIN if change.low > 0 else LOSS if change.high < 0 else MUTED
    return Row(effect.intervention.short or effect.intervention.words, change, colour)


def _group_chart(worth: Worth, effects: Sequence[Effect]) -> Chart:
    match, one = basis_of(worth).match, effects[0]
    subject, group = match.lineup[0].label, one.group
    name, table = f"worth_{group.name}", worth.changes.filter(group=group.name)
    title = headline(effects, subject)
    if group.on_board and one.relative and (on_board := extra(match.game.name, BoardCharts).worth):
        return on_board(name, title, effects, table, match.settings)
    note = "Lines are 95% intervals, widened for the many comparisons. A change in the grey band is small."
    if one.intervention.weaker_rivals and len(match.entrants) == 1:
        note += f" The rivals choose at random {WEAKER_NOISE:.0%} of the time."
    return estimates_chart(
        name,
        title,
        [_row(effect) for effect in sorted(effects, key=lambda effect: -effect.change.estimate)],
        table,
        axis=f"Change in win share (points), against {one.intervention.against.words}",
        signed=True,
        par=0,
        par_label="no change",
        band=(-TOLERANCE, TOLERANCE),
        note=note,
    )


def worth_charts(worth: Worth) -> list[Chart]:
    return [_group_chart(worth, effects) for effects in basis_of(worth).groups.values()]
