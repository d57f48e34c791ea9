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
from meeplecarlo.sim.games.survive.state import SWIMMING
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
# The shark can reach a swimmer of seat 1 at G7, who is alone there, or go elsewhere, or stay.
SHARK_NEAR_ITS_OWN = """
game = "survive"
you = 1
decision = "creature"
rolled = "shark"
beach = ""
forest = "D4 D6 E5 F5 G8 H9 I5 I7 J5 J6 J7"
mountain = "E4 F3 F4 F6 F9 G4 H8 H10"
boats = "K11 C1 B10 B1 H4"
creatures = "serpent K8 C11 G6 L1 L10, shark E8 H7 J10 F8, whale L8 A1 H5 E7"
seat.1.explorers = ["6 safe", "5 safe", "4 J1", "3 K3", "3 B8", "2 E7", "2 H9", "1 C4", "1 lost", "1 G7"]
seat.2.explorers = ["safe", "safe", "lost", "lost", "F9", "B7", "K4", "E3", "H5", "H6"]
seat.3.explorers = ["safe", "lost", "lost", "lost", "lost", "D1", "I7", "E9", "D5", "F7"]
seat.4.explorers = ["safe", "safe", "safe", "lost", "lost", "I2", "boat H4", "F6", "G5", "I6"]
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


def feeds_the_shark_its_own(name):
    position = read_position(SHARK_NEAR_ITS_OWN)
    playing = Playthrough(position.game, position.settings, position.state)
    own = {each.hex for each in playing.view().explorers if (each.owner, each.place) == (0, SWIMMING)}
    return choice(name, playing).target in own


def test_master_moves_no_shark_onto_its_own_lone_swimmer(monkeypatch):
    # The lists are in the order of placing of a real game, by which expert judges its rivals' explorers.
    monkeypatch.setattr("meeplecarlo.sim.games.survive.position._Builder._likely_order", lambda *typed: 0)
    assert (feeds_the_shark_its_own("expert"), feeds_the_shark_its_own("master")) == (True, False)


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
