import math

import numpy as np
import pytest

import meeplecarlo as mc
from meeplecarlo.analysis.balance.goals import read_targets
from meeplecarlo.analysis.balance.levers import GameLevers, Levers, handicap
from meeplecarlo.analysis.inputs.vary import read_axes
from meeplecarlo.sim.engine.game import find_game
from meeplecarlo.sim.engine.registry import GAME_NAMES, extra

GISBORNE = find_game("gisborne")


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        *((f"rounds={text}", ("rounds", 10, 12)) for text in ("10..12", "10-12", "10 to 12", "10\u201312")),
        (" Rounds = 10 ... 12 ", ("rounds", 10, 12)),
        ("rounds\uff1d\uff11\uff10..\uff11\uff12", ("rounds", 10, 12)),
        ({"rounds": (10, 12)}, ("rounds", 10, 12)),
        ({"rounds": (None, 12.5)}, ("rounds", -math.inf, 12.5)),
        ("margin=3..", ("margin", 3, math.inf)),
        ("winning_score=-5..-2", ("winning_score", -5, -2)),
        *((f"gold-share={text}", ("gold_share", 0.2, 0.3)) for text in ("20..30%", "20%-30%", ".2..0.3")),
        ("ties=..1%", ("ties", 0, 0.01)),
        ("gold=20..30%", ("gold_share", 0.2, 0.3)),
        *((f"seat_gap={text}", ("seat_gap", 0, 0.01)) for text in ("0..1 point", "..1%", "0..0.01")),
        (None, ("seat_gap", 0, 0.02)),
    ],
)
def test_a_target_is_read_as_people_write_it_and_written_back(given, expected):
    (target,) = read_targets(GISBORNE, given)
    assert (target.name, target.low, target.high) == expected
    assert read_targets(GISBORNE, target.written) == [target]


@pytest.mark.parametrize(
    ("text", "values", "misses"),
    [
        ("rounds=10..12", [11, 10, 14], [0, 1, 3]),
        ("rounds=..10", [2, 10, 12], [0, 1, 3]),
        ("ties=0..4%", [0, 0.04, 0.12], [0, 1, 3]),
    ],
)
def test_a_miss_is_1_at_the_edge_of_the_range(text, values, misses):
    assert read_targets(GISBORNE, text)[0].miss(np.array(values)[:, None]) == pytest.approx(misses)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"target": "round=10..12"}, 'Did you mean "rounds"'),
        ({"target": "rounds"}, "expected FIGURE=LOW..HIGH"),
        ({"target": "rounds=10"}, "expected a range"),
        ({"target": "rounds=.."}, "expected a range"),
        ({"target": "rounds=nan..3"}, "expected a range"),
        ({"target": "rounds=12..10"}, "low end must be below"),
        ({"target": "rounds=10..12%"}, "no share"),
        ({"target": "gold_share=20..30"}, "add %"),
        ({"target": "seat_gap=0..1"}, "add %: seat_gap=0..1%"),
        ({"target": "ties=-1..5%"}, "between 0 and 100%"),
        ({"target": "rounds<=12"}, "or =..12"),
        ({"target": ["rounds=1..2", "rounds=3..4"]}, "twice"),
        ({"target": 3}, "target takes"),
        ({"vary": "players=3,4"}, "a fix changes settings"),
        ({"vary": "river_limt=3..40"}, 'Did you mean "river_limit"'),
        ({"vary": "max_play=1..4000"}, "max_play=4000"),
        ({"vary": "max_play=1.5..4"}, "max_play=1.5"),
        ({"vary": "handicap=[0,0,0,1]", "players": "3,4"}, "seat 4, but there are 3"),
        ({"policies": "random,random,random,expert", "players": "3,4"}, "only 3 players"),
    ],
)
def test_bad_input_is_refused_before_anything_is_written(options, words, tmp_path):
    with pytest.raises(mc.InputError, match=words):
        mc.balance("gisborne", out=tmp_path / "out", **options)
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("name", GAME_NAMES)
def test_every_lever_of_a_game_can_be_played_or_is_the_standard_rule(name):
    game, own = find_game(name), extra(find_game(name), GameLevers)
    settings = game.settings_type()
    for players in range(settings.min_players, settings.max_players + 1):
        levers = Levers(game, settings, [players])
        for lever in own.for_seats(settings, players):
            levers.applied(lever.settings)
        kept = levers.of_game(for_seats=True, for_the_rest=True)
        assert (
            len({lever.text for lever in kept}) == len({str(lever.settings) for lever in kept}) == len(kept)
        )
        # Only gold's refill cannot be lowered, and a yes or no has one side that is the standard.
        passed_over = [each for each in own.for_the_rest(settings, players) if each not in kept]
        assert len(passed_over) == {"gisborne": 1, "survive": 3}[name]


def test_a_handicap_is_put_in_words():
    assert handicap([0, 2, 2, -1]).text == (
        "In the final scoring, players 2 and 3 gain 2 points and player 4 loses 1 point."
    )


def test_short_ranges_are_listed_in_the_games_words_and_long_ones_optimised():
    levers = Levers(GISBORNE, GISBORNE.settings_type(), [4])
    axes = read_axes({"camp_refill": "1..4", "river_limit": range(1, 31), "chips.goal": "40..1"}, grid=False)
    listed, dials = levers.of_user(axes)
    camping = {each.settings["camp_refill"]: each.text for each in listed if "camp_refill" in each.settings}
    assert (sorted(camping), camping[3]) == ([1, 3, 4], "After camping, draw 3 cards.")
    assert [each.lever_at([1.2] * len(each.ends)).settings for each in dials] == [
        {"river_limit": 30},
        {"chips.goal": 40},
        {"river_limit": 30, "chips.goal": 40},
    ]
    assert dials[2].lever_at(dials[2].first_point) is None


def test_a_lever_may_set_what_the_baseline_lacks():
    game = find_game("survive")
    (lever,), _ = Levers(game, game.settings_type(), [4]).of_user(read_axes("drop.4=[1,1]", grid=False))
    assert lever.settings == {"drop.4": [1, 1]}
