from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from ..analysis.phrases import percent, points
from ..sim.words import opening
from . import options as o
from .running import run_and_show
from .terminal import heading, say, show_command, show_findings

if TYPE_CHECKING:
    from ..analysis.advise.result import Advice

_SHORT_LIST = 3  # options that get a row however far behind they are
_FAR_BEHIND = 0.15


def advise(
    position: Annotated[str, Argument(metavar="POSITION", help="A TOML file of what one player can see.")],
    policies: Annotated[
        str | None,
        Option(
            metavar="A,B",
            help="Who plays on: the first for you, the others for the seats after yours; the last fills the "
            "remaining seats. Default: master where time allows, else expert.",
        ),
    ] = None,
    games: Annotated[
        str | None, Option(metavar="N", help="Games for each option listed. Default: a few seconds' worth.")
    ] = None,
    seed: Annotated[str | None, Option(metavar="S", help="Default: drawn.")] = None,
    preset: o.Preset = None,
    rules: o.Rules = None,
    settings: o.Set = None,
    trust: o.Trust = False,
    workers: o.Workers = None,
    as_json: o.Json = False,
) -> None:
    """What should I do here?

    `play` sets up a position by clicking, and `replay --position K` writes one from a game.
    """
    options = dict(locals())
    from ..analysis.advise.play import advise as weigh

    run_and_show(weigh, options, show_advice)


def show_advice(advice: Advice) -> None:
    from ..analysis.result import basis_of

    ranking = basis_of(advice)
    game, state = ranking.situation.game, ranking.situation.state
    heading(f'{game.title}: a "{game.decisions[state.decision]}" decision of seat {state.seat + 1}')
    print("", *ranking.situation.lines(), sep="\n")
    show_findings(advice.findings)
    far = []
    for rank, one in enumerate(ranking.ranked, start=1):
        if rank > _SHORT_LIST and one.behind.low > _FAR_BEHIND and not one.usual:
            far.append(one.told.words)
            continue
        print()
        say(f"{rank:>2}. {one.told.words}", hang=4)
        say(f"Wins {percent(one.win_share)}{f', {points(one.behind)} behind' * (rank > 1)}.", indent=4)
        if one.told.reasons:
            say(f"{opening('; '.join(one.told.reasons))}.", indent=4)
    print()
    if far:
        say(f"More than {_FAR_BEHIND * 100:g} points behind: {'; '.join(far)}.")
    say(
        f"Each option was played out {ranking.games:,} times on the same samples, with seed {advice.seed}. "
        "The 95% intervals in brackets hold together."
    )
    show_command("To repeat it:", advice.command)
