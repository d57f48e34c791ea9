"""From a match back to the command line that repeats it."""

from __future__ import annotations

import os
import shlex
import subprocess
from collections.abc import Sequence
from typing import Any

from ...sim.engine.settings import Settings
from ...sim.play.match import Match
from ...sim.policies import restricted
from .arguments import named_policies
from .lineup import write_policy
from .settings import changed_settings
from .values import format_value


def shell_line(words: Sequence[Any]) -> str:
    text = [str(word) for word in words]
    return subprocess.list2cmdline(text) if os.name == "nt" else shlex.join(text)


def settings_words(settings: Settings, base: Settings | None = None) -> list[str]:
    """The `--set` options that give these settings, so that a command needs no file."""
    changes = changed_settings(settings, base).items()
    return [word for key, value in changes for word in ("--set", f"{key}={format_value(value)}")]


def match_words(match: Match) -> list[str]:
    """The game and the options that make this match."""
    words = [
        match.game.name,
        "--players",
        str(match.players),
        "--policies",
        ",".join(map(write_policy, named_policies(match))),
    ]
    return [
        *words,
        *["--fixed-seats"] * match.fixed_seats,
        *settings_words(match.settings),
        "--seed",
        str(match.seed),
    ]


def command_for(command: str, match: Match, *more: Any) -> str:
    return shell_line(["meeplecarlo", command, *match_words(match), *more])


def is_restricted(match: Match) -> bool:
    """Whether a seat plays under one of `worth`'s interventions, which no command can name."""
    return any(policy.strategy.built_in and policy.name == restricted.NAME for policy in match.lineup)


def how_to_replay(match: Match, number: int) -> str:
    """A command; or a call, if a policy was made in Python: a command would run its whole script again."""
    if is_restricted(match):
        return f"run worth with --out DIR, and replay --number {number} of that intervention in DIR/runs"
    if all(policy.strategy.built_in or policy.written for policy in match.lineup):
        return command_for("replay", match, "--number", number)
    return f"meeplecarlo.replay(..., seed={match.seed}, number={number}), with the same other arguments"
