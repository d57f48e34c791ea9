from pathlib import Path

import pytest

import meeplecarlo as mc
from meeplecarlo.analysis.inputs.positions import read_position
from meeplecarlo.analysis.tournament.play import read_pool
from meeplecarlo.sim.engine.game import all_games
from meeplecarlo.sim.engine.loop import Mind, ask
from meeplecarlo.sim.engine.playthrough import Playthrough
from meeplecarlo.sim.games.gisborne.helpers import landing, terrain_at
from meeplecarlo.sim.games.gisborne.state import BEACH
from meeplecarlo.sim.policies.bots import Bots

every_game = pytest.mark.parametrize("game", all_games(), ids=lambda game: game.name)
# Seat 1 can reach the beach. With 1 point, the goal chip and its bonus, it loses there to 7 and a bonus.
LOST_ON_THE_BEACH = """
game = "gisborne"
you = 1
hand = "gold 4 4, bronze 1"
tiles = ["..M......", "goal"]
chips = { 11 = 3 }
settings.course = { tiles = ["..M......"], removed = 0 }
seat.1 = { space = 19, chips = [1] }
seat.2 = { space = 8, cards = 1, boxed = %d }
seat.3 = { space = 7, cards = 1 }
"""


def choice(name, playing):
    bots, mind, options = Bots(playing.game, playing.settings, playing.state), Mind(), playing.options()
    mind.bot = bots.address(playing.game.policies[name])
    return options[ask(mind, playing.view(), options)]


def runs_to_the_beach(name, rivals_points):
    position = read_position(LOST_ON_THE_BEACH % rivals_points)
    playing = Playthrough(position.game, position.settings, position.state)
    return terrain_at(playing.view(), landing(playing.view(), choice(name, playing))) == BEACH


def test_master_runs_to_the_beach_only_when_that_wins():
    assert runs_to_the_beach("expert", 7)
    assert (runs_to_the_beach("master", 7), runs_to_the_beach("master", 2)) == (False, True)


@every_game
def test_master_is_small_and_made_for_the_defaults_and_every_count_of_players(game):
    trained, limits = game.policies["master"].strategy.trained(), game.settings_type
    assert trained.settings == limits()
    assert trained.players == tuple(range(limits.min_players, limits.max_players + 1))
    assert (Path(mc.__file__).parent / "sim" / "games" / game.name / "master.npz").stat().st_size < 1_000_000
    assert "master" not in [policy.name for policy in read_pool(game)]


@every_game
def test_master_beats_expert(game):
    run = mc.simulate(game, policies="master,expert", games=1_200, seed=1)
    assert run.policies.filter(policy="master")["win_share_low"].item() > 0.25


def test_every_question_can_be_put_to_master(undrawn):
    few = {"games": 8, "seed": 1}
    position = mc.replay("gisborne", policies="master", seed=1).decision(5).position()
    results = [
        mc.simulate("gisborne", policies="search:policy=master:playouts=8,master", **few),
        mc.advise(position, policies="master", **few),
        mc.tournament("gisborne", pool="master,expert", **few),
        mc.worth("gisborne", policies="master", only="never_box", **few),
        mc.compare("gisborne", policies="master,expert", vary="max_play=4", **few),
    ]
    assert all("master" in result.command for result in results)
