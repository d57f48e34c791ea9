"""What Gisborne supplies to the analysis."""

from pathlib import Path

from ...balance.levers import GameLevers
from ...policies.template import Template
from ...report.evidence import GameClaims, GameReport
from ...simulate.measures import GameMeasures
from ...worth.catalogue import GameInterventions
from . import claims, interventions, levers, measures, report

EXTRAS = (
    GameMeasures(
        measures.details,
        measures.standings,
        measures.tables,
        measures.starts,
        measures.START,
        measures.SHARES,
    ),
    GameInterventions(interventions.interventions),
    GameLevers(levers.for_seats, levers.for_the_rest, novice="sprinter"),
    GameReport(
        report.SEATS, report.ASSUMED, report.how_to_play, report.variations, report.about_seats, report.ADVICE
    ),
    GameClaims(claims.claims, claims.contrasts, claims.tables),
    Template(Path(__file__).with_name("policy.py.txt")),
)
