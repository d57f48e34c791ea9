import pytest
from hypothesis import given, strategies as st
from support.following import check_compiled, examples, follow
from support.survive_extremes import EXTREMES
from support.survive_referee import GAME, Referee, games

from meeplecarlo.sim.games.survive.settings import PRESETS, SurviveSettings

seeds = st.integers(0, 2**63 - 1)


@examples(60)
@given(games(), seeds)
def test_the_engine_agrees_with_its_twin_at_every_step(game, seed):
    follow(Referee, *game, seed)


@pytest.mark.parametrize(("players", "preset"), [(2, "default"), (6, "default"), (4, "rulebook")])
def test_the_presets_agree_with_the_twin(players, preset):
    assert follow(Referee, SurviveSettings(**PRESETS[preset]), players, seed=players).tally.turns >= 33


@examples(30)
@given(games(), seeds)
def test_the_compiled_engine_plays_as_python_does(game, seed):
    check_compiled(GAME, *game, seed)


@pytest.mark.parametrize("name", EXTREMES)
def test_the_extremes_that_the_settings_accept_can_be_played(name):
    players, given = EXTREMES[name]
    check_compiled(GAME, SurviveSettings(**given), players, seed=1, games=1)
