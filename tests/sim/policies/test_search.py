import shutil
from pathlib import Path

import pytest
from support.structs import snapshot

import meeplecarlo as mc
from meeplecarlo.analysis.runs.matches import read_match
from meeplecarlo.analysis.runs.signatures import policy_signature
from meeplecarlo.analysis.runs.workers import Threads
from meeplecarlo.sim.engine.game import find_game
from meeplecarlo.sim.engine.registry import GAME_NAMES
from meeplecarlo.sim.kernels.chance import Rng
from meeplecarlo.sim.kernels.kernel import assign
from meeplecarlo.sim.play.match import Rerun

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
        assign(rerun.state, truth)
        rerun.apply(options[choice])
        if rerun.state.over:
            break


def test_playouts_give_each_seat_the_traits_of_the_policy_that_plays_them():
    forgot = []

    @mc.policy("survive", compiled=False, handles="moor", fallback="random")
    def watching(view, options, params, rng):
        forgot.append((view.value[: len(view.explorers)] == mc.survive.UNKNOWN).all())
        return 0

    for recall in (1, 0):
        search = (
            find_game("survive")
            .policies["search"]
            .with_params(playouts=8, policy=watching.with_params(recall=recall))
        )
        rerun = Rerun(read_match("survive", [search], 2, seed=1), 0)
        rerun.begin()
        forgot.clear()
        rerun.choose(rerun.options())
        assert set(forgot) == {recall == 0}


def test_a_run_whose_playouts_ignored_those_traits_is_not_resumed():
    """The signature is the one that such runs have."""
    game = find_game("survive")
    table, search = (game, game.settings_type(), 2), game.policies["search"]
    forgetful = search.with_params(policy=game.policies["random"].with_params(recall=0))
    assert policy_signature(*table, forgetful) != "5f424ff6ae69ade6"


KEPT = Path(__file__).parents[2] / "formats" / "search-1"  # made before `belief`, and never made again
AS_KEPT = {"players": 3, "seed": 1}
LINEUP = "search:playouts=16:caution=0:policy=sprinter,sprinter"


def test_a_run_from_before_beliefs_replays_and_goes_on_as_it_began(tmp_path):
    run = shutil.copytree(KEPT / "run", tmp_path / "run")
    game = mc.replay(run, number=5)
    assert game.scores == mc.load(run).games.collect().filter(game=5)["score"].to_list()
    assert "belief=0" in game.command
    longer, fresh = (
        mc.simulate("gisborne", policies=LINEUP, games=30, out=out, **AS_KEPT) for out in (run, None)
    )
    assert longer.to_dict()["counters"]["rounds"]["estimate"] == pytest.approx(20.6)  # as that release gives
    split = mc.simulate("gisborne", policies=LINEUP, games=30, out=run, by_policy=True, **AS_KEPT)
    bumps = split.counters_by_policy.filter(counter="bumps")["mean"]
    assert bumps @ [1, 2] == pytest.approx(longer.to_dict()["counters"]["bumps"]["estimate"])
    assert fresh.to_dict()["counters"] != longer.to_dict()["counters"]
    assert mc.replay(run, number=30).scores == longer.games.collect().filter(game=30)["score"].to_list()


def test_a_tournament_from_before_beliefs_plays_nothing_again(tmp_path, monkeypatch, undrawn):
    monkeypatch.setattr(Threads, "submit", lambda *arguments: pytest.fail("it played"))
    out = shutil.copytree(KEPT / "tournament", tmp_path / "tournament")
    found = mc.tournament("gisborne", pool=LINEUP, games=6, out=out, **AS_KEPT).to_dict()
    assert found["ratings"][0]["win_share"]["estimate"] == pytest.approx(2 / 3)
