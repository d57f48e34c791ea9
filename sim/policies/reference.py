"""The policy that every game has."""

from __future__ import annotations

from typing import Any

from ..engine.policy import Policy, built_in
from ..kernels.chance import Rng, random_below
from ..kernels.structs import Records


def _random(view: Any, options: Records[Any], params: Any, rng: Rng) -> int:
    """Any legal option, each as likely as the next. A reference policy: its behaviour is fixed."""
    return random_below(rng, len(options))


def random_policy(game: str) -> Policy:
    return built_in(game, name="random")(_random)
