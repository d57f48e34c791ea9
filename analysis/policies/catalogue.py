"""The built-in policies and their parameters."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from ...sim.engine.game import Game, all_games, find_game
from ...sim.engine.policy import NOISE, Param
from ...sim.policies.bots import used_by


def _params(params: Mapping[str, Param]) -> list[dict[str, Any]]:
    return [{"name": name, **asdict(param)} for name, param in params.items()]


def _describe(game: Game) -> dict[str, Any]:
    policies = [
        {
            "policy": name,
            "doc": policy.strategy.doc,
            "params": _params(policy.strategy.params),
            "uses": {key: used.label for key, used in used_by(game, policy).items()},
        }
        for name, policy in game.policies.items()
    ]
    common = _params({"noise": NOISE, **game.traits})
    return {"game": game.name, "default": game.default_policy, "policies": policies, "common_params": common}


def catalogue(game: str | None) -> dict[str, Any]:
    return {"games": [_describe(each) for each in (all_games() if game is None else [find_game(game)])]}
