"""The network and its gradient, against plain NumPy."""

import platform

import numpy as np
import pytest
from support.networks import log_chances, random_network, think

from meeplecarlo.sim.engine.game import find_game
from meeplecarlo.sim.engine.registry import GAME_NAMES
from meeplecarlo.sim.kernels.kernel import address_of, kernel
from meeplecarlo.sim.kernels.structs import Array, Float, Float32, Struct, arrays_of, as_array, bytes_of
from meeplecarlo.sim.kernels.vectors import add_multiple, add_outer, apply_layer, dot, pass_back
from meeplecarlo.sim.learning import gradient
from meeplecarlo.sim.learning.network import Widths, layouts_for
from meeplecarlo.sim.learning.practice import Practice, Table
from meeplecarlo.sim.native import compiler, loader, vectors
from meeplecarlo.sim.native.calls import Argument, call


class Rows(Struct):
    """More inputs than one word has bits, and more outputs than are summed at once."""

    inputs = Array(Float32, 150)
    weights = Array(Float32, 150, 208)
    start = Array(Float32, 208)
    units = Array(Float32, 208)
    slopes = Array(Float32, 208)
    total = Float()


@pytest.mark.parametrize("processor", ["this one", "x86-64"])
def test_the_vector_operations_give_numpys_very_bits(processor, monkeypatch):
    @kernel
    def work(rows):
        apply_layer(rows.units, rows.start, rows.inputs, rows.weights, 0.0)
        pass_back(rows.slopes, rows.start, rows.units, 0.3)
        add_multiple(rows.start, rows.slopes, -1.7)
        add_outer(rows.weights, rows.inputs, rows.slopes)
        rows.total = dot(rows.units, rows.start)
        return 0

    if processor == "x86-64":  # the oldest: four lanes, and no fused multiply-add
        if platform.machine() not in ("x86_64", "AMD64"):
            pytest.skip("needs an x86 processor")
        oldest = (loader.host()[0], processor, "")
        for module in (loader, vectors):
            monkeypatch.setattr(module, "host", lambda: oldest)
    plain, rng = Rows(), np.random.default_rng(1)
    for numbers in arrays_of(plain).values():
        numbers[...] = rng.normal(size=numbers.shape) * (rng.random(numbers.shape) < 0.6)
    compiled, expected = (
        Rows(bytes_of(plain).copy()),
        np.maximum(plain.start + plain.inputs @ plain.weights, 0),
    )
    entry = loader.load(compiler.compile_object(work, (Argument(Rows),)))
    assert call(entry.address, (compiled,)) == work(plain)
    assert bytes_of(compiled).tobytes() == bytes_of(plain).tobytes()
    assert np.allclose(plain.units, expected, atol=1e-4)


class Lesson:
    """One practice game of three learners, as their desk holds it."""

    def __init__(self, name):
        game = find_game(name)
        network, layouts = random_network(game), layouts_for(game.features, Widths())
        self.matrices = {name: matrix.astype(float) for name, matrix in network.matrices.items()}
        summed, back = layouts.weights(), network.as_struct(layouts.reversed, transposed=True)
        self.study = study = gradient.Study()
        study.reversed, study.gradient = address_of(back), address_of(summed)
        study.credit[:] = 1.5, 2.5
        study.imitation, study.curiosity, study.critic, study.reach, study.critic_reach = (
            0.1,
            0.3,
            2.0,
            0.6,
            0.8,
        )
        practice = Practice(game, game.settings_type(), Widths(), seed=1)
        practice.play(network.as_struct(layouts.weights), study, Table(3), 0, 1)
        self.gradient = {name: numbers[0] for name, numbers in arrays_of(summed).items()}
        desk, ((_, room, _),) = practice._desks[3], practice._rooms.values()
        self.tally, self.rows = room.state.tally, vars(desk)["rows"]
        self.decisions = as_array(self.rows["decisions"])[: desk.decision_count]

    def of_candidates(self, name, field):
        return np.split(as_array(self.rows[name])[field], np.cumsum(self.decisions["count"]))[:-1]

    def thoughts(self, matrices):
        inputs = as_array(self.rows["thoughts"])["situation"], self.of_candidates("candidates", "features")
        return [think(matrices, *each) for each in zip(*inputs, strict=False)]

    def rewards(self, seat):
        scores, won = self.tally.score[:3].tolist(), self.tally.won[:3].tolist()
        margin = scores[seat] - max(scores[:seat] + scores[seat + 1 :]) + won[seat] / sum(won) - 0.5
        return np.array(
            [2 * (won[seat] / sum(won) - 1 / 3), margin / (abs(margin) + max(scores) / 5) + 1 / 3]
        )

    def advantages(self, foretold, reach):
        """As sums of later surprises, which the kernel finds by recursion."""
        found = np.zeros_like(foretold)
        for seat in range(3):
            own = np.flatnonzero(self.decisions["seat"] == seat)
            surprises = np.diff([*foretold[own], self.rewards(seat)], axis=0)
            kept = np.where(self.decisions["same_turn"][own], 1, reach)
            for place, index in enumerate(own):
                found[index] = np.cumprod([1, *kept[place + 1 :]]) @ surprises[place:]
        return found


@pytest.mark.parametrize("name", GAME_NAMES)
def test_the_compiled_network_scores_as_its_twin_does(name):
    lesson = Lesson(name)
    scores = [scores for scores, _ in lesson.thoughts(lesson.matrices)]
    assert len(scores) == lesson.study.decisions > 30
    for field, expected in (("score", scores), ("chance", [np.exp(log_chances(each)) for each in scores])):
        assert np.allclose(np.hstack(lesson.of_candidates("odds", field)), np.hstack(expected), atol=1e-4)


@pytest.mark.parametrize("name", GAME_NAMES)
def test_the_gradient_agrees_with_finite_differences(name):
    lesson, rng = Lesson(name), np.random.default_rng(2)
    study, foretold = lesson.study, np.array([rewards for _, rewards in lesson.thoughts(lesson.matrices)])
    credits = lesson.advantages(foretold, study.reach) @ np.asarray(study.credit) + study.imitation
    targets = foretold + lesson.advantages(foretold, study.critic_reach)
    assert not lesson.tally.truncated

    def objective(matrices):
        total = 0
        for index, (scores, rewards) in enumerate(lesson.thoughts(matrices)):
            logs = log_chances(scores)
            total += credits[index] * logs[lesson.decisions["chosen"][index]]
            total -= (
                study.curiosity * np.exp(logs) @ logs
                + study.critic * np.sum((targets[index] - rewards) ** 2) / 2
            )
        return total

    for part, matrix in lesson.matrices.items():
        slopes = lesson.gradient[part].astype(float)
        for way in (slopes / np.linalg.norm(slopes), *rng.normal(size=(2, *matrix.shape))):
            ahead, behind = (
                objective(lesson.matrices | {part: matrix + step * way}) for step in (1e-8, -1e-8)
            )
            # The kernel neglects the slopes of unlikely candidates.
            assert (ahead - behind) / 2e-8 == pytest.approx(
                np.sum(slopes * way), abs=0.005 * np.linalg.norm(slopes)
            )
