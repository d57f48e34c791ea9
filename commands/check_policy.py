from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from ..analysis.phrases import plain_percent
from ..analysis.statistics.estimate import Estimate
from ..sim.engine.registry import game_named
from ..sim.errors import InputError
from ..sim.names import printable
from . import options as o
from .running import run_and_show
from .terminal import cells, heading, say, show_command, show_findings, show_table

if TYPE_CHECKING:
    from ..analysis.check_policy.result import PolicyCheck


def check_policy(
    words: Annotated[
        list[str],
        Argument(metavar="[GAME] POLICY", help="Such as bots.py:NAME. A Python file needs no GAME."),
    ],
    players: Annotated[str | None, Option(metavar="N", help="Default: every number of seats.")] = None,
    games: Annotated[
        str | None, Option(metavar="N", help="For each table. Default: 2,000, or 60 for a slow policy.")
    ] = None,
    seed: Annotated[str | None, Option(metavar="S", help="Default: drawn.")] = None,
    preset: o.Preset = None,
    rules: o.Rules = None,
    settings: o.Set = None,
    workers: o.Workers = None,
    as_json: o.Json = False,
) -> None:
    """Does my policy work, how fast is it, and how strong?

    Plays it at every player count against expert, random and itself. Exits with 2 if it has a fault.
    """
    options = dict(locals())
    if len(options.pop("words")) > 2:
        raise InputError("check one policy at a time: check-policy [GAME] POLICY.")
    from ..analysis.check_policy.play import check_policy as check

    options |= {"policy": words[-1], "game": words[0] if words[1:] else None}
    if run_and_show(check, options, show_policy_check).faults:
        raise Exit(2)


def show_policy_check(check: PolicyCheck) -> None:
    data = check.to_dict()
    heading(f"{game_named(data['game']).title}, the policy {data['policy']}: seed {data['seed']}")
    if data["settings_changed"]:
        say("Settings changed: " + ", ".join(data["settings_changed"]))
    show_findings(data["findings"])
    for fault in data["faults"]:
        print("", *map(printable, fault["message"].split("\n")), sep="\n")
        if fault["command"]:
            show_command("To replay that game:", fault["command"])
    if data["faults"]:
        return
    decisions = [(row["decision"], row["played_by"], f"{row['count']:,}") for row in data["decisions"]]
    show_table(["Decision", "Played by", "Times met"], decisions, labels=2)
    strength = [
        (
            row["opponent"],
            str(row["players"]),
            plain_percent(row["par"]),
            *cells(Estimate(**row["win_share"]), percent=True),
        )
        for row in sorted(data["strength"], key=lambda row: row["opponent"])
    ]
    show_table(["Against", "Players", "Par", "Win share", "95% interval"], strength)
    speed = [
        (f"{row['players']} of {row['policy']}", *_rate(Estimate(**row["games_per_second"])))
        for row in data["speed"]
    ]
    show_table(["Table", "Games a second on one core", "95% interval"], speed)


def _rate(rate: Estimate) -> tuple[str, str]:
    if rate.low < 100:
        return cells(rate)
    return f"{rate.estimate:,.0f}", f"{rate.low:,.0f} to {rate.high:,.0f}"
