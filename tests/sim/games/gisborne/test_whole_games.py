import pytest
from hypothesis import given, strategies as st
from support.following import check_compiled, examples, follow
from support.gisborne_extremes import EXTREMES
from support.gisborne_referee import GAME, Referee, games

from meeplecarlo.sim.games.gisborne.settings import GisborneSettings

seeds = st.integers(0, 2**63 - 1)


@examples(80)
@given(games(), seeds)
def test_the_engine_agrees_with_its_twin_at_every_step(game, seed):
    follow(Referee, *game, seed)


@pytest.mark.parametrize("players", [3, 4, 5])
def test_the_default_game_agrees_with_the_twin(players):
    assert not follow(Referee, GisborneSettings(), players, seed=players).tally.truncated


@examples(30)
@given(games(), seeds)
def test_the_compiled_engine_plays_as_python_does(game, seed):
    check_compiled(GAME, *game, seed)


@pytest.mark.parametrize("name", EXTREMES)
def test_the_extremes_that_the_settings_accept_can_be_played(name):
    settings = GisborneSettings(**EXTREMES[name])
    follow(Referee, settings, 5, seed=1)
    check_compiled(GAME, settings, 5, seed=1)
