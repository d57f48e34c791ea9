"""What a position must say under the optional rules, and what it cannot."""

import re

import pytest
from support.positions import SMALL_ISLAND, reads_back, refused_or_playable, view_of

import meeplecarlo as mc
from meeplecarlo.sim.games.survive import state as s

HOUSE_ISLAND = SMALL_ISLAND | {
    "setup_start": "last",
    "turn_order": "snake",
    "first_turn_moves": [1, 0, 4],
    "tiles_per_turn": 3,
    "open_values": True,
    "volcanoes": 2,
    "ties": "most_saved",
    "backs": {
        land: dict.fromkeys(s.BACKS, 0) | backs
        for land, backs in {
            "beach": {"wind": 3, "blank": 1},
            "forest": {"volcano": 1, "wind": 1, "boat": 1},
            "mountain": {"blank": 1, "volcano": 1, "whale": 1},
        }.items()
    },
}
ISLAND = """
game = "survive"
you = 3
forest = "B4 B5"
mountain = "C2 C4"
boats = "A2"
[seat.1]
explorers = "1 B4"
[seat.2]
explorers = "5 B5, 1 safe"
[seat.3]
explorers = "5 C2"
tiles = "wind, wind"
[settings]
board = " x . . . .\\n. # # # # .\\n . # . # .\\n. . . . # X"
values = [1, 5]
boats.3 = [1, 0, 0]
turn_order = "snake"
open_values = true
tiles_per_turn = 2
volcanoes = 2
"""
ISLAND += "\n".join(
    f"backs.{land}.{back} = {counts.get(back, 0)}"
    for land, counts in {
        "beach": {"wind": 2, "blank": 1},
        "forest": {"volcano": 1, "blank": 1},
        "mountain": {"volcano": 1, "blank": 1},
    }.items()
    for back in s.BACKS
)
JETTY = """
game = "gisborne"
you = 1
hand = "gold 4"
order = [2, 3, 1]
seat.1 = { space = 0 }
seat.2 = { space = 2, cards = 3 }
seat.3 = { space = 0, cards = 5 }
settings.jetty_order = "random"
"""
AT_A_RIVER = """
game = "gisborne"
you = 1
decision = "discard"
hand = "gold 3 3 4 4"
order = [1, 3, 2]
seat.1 = { space = 2, played = "bronze 2" }
seat.2 = { space = 0, cards = 3, played = "gold 4", waiting = true }
seat.3 = { space = 0, cards = 3, played = "gold 3", waiting = true }
settings = { jetty_order = "shortest", course.start = ".|..M" }
"""


@pytest.mark.parametrize(
    ("game", "settings", "key"),
    [
        ("survive", HOUSE_ISLAND, "tiles_played"),
        ("survive", HOUSE_ISLAND, "last_turn"),
        ("gisborne", {"jetty_order": "random", "extra_cards": [1], "max_rounds": 2}, "order"),
        ("gisborne", {"jetty_order": "shortest", "course.start": "|.M", "max_rounds": 1}, "waiting"),
    ],
)
def test_positions_read_back_up_to_one_with_the_key(game, settings, key):
    for number in range(1, 30):
        decisions = mc.replay(
            game, players=3, policies="random", settings=settings, seed=1, number=number
        ).decisions
        if found := next((each for each in decisions if f"\n{key} = " in each.position()), None):
            for decision in [*decisions[::7], found]:
                reads_back(decision)
            return
    pytest.fail(f"no position has {key}")


def test_the_lost_have_the_open_values_that_are_left_over():
    view = view_of(ISLAND)
    values = [(one.owner, one.place, view.value[n]) for n, one in enumerate(view.explorers)]
    assert (view.turn, values[:4]) == (
        4,
        [(0, s.LOST, 5), (0, s.ON_LAND, 1), (1, s.ON_LAND, 5), (1, s.SAFE, 1)],
    )
    refused_or_playable(ISLAND)


def test_advice_takes_a_turns_tiles_as_one_plan_and_counts_a_tie_as_the_rules_do():
    """With no moves, only the handicap scores: all are level."""
    text = ISLAND.replace(", 1 safe", "") + '\nmoves = 0\nrange.wind = 1\nties = "later_seat"'
    options = mc.advise(text, policies="random", games=4, seed=1, workers=1).to_dict()["options"]
    assert {option["win_share"]["estimate"] for option in options} == {1}
    assert max(option["steps"].count("play the wind tile") for option in options) == 2


LATER = ISLAND.replace("B4 B5", "").replace("you = 3", "you = 1").replace('tiles = "wind, wind"', "")
MISTAKES = [
    (ISLAND, '"snake"', '"clockwise"', "turn 4, which is seat 1's"),
    (ISLAND, '"1 B4"', '"B4"', "line 8: with open_values every explorer needs its value"),
    (ISLAND, "1 safe", "5 safe", "seat 2 has too many explorers of value 5"),
    (ISLAND, "wind, wind", "blank", "a blank tile is shown to all, and is never held"),
    (ISLAND, "you = 3", "you = 3\ntiles_played = 2", "a turn allows 2 tiles"),
    (
        ISLAND,
        "you = 3",
        'you = 3\ndecision = "target"\nplaying = "wind"\ntiles_played = 1',
        "no more have sunk",
    ),
    (ISLAND + '\nsetup_start = "last"', "you = 3", "you = 3\nsetup_first = 1", "seat 3 begins the set-up"),
    (LATER, "you = 1", "you = 1", 'Name each one in "seen", as "forest volcano"'),
    (LATER, "you = 1", 'you = 1\nseen = "forest volcano, mountain volcano"', "2 volcanoes end the game"),
    (JETTY, "order = [2, 3, 1]", "", 'several pawns are on the jetty: give "order"'),
    (JETTY, "[2, 3, 1]", "[3, 2, 1]", "from front to back"),
    (JETTY, '"random"', '"seat"', "such as [2, 1, 3]"),
    (AT_A_RIVER, "[1, 3, 2]", "[1, 2, 3]", "the shorter play is ahead"),
]


@pytest.mark.parametrize(("text", "right", "wrong", "message"), MISTAKES, ids=[each[3] for each in MISTAKES])
def test_what_is_impossible_is_named(text, right, wrong, message):
    assert right in text
    with pytest.raises(mc.InputError, match=re.escape(message)):
        view_of(text.replace(right, wrong, 1))


def test_a_volcano_that_was_seen_counts_towards_the_end():
    text = LATER.replace("you = 1", 'you = 1\nseen = "forest volcano"')
    assert mc.survive.sinkings_left(view_of(text)) == 1.5
    refused_or_playable(text)


def test_a_first_turn_has_its_own_moves():
    text = ISLAND.replace("you = 3", 'you = 3\ndecision = "move"\nbeach = "B2"') + "\nfirst_turn_moves = "
    text = text.replace("wind, wind", "wind")
    assert view_of(text + "[1, 1, 5]").moves_left == 5
    with pytest.raises(mc.InputError, match="your first turn has no moves"):
        view_of(text + "[1, 1, 0]")


def test_the_order_on_the_jetty_is_read_and_not_needed_before_a_reveal_that_decides_it():
    assert view_of(JETTY).order[:3].tolist() == [1, 2, 0]
    assert view_of(AT_A_RIVER).order[:3].tolist() == [0, 2, 1]
    assert view_of(JETTY.replace("order = [2, 3, 1]", "").replace("random", "shortest")).order[0] == 1
