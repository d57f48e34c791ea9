"""The set-up (S1 to S5), what a player knows (S17, S18), and the facts of the default game."""

from collections import Counter

import numpy as np
import pytest
from scipy.stats import chisquare
from support.structs import as_data
from support.survive import GAME, dealt, position

from meeplecarlo.sim.games.survive import state as s
from meeplecarlo.sim.games.survive.settings import PRESETS, SurviveSettings
from meeplecarlo.sim.play.match import Match


def play_while(game, *decisions):
    """Take the first option of each such decision, and list who was asked."""
    seats = []
    while game.asked()[1] in decisions:
        seats.append(game.state.seat)
        game.apply(game.options()[0])
    return seats


def tiles_of(game):
    hexes = enumerate(game.state.hexes)
    return [(here.terrain, game.state.back[at]) for at, here in hexes if here.terrain > s.SEA]


def test_s1_the_same_forty_tiles_are_shuffled_onto_the_island():
    first, second = tiles_of(dealt(key=1)), tiles_of(dealt(key=2))
    assert first != second
    assert sorted(first) == sorted(second)
    assert Counter(terrain for terrain, _ in first) == {s.BEACH: 16, s.FOREST: 16, s.MOUNTAIN: 8}
    assert first.count((s.MOUNTAIN, s.VOLCANO)) == 1


def test_s1_the_default_board_has_five_serpents_and_eight_exits():
    game = dealt()
    assert game.creatures("serpent") == "B1 C11 G6 K1 L10"
    assert sum(here.exit_distance == 0 for here in game.state.hexes) == 8


@pytest.mark.parametrize(
    ("players", "values"),
    [(2, "11111122223333445566"), (3, "1112233456"), (4, "1112233456"), (5, "11223456"), (6, "1123456")],
)
def test_s2_each_player_has_the_values_less_those_dropped(players, values):
    assert "".join(dealt(players).choices()) == values


@pytest.mark.parametrize(
    ("players", "explorers", "boats"), [(2, 40, 8), (3, 30, 6), (4, 40, 8), (5, 40, 8), (6, 42, 8)]
)
def test_s2_s5_explorers_and_boats_by_player_count(players, explorers, boats):
    game = dealt(players)
    play_while(game, "pick", "place", "moor")
    assert (sum(here.standing for here in game.state.hexes), len(game.state.boats)) == (explorers, boats)


def test_s3_any_seat_may_begin_the_set_up_unless_it_is_fixed():
    assert {dealt(key=key).state.seat for key in range(20)} == {0, 1, 2, 3}
    assert {dealt(key=key, setup_start="first").state.seat for key in range(8)} == {0}


