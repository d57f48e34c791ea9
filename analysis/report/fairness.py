"""Is it fair?"""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any, Final

from ...sim.engine.registry import extra
from ...sim.words import listed, opening
from .. import phrases
from ..result import table
from ..simulate.findings import about_seats, seat_verdict
from ..simulate.summary import Summary
from ..statistics.estimate import Estimate
from ..statistics.verdicts import TOLERANCE, judge
from .blocks import Curves, Dots, Finding, Section, greatest, least
from .evidence import Evidence, GameReport
from .lab import minus

GAP_AXIS: Final = "Best seat's win share minus the worst's (points)"
GAP_NOTE: Final = "Chance alone always makes some gap, so read the line before the dot."


def _shares(summary: Summary) -> dict[int, Estimate]:
    return {seat: standing.win_share for seat, standing in enumerate(summary.seats(), start=1)}


def _seats(summary: Summary) -> Dots:
    shares, verdict = _shares(summary), seat_verdict(summary)
    best, worst = greatest(shares), least(shares)
    title = f"Seat {best} won most often and seat {worst} least"
    if summary.stalled:
        title = phrases.UNJUDGED
    elif verdict and verdict.outcome == "outside":
        title = f"Seat {best} is favoured, and seat {worst} is the worst"
    elif verdict and verdict.outcome == "within":
        title = f"All {len(shares)} seats win about equally often"
    elif verdict:
        title += ", by a gap that may or may not matter"
    rows = [(f"Seat {seat}", share) for seat, share in shares.items()]
    data = table({"seat": seat, **vars(found)} for seat, found in enumerate(summary.seats(), start=1))
    return Dots("seats", data, title, "Win share (%)", rows, par=(summary.par, "par"))


def _gaps(name: str, column: str, tables: Mapping[str, Summary], alike: str) -> Dots:
    rows: list[dict[str, Any]] = []
    for label, summary in tables.items():
        gap = summary.seat_gap(len(tables))
        word = phrases.fairness_word(judge(gap, summary.games, stalled=summary.stalled))
        best = None if summary.stalled else greatest(_shares(summary))
        rows.append(
            {column: label, "games": summary.games, "best_seat": best, "seat_gap": gap, "verdict": word}
        )
    cases = {
        word: [row[column] for row in rows if row["verdict"] == word]
        for word in ("fair", "unfair", "undecided")
    }
    stalled = [label for label, summary in tables.items() if summary.stalled]
    parts = [
        f"{word} {alike if len(labels) == len(rows) else f'with {listed(labels)}'}"
        for word, labels in cases.items()
        if labels
    ]
    return Dots(
        name,
        table(rows).cast({"best_seat": int}),
        f"The seats are {'; '.join(parts)}".replace("The seats are undecided", "Fairness is undecided"),
        GAP_AXIS,
        [(opening(row[column]), row["seat_gap"]) for row in rows],
        par=(TOLERANCE, "fair up to here"),
        band=(0, TOLERANCE),
        note=GAP_NOTE + f" Too many games did not end with {listed(stalled)}." if stalled else GAP_NOTE,
    )


def _seats_by_count(counts: Mapping[int, Summary]) -> Curves:
    gains = {
        (players, seat): minus(share, Estimate.exact(summary.par))
        for players, summary in counts.items()
        for seat, share in _shares(summary).items()
    }
    players, seat = max(gains, key=lambda key: abs(gains[key].estimate))
    return Curves(
        "seats_by_count",
        table({"players": count, "seat": place, "gain": gain} for (count, place), gain in gains.items()),
        f"Furthest from par is seat {seat} of {players}, at "
        f"{phrases.points(gains[players, seat], signed=True)}",
        "Win share above par (points)",
        "Seat",
        {f"{count} players": {s: gain for (n, s), gain in gains.items() if n == count} for count in counts},
        par=0,
    )


def _about_skills(evidence: Evidence) -> str:
    """With the scores, since players who hardly score mostly tie, whatever their seats."""
    if not evidence.skills:
        return ""
    scores = [
        f"{phrases.amount(summary.policies()[summary.design.lineup[0]].score)} for {summary.design.lineup[0]}"
        for summary in (evidence.summary, *evidence.skills.values())
    ]
    return (
        "Careless players are the same bots making one choice in four at random, and random players make "
        f"every choice so. At these tables the average score is {listed(scores)}."
    )


def fairness(evidence: Evidence) -> Section:
    summary, section = evidence.summary, Section("fairness", "Is it fair?")
    if verdict := seat_verdict(summary):
        sentence = about_seats(summary, verdict)
        alone = sentence.removesuffix(f" {phrases.what_would_decide(verdict)}")
        section.findings.append(Finding(alone, "seats", math.inf))
    else:
        sentence = "The bots kept their seats in this run, so a seat's share is partly its bot's doing."
    seats = extra(evidence.design.game.name, GameReport).seats
    section.add(
        f"{seats} A game counts as fair here if its best seat wins no "
        f"more than {TOLERANCE * 100:g} games in 100 more than its worst. When the range of a figure reaches "
        "both sides of that line, the question is called undecided.",
        sentence,
    )
    section.add(
        *(f"Games of {players} are left out: {why}" for players, why in evidence.unfit_counts.items()),
        _about_skills(evidence),
        _seats(summary),
    )
    if evidence.skills:
        tables = {"the usual bots": summary, **evidence.skills}
        section.add(_gaps("gaps_by_skill", "skill", tables, "at every level of skill"))
    if len(evidence.counts) > 1:
        tables = {f"{players} players": each for players, each in evidence.counts.items()}
        playable = {players: each for players, each in evidence.counts.items() if not each.stalled}
        section.add(
            _gaps("gaps_by_count", "players", tables, "at every player count tried"),
            _seats_by_count(playable) if playable else None,
        )
    return section
