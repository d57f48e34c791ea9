from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Final

from typer import Option

from ..analysis.phrases import plain_percent
from . import options as o
from .running import run_and_show
from .terminal import cells, say, show_command, show_findings, show_table, show_title

if TYPE_CHECKING:
    from ..analysis.tournament.result import Tournament
    from ..analysis.tournament.standings import Standings

_RESIDENTS_ACROSS: Final = 10


def tournament(
    game: o.Game,
    pool: Annotated[
        str | None,
        Option(metavar="A,B,C", help="The entrants. Default: all built-in but search, master and playbook."),
    ] = None,
    players: Annotated[str | None, Option(metavar="N", help="Seats. Default: 4.")] = None,
    games: o.Games = None,
    seed: o.Seed = None,
    preset: o.Preset = None,
    rules: o.Rules = None,
    settings: o.Set = None,
    out: o.Out = None,
    workers: o.Workers = None,
    cluster: o.Cluster = None,
    as_json: o.Json = False,
) -> None:
    """Which strategy is best, and what beats it?"""
    options = dict(locals())
    from ..api import tournament as play

    run_and_show(play, options, show_tournament)


def _show_invasion(found: Standings) -> None:
    invasion, ranked = found.invasion, list(enumerate(found.ranking, start=1))

    def cell(one: int, other: int) -> str:
        share = f"{invasion.shares[one][other].estimate * 100:.0f}" if one != other else "-"
        return "*" * invasion.beats(one, other) + share

    for first in range(0, len(ranked), _RESIDENTS_ACROSS):
        residents = ranked[first : first + _RESIDENTS_ACROSS]
        show_table(
            ["Alone at a table of:", *(f"#{rank}" for rank, _ in residents)],
            [
                (f"#{rank} {found.labels[one]}", *(cell(one, other) for _, other in residents))
                for rank, one in ranked
            ],
        )
    say(
        f"Win shares in percent, all within {found.invasion_margin * 100:.1f} points. "
        f"Par is {plain_percent(invasion.par)}. * The row beats the column."
    )


def show_tournament(tournament: Tournament) -> None:
    from ..analysis.result import basis_of

    found = basis_of(tournament)
    show_title(tournament.to_dict())
    show_findings(tournament.findings)
    show_table(
        ["At mixed tables", "Win share", "95% interval", "Rating", "95% interval"],
        [
            (
                f"#{rank} {found.labels[each]}",
                *cells(found.win_shares[each], percent=True),
                *cells(found.ratings.log_strengths[each], signed=True),
            )
            for rank, each in enumerate(found.ranking, start=1)
        ],
    )
    _show_invasion(found)
    show_command("To repeat this tournament:", tournament.command)
