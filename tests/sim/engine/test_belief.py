"""A belief learns planted odds, and what it draws is still a state that fits the view."""

from itertools import islice

import numpy as np
import pytest
from support import gisborne_extremes, gisborne_referee, survive_extremes, survive_referee
from support.stepping import steps
from support.structs import snapshot

from meeplecarlo.analysis.runs.matches import read_match
from meeplecarlo.sim.engine import belief as b
from meeplecarlo.sim.engine.loop import Control
from meeplecarlo.sim.games.survive.state import SINK
from meeplecarlo.sim.kernels.chance import Rng
from meeplecarlo.sim.kernels.kernel import address_of, as_view
from meeplecarlo.sim.kernels.structs import as_array, bytes_of
from meeplecarlo.sim.play.plans import PlanRoom
from meeplecarlo.sim.policies.playouts import new_belief

EXTREMES = {
    "gisborne": {name: (5, settings) for name, settings in gisborne_extremes.EXTREMES.items()},
    "survive": survive_extremes.EXTREMES,
}
REFEREES = {"gisborne": gisborne_referee.Referee, "survive": survive_referee.Referee}


def lottery_of(copies, true=None):
    lottery = b.Lottery()
    for label, count in enumerate(copies):
        b.add_ticket(lottery, label, count, label == true).cues[0] = 1
    return lottery


def test_it_learns_planted_odds_and_draws_by_them():
    model, rng, chance = b.Model(), Rng(), np.random.default_rng(1)
    odds, copies = np.array([1, 3, 6]), [5, 2, 1]
    for true in chance.choice(3, 2000, p=odds * copies / (odds * copies).sum()).tolist():
        b.learn(lottery_of(copies, true), model, rng)
    model.weights[:] = model.latest
    drawn = []
    for _ in range(1000):
        b.weigh(lottery := lottery_of([1, 1, 1]), model)
        drawn.append(b.draw(lottery, rng))
    assert np.bincount(drawn) / 1000 == pytest.approx(odds / 10, abs=0.05)


def test_each_copy_is_drawn_once():
    b.weigh(lottery := lottery_of([2, 0, 3]), b.Model())
    assert sorted(b.draw(lottery, Rng()) for _ in range(5)) == [0, 0, 2, 2, 2]


def fitted(game, policies, games=100):
    match = read_match(game, policies, 3, seed=1, fixed_seats=True)
    return match, PlanRoom(match.game, match.settings, match.lineup, Control()).fit_belief(games)


@pytest.mark.parametrize(
    ("game", "policies"), [("gisborne", "expert"), ("survive", "expert:recall=0.5,expert")]
)
def test_a_believed_state_is_valid_and_gives_its_view_back(game, policies):
    (match, belief), rng = fitted(game, policies), Rng()
    for index, (truth, _) in enumerate(steps(match, 0)):
        if index % 17 == 0 and not truth.over:
            view, state = snapshot(truth, match.game.view), match.game.new_state(match.settings, 3)
            match.game.believing.sample(view, state, rng, address_of(belief))
            REFEREES[game].check_state(state)
            match.game.show(state)
            assert bytes_of(as_view(state, match.game.view)).tobytes() == bytes_of(view).tobytes()


def test_the_order_of_placing_is_drawn_as_each_policy_places():
    (match, belief), rng = fitted("survive", "expert,random", 400), Rng()
    truth = next(state for state, _ in steps(match, 0) if state.decision == SINK and state.turn > 9)
    state, firsts = match.game.state(bytes_of(truth).copy()), []

    def pieces():
        return sorted(zip(as_array(state.explorers).tolist(), state.true_value.tolist(), strict=False))

    before = pieces()
    for _ in range(20):
        match.game.believing.reorder(state, rng, address_of(belief))
        firsts.append(state.true_value[[0, 10]].tolist())
    REFEREES["survive"].check_state(state)
    assert pieces() == before
    expert, random = np.mean(firsts, axis=0)
    assert expert > 5.5 and random < 4


@pytest.mark.parametrize(
    ("game", "name"), [(game, name) for game, extremes in EXTREMES.items() for name in extremes]
)
def test_no_cue_passes_its_bounds_under_extreme_settings(game, name):
    """As plain Python, where every index is checked."""
    players, settings = EXTREMES[game][name]
    match = read_match(game, "random", players, seed=1, settings=settings)
    belief, state = new_belief(match.game, [0] * players), match.game.new_state(match.settings, players)
    for truth, option in islice(steps(match, 0), 0, 120, 17):
        match.game.believing.watch(truth, option, belief)
        if not truth.over:
            match.game.believing.sample(snapshot(truth, match.game.view), state, Rng(), address_of(belief))
            assert state.seat == truth.seat
    assert np.isfinite(belief.models[0].latest).all()
