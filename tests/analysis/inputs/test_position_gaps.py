"""What a position leaves out, or the settings lack."""

import re

import numpy as np
import pytest
from support.positions import (
    TEXTS,
    check_nothing_is_lost_or_made,
    refused_or_playable,
    sampled,
    view_of,
)

import meeplecarlo as mc
from meeplecarlo.analysis.inputs import format_toml
from meeplecarlo.analysis.inputs.positions import read_position
from meeplecarlo.sim.games.survive import state as survive


@pytest.mark.parametrize(("name", "gap"), [("gisborne-position-1", "discards"), ("survive", "seen")])
def test_what_is_left_out_is_drawn_anew_for_each_sample(name, gap):
    found = read_position(TEXTS[name])
    states = [sampled(found, key) for key in range(10)]
    assert len({getattr(state, gap).tobytes() for state in states}) > 1
    for state in states:
        check_nothing_is_lost_or_made(found, state)
        assert (getattr(state, gap) >= getattr(found.state, gap)).all()


def hands(text):
    """Each sample's tiles in hand, by seat, terrain and back."""
    found = read_position(text)
    states = [sampled(found, key) for key in range(30)]
    for state in states:
        check_nothing_is_lost_or_made(found, state)
        assert [seat.held.tolist() for seat in state.seats] == state.hands[:4].sum(axis=2).tolist()
    return np.array([state.hands[:4] for state in states])


FORESTS_SINKING = TEXTS["survive"].replace("D4 D6 E5 E7 F5 F8 G3 G8 H9 I4 ", "E5 E7 F8 G8 H9 I4 ")


@pytest.mark.parametrize(
    ("yours", "rivals"),
    [
        ('"dolphin"', "2"),
        ('["Dolphin"]', '"2"'),
        ('"1 dolphin"', '"2 tiles"'),
        ('"dolphin"', '"?, ?"'),
        ('"a dolphin"', '"two"'),
    ],
)
def test_tiles_without_terrains_are_given_ones_that_fit(yours, rivals):
    drawn = hands(FORESTS_SINKING.replace('"beach wind"', yours).replace('"beach, beach"', rivals))
    assert (drawn.sum(axis=(2, 3)) == [0, 1, 2, 0]).all()
    assert (drawn[:, 1, :, survive.DOLPHIN].sum(axis=1) == 1).all()
    by_terrain = drawn.sum(axis=(0, 3))
    assert by_terrain[2, survive.BEACH] > by_terrain[2, survive.FOREST] > by_terrain[2, survive.MOUNTAIN] == 0


def test_a_terrain_that_is_named_is_kept_beside_one_that_is_not():
    text = FORESTS_SINKING.replace('"beach wind"', '"forest dolphin, repel whale"')
    drawn = hands(text.replace('"beach, beach"', '"2 beaches, 1"'))
    assert (drawn[:, 1, survive.FOREST, [survive.DOLPHIN, survive.REPEL_WHALE]] == 1).all()
    assert (drawn[:, 2, survive.BEACH].sum(axis=1) >= 2).all() and (drawn[:, 2].sum(axis=(1, 2)) == 3).all()


@pytest.mark.parametrize("typed", ['"beach, wind dolphin"', '"beach wind\\ndolphin"'])
def test_a_terrain_reaches_the_backs_after_it(typed):
    view = view_of(TEXTS["survive"].replace('"beach wind"', typed))
    assert view.hand[survive.BEACH, [survive.WIND, survive.DOLPHIN]].tolist() == [1, 1]


def test_a_laid_tile_that_the_settings_lack_takes_the_place_of_the_most_like_it(caplog):
    text = TEXTS["gisborne"].replace('".V..M..V."', '"..W.M..W."')
    view, usual = view_of(text), view_of(TEXTS["gisborne"])
    assert [at for at, space in enumerate(view.spaces) if space.terrain == mc.gisborne.WOLF] == [11, 16]
    assert (view.tiles_to_come, view.chips_in_stack) == (usual.tiles_to_come, usual.chips_in_stack)
    assert np.flatnonzero(view.tile_laid).tolist() == [0, 7, 9]
    assert caplog.messages == [
        'The laid tile "..W.M..W." is not in the settings. It takes the place of "W..M..W..".'
    ]
    refused_or_playable(text)


def test_a_whole_course_may_be_of_other_tiles():
    tiles = format_toml(["..M"] * 9 + ["S.."])
    text = re.sub(r"\ntiles = .*\nchips = .*", f"\ntiles = {tiles}", TEXTS["gisborne"])
    view = view_of(text)
    assert (len(view.spaces), view.tiles_to_come, view.spaces[36].terrain) == (40, 0, mc.gisborne.SWAMP)
    refused_or_playable(text)
