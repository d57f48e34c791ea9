"""How a playbook's win share grows with its tips."""

from __future__ import annotations

from ...analysis import phrases
from ...analysis.playbook.result import Playbook
from ...analysis.result import basis_of
from ...sim.words import counted
from .chart import Chart
from .curves import curves_chart


def playbook_charts(playbook: Playbook) -> list[Chart]:
    chosen = basis_of(playbook)
    proof, rival = chosen.proof, chosen.first_rival
    order = ", ".join(str(index + 1) for index in proof.learning_order)
    wins = phrases.percent(proof.growth[-1])
    chart = curves_chart(
        "growth",
        f"With {counted(len(proof.tips), 'tip')} a bot wins {wins} against {rival}",
        {"": dict(enumerate(proof.growth))},
        playbook.growth,
        axis="Win share, %",
        across="Tips known",
        par=chosen.par,
        note=f"The tips are added in the order {order}. " * bool(order) + "Lines are 95% intervals.",
    )
    return [chart]
