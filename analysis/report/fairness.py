"""Is it fair?"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ...sim.engine.registry import extra
from ...sim.words import listed
from .. import phrases
from ..result import table
from ..simulate.findings import favoured, seat_verdict
from ..simulate.summary import Summary
from ..statistics.estimate import Estimate, are_apart
from ..statistics.verdicts import TOLERANCE, judge
from .blocks import Curves, Dots, Finding, Section
from .checks import GAP_NOTE, caveat, gap_chart
from .evidence import Evidence, GameReport, players_of
from .lab import minus


def _shares(summary: Summary) -> dict[int, Estimate]:
    return {seat: standing.win_share for seat, standing in enumerate(summary.seats(), start=1)}


def _word(summary: Summary) -> str | None:
    return phrases.fairness_word(judge(summary.seat_gap(), summary.games, stalled=summary.stalled))


def _gap(summary: Summary) -> str:
    """It names a seat only if no other is tied with it."""
    best, worst = summary.end_seats() if _word(summary) == "unfair" else ([], [])
    one = f"Seat {best[0] + 1}" if len(best) == 1 else "The best seat"
    other = f"seat {worst[0] + 1}" if len(worst) == 1 else "the worst"
    return f"{one} wins {phrases.more_games(summary.seat_gap())} than {other}."


def _with_strong_players(evidence: Evidence) -> str:
    if not (evidence.strong and not evidence.strong.summary.stalled):
        return ""
    usual, strong, who = evidence.summary, evidence.strong.summary, evidence.strong.label
    gap, word = phrases.with_interval(strong.seat_gap()), _word(strong)
    other_seats = set(usual.end_seats()[0]).isdisjoint(strong.end_seats()[0])
    if word == "unfair" and (_word(usual) != word or other_seats):
        return f" But with {who} {favoured(strong)}, by {gap}."
    if word == "fair" and _word(usual) == "unfair":
        return f" But with {who} it is fair: {gap}."
    return evidence.dissent(usual.seat_gap(), strong.seat_gap(), phrases.with_interval)


def _with_own_gap(evidence: Evidence) -> str:
    if not ((gap := evidence.own_gaps.get(evidence.master)) and not evidence.strong):
        return ""
    return (
        f" That is with {evidence.master} not told its seat. If told, it plays each in another style, which "
        f"makes a gap of {phrases.with_interval(gap)}."
    )


def _about_own_gaps(evidence: Evidence) -> str:
    if not evidence.own_gaps:
        return ""
    gaps = [f"{phrases.with_interval(gap)} with {name}" for name, gap in evidence.own_gaps.items()]
    return (
        f"The network {evidence.master} has learned a style for each seat, and some styles beat others. That "
        f"makes a gap of {listed(gaps)}, which goes when it is not told its seat. So the gap is put down to "
        "the bot and not to the rules, and for those tables the charts here show it untold."
    )


def _with_other_assumption(evidence: Evidence) -> str:
    if not (evidence.assumption and _word(evidence.summary) == "unfair"):
        return ""
    (rule, other_way, _), other = evidence.assumption
    gap = other.seat_gap()
    if _word(other) == "fair":
        return f" The cause is the assumed {rule}: with {other_way} it is fair."
    if are_apart(gap, evidence.summary.seat_gap()) and not other.stalled:
        return f" It hangs on the assumed {rule}: with {other_way}, {phrases.with_interval(gap)}."
    return ""


def _headline(evidence: Evidence) -> Finding:
    summary, word = evidence.summary, _word(evidence.summary)
    if summary.stalled:
        return Finding(f"{phrases.UNJUDGED}.", evidence="fairness")
    if not seat_verdict(summary):
        fact = "The bots kept their seats in this run, so a seat's share is partly its bot's doing."
        return Finding("Fairness cannot be judged.", fact, "fairness")
    lead = {"fair": "The seats are fair.", "unfair": "The seats are unfair."}
    assumed = _with_other_assumption(evidence)
    told = evidence.assumption[0].words if evidence.assumption and assumed else ""
    fact = _gap(summary) + _with_own_gap(evidence) + _with_strong_players(evidence) + assumed
    return Finding(
        lead.get(word or "", "It is undecided whether the seats are fair."),
        fact + caveat(evidence.checks.get("seats"), told),
        "gaps_by_skill" if evidence.careless else "seats",
    )


def _seats(summary: Summary) -> Dots:
    title = "How often each seat won"
    if summary.stalled:
        title = phrases.UNJUDGED
    elif seat_verdict(summary):
        title = _gap(summary).removesuffix(".")
    rows = [(f"Seat {seat}", share) for seat, share in _shares(summary).items()]
    data = table({"seat": seat, **vars(found)} for seat, found in enumerate(summary.seats(), start=1))
    return Dots("seats", data, title, "Win share (%)", rows, par=(summary.par, "par"))


def _gaps(name: str, column: str, tables: Mapping[str, Summary], alike: str) -> Dots:
    """No interval is widened: each row answers a question of its own, and "at every" needs them all."""
    rows: list[dict[str, Any]] = []
    for label, summary in tables.items():
        best = [] if summary.stalled else summary.end_seats()[0]
        rows.append(
            {column: label, "games": summary.games, "best_seat": best[0] + 1 if len(best) == 1 else None}
            | {"seat_gap": summary.seat_gap(), "verdict": _word(summary)}
        )
    cases = {
        word: [row[column] for row in rows if row["verdict"] == word]
        for word in ("unfair", "fair", "undecided")
    }
    stalled = [label for label, summary in tables.items() if summary.stalled]
    parts = [
        f"{word} {alike if len(labels) == len(rows) else f'with {listed(labels)}'}"
        for word, labels in cases.items()
        if labels
    ]
    return gap_chart(
        name,
        table(rows).cast({"best_seat": int}),
        f"The seats are {'; '.join(parts)}".replace("The seats are undecided", "Fairness is undecided"),
        [(row[column], row["seat_gap"]) for row in rows],
        GAP_NOTE + f" Too many games did not end with {listed(stalled)}." * bool(stalled),
    )


def _seats_by_count(counts: Mapping[int, Summary]) -> Curves:
    gains = {
        (players, seat): minus(share, Estimate.exact(summary.par))
        for players, summary in counts.items()
        for seat, share in _shares(summary).items()
    }
    return Curves(
        "seats_by_count",
        table({"players": count, "seat": place, "gain": gain} for (count, place), gain in gains.items()),
        "How far each seat is from par, at each number of players",
        "Win share above par (points)",
        "Seat",
        {f"{count} players": {s: gain for (n, s), gain in gains.items() if n == count} for count in counts},
        par=0,
    )


def _tables(evidence: Evidence, careless: Summary) -> dict[str, Summary]:
    tables = {players_of(evidence.design): evidence.summary}
    if evidence.strong:
        tables[evidence.strong.label] = evidence.strong.summary
    tables[evidence.careless_label] = careless
    if evidence.assumption:
        assumption, other = evidence.assumption
        tables[assumption.words] = other
    return tables


def fairness(evidence: Evidence) -> Section:
    section = Section("fairness", "Is it fair?", findings=[_headline(evidence)])
    section.add(
        f"{extra(evidence.design.game, GameReport).seats} A game counts as fair here if its best seat "
        f"wins no more than {TOLERANCE * 100:g} games in 100 more than its worst.",
        *(f"Games of {players} are left out: {why}" for players, why in evidence.unfit_counts.items()),
        _about_own_gaps(evidence),
        _seats(evidence.summary),
    )
    if evidence.careless:
        section.add(
            _gaps("gaps_by_skill", "skill", _tables(evidence, evidence.careless), "at every table tried")
        )
    if len(evidence.counts) > 1:
        tables = {f"{players} players": each for players, each in evidence.counts.items()}
        playable = {players: each for players, each in evidence.counts.items() if not each.stalled}
        section.fold(
            "Other numbers of players",
            _gaps("gaps_by_count", "players", tables, "at every player count tried"),
            _seats_by_count(playable) if playable else None,
        )
    return section
