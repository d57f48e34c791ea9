"""The learning curve."""

from __future__ import annotations

from ...analysis import phrases
from ...analysis.result import basis_of
from ...analysis.statistics.estimate import Estimate
from ...analysis.train.result import Training, verdict_on
from .chart import Chart
from .curves import curves_chart


def training_charts(training: Training) -> list[Chart]:
    data, curve = training.to_dict(), basis_of(training)
    wins, before = (phrases.percent(Estimate(**data[key])) for key in ("win_share", "start_win_share"))
    title = f"Training {verdict_on(Estimate(**data['gain']))}: it wins {wins} against {data['against']}"
    unit, name = (1000, "Thousands of games") if data["games"] >= 10_000 else (1, "Games")
    chart = curves_chart(
        "curve",
        title,
        {"": {round(games / unit, 1): share for games, share in curve.items()}},
        training.curve,
        axis="Win share, %",
        across=f"{name} of training",
        par=data["par"],
        note=f"The title's figure is from fresh deals, on which {data['start']} wins {before}. "
        "The points share another set of deals. Lines are 95% intervals.",
    )
    return [chart]
