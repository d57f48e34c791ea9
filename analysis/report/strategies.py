"""Which bot wins?"""

from __future__ import annotations

from .. import phrases
from ..result import basis_of, table
from ..statistics.estimate import clear_best
from ..tournament.result import Tournament
from .blocks import Dots, Exhibit, Finding, Heading, Section, Terms
from .evidence import Evidence

_CHARTS = {"ranking": "ratings", "invasion": "invasion", "equilibrium": "equilibrium"}  # and their tables


def _lineup(evidence: Evidence, section: Section) -> None:
    summary, subject = evidence.summary, evidence.subject
    standings = summary.policies()
    shares = {label: standing.win_share for label, standing in standings.items()}
    fact = (
        f"In the line-up that was asked for, {subject} wins {phrases.percent(shares[subject])} of its games, "
        f"where par is {phrases.plain_percent(summary.par)}."
    )
    strong = "".join(
        f" At a table of {each.table} it wins {phrases.percent(each.share)}."
        for each in evidence.challenges
        if each.challenger == subject
    )
    section.findings.append(Finding("", fact + strong, "lineup"))
    data = table({"policy": label, **vars(standing)} for label, standing in standings.items())
    best = clear_best(shares)
    title = (
        f"{best} wins most often in this line-up" if best else "No bot is clearly the best of this line-up"
    )
    axis, rows, par = "Win share for each seat held (%)", list(shares.items()), (summary.par, "par")
    section.add(Dots("lineup", data, title, axis, rows, par=par, policies=True, note=fact + strong))


def _tournament(evidence: Evidence, tournament: Tournament, section: Section) -> None:
    found = basis_of(tournament)
    section.fold(
        f"The league of {len(found.labels)} bots",
        "Each bot has one way of playing. They met at mixed tables, where they sit together in many "
        "combinations and each takes every seat in turn. Then each sat alone at a table of each other. One "
        "beats another if it is clearly above par at the other's table, and the other is below par the other "
        "way round.",
        " ".join([found.about_ranking(), found.about_dominance(), *found.about_cycles()]),
        "The last chart shows the stable mix: where a club would end up if its members kept copying whatever "
        "wins. If one strategy takes all of it, none of the others gains by turning up.",
        *(Exhibit(name, tournament.tables[data]) for name, data in _CHARTS.items()),
        Heading("What each bot does"),
        Terms(
            [
                (label, " ".join(evidence.docs[label].split()) or "Its author gave no description.")
                for label in (found.labels[each] for each in found.ranking)
            ],
            policies=True,
        ),
    )


def strategies(evidence: Evidence) -> Section:
    section = Section("strategies", "Which bot wins?")
    if len(evidence.design.entrants) > 1:
        _lineup(evidence, section)
    if evidence.tournament:
        _tournament(evidence, evidence.tournament, section)
    return section
