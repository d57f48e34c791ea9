"""From an experiment's arguments to its match, its seeds and its usual size."""

from __future__ import annotations

import hashlib
import secrets
from collections.abc import Sequence
from contextvars import ContextVar
from dataclasses import replace
from typing import Final

from ...sim.engine.game import Game, find_game
from ...sim.engine.policy import Policy
from ...sim.play.match import Match
from ..inputs import PathLike, parse_seed, user_path
from ..inputs.arguments import Changes, count_players, fill_seats, read_settings
from ..inputs.lineup import PolicyLike, read_policies
from .folder import stored_seed

WEAKER_NOISE: Final = 0.25
_USUAL_GAMES: Final = (1_000, 200_000)  # the least and the most for one of several matches
unnamed_seed: ContextVar[int | None] = ContextVar("unnamed_seed", default=None)  # the last that was not given


def read_seed(seed: int | str | None, out: PathLike | None = None) -> int:
    """As given, else that of the run being resumed, else drawn."""
    if seed is not None:
        return parse_seed(seed)
    stored = None if out is None else stored_seed(user_path(out))
    unnamed_seed.set(found := secrets.randbelow(10**9) if stored is None else stored)
    return found


def other_seed(seed: int, purpose: str) -> int:
    """The seed of deals that have nothing to do with this one's."""
    return int.from_bytes(hashlib.sha256(f"{seed} {purpose}".encode()).digest()[:6])


def games_for_each(game: Game, matches: int) -> int:
    """A round number of games, at which so many matches have the game's usual number in all."""
    least, most = _USUAL_GAMES
    games = min(max(game.usual_games // matches, least), most)
    return round(games, 2 - len(str(games)))


def careless(policy: Policy) -> Policy:
    """The same policy, but making some more of its choices at random."""
    noise = 1 - (1 - policy.changes.get("noise", 0)) * (1 - WEAKER_NOISE)
    return replace(policy.with_params(noise=noise), given_label=f"careless {policy.label}")


def read_match(
    game: str | Game,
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
    count = count_players(found.settings_type, players, len(named))
    resolved = read_settings(found, preset, rules, settings, count)
    return Match(found, resolved, fill_seats(named, count), read_seed(seed, out), fixed_seats)
