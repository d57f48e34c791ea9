"""What interventions show, in sentences."""

from __future__ import annotations

import math
from collections.abc import Sequence

from ...sim.words import listed, opening
from .. import phrases
from ..runs.matches import WEAKER_NOISE
from ..statistics.estimate import clear_best
from ..statistics.verdicts import judge, stalls
from .effects import Effect, TableBatch


def _about_alternatives(effects: Sequence[Effect]) -> str:
    ranked = sorted(effects, key=lambda effect: effect.change.estimate)
    low, high, one = ranked[0], ranked[-1], effects[0]
    if not one.group.on_board:
        control = one.intervention.control
        figures, against = (low.change, high.change), f", as against {control.words}," if control else ""
    else:
        assert low.relative and high.relative
        figures, against = (low.relative, high.relative), f", against the average of all {len(effects)},"
    relative = {each.intervention.short: each.relative for each in effects if each.relative}
    worst, best = (
        phrases.points(figure, signed=True)
        + (f" for {name}" if (name := clear_best(relative, least)) else "")
        for figure, least in zip(figures, (True, False), strict=True)
    )
    differ = any(each.relative and not each.relative.low <= 0 <= each.relative.high for each in effects)
    doubt = " These games cannot tell them apart." * (not differ)
    return f"The worth of {one.group.title}{against} runs from {worst} to {best}.{doubt}"


def about_effect(effect: Effect, subject: str) -> str:
    """One intervention in a sentence."""
    verdict, one = effect.verdict, effect.intervention
    what = opening(one.words) + (f", as against {one.control.words}," if one.control else "")
    if verdict.outcome == "outside":
        verb = "gains" if verdict.direction > 0 else "costs"
        return f"{what} {verb} {subject} {phrases.points(phrases.size(effect.change))} of win share."
    change = f"{what} changes the win share of {subject} by {phrases.points(effect.change, signed=True)}"
    if verdict.outcome == "within":
        return f"{change}: no difference that matters, being within {phrases.tolerance(verdict)}."
    return (
        f"{change}: it is undecided whether that is beyond {phrases.tolerance(verdict)}. "
        f"{phrases.what_would_decide(verdict, 'case')}"
    )


def headline(effects: Sequence[Effect], subject: str) -> str:
    """A group's main finding, as the title of its chart."""
    if effects[0].relative is not None:
        return _about_alternatives(effects)
    if len(effects) > 1 and all(effect.verdict.outcome == "within" for effect in effects):
        limit = phrases.tolerance(effects[0].verdict)
        return f"{opening(effects[0].group.title)} changes the win share of {subject} by less than {limit}."
    return about_effect(max(effects, key=lambda effect: abs(effect.change.estimate)), subject)


def about_group(effects: Sequence[Effect], subject: str) -> list[str]:
    """The largest effect first. Those that are not shown to matter share a sentence."""
    if effects[0].relative is not None:
        return [_about_alternatives(effects)]
    ranked = sorted(effects, key=lambda effect: -abs(effect.change.estimate))
    found = [about_effect(effect, subject) for effect in ranked if effect.verdict.outcome == "outside"]
    for outcome, about in (("undecided", _about_undecided), ("within", _about_small)):
        if alike := [effect for effect in ranked if effect.verdict.outcome == outcome]:
            found.append(about(alike, subject) if len(alike) > 1 else about_effect(alike[0], subject))
    return found


def _about_undecided(effects: Sequence[Effect], subject: str) -> str:
    each = "; ".join(
        f"{one.intervention.words}, {phrases.points(one.change, signed=True)}" for one in effects
    )
    clearest = min(effects, key=lambda one: one.verdict.games_needed or math.inf)
    verdict = clearest.verdict
    advice = phrases.what_would_decide(verdict, "case")
    if verdict.games_needed:
        advice = f"For {clearest.intervention.words}, {advice.lower()}"
    return (
        f"It is undecided whether these change the win share of {subject} by more than "
        f"{phrases.tolerance(verdict)}: {each}. {advice}"
    )


def _about_small(effects: Sequence[Effect], subject: str) -> str:
    words, tolerance = (
        listed([one.intervention.words for one in effects]),
        phrases.tolerance(effects[0].verdict),
    )
    return f"Each of these changes the win share of {subject} by less than {tolerance}: {words}."


def about_table(table: TableBatch, unit: str) -> list[str]:
    """What changed settings do to the length of a game and to its seats."""
    changes = table.changes()
    stalled = stalls(table.truncated, table.games)  # they may all be of one table
    one, figures = max(changes, key=lambda change: abs(change[1]["length"].estimate))
    most = "The largest change of length is with" if len(changes) > 1 else "The length changes with"
    found = [f"{most} {one.words}: {phrases.amount(figures['length'], signed=True)} {unit}."]
    verdicts = [(each, judge(figures["seat_gap"], table.games, stalled=stalled)) for each, figures in changes]
    for each, verdict in verdicts:
        if verdict.outcome == "outside":
            verb, size = "widens" if verdict.direction > 0 else "narrows", phrases.size(verdict.effect)
            found.append(f"{opening(each.words)} {verb} the gap between seats by {phrases.points(size)}.")
    return found


def about_rivals(subject: str) -> str:
    return (
        f"Equal players win equally on any course, so for a change of the course {subject} faces copies of "
        f"itself that choose at random {phrases.plain_percent(WEAKER_NOISE)} of the time: "
        "the change is in what skill earns."
    )
