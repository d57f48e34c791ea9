from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from ..analysis.phrases import points
from ..sim.words import opening
from . import options as o
from .running import run_and_show
from .terminal import cells, heading, say, show_command, show_findings, show_table

if TYPE_CHECKING:
    from ..analysis.review.result import Review

_LISTED = 6


def review(
    game: Annotated[
        str, Argument(metavar="RUN|RECORD", help="A stored run's folder, or a record of play or replay.")
    ],
    number: Annotated[
        str | None, Option(metavar="N", help="Which game of the run. Default: the first, which is 1.")
    ] = None,
    seat: Annotated[
        str | None,
        Option(
            metavar="K|LABEL",
            help="Whose choices: a seat, or a policy. Default: yours, or the first policy's.",
        ),
    ] = None,
    games: Annotated[
        str | None, Option(metavar="N", help="Review so many games of the run, one of each deal. Default: 1.")
    ] = None,
    policies: Annotated[
        str | None,
        Option(
            metavar="A,B",
            help="Who plays on: the first for that seat, the others for the seats after it. Default: master, "
            "against the game's own rivals.",
        ),
    ] = None,
    playouts: Annotated[
        str | None,
        Option(metavar="N", help="Games for each option measured. Default: up to half a minute's worth."),
    ] = None,
    out: Annotated[
        str | None,
        Option(metavar="FILE", help="A new file (.html): the replay's page, with the mistakes marked."),
    ] = None,
    seed: Annotated[str | None, Option(metavar="S", help="Of the samples. Default: the game's.")] = None,
    trust: o.Trust = False,
    workers: o.Workers = None,
    as_json: o.Json = False,
) -> None:
    """What did I do wrong?"""
    options = dict(locals())
    del options["out"]
    from ..api import review as judge

    run_and_show(lambda **given: judge(**given, out=out), options, lambda found: show_review(found, out))


def show_review(review: Review, out: str | None) -> None:
    from ..analysis.result import basis_of
    from ..analysis.review.result import graded

    basis = basis_of(review)
    several = len(basis.games) > 1
    heading(f"{basis.game.title}, {len(basis.games):,} games" if several else basis.games[0].story.title)
    show_findings(review.findings)
    for one in basis.faults[:_LISTED]:
        print()
        say(f"{opening(basis.place(one))}: {f'{one.grade}, ' * bool(one.grade)}{points(one.loss)}")
        say(f"Chosen: {one.chosen.sentences}", indent=2, hang=8)
        say(f"Better: {one.best.sentences}", indent=2, hang=8)
    if more := len(basis.faults[_LISTED:]):
        print()
        say(f"{more:,} more lost less. --json lists every choice.")
    rows = [
        (
            kind,
            graded(choices),
            f"{len(choices):,}",
            *(cells(lost, percent=True, signed=True) if lost.high > lost.low else ("none found", "")),
        )
        for kind, lost in basis.by_kind.items()
        for choices in [[one for one in basis.choices if one.kind == kind]]
    ]
    lost = "Lost a game" if several else "Lost"
    show_table(("Kind", "Graded", "Choices", lost, "95% interval"), rows, labels=2)
    if out:
        print()
        say(f"Wrote {out}.")
    show_command("To repeat it:", review.command)
