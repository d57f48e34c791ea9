"""Default sizes for a game whose default policy is `search`, which may cost a thousand times more."""

from __future__ import annotations

import logging
from collections.abc import Iterable
from functools import lru_cache
from typing import Final

from ...sim.engine.game import Game
from ...sim.engine.policy import Policy
from ...sim.engine.settings import Settings
from ...sim.policies.bots import used_by
from .signatures import sample_of

_MOVES: Final = (
    200_000_000  # of playouts in one experiment: under a minute on one core, if the rules are light
)
_SURVEYED_GAMES: Final = 64
_FEWEST_GAMES: Final = 100

log = logging.getLogger("meeplecarlo.runs")


@lru_cache(maxsize=32)
def games_in_reach(game: Game, settings: Settings, players: int, playouts: float) -> float:
    """Counted, not timed, so that a seed repeats. Each playout is of half a game, on average."""
    games = sample_of(game, settings, (game.policies["random"],) * players, _SURVEYED_GAMES)
    decisions = max(float(games["decisions"].mean()), 1)
    return _MOVES / (playouts * decisions * decisions / 2)


def share_in_reach(
    games: float, game: Game, settings: Settings, players: int, met: Iterable[Policy]
) -> float:
    """How much of an experiment with so many games in all is played, if its size is not given."""
    usual = game.policies[game.default_policy]
    if not (usual.strategy.slow and any(policy.strategy is usual.strategy for policy in met)):
        return 1.0
    return min(1.0, games_in_reach(game, settings, players, usual.params["playouts"]) / games)


def within_reach(
    games: int, game: Game, settings: Settings, players: int, met: Iterable[Policy], matches: int = 1
) -> int:
    """The usual `games` for each of so many matches, or else a smaller round number."""
    if (share := share_in_reach(games * matches, game, settings, players, met)) == 1:
        return games
    log.warning("search is slow, so fewer games are played. For --policies, train makes a faster bot.")
    fewer = max(int(games * share), _FEWEST_GAMES)
    return round(fewer, 2 - len(str(fewer)))


def player_for(playouts: int, game: Game, settings: Settings, players: int) -> Policy:
    """The default policy; or if so many playouts of it are out of reach, the policy that plays its own."""
    usual = game.policies[game.default_policy]
    is_in_reach = share_in_reach(playouts, game, settings, players, [usual]) == 1
    return usual if is_in_reach else used_by(game, usual)["policy"]
