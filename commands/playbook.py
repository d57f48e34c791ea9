from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from ..sim.words import listed
from . import options as o
from .running import run_and_show
from .terminal import cells, heading, say, show_command, show_findings, show_table, show_title

if TYPE_CHECKING:
    from ..analysis.playbook.result import Playbook


def playbook(
    game: o.Game,
    tips: Annotated[
        str | None, Option(metavar="N", help="The most tips. Default: 7 for Gisborne, 12 for Survive.")
    ] = None,
    start: Annotated[
        str | None,
        Option(metavar="POLICY", help="A playbook.toml to search on from, or none. Default: playbook."),
    ] = None,
    add: Annotated[
        str | None,
        Option(metavar="A,B", help="Tips of your own to choose from too: tips.py or tips.py:NAME."),
    ] = None,
    pool: Annotated[
        str | None,
        Option(
            metavar="A,B,C",
            help="The opponents. Worth is measured against the first. Default: expert:noise=0.25,expert.",
        ),
    ] = None,
    players: o.PlayerCounts = None,
    games: Annotated[
        str | None,
        Option(
            metavar="N",
            help="Games for the search; 0 only measures the start. Default: a few minutes' worth.",
        ),
    ] = None,
    seed: o.Seed = None,
    preset: o.Preset = None,
    rules: o.Rules = None,
    settings: o.Set = None,
    out: Annotated[
        str | None,
        Option(metavar="DIR", help="Write DIR/playbook.html and playbook.toml. The same command resumes."),
    ] = None,
    workers: o.Workers = None,
    cluster: o.Cluster = None,
    as_json: o.Json = False,
) -> None:
    """How do I win? A few tips on one card, with proof that they work."""
    options = dict(locals())
    from ..api import playbook as search

    run_and_show(search, options, partial(show_playbook, out=out))


def show_playbook(playbook: Playbook, out: str | None) -> None:
    from ..analysis.inputs.command_lines import shell_line
    from ..analysis.playbook.card import HOW_TO_READ
    from ..analysis.playbook.result import CARD_FILE
    from ..analysis.result import basis_of

    data, chosen = playbook.to_dict(), basis_of(playbook)
    proof, rival = chosen.proof, chosen.first_rival
    games = data["games"] or data["check_games"]
    show_title(data | {"players": listed([str(count) for count in data["player_counts"]]), "games": games})
    say(HOW_TO_READ)
    for when, indices in chosen.card.groups.items():
        print()
        heading(when)
        for index in indices:
            say(f"{index + 1:2}. {data['tips'][index]['text']}", hang=4)
            say(f"{chosen.card.worth(index)}.", 4)
    if chosen.card.terms:
        print()
        say(" ".join(chosen.card.terms))
    show_findings(playbook.findings)
    added = ["No tip", *(f"+ tip {index + 1}" for index in proof.learning_order)]
    rows = [(name, *cells(share, percent=True)) for name, share in zip(added, proof.growth, strict=True)]
    show_table(["Knowing", "Wins", "95% interval"], rows, title=f"Learn them in this order. Against {rival}:")
    print()
    say(
        f"A tip's worth is the wins that are lost against {rival} when it alone is struck out, in "
        f"{proof.games:,} fresh games. Careless players are {chosen.brief.careless.label}."
    )
    if out:
        show_command("The card to print:", str(Path(out, CARD_FILE)))
        show_command("To play with it:", shell_line(["--policies", data["policy"]]))
    else:
        say("With --out DIR it also writes a card to print, and a policy file.")
    show_command("To repeat this run, on this machine:", playbook.command)