@pytest.mark.parametrize("key", range(3))
def test_s3_the_set_up_runs_in_seat_order_and_seat_1_begins_the_play(key):
    game = dealt(3, key)
    first = game.state.seat
    assert play_while(game, "pick", "place") == [(first + step // 2) % 3 for step in range(60)]
    play_while(game, "moor")
    assert game.asked() == (0, "tile")


def test_s4_an_explorer_is_picked_and_then_put_on_an_empty_tile():
    game = dealt(setup_start="first").play("6")
    assert (game.asked(), len(game.choices())) == ((0, "place"), 40)
    game.play("D4", "1")
    assert (game.explorers(0), len(game.choices()), "D4" in game.choices()) == ("6 on D4", 39, False)


def test_s4_with_no_empty_tile_it_joins_a_single_explorer_of_another_colour():
    game = dealt(6, setup_start="first")
    for _ in range(80):
        game.apply(game.options()[0])
    for seat, allowed in ((4, 40 - 6), (5, 40 - 6 - 1)):
        game.apply(game.options()[0])
        owners = [[one.owner for one in game.state.explorers if one.hex == o.target] for o in game.options()]
        assert (game.asked(), len(owners)) == ((seat, "place"), allowed)
        assert all(len(there) == 1 and there != [seat] for there in owners)
        game.apply(game.options()[0])


def test_s5_a_boat_goes_beside_a_tile_where_there_is_no_boat_or_serpent():
    game = dealt()
    play_while(game, "pick", "place")
    berths = game.choices()
    assert (len(berths), "G6" in berths) == (28, False)
    assert game.play(berths[0]).choices() == berths[1:]


@pytest.mark.parametrize(
    ("players", "order", "positions"),
    [
        (4, "snake", [1, 2, 3, 4, 4, 3, 2, 1]),
        (4, "clockwise", [1, 2, 3, 4, 1, 2, 3, 4]),
        (5, "snake", [1, 2, 3, 4, 5, 5, 4, 3]),
        (2, "snake", [1, 2, 2, 1, 1, 2, 2, 1]),
    ],
)
def test_s5_boats_are_placed_in_passes(players, order, positions):
    game = dealt(players, key=3, boat_order=order)
    first = play_while(game, "pick", "place")[0]
    assert [(seat - first) % players + 1 for seat in play_while(game, "moor")] == positions


def test_the_rulebook_preset_gives_two_players_one_colour_and_two_boats_each():
    game = dealt(2, **PRESETS["rulebook"])
    assert len(play_while(game, "pick", "place")) == 2 * 20
    assert play_while(game, "moor") == [0, 1, 0, 1]


def test_s17_a_player_sees_their_own_values_and_hand_and_the_terrain_of_other_hands():
    view = position(["6 on B1", "6 safe"], hands=[["wind"], ["forest dolphin"]]).view()
    assert view.value[:2].tolist() == [6, s.UNKNOWN]
    assert (view.hand.sum(), view.hand[s.BEACH, s.WIND], view.seats[1].held[s.FOREST]) == (1, 1, 1)


def test_s17_a_player_sees_no_unsunk_back_and_no_other_colours_value():
    one = position(["1 on B1", "6 safe, 1 lost"], backs={"B2": "shark", "B3": "boat"})
    other = position(["1 on B1", "1 safe, 6 lost"], backs={"B2": "boat", "B3": "shark"})
    assert as_data(one.view()) == as_data(other.view())


def test_s17_backs_that_took_effect_or_were_played_are_seen():
    game = position(["1 in A4", ""], backs={"B1": "whale"}, hands=[["forest dolphin"]], decision="tile")
    seen = game.play("dolphin", "A4 A3", "pass", "B1").view().seen
    assert (seen.sum(), seen[s.FOREST, s.DOLPHIN], seen[s.BEACH, s.NEW_WHALE]) == (2, 1, 1)


def remembered(recall, key):
    """The values that seat 0 knows at the end of the set-up, and a turn later."""
    game = dealt(2, key)
    GAME.equip(game.state, 0, [recall])
    play_while(game, "pick", "place", "moor")
    known = game.view().value[:20].tolist()
    assert all(value in (s.UNKNOWN, game.state.true_value[index]) for index, value in enumerate(known))
    while game.state.turn < 3:
        game.apply(game.options()[0])
    assert game.view().value[:20].tolist() == known
    return 20 - known.count(s.UNKNOWN)


def test_s18_each_value_is_remembered_with_the_chance_recall_drawn_once():
    assert (remembered(1.0, 0), remembered(0.0, 0)) == (20, 0)
    assert 34 <= sum(remembered(0.25, key) for key in range(10)) <= 66  # 50, within 2.6 standard deviations


@pytest.mark.parametrize("policy", ["random", "beeline"])
def test_a_default_game_lasts_33_to_40_turns_each_equally_likely(policy):
    turns = Match(GAME, SurviveSettings(), (GAME.policies[policy],) * 4, seed=1).play(0, 2000)["turns"]
    lengths, counts = np.unique(turns, return_counts=True)
    assert lengths.tolist() == list(range(33, 41))
    assert chisquare(counts).pvalue > 0.001
