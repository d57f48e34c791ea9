"""The learning itself: a step plays a batch of practice games on all threads, and moves the weights."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from ...sim.engine.game import Game
from ...sim.engine.settings import Settings
from ...sim.kernels.kernel import address_of
from ...sim.kernels.structs import arrays_of
from ...sim.learning.generic_features import features_of
from ...sim.learning.gradient import Study
from ...sim.learning.network import Network, layouts_for
from ...sim.learning.practice import Practice, Table
from .optimiser import direction, fresh_memory

Spread = Callable[[Callable[[Any], Any], Iterable[Any]], Iterator[Any]]  # a `map` over the threads


@dataclass(frozen=True)
class Recipe:
    """Each pair goes in a line from the first step to the last."""

    rate: float = 2e-3
    curiosity: tuple[float, float] = (0.05, 0.005)
    margin: tuple[float, float] = (1.0, 0.3)  # its share of the reward; the rest is the win
    critic: float = 3.0
    reaches: tuple[float, float] = (0.7, 0.8)
    batch: int = 64
    round: int = 16
    league: int = 0
    decay: float = 0.0


class Learner:
    def __init__(
        self,
        game: Game,
        settings: Settings,
        tables: Sequence[Table],
        network: Network,
        games: int,
        seed: int,
        recipe: Recipe,
    ) -> None:
        self._layouts, self._tables, self.recipe = (
            layouts_for(features_of(game), network.widths),
            tables,
            recipe,
        )
        self._new_practice = partial(Practice, game, settings, network.widths, seed)
        self._local = threading.local()
        self.rounds = recipe.batch // recipe.round
        self.steps = games // recipe.batch
        self.step = 0
        self.matrices = {name: matrix.copy() for name, matrix in network.matrices.items()}
        self.memory = {name: fresh_memory(*matrix.shape) for name, matrix in self.matrices.items()}
        self.spread = 0.0

    def advance(self, spread: Spread) -> None:
        recipe, done = self.recipe, self.step / self.steps
        margin, curiosity = (
            float(np.interp(done, (0, 1), ends)) for ends in (recipe.margin, recipe.curiosity)
        )
        network, scale = Network(self.matrices), self.spread or 0.3
        weights, back = (
            network.as_struct(self._layouts.weights),
            network.as_struct(self._layouts.reversed, True),
        )

        def practise(number: int) -> Any:
            if not hasattr(self._local, "practice"):
                self._local.practice = self._new_practice()
            study, gradient = Study(), self._layouts.weights()
            study.reversed, study.gradient = address_of(back), address_of(gradient)
            study.credit[:] = (1 - margin) / scale, margin / scale
            study.curiosity, study.critic = curiosity, recipe.critic
            study.reach, study.critic_reach = recipe.reaches
            table = self._tables[number % len(self._tables)]
            self._local.practice.play(weights, study, table, number * recipe.round, recipe.round)
            return arrays_of(gradient), study

        first = self.step * self.rounds
        gradients, studies = zip(*spread(practise, range(first, first + self.rounds)), strict=True)
        self.step, count = self.step + 1, max(sum(study.decisions for study in studies), 1)
        now = scale * (sum(study.squared_credit for study in studies) / count) ** 0.5
        self.stats = count / recipe.batch, sum(study.entropy for study in studies) / count
        self.spread += (now - self.spread) / min(self.step, 20)
        rate = recipe.rate * min(self.step / 20, 1.0, 1.3 * (1 - done))
        for name, matrix in self.matrices.items():
            mean = sum(each[name][0] for each in gradients) / count
            matrix += rate * (direction(self.memory[name], mean, self.step) - recipe.decay * matrix)
