"""What one match's games show, in sentences."""

from __future__ import annotations

from ...sim.words import listed, opening
from .. import phrases
from ..statistics.verdicts import Verdict, judge
from .summary import Summary


def policy_verdicts(summary: Summary) -> dict[str, Verdict]:
    """Each policy against par, on intervals that hold together. Of two, each mirrors the other."""
    labels = summary.design.entrants
    family = len(labels) if len(labels) > 2 else 1
    return {
        label: judge(summary.policy_share(index, family), summary.games, par=summary.par)
        for index, label in enumerate(labels if len(labels) > 1 else ())
    }


def seat_verdict(summary: Summary, family: int = 1, games: int | None = None) -> Verdict | None:
    """None where policies keep their seats, since a seat's share is then its policy's too."""
    if len(summary.design.entrants) > summary.design.rotations:
        return None
    gap, inflated = summary.seat_gap(family), summary.design.players > 2
    return judge(gap, games or summary.games, stalled=summary.stalled, inflated=inflated)


def _about_policy(summary: Summary, label: str, verdict: Verdict) -> str:
    share = phrases.percent(summary.policies()[label].win_share)
    each = " in each of its seats" if summary.design.lineup.count(label) > 1 else ""
    opening, par = f"{label} wins {share} of games{each}", f"par ({phrases.plain_percent(summary.par)})"
    if verdict.outcome == "outside":
        side = "above" if verdict.direction > 0 else "below"
        return f"{opening}: {abs(verdict.effect.estimate) * 100:.1f} points {side} {par}."
    if verdict.outcome == "within":
        return f"{opening}: no difference from {par} that matters, being within {phrases.tolerance(verdict)}."
    question = f"whether that is within {phrases.tolerance(verdict)} of {par}"
    return f"{opening}: it is undecided {question}. {phrases.what_would_decide(verdict)}"


def favoured(summary: Summary) -> str:
    """Such as "seat 4 is favoured", for seats that are shown to be unfair."""
    best, worst = summary.end_seats()
    seats = [str(seat + 1) for seat in best if seat not in worst]
    return f"seat {seats[0]} is favoured" if len(seats) == 1 else f"seats {listed(seats)} are favoured"


def about_seats(summary: Summary, verdict: Verdict, each: str | None = None) -> str:
    if verdict.stalled:
        return f"{phrases.UNJUDGED}."
    gap, tolerance = phrases.points(summary.seat_gap()), phrases.tolerance(verdict)
    if verdict.outcome == "outside":
        best, worst = summary.end_seats()
        whose = "the best seat's" if best[1:] else "its"
        other = "the worst seat" if worst[1:] else f"seat {worst[0] + 1}, the worst"
        return f"{opening(favoured(summary))}: {whose} win share is {gap} above that of {other}."
    if verdict.outcome == "within":
        return f"The seats are fair: the best is {gap} ahead of the worst, within the {tolerance} allowed."
    return (
        f"It is undecided whether the seats are fair: the best is {gap} ahead of the worst, "
        f"and {tolerance} are allowed. {phrases.what_would_decide(verdict, each)}"
    )


def findings(summary: Summary) -> list[str]:
    found = [_about_policy(summary, label, verdict) for label, verdict in policy_verdicts(summary).items()]
    if verdict := seat_verdict(summary):
        found.append(about_seats(summary, verdict))
    else:
        found.append("The policies kept their seats, so their shares include what those seats are worth.")
    return phrases.with_truncation(found, summary.truncated, summary.games)
