"""The learning itself: a step plays a batch of practice games on all threads, and moves the weights."""

from __future__ import annotations

import math
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Final

import numpy as np

from ...sim.engine.game import Game
from ...sim.engine.policy import Policy
from ...sim.engine.settings import Settings
from ...sim.kernels.kernel import address_of
from ...sim.kernels.structs import arrays_of
from ...sim.learning.generic_features import features_of
from ...sim.learning.gradient import Study
from ...sim.learning.network import Matrix, Network, layouts_for
from ...sim.learning.practice import Practice, Table
from .optimiser import direction, fresh_memory

Spread = Callable[[Callable[[Any], Any], Iterable[Any]], Iterator[Any]]  # a `map` over the threads

LEAST_ROUNDS: Final = 8  # to a step, so that up to this many threads give the same result
_WARM_UP: Final = 20  # steps
_GAMES_TO_SCALE: Final = 32
_IMITATION: Final = 0.2  # the share of the games in which a teacher is copied


@dataclass(frozen=True)
class Recipe:
    """Each pair goes in a line from the first game to the last."""

    rate: float = 2.5e-3
    decay: float = 0.02  # of the weights, for each unit of the rate
    curiosity: tuple[float, float] = (1.0, 0.125)  # as shares of the game's own
    margin: tuple[float, float] = (0.8, 0.0)  # its share of the reward; the rest is the win
    critic: float = 5.0
    critic_reach: float = 0.8
    batch: float = 0.25  # games to a step, for each square root of all the games


@dataclass(frozen=True)
class Course:
    """All that decides a training but its first weights."""

    game: Game
    settings: Settings
    tables: Sequence[Table]  # which take turns
    games: int
    seed: int
    recipe: Recipe
    teacher: Policy | None = None
    cap_is_usual: bool = False
    other_rules: Sequence[Settings] = ()  # which take turns with `settings`


class Learner:
    def __init__(self, course: Course, network: Network, threads: int) -> None:
        self._course, self._widths, self._local = course, network.widths, threading.local()
        self._features = features_of(course.game)
        self._layouts = layouts_for(self._features, network.widths)
        self._rounds = max(LEAST_ROUNDS, threads)
        self._round_games = max(1, round(course.recipe.batch * math.sqrt(course.games) / self._rounds))
        self.matrices = {name: matrix.copy() for name, matrix in network.matrices.items()}
        self.memory = {name: fresh_memory(*matrix.shape) for name, matrix in self.matrices.items()}
        self.played = self.steps = 0
        self.spread = 0.3  # of the advantages, by which they are divided
        self._scales = {name: np.ones((len(matrix), 1), np.float32) for name, matrix in self.matrices.items()}

    def _practice(self, first: int) -> Practice:
        """The thread's own, under the rules of the round that has this game."""
        course, own = self._course, vars(self._local)
        rules = [course.settings, *course.other_rules]
        turn = first // self._round_games // len(course.tables) % len(rules)
        if (name := f"practice {turn}") not in own:
            own[name] = Practice(course.game, rules[turn], self._widths, course.seed)
        practice: Practice = own[name]
        return practice

    def _play(self, structs: Any, study: Study, table: Table, first: int, games: int) -> dict[str, Matrix]:
        gradient = self._layouts.weights()
        study.reversed, study.gradient = address_of(structs[1]), address_of(gradient)
        self._practice(first).play(structs[0], study, table, first, games)
        return {name: numbers[0] for name, numbers in arrays_of(gradient).items()}

    def _structs(self) -> tuple[Any, Any]:
        network = Network(self.matrices)
        return network.as_struct(self._layouts.weights), network.as_struct(
            self._layouts.reversed, transposed=True
        )

    def find_scales(self, rescale: bool) -> None:
        """A feature that runs into the hundreds needs small weights, and small steps. It compiles, too."""
        structs, tables, inputs = self._structs(), self._course.tables, []
        for number in range(_GAMES_TO_SCALE):
            table = tables[number % len(tables)]
            self._play(structs, Study(), table, number, 1)
            inputs.append(self._practice(number).last_inputs(table.players))
        for name in inputs[0]:
            values = np.concatenate([each[name] for each in inputs])
            typical = np.sqrt(np.square(values).sum(axis=0) / np.count_nonzero(values, axis=0).clip(min=1))
            self._scales[name][:, 0] = 1 / typical.clip(min=1)
            if rescale:
                self.matrices[name] *= self._scales[name]

    def _study(self, imitating: bool) -> Study:
        recipe, study, done = self._course.recipe, Study(), self.played / self._course.games
        margin, curiosity = (
            first + done * (last - first) for first, last in (recipe.margin, recipe.curiosity)
        )
        study.curiosity, study.reach = curiosity * self._features.curiosity, self._features.reach
        study.critic, study.critic_reach = recipe.critic, recipe.critic_reach
        study.cap_is_usual = self._course.cap_is_usual
        if imitating:
            study.imitation = 1.0
        else:
            study.credit[:] = (1 - margin) / self.spread, margin / self.spread
        return study

    def advance(self, spread: Spread) -> None:
        course, structs, size = self._course, self._structs(), self._round_games
        end = min(self.played + self._rounds * size, course.games)
        imitating = course.teacher is not None and self.played < _IMITATION * course.games

        def practise(first: int) -> tuple[dict[str, Matrix], Study]:
            study, table = self._study(imitating), course.tables[first // size % len(course.tables)]
            table = table._replace(teacher=course.teacher) if imitating else table
            return self._play(structs, study, table, first, min(size, end - first)), study

        gradients, studies = zip(*spread(practise, range(self.played, end, size)), strict=True)
        decisions, step = max(sum(study.decisions for study in studies), 1), self.steps + 1
        rate = course.recipe.rate * min(step / _WARM_UP, 1.0, 1.3 * (1 - self.played / course.games))

        def move(name: str) -> None:
            mean, scale = sum(each[name] for each in gradients) / np.float32(decisions), self._scales[name]
            self.matrices[name] *= 1 - rate * course.recipe.decay
            self.matrices[name] += rate * scale * direction(self.memory[name], scale * mean, step)

        list(spread(move, self.matrices))
        if squares := sum(study.squared_credit for study in studies):
            self.spread *= 1 + (math.sqrt(squares / decisions) - 1) / min(step, _WARM_UP)
            self.spread = max(self.spread, 1e-3)
        self.played, self.steps = end, step
