"""From the arguments that every experiment takes to a match, and from a match back to a command line."""

from __future__ import annotations

import hashlib
import os
import secrets
import shlex
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Final

from ...sim.engine.game import Game
from ...sim.engine.policy import Policy
from ...sim.engine.registry import all_games, find_game
from ...sim.engine.settings import Settings
from ...sim.errors import InputError
from ...sim.play.match import Match
from ...sim.policies import restricted
from ..inputs import PathLike, changed_settings, format_value, parse_seed, resolve_settings, user_path
from ..inputs.lineup import PolicyLike, read_policies, write_policy
from ..inputs.numbers import whole_number
from .folder import stored_seed

USUAL_PLAYERS: Final = 4
_USUAL_GAMES: Final = (1_000, 200_000)  # the least and the most for one of several matches
Changes = Mapping[str, Any] | Sequence[str]


def read_settings(
    game: Game,
    preset: str | None = None,
    rules: PathLike | None = None,
    settings: Changes | None = None,
    players: int | None = None,
) -> Settings:
    """With `players`, settings that this many cannot play with are refused at the line that gave them."""
    # The other games are needed only to say that input was meant for one of them.
    others = all_games() if rules is not None or settings else ()
    file = None if rules is None else Path(rules)
    return resolve_settings(
        game, preset=preset, rules=file, changes=settings or (), others=others, players=players
    )


def read_count(value: Any, what: str, least: int = 1) -> int:
    count = whole_number(value)
    if count is None or count < least:
        raise InputError(f"{what} must be a whole number from {least}, not {value!r}.")
    return count


def _count_players(model: type[Settings], players: int | str | None, named: int) -> int:
    """As given, or else the usual number, or the number of policies named if that is more."""
    usual = min(max(USUAL_PLAYERS, model.min_players), model.max_players)
    return max(usual, named) if players is None else read_count(players, "the number of players")


def read_players(settings: Settings, players: int | str | None, named: int = 0) -> int:
    count = _count_players(type(settings), players, named)
    settings.check_players(count)
    return count


def read_seed(seed: int | str | None, out: PathLike | None = None) -> int:
    """As given, else that of the run being resumed, else drawn."""
    if seed is not None:
        return parse_seed(seed)
    stored = None if out is None else stored_seed(user_path(out))
    return secrets.randbelow(10**9) if stored is None else stored


def other_seed(seed: int, purpose: str) -> int:
    """The seed of deals that have nothing to do with this one's."""
    return int.from_bytes(hashlib.sha256(f"{seed} {purpose}".encode()).digest()[:6])


def games_for_each(game: Game, matches: int) -> int:
    """A round number of games, at which so many matches take about a minute on two cores."""
    least, most = _USUAL_GAMES
    games = min(max(game.games_in_a_minute // matches, least), most)
    return round(games, 2 - len(str(games)))


def named_policies(match: Match) -> list[Policy]:
    """The shortest list from which `fill_seats` makes the line-up."""
    lineup = list(match.lineup)
    while len(lineup) > 1 and lineup[-1].label == lineup[-2].label:
        lineup.pop()
    return lineup


def fill_seats(policies: Sequence[Policy], players: int) -> tuple[Policy, ...]:
    """The last policy takes the remaining seats."""
    if len(policies) > players:
        raise InputError(f"{len(policies)} policies are named, but there are only {players} players.")
    return (*policies, *[policies[-1]] * (players - len(policies)))


def read_match(
    game: str | Game,
    *,
    policies: PolicyLike | Sequence[PolicyLike] | None = None,
    players: int | str | None = None,
    seed: int | str | None = None,
    fixed_seats: bool = False,
    preset: str | None = None,
    rules: PathLike | None = None,
    settings: Changes | None = None,
    out: PathLike | None = None,
) -> Match:
    found = find_game(game)
    named = read_policies(found, found.default_policy if policies is None else policies)
    count = _count_players(found.settings_type, players, len(named))
    resolved = read_settings(found, preset, rules, settings, count)
    return Match(found, resolved, fill_seats(named, count), read_seed(seed, out), fixed_seats)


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
