"""A chart for each group of interventions, and one more of what variants do to it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from ...analysis.phrases import figures
from ...analysis.result import basis_of
from ...analysis.runs.matches import WEAKER_NOISE
from ...analysis.statistics.estimate import Estimate
from ...analysis.statistics.verdicts import TOLERANCE
from ...analysis.worth.contrast_findings import changes_headline, in_baseline
from ...analysis.worth.effects import Effect
from ...analysis.worth.findings import headline
from ...analysis.worth.result import Worth
from ...analysis.worth.shifts import Change
from ...sim.engine.registry import extra
from .chart import Chart
from .colours import GAIN, LOSS, MUTED
from .estimates import Row, estimates_chart
from .places import BoardCharts

_MOST_ROWS: Final = 24
_NOTE: Final = (
    "Lines are 95% intervals, widened for the many comparisons. A change in the grey band is small."
)


def _colour(change: Estimate) -> str:
    return GAIN if change.low > 0 else LOSS if change.high < 0 else MUTED


def _label(effect: Effect) -> str:
    return effect.intervention.short or effect.intervention.words


def _row(effect: Effect) -> Row:
    return Row(_label(effect), effect.change, _colour(effect.change))


def _group_chart(worth: Worth, effects: Sequence[Effect]) -> Chart:
    match, one = basis_of(worth).match, effects[0]
    subject, group = match.lineup[0].label, one.group
    name, table = f"worth_{group.name}", worth.changes.filter(group=group.name)
    title = headline(effects, subject)
    title = in_baseline(title) if basis_of(worth).contrast else title
    if group.on_board and one.relative and (on_board := extra(match.game, BoardCharts).worth):
        return on_board(name, title, effects, table, match.settings)
    note = _NOTE
    if one.intervention.weakens_rivals(match):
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


def _change_row(change: Change, named: bool) -> Row:
    before, after = (figures(each.change, 100, signed=True)[0] for each in (change.before, change.after))
    # No-break spaces keep the two worths on one line.
    worths = f"{before}\u00a0\u2192\u00a0{after}".replace("-", "\u2212")
    label = _label(change.after) + f" ({change.variant})" * named
    return Row(f"{label}: {worths}", change.win_share, _colour(change.win_share))


def _variants_chart(worth: Worth, changes: Sequence[Change]) -> Chart:
    group, variants = changes[0].after.group, list(dict.fromkeys(each.variant for each in changes))
    largest = sorted(changes, key=lambda each: -abs(each.win_share.estimate))[:_MOST_ROWS]
    largest.sort(key=lambda each: (variants.index(each.variant), -each.win_share.estimate))
    note = f"Each label has the worth in the baseline, and then under the variant. {_NOTE}"
    if len(changes) > len(largest):
        note += f" Only the largest {len(largest)} of {len(changes)} changes are shown."
    return estimates_chart(
        f"worth_{group.name}_variants",
        changes_headline(changes),
        [_change_row(each, len(variants) > 1) for each in largest],
        worth.variants.filter(group=group.name),
        axis=f"Change in the worth of {group.title} (points of win share)",
        signed=True,
        par=0,
        par_label="baseline",
        band=(-TOLERANCE, TOLERANCE),
        note=note,
    )


def worth_charts(worth: Worth) -> list[Chart]:
    study = basis_of(worth)
    charts = [_group_chart(worth, effects) for effects in study.groups.values()]
    changes = study.contrast.changes if study.contrast else []
    for group in study.groups:
        if alike := [each for each in changes if each.after.group.name == group]:
            charts.append(_variants_chart(worth, alike))
    return charts
