"""Which strategy wins?"""

from __future__ import annotations

from .. import phrases
from ..result import basis_of, table
from ..tournament.result import Tournament
from .blocks import Dots, Exhibit, Finding, Heading, Section, Terms, greatest
from .evidence import Evidence

_CHARTS = {"ranking": "ratings", "invasion": "invasion", "equilibrium": "equilibrium"}  # and their tables


def _lineup(evidence: Evidence, section: Section) -> None:
    summary, subject = evidence.summary, evidence.subject
    standings = summary.policies()
    shares = {label: standing.win_share for label, standing in standings.items()}
    sentence = (
        f"In the line-up that was asked for, {subject} wins {phrases.percent(shares[subject])} of its games, "
        f"where par is {phrases.plain_percent(summary.par)}."
    )
    # What the reader asked about comes before what the report chose to ask.
    section.findings.append(Finding(sentence, "lineup", 1))
    data = table({"policy": label, **vars(standing)} for label, standing in standings.items())
    title, axis = f"{greatest(shares)} won most often in this line-up", "Win share for each seat held (%)"
    section.add(
        sentence,
        Dots("lineup", data, title, axis, list(shares.items()), par=(summary.par, "par"), policies=True),
    )


def _tournament(evidence: Evidence, tournament: Tournament, section: Section) -> None:
    found = basis_of(tournament)
    first = found.ranking[0]
    share = found.win_shares[first]
    doubt = f", though not surely ahead of {found.named(found.leaders[1:])}" * (len(found.leaders) > 1)
    section.findings.append(
        Finding(
            f"Of {len(found.labels)} strategies, {found.labels[first]} comes first{doubt}: it wins "
            f"{phrases.percent(share)} of its games against a mix of the others.",
            "ranking",
            1,
        )
    )
    section.add(
        f"A strategy is one bot's way of playing. A pool of {len(found.labels)} met at mixed tables, where "
        "they sit together in many combinations and each takes every seat in turn. Then each sat alone at "
        "a table of each other. One beats another if it is clearly above par at the other's table, and the "
        "other is below par the other way round.",
        " ".join(
            [found.about_ranking(), found.about_dominance(), found.about_challenger(), *found.about_cycles()]
        ),
        "The last chart shows the stable mix: where a club would end up if its members kept copying whatever "
        "wins. If one strategy takes all of it, none of the others gains by turning up.",
        *(Exhibit(name, tournament.tables[data]) for name, data in _CHARTS.items()),
        Heading("What each strategy does"),
        Terms(
            [
                (label, " ".join(evidence.docs[label].split()) or "Its author gave no description.")
                for label in (found.labels[each] for each in found.ranking)
            ],
            policies=True,
        ),
    )


def strategies(evidence: Evidence) -> Section:
    section = Section("strategies", "Which strategy wins?")
    if len(evidence.design.entrants) > 1:
        _lineup(evidence, section)
    if evidence.tournament:
        _tournament(evidence, evidence.tournament, section)
    return section
