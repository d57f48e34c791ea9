"""The result of `check-policy`, in the terminal."""

from __future__ import annotations

from ..analysis.check_policy.play import PolicyCheck
from ..analysis.phrases import plain_percent
from ..analysis.statistics.estimate import Estimate
from ..commands.terminal import cells, heading, say, show_command, show_findings, show_table
from ..sim.engine.registry import find_game
from ..sim.names import printable


def show_policy_check(check: PolicyCheck) -> None:
    data = check.to_dict()
    heading(f"{find_game(data['game']).title}, the policy {data['policy']}: seed {data['seed']}")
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
