"""Features are worked out in plain Python here, where every index and overflow is checked."""

import random
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, strategies as st
from support import gisborne_extremes, gisborne_referee, survive_extremes, survive_referee
from support.following import examples
from support.guess import GUESS
from support.networks import random_network
from support.pig import PIG

from meeplecarlo.sim.engine.features import feature_names
from meeplecarlo.sim.engine.game import find_game
from meeplecarlo.sim.engine.loop import Mind
from meeplecarlo.sim.engine.playthrough import deal
from meeplecarlo.sim.kernels.kernel import address_of
from meeplecarlo.sim.kernels.structs import as_array, bytes_of
from meeplecarlo.sim.learning.generic_features import features_of
from meeplecarlo.sim.learning.learned import trained_policy
from meeplecarlo.sim.learning.trained import Trained
from meeplecarlo.sim.native.calls import call
from meeplecarlo.sim.policies.bots import entry_of, params_layout

GISBORNE, SURVIVE = find_game("gisborne"), find_game("survive")


def thought_of(policy, playing, compiled):
    """The choice, and all that the desk holds afterwards."""
    strategy, mind, params = policy.strategy, Mind(), params_layout(playing.game, policy.strategy)()
    desk = strategy.workspace(playing.game, playing.state, playing.settings)
    params.workspace, arguments = address_of(desk), (playing.view(), playing.options(), params)
    if compiled:
        choice = call(entry_of(playing.game, strategy).address, (*arguments, mind))
    else:
        choice = strategy.function(*arguments, mind.rng)
    return choice, vars(desk)["rows"]


def any_policy(game, settings, players):
    return trained_policy(game, Trained(random_network(game), settings, (players,)))


def check_play(game, settings, players, key, checks=1, moves=250):
    """At some decisions of each kind, Python and machine code must agree to the bit."""
    playing, rng, policy = (
        deal(game, settings, players, key),
        random.Random(key),
        any_policy(game, settings, players),
    )
    seen = []
    while not playing.state.over and moves:
        options, kind, moves = playing.options(), playing.state.decision, moves - 1
        if 1 < len(options) < 400 and seen.count(kind) < checks and (kind not in seen or rng.random() < 0.2):
            seen.append(kind)
            (choice, rows), (again, plain) = (
                thought_of(policy, playing, compiled) for compiled in (True, False)
            )
            assert 0 <= choice == again < len(options)
            for name in ("thoughts", "candidates", "odds"):
                assert bytes_of(rows[name]).tobytes() == bytes_of(plain[name]).tobytes(), name
            assert np.isfinite(as_array(rows["odds"])["score"]).all()
        playing.apply(rng.choice(options))
    return seen


@pytest.mark.parametrize("game", [GISBORNE, SURVIVE, PIG, GUESS], ids=lambda game: game.name)
def test_python_and_machine_code_think_alike(game):
    players = game.settings_type.max_players
    assert len(check_play(game, game.settings_type(), players, key=1, checks=4, moves=400)) > 0


@examples(25)
@given(gisborne_referee.games(), st.integers(0, 99))
def test_gisborne_is_described_under_any_settings(table, key):
    check_play(GISBORNE, *table, key, checks=3)


@examples(20)
@given(survive_referee.games(), st.integers(0, 99))
def test_survive_is_described_under_any_settings(table, key):
    check_play(SURVIVE, *table, key)


@pytest.mark.parametrize("name", gisborne_extremes.EXTREMES)
def test_gisborne_is_described_at_its_limits(name):
    check_play(
        GISBORNE, GISBORNE.settings_type(**gisborne_extremes.EXTREMES[name]), 5, key=1, checks=2, moves=40
    )


def test_survive_is_described_with_the_most_explorers():
    players, settings = survive_extremes.EXTREMES["the most explorers"]
    assert len(check_play(SURVIVE, SURVIVE.settings_type(**settings), players, key=1, moves=520)) > 3


def told(playing):
    """The features that are not 0: of the situation, and then of each option."""
    game, features = playing.game, features_of(playing.game)
    _, rows = thought_of(any_policy(game, playing.settings, playing.state.players), playing, compiled=False)
    values = as_array(rows["thoughts"])["situation"][0], *as_array(rows["candidates"])["features"]
    layouts = [features.situation, *[features.candidate] * len(playing.options())]
    return [
        {name: value for name, value in zip(feature_names(layout), row.tolist(), strict=True) if value}
        for layout, row in zip(layouts, values, strict=False)
    ]


def test_generic_features_are_the_view_from_ones_own_seat_and_what_an_option_changes():
    playing = deal(PIG, PIG.settings_type(), 2, 1)
    playing.state.seat, playing.state.at_stake, playing.state.banked[:] = 1, 12, (30, 7)
    situation, hold, roll = told(playing)
    assert situation == {
        **dict.fromkeys(["always", "decision[0]", "seat[1]", "players[2]"], 1),
        **{"score[0]": 7, "score[1]": 30, "lead": -23},
        **{"seen.goal": 100, "seen.at_stake": 12, "seen.banked[0]": 7, "seen.banked[1]": 30},
    }
    changes = {"scores[0]": 12, "change.at_stake": -12, "change.banked[0]": 12}
    assert hold == {"option.kind": 1, "kind.kind=1": 1, **changes}
    assert roll["kind.kind=0"] == 1


def test_generic_features_show_neither_a_secret_nor_what_lies_past_the_end_of_a_list():
    playing = deal(GUESS, GUESS.settings_type(), 2, 1)
    playing.apply(playing.options()[0])
    before = told(playing)
    assert (before[0]["seen.hand[0].rank"], "seen.hand[1].rank" in before[0]) == (88, False)
    playing.state.secrets[0] = 5
    assert told(playing) == before


@pytest.mark.parametrize("game", [GISBORNE, SURVIVE], ids=lambda game: game.name)
def test_a_large_game_has_generic_features_too(game):
    playing = deal(replace(game, features=None), game.settings_type(), 4, 1)
    situation, first, *others = told(playing)
    assert len(situation) > 10
    assert first != others[-1]


@pytest.mark.parametrize("game", [GISBORNE, SURVIVE, PIG], ids=lambda game: game.name)
def test_no_two_features_share_a_name(game):
    for layout in (features_of(game).situation, features_of(game).candidate):
        names = list(filter(None, feature_names(layout)))
        assert len(set(names)) == len(names) > 10
