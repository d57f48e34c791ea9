import itertools
import pickle

import pytest
from pydantic import ValidationError

from meeplecarlo.sim.errors import InputError
from meeplecarlo.sim.games.gisborne.board import Tile, parse_tile
from meeplecarlo.sim.games.gisborne.settings import GisborneSettings

NO_CARDS = {"values": [], "counts": []}
FIVE_KINDS = {"values": [1, 2, 3, 4, 5], "counts": [20] * 5}


def every_colour(colour):
    return dict.fromkeys(("bronze", "silver", "gold"), colour)


def test_the_defaults_are_the_published_game():
    settings = GisborneSettings()
    assert [sum(colour.counts) for _, colour in settings.cards] == [50, 40, 32]
    assert len(settings.course.tiles) == len(settings.chips.stack) == 10
    for players in (3, 4, 5):
        settings.check_players(players)


def test_a_table_given_in_part_keeps_its_other_defaults():
    settings = GisborneSettings(cards={"gold": {"refill": 1}}, bonus={"4": [1, 1, 1, 1]})
    assert (settings.cards.gold.values, settings.cards.gold.refill) == ((3, 4), 1)
    assert settings.bonus == {3: (3, 2, 2), 4: (1, 1, 1, 1), 5: (3, 2, 1, 1, 2)}
    assert pickle.loads(pickle.dumps(settings)) == settings
    assert GisborneSettings(**settings.model_dump(mode="json")) == settings


def test_rivers_lie_between_spaces_or_at_an_edge():
    assert parse_tile("|.M|>><|") == Tile(".M>><", (0, 2, 5))


def test_most_plays_equals_a_count_by_enumeration():
    settings = GisborneSettings(max_play=4, cards={"bronze": {"counts": [1, 3]}, "gold": NO_CARDS})
    plays = itertools.product(*(range(count + 1) for count in (1, 3, 20, 20)))
    assert settings.most_plays() == sum(1 <= sum(play) <= 4 for play in plays)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"course": {"start": "...."}}, "needs a map space"),
        ({"course": {"goal": "|"}}, "at least one space"),
        ({"course": {"goal": "MM"}}, "at most one"),
        ({"course": {"goal": "<.>"}}, "without an end"),
        ({"course": {"goal": ".||."}}, "two rivers"),
        ({"course": {"goal": ".w."}}, "capital"),
        ({"course": {"goal": "." * 1500}}, "limit is 1,500"),
        ({"course": {"removed": 11}}, "lists only 10"),
        ({"cards": {"gold": {"values": [3, 3]}}}, "only once"),
        ({"cards": {"gold": {"values": [3]}}}, "one count"),
        ({"cards": {"gold": {"counts": [1000, 1000]}}}, "has 2,090"),
        ({"cards": every_colour(NO_CARDS)}, "has 0"),
        ({"cards": every_colour(FIVE_KINDS), "max_play": 7}, "170,543 different plays"),
        ({"swamp_divisor": 0}, "swamp_divisor"),
        ({"river_limit": 0}, "river_limit"),
        ({"chips": {"stack": [0]}}, "stack"),
    ],
)
def test_what_cannot_be_played_is_refused(changes, cause):
    with pytest.raises(ValidationError, match=cause):
        GisborneSettings(**changes)


@pytest.mark.parametrize(
    ("changes", "fits", "refused", "cause"),
    [
        ({}, 3, 2, "Gisborne is for 3 to 5 players, not 2"),
        ({"bonus": {4: [3, 2]}}, 3, 4, "each of the 4 ranks"),
        ({"start_hand": 30}, 4, 5, "takes 150 cards"),
        ({"handicap": [0, 0, 0, 1, 0, 0]}, 4, 3, "1 for seat 4"),
    ],
)
def test_settings_may_fit_some_player_counts_only(changes, fits, refused, cause):
    settings = GisborneSettings(**changes)
    settings.check_players(fits)
    with pytest.raises(InputError, match=cause):
        settings.check_players(refused)
