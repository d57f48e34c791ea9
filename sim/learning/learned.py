"""A network as a policy."""

from __future__ import annotations

from typing import Any

from ..engine.game import Game
from ..engine.policy import Policy, Strategy
from ..engine.settings import Settings
from ..kernels.kernel import address_of
from .generic_features import features_of
from .network import Network, layouts_for
from .thinking import Desk, chooser_for, new_desk


def learned_policy(game: Game, network: Network, name: str = "trained") -> Policy:
    weights = network.as_struct(layouts_for(features_of(game), network.widths).weights)

    def desk(game: Game, state: Any, settings: Settings) -> Desk:
        made = new_desk(game, network.widths, settings, state.players)
        made.weights = address_of(weights)
        return made

    return Policy(
        Strategy(game.name, name, "", chooser_for(game, network.widths), False, built_in=True, workspace=desk)
    )
