"""How to play: what the games' own parts have in common."""

from __future__ import annotations

from typing import Final

from ...sim.engine.registry import extra
from ...sim.words import opening
from .. import phrases
from ..result import table
from ..statistics.estimate import Estimate
from .blocks import Dots, Finding, Section
from .checks import caveat
from .evidence import Advice, Evidence, GameReport

COST_AXIS: Final = "Wins in 100 that it costs"


def _cost(figure: Estimate) -> str:
    if figure.low <= 0 <= figure.high:
        return f"no cost is shown: {phrases.with_interval(figure)}"
    return f"it {'costs' if figure.low > 0 else 'is a gain: the cost is'} {phrases.with_interval(figure)}"


def advice_headline(evidence: Evidence, advice: Advice) -> Finding:
    one = advice.intervention
    against = ", as against the other choices" if one.group and one.group.alternatives else ""
    what = "It" if advice.lead.startswith(opening(one.words)) else opening(one.words)
    fact = f"{what} costs {phrases.wins(advice.cost)}{against}."
    fact += evidence.dissent(advice.cost, advice.strong_cost, _cost)
    fact += caveat(evidence.checks.get("habit")) * (advice is evidence.advice[0])
    return Finding(advice.lead, fact, "advice")


def _reversed(cost: Estimate) -> Estimate:
    return Estimate(-cost.estimate, -cost.high, -cost.low)


def gain_headlines(evidence: Evidence) -> list[Finding]:
    if not (gain := evidence.gain):
        return []
    fact = f"It gains {evidence.subject} {phrases.wins(_reversed(gain.cost))}"
    if evidence.strong and gain.strong_cost:
        fact += f", and {evidence.strong.label} {phrases.with_interval(_reversed(gain.strong_cost))}"
    return [
        Finding(gain.lead, f"{fact}. Either the bot overrates that move, or it is not worth making.", "play")
    ]


def _chart(evidence: Evidence) -> Dots:
    rows: dict[tuple[str, str], Estimate] = {}
    for each in evidence.advice:
        rows[each.intervention.words, evidence.subject] = each.cost
        if evidence.strong and each.strong_cost:
            rows[each.intervention.words, evidence.strong.label] = each.strong_cost
    return Dots(
        "advice",
        table({"mistake": what, "player": who, "cost": cost} for (what, who), cost in rows.items()),
        "What the mistakes cost",
        COST_AXIS,
        [(f"{opening(what)}, for {who}", cost) for (what, who), cost in rows.items()],
        par=(0, "no cost"),
        note="They were picked on other deals, whose figures for every habit are folded away below.",
    )


def how_to_play(evidence: Evidence) -> Section:
    section = Section("play", "How to play" if evidence.worth else "How it was played")
    if evidence.worth:
        section.add(
            f"Advice comes from experiments. One player, {evidence.subject}, is given something or barred "
            "from something, and the same deals (the same shuffles and rolls) are played again. It does not "
            "adapt its play to the change, and a person might. Charts that only describe say so: what "
            "winners do need not be why they win.",
            *gain_headlines(evidence),
            *(advice_headline(evidence, each) for each in evidence.advice),
            _chart(evidence) if evidence.advice else None,
        )
    if evidence.recorded:
        extra(evidence.design.game, GameReport).how_to_play(evidence, section)
    return section
