"""From a match back to the command line that repeats it."""

from __future__ import annotations

import re
import shlex
import sys
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Final

from ...sim.engine.settings import Settings
from ...sim.errors import InputError, PlayError
from ...sim.names import printable
from ...sim.play.match import Match
from ...sim.policies import restricted
from ...sim.policies.bots import deciders
from ...sim.policies.playbook import Book
from .arguments import named_policies
from .lineup import tip_row, write_policy
from .playbook_files import TIPS
from .policy_files import is_shipped
from .settings import changed_settings
from .values import QUOTED, format_toml, format_value, parse_value

_BARE: Final = re.compile(r"[-\w+=:,./]+", re.ASCII)
_TOML_STRING: Final = re.compile(rf"([=\[{{,] *)({QUOTED.pattern})", re.DOTALL)
_LIVE_IN_SH: Final = re.compile(r'["$`!]|\\(\\|\n|\Z)')  # even between double quotes
_TRIED: Final = "tried.toml"


def shell_line(words: Sequence[Any]) -> str:
    """A command that sh, cmd and PowerShell read alike; if there is none, one for this system's shells."""
    return " ".join(_shell_word(str(word)) for word in words)


def _shell_word(word: str) -> str:
    if _BARE.fullmatch(word):
        return word
    # All three take double quotes around a word, but they differ on one inside it.
    inner = _TOML_STRING.sub(lambda found: found[1] + _requoted(found[2]), word)
    if sys.platform != "win32" and _LIVE_IN_SH.search(inner):
        return shlex.quote(word)
    return '"' + re.sub(r'(\\*)("|\Z)', r"\1\1\2\2", inner) + '"'


def _requoted(string: str) -> str:
    """The same TOML string, without double quotes if it can do without."""
    try:
        text = parse_value(string)
    except InputError:  # part of a file's name
        return string
    if printable(text) == text and "'''" not in text:
        return f"'''{text}'''" if "'" in text else f"'{text}'"
    string = format_toml(text)
    # A board needs its escapes, and Windows PowerShell drops every double quote inside a word.
    return f"\u00ab{string[1:-1]}\u00bb" if "\n" in text and sys.platform == "win32" else string


def settings_words(settings: Settings, base: Settings | None = None) -> list[str]:
    """The `--set` options that give these settings, so that a command needs no file."""
    changes = changed_settings(settings, base).items()
    return [word for key, value in changes for word in ("--set", f"{key}={format_value(value)}")]


def match_words(match: Match, lineup: bool = True) -> list[str]:
    """The game and the options that make this match."""
    words = [match.game.written, "--players", str(match.players)]
    words += ["--policies", ",".join(map(write_policy, named_policies(match)))] * lineup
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


def is_unnamed(match: Match) -> bool:
    """Whether no command can name its line-up. A stored run holds a playbook's tips, and not its file."""
    strategies = [each for policy in match.lineup for each in deciders(match.game, policy)]
    books = [each for each in strategies if isinstance(each, Book)]
    return is_restricted(match) or any(not (book.is_shipped or book.file) for book in books)


def how_to_replay(match: Match, number: int) -> str:
    """A command; or a call, if a policy was made in Python: a command would run its whole script again."""
    if is_restricted(match):
        return f"run worth with --out DIR, and replay --number {number} of that intervention in DIR/runs"
    if all(is_shipped(policy) or policy.written for policy in match.lineup):
        return command_for("replay", match, "--number", number)
    first, *rivals = match.lineup
    book = first.strategy
    if (
        isinstance(book, Book)
        and not (book.is_shipped or first.written)  # a list that `playbook` is trying
        and all(each.strategy.built_in or each.written for each in (*book.tips, *rivals))
    ):
        rows = format_toml([tip_row(tip) for tip in book.tips])
        saved = replace(match, lineup=(replace(first, written=_TRIED), *rivals))
        return f"save this line as {_TRIED},\n{TIPS} = {rows}\nand run {how_to_replay(saved, number)}"
    return f"meeplecarlo.replay(..., seed={match.seed}, number={number}), with the same other arguments"


def offer_replay(match: Match, error: PlayError) -> None:
    """End the message of a fault in one of the match's games with how to see that game."""
    if error.game_number is not None:
        error.offer("To see that game", how_to_replay(match, error.game_number))
