"""Numbers that change whenever behaviour does: each is a hash of how some fixed games end."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, Final

import numpy as np

from ...sim.engine.game import Game
from ...sim.engine.policy import Policy
from ...sim.engine.settings import Settings
from ...sim.play.match import Match
from ...sim.policies.bots import chain, used_by
from ...sim.usercode.freezing import settled
from ...sim.usercode.signing import Signer

_ENGINE_GAMES: Final = 256
_POLICY_GAMES: Final = 32
_known: dict[tuple[Any, ...], str] = {}


def _digest(*parts: bytes) -> str:
    return hashlib.sha256(b"".join(parts)).hexdigest()[:16]


def _outcomes(game: Game, settings: Settings, lineup: tuple[Policy, ...], games: int) -> str:
    key = (game, settings.model_dump_json(), *((each.strategy, each.label) for each in lineup))
    if key not in _known:
        tallies = Match(game, settings, lineup, seed=0).play(0, games)
        names = ("entrant", "won", "score", "decisions", "truncated", *game.counter_docs)
        _known[key] = _digest(*(np.ascontiguousarray(tallies[name], "<i8").tobytes() for name in names))
    return _known[key]


def engine_signature(game: Game, settings: Settings, players: int) -> str:
    """Two entrants play, so that the seating is covered too."""
    random = game.policies["random"]
    return _outcomes(
        game, settings, (replace(random, given_label="other"), *[random] * (players - 1)), _ENGINE_GAMES
    )


def _declared(policy: Policy) -> tuple[Any, ...]:
    strategy = policy.strategy
    return (
        strategy.game,
        strategy.name if strategy.built_in else settled(strategy.function),
        (strategy.scores, strategy.compiled, strategy.handles, strategy.fallback),
        [(name, float(param.default), param.whole) for name, param in strategy.params.items()],
        [policy.changes.get(name, default) for name, default in strategy.uses.items()],
    )


def code_signature(policy: Policy) -> str:
    """Of its code and declarations, and of the policies that it relies on; not of its own changed numbers."""
    known: dict[type, Any] = {Policy: lambda inner: (_declared(inner), sorted(inner.changes.items()))}
    return Signer(policy.strategy.function.__module__ or "", known).digest(_declared(policy))[:16]


def policy_signature(game: Game, settings: Settings, players: int, policy: Policy) -> str:
    """A built-in policy is known by its play. A user's, which may be slow, is known by its code."""
    strategy, others = policy.strategy, list(used_by(game, policy).values())
    if not strategy.built_in:
        own = code_signature(policy)
        others += dict.fromkeys(links[1] for links in chain(game, policy) if len(links) > 1)
    elif others:
        # One that calls other policies is tried at its cheapest. Its real values are in the manifest.
        cheapest = {name: param.low for name, param in strategy.params.items() if param.whole}
        random = game.policies["random"]
        probe = Policy(strategy).with_params(**cheapest, **dict.fromkeys(strategy.uses, random))
        own = _outcomes(game, settings, (probe, *[random] * (players - 1)), players)
        # In playouts every seat has the traits of the policy that plays them, which the probe lacks.
        for name, trait in game.traits.items() if strategy.slow else ():
            own += name * any(each.changes.get(name, trait.default) != trait.default for each in others)
    else:
        return _outcomes(game, settings, (replace(policy, given_label=None),) * players, _POLICY_GAMES)
    return _digest(
        own.encode(), *(policy_signature(game, settings, players, other).encode() for other in others)
    )


def table_signatures(
    game: Game, settings: Settings, players: int, policies: Iterable[Policy]
) -> dict[str, Any]:
    by_label = {policy.label: policy_signature(game, settings, players, policy) for policy in policies}
    return {"engine": engine_signature(game, settings, players), "policies": by_label}


def signatures(match: Match) -> dict[str, Any]:
    return table_signatures(match.game, match.settings, match.players, match.entrants.values())
