import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.following import check_compiled, examples, follow
from support.gisborne_referee import GAME, Referee, games

from meeplecarlo.sim.gisborne import limits
from meeplecarlo.sim.gisborne.settings import GisborneSettings
from meeplecarlo.sim.gisborne.state import COLOURS

seeds = st.integers(0, 2**63 - 1)


def cards(values, count, refill, colours=COLOURS):
    some = {"values": values, "counts": [count] * len(values), "refill": refill}
    return {colour: some if colour in colours else {"values": [], "counts": []} for colour in COLOURS}


LONGEST_COURSE = {
    "start": "|.|.|M" + "|." * 27 + "|",
    "tiles": ["|M|.>..<.....|"] * limits.MAX_TILES,
    "removed": 0,
    "goal": "." * 30,
}
EXTREMES = {
    "big hands on villages": {
        "max_play": 8,
        "start_hand": 22,
        "max_rounds": 2,
        "course": {"start": "V" * 40 + "M"},
    },
    "the most kinds": {"cards": cards([1, 2, 3, 4, 5], 6, 2), "max_play": 4, "start_hand": 15},
    "more holdings than menus": {
        "cards": cards([1, 2, 3], 40, 9),
        "max_play": 7,
        "start_hand": 24,
        "max_rounds": 5,
    },
    "the most cards, in the longest plays": {
        "cards": cards([1, limits.MAX_CARD_VALUE], limits.MAX_CARDS // 2, limits.MAX_DRAW, ["gold"]),
        "max_play": limits.MAX_PLAY,
        "start_hand": limits.MAX_DRAW,
        "camp_refill": limits.MAX_DRAW,
        "river_limit": limits.MAX_CARDS + 1,
        "bonus": {5: [limits.MAX_DRAW] * 5},
        "course": LONGEST_COURSE,
    },
    "the most tiles, spaces and chips": {
        "cards": cards([limits.MAX_CARD_VALUE], 100, 3, ["gold"]),
        "chips": {"start": 100, "goal": 100, "stack": [limits.MAX_CHIP_VALUE] * limits.MAX_CHIPS},
        "passed_chip_settles": False,
        "course": LONGEST_COURSE,
    },
    "one card": {"cards": cards([1], 1, 0, ["silver"]), "start_hand": 0, "max_rounds": 30},
    "no card is ever drawn": {"start_hand": 0, "camp_refill": 0, "max_rounds": 30},
}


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
