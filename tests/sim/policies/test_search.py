import pytest

import meeplecarlo as mc
from meeplecarlo.analysis.runs.matches import read_match
from meeplecarlo.sim.engine.playthrough import Rerun
from meeplecarlo.sim.engine.registry import GAME_NAMES
from meeplecarlo.sim.kernels.chance import Rng
from meeplecarlo.sim.kernels.structs import snapshot

WEAK = {"gisborne": "sprinter", "survive": "beeline"}


@pytest.mark.parametrize("game", GAME_NAMES)
def test_search_beats_the_policy_that_it_plays_out_with(game):
    search = f"search:policy={WEAK[game]}:playouts=96:width=4"
    run = mc.simulate(game, policies=[search, WEAK[game]], games=200 if game == "gisborne" else 80, seed=1)
    assert run.policies["win_share_low"][0] > 0.25


@pytest.mark.parametrize("game", GAME_NAMES)
def test_search_chooses_the_same_whatever_is_hidden(game):
    match = read_match(game, policies=f"search:policy={WEAK[game]}:playouts=16:caution=0", seed=2)
    rerun, rng = Rerun(match, 0), Rng()
    rerun.begin()
    for _ in range(110):
        mind, options = rerun.room.batch.table.minds[rerun.state.seat], rerun.options()
        before = mind.rng.state
        choice = rerun.choose(options)
        truth = snapshot(rerun.state, match.game.state)
        match.game.sample(snapshot(rerun.state, match.game.view), rerun.state, rng)
        mind.rng.state = before
        assert rerun.choose(rerun.options()) == choice
        rerun.state._bytes[:] = truth._bytes
        rerun.apply(options[choice])
        if rerun.state.over:
            break
