from collections import Counter

import pytest
from support.gisborne import HAND, dealt, position
from support.structs import as_data

from meeplecarlo.sim.games.gisborne.state import BEACH, JETTY, MAP, SWAMP, VILLAGE, WOLF

NO_BONUS = {3: [0, 0, 0]}
CAMP = ("camp", "camp")


def deck_of(count):
    """A deck of nothing but bronze 1s."""
    none = {"values": [], "counts": []}
    return {"bronze": {"values": [1], "counts": [count]}, "silver": none, "gold": none}


def near_the_beach(pawns=(3, 2, 1), **more):
    """Spaces 1 to 4 are laid, the goal tile is space 5, and the beach is 6."""
    return position("...M", pawns, tiles=[], goal=".", **more)


def test_g1_only_the_start_tile_is_laid():
    game = dealt()
    assert game.laid() == 8
    assert game.state.spaces[6].terrain == MAP
    assert game.state.tiles_to_come == 10  # nine of the ten, then the goal tile


def test_g1_any_tile_may_be_removed_and_the_rest_come_in_any_order_before_the_goal():
    courses = set()
    for key in range(40):
        course = {"start": "M", "tiles": ["V", "S", "W"], "removed": 1, "goal": "M"}
        cards = deck_of(30) | {"bronze": {"values": [9], "counts": [30]}}
        game = dealt(key=key, course=course, cards=cards).play("bronze 9", *CAMP)
        jetty, start, *middle, goal, beach = (space.terrain for space in game.state.spaces)
        assert (jetty, start, goal, beach) == (JETTY, MAP, MAP, BEACH)
        courses.add(tuple(middle))
    terrains = (VILLAGE, SWAMP, WOLF)
    assert courses == {(first, second) for first in terrains for second in terrains if first != second}


def test_g2_the_start_chip_lies_on_the_map_space_and_the_goal_chip_on_the_beach():
    assert dealt().lying() == {6: 1}
    assert dealt(chips={"start": 7}).lying() == {6: 7}
    assert near_the_beach().play("bronze 2", *CAMP).lying() == {6: 4}


def test_g2_the_stack_is_shuffled():
    games = (position("M", tiles=[".M"], stack=[1, 2, 3], key=key) for key in range(20))
    assert {game.play("bronze 2", *CAMP).lying()[3] for game in games} == {1, 2, 3}


@pytest.mark.parametrize("players", [3, 4, 5])
def test_g3_all_start_on_the_jetty_with_the_lower_seat_ahead(players):
    game = dealt(players)
    assert game.pawns() == [0] * players
    assert game.order() == list(range(players))


def test_g4_each_is_dealt_a_starting_hand():
    game = dealt(4)
    assert [game.hand_size(seat) for seat in range(4)] == [5] * 4
    assert game.state.deck_size == 50 + 40 + 32 - 20
    assert game.hand(0) != dealt(4, key=1).hand(0)


def test_g4_hands_have_no_limit():
    assert dealt().play(*["camp"] * 3 * 15).hand_size(0) == 35


def test_g5_a_play_is_camp_or_cards_of_one_colour():
    choices = position(hands=["bronze 1 1 2 + gold 4"]).choices()
    bronze = ["bronze 1", "bronze 1 1", "bronze 1 1 2", "bronze 1 2", "bronze 2"]
    assert sorted(choices) == [*bronze, "camp", "gold 4"]


def test_g5_a_play_has_at_most_max_play_cards():
    assert max(option.cards for option in position(hands=["bronze 1 1 1 1 2 2 2"]).options()) == 5
    assert sorted(position(hands=["gold 3 4"], max_play=1).choices()) == ["camp", "gold 3", "gold 4"]


def test_g5_a_pawn_on_a_village_may_mix_colours():
    game = position("V", [1, 0, 0], hands=["bronze 1 + gold 4"])
    assert sorted(game.choices()) == ["bronze 1", "bronze 1 + gold 4", "camp", "gold 4"]


def test_g5_an_empty_hand_must_camp():
    assert position(hands=[""]).choices() == ["camp"]


def test_g5_nothing_moves_until_all_have_chosen():
    game = position().play("gold 4", "gold 3")
    assert game.pawns() == [0, 0, 0]
    assert game.play("camp").pawns() == [4, 3, 0]


def test_g6_the_front_pawn_moves_first():
    game = position(pawns=[1, 2, 0]).play("gold 4", "gold 3", "camp")
    assert game.pawns() == [6, 5, 0]


def test_g6_the_order_is_that_of_the_reveal():
    game = position(pawns=[3, 2, 1]).play("bronze 1", "silver 2 3", "silver 3 3")
    assert game.pawns() == [4, 7, 8]
    assert game.order() == [2, 1, 0]


def test_g7_camp_stays_keeps_every_card_and_draws_two():
    game = position(pawns=[2, 0, 0]).play("camp", *CAMP)
    assert (game.pawns(), game.hand_size(0), game.state.discard_size) == ([2, 0, 0], 9 + 2, 0)
    assert game.state.tally.camps == 3


def test_g7_nothing_on_the_space_takes_effect():
    game = position("WV", [1, 2, 0], chips=[[2]], camp_refill=3).play("camp", *CAMP)
    assert (game.chips(0), game.hand_size(1)) == ([2], 9 + 3)


@pytest.mark.parametrize(
    ("play", "cards", "distance", "drawn"),
    [("silver 2 3 3", 3, 8, 1), ("bronze 1 1 1", 3, 3, 2), ("gold 3 4", 2, 7, 0)],
)
def test_g8_g15_a_play_moves_its_sum_and_draws_by_its_colour(play, cards, distance, drawn):
    game = position().play(play, *CAMP)
    assert game.pawns() == [distance, 0, 0]
    assert (game.hand_size(0), game.state.discard_size) == (9 - cards + drawn, cards)


@pytest.mark.parametrize(("divisor", "distance"), [(1, 7), (2, 3), (3, 2)])
def test_g8_a_move_from_a_swamp_is_divided_and_rounded_down(divisor, distance):
    game = position("S........", [1, 0, 0], swamp_divisor=divisor).play("gold 3 4", *CAMP)
    assert game.pawns()[0] == 1 + distance


def test_g8_swamps_on_the_way_do_not_slow():
    assert position("SSSS").play("gold 4", *CAMP).pawns()[0] == 4


def test_g8_at_distance_zero_the_card_is_spent_and_the_refill_drawn():
    game = position("S|.", [1, 0, 0]).play("bronze 1", *CAMP)
    assert (game.pawns()[0], game.hand_size(0), game.state.discard_size) == (1, 9 - 1 + 2, 1)
    assert game.state.tally.bumps == 0


def test_g9_occupied_spaces_count_as_steps():
    assert position(pawns=[0, 1, 2]).play("gold 3", *CAMP).pawns() == [3, 1, 2]


def test_g9_a_bump_goes_on_until_a_space_is_free():
    game = position(pawns=[0, 1, 2]).play("bronze 1", *CAMP)
    assert (game.pawns(), game.state.tally.bumps) == ([3, 1, 2], 2)


def test_g9_a_shortcut_is_taken_only_by_ending_on_its_entrance():
    assert position(".>..<.<").play("bronze 2", *CAMP).pawns()[0] == 5
    assert position(".>..<.<").play("gold 3", *CAMP).pawns()[0] == 3


def test_g9_bumps_and_shortcuts_chain():
    game = position(".>.<>.<.", [0, 1, 4]).play("bronze 1", *CAMP)
    assert (game.pawns()[0], game.state.tally.bumps, game.state.tally.shortcuts) == (7, 2, 2)


def test_g9_anything_past_the_goal_tile_is_the_beach():
    assert near_the_beach().play("silver 2 3 3", *CAMP).pawns()[0] == 6


def test_g10_a_move_onto_the_last_laid_space_lays_nothing():
    assert position("M..", [2, 0, 0]).play("bronze 1", *CAMP).laid() == 3


def test_g10_tiles_are_laid_as_far_as_the_pawn_goes_while_chips_last():
    game = position("M", tiles=["M."] * 5, stack=[2, 2]).play("gold 3 4", *CAMP)
    assert (game.laid(), game.lying()) == (7, {2: 2, 4: 2})


def test_g10_a_new_chip_is_there_before_the_pawn_arrives():
    assert position("M", tiles=[".M"], stack=[3]).play("gold 3", *CAMP).chips(0) == [3]


def test_g10_a_tile_without_a_map_space_takes_no_chip():
    game = position("M", tiles=["...."], stack=[3]).play("gold 3", *CAMP)
    assert (game.lying(), game.state.chips_in_stack) == ({}, 1)


def test_g11_a_river_costs_cards_one_at_a_time_before_the_refill():
    game = position("|..", hands=["bronze 1 1 2 + silver 2 + gold 3 3"]).play("bronze 1", *CAMP)
    assert game.asked() == (0, "discard")
    assert game.choices() == ["discard bronze 1", "discard bronze 2", "discard silver 2", "discard gold 3"]
    assert game.play("discard gold 3").hand(0) == "bronze 1 2 + silver 2 + gold 3"
    game.play("discard bronze 2")
    assert (game.asked(), game.hand_size(0), game.state.tally.river_discards) == ((0, "play"), 3 + 2, 2)


def test_g11_three_cards_and_the_camp_card_cross_freely():
    assert position("|..", hands=["bronze 1 1 1 1"]).play("bronze 1", *CAMP).asked() == (0, "play")


@pytest.mark.parametrize(
    ("course", "pawns", "decision"),
    [
        (".|..", [0, 0, 0], "play"),
        ("|..", [1, 0, 0], "play"),
        (".|..", [0, 1, 0], "discard"),
        (">.|.<", [0, 0, 0], "discard"),
    ],
    ids=["stopping short", "already across", "by a bump", "by a shortcut"],
)
def test_g11_what_counts_as_crossing(course, pawns, decision):
    assert position(course, pawns).play("bronze 1", *CAMP).asked() == (0, decision)


def test_g12_chips_behind_every_pawn_go_to_the_mover_rearmost_first():
    game = position(pawns=[0, 8, 9], lying={1: 3, 2: 1, 5: 2}).play("gold 4", *CAMP)
    assert (game.chips(0), game.lying(), game.state.tally.chips_passed) == ([3, 1], {5: 2}, 2)


def test_g12_a_chip_stays_while_any_pawn_is_behind_it():
    assert position(pawns=[0, 8, 0], lying={1: 3}).play("gold 4", *CAMP).lying() == {1: 3}


def test_g13_a_pawn_that_ends_on_a_chip_takes_it_and_a_settlement_is_due():
    game = position(lying={6: 2}).play("silver 3 3", *CAMP)
    assert (game.chips(0), game.hand_size(0), game.asked()) == ([2], 9 - 2 + 1, (0, "box"))
    assert game.state.tally.chips_landed == 1


def test_g13_a_bump_onto_a_chip_takes_it():
    assert position(pawns=[0, 1, 0], lying={2: 3}).play("bronze 1", *CAMP).chips(0) == [3]


def test_g13_only_the_first_on_the_beach_takes_the_goal_chip():
    game = near_the_beach().play("gold 4", "gold 4", "camp")
    assert (game.pawns(), game.chips(0), game.chips(1)) == ([6, 6, 1], [4], [])


@pytest.mark.parametrize(("takes", "left"), [("lowest", [3, 2]), ("highest", [1, 2]), ("latest", [3, 1])])
def test_g14_a_wolf_takes_one_chip(takes, left):
    game = position("W", chips=[[3, 1, 2]], wolf_takes=takes).play("bronze 1", *CAMP)
    assert (game.chips(0), game.lying(), game.state.tally.chips_lost) == (left, {}, 1)


def test_g14_a_bump_onto_a_wolf_on_a_new_tile_costs_a_chip():
    game = position("M..", [0, 3, 0], tiles=["W.."], chips=[[1, 3]]).play("gold 3", *CAMP)
    assert (game.pawns()[0], game.chips(0)) == (4, [3])


def test_g14_a_chip_just_taken_can_be_lost_and_still_settles():
    game = position(".W...", [0, 4, 5], lying={1: 3}).play("bronze 2", *CAMP)
    assert (game.chips(0), game.asked()) == ([], (2, "box"))


def test_g14_boxed_cards_are_safe():
    game = position("W", boxed=[2]).play("bronze 1", *CAMP)
    assert (game.state.seats[0].boxed, game.state.tally.chips_lost) == (2, 0)


@pytest.mark.parametrize("play", ["bronze 1", "gold 4"])
def test_g15_a_turn_begun_on_a_village_draws_the_village_refill(play):
    assert position("V.....", [1, 0, 0]).play(play, *CAMP).hand_size(0) == 9 - 1 + 1


def test_g15_ending_on_a_village_changes_nothing():
    assert position("V").play("bronze 1", *CAMP).hand_size(0) == 9 - 1 + 2


@pytest.mark.parametrize(("settles", "settlements"), [(True, 3), (False, 2)])
def test_g16_each_chip_of_the_round_brings_a_settlement(settles, settlements):
    game = position(pawns=[9, 8, 0], lying={1: 1, 2: 1, 10: 1}, passed_chip_settles=settles)
    game.play("bronze 1", "camp", "bronze 2").play(*["box 3", "box 0"] * settlements)
    assert (game.asked(), game.state.seats[0].boxed) == ((0, "play"), 3 * settlements)


def test_g17_the_leader_boxes_three_and_the_last_takes_two_in_hand():
    game = position(pawns=[0, 2, 1], lying={3: 1}).play("gold 3", *CAMP)
    assert (game.asked(), game.choices()) == ((0, "box"), ["box 0", "box 1", "box 2", "box 3"])
    hand = game.hand(0)
    assert game.play("box 3").asked() == (1, "box")
    assert game.play("box 1").asked() == (0, "play")
    assert [seat.boxed for seat in game.state.seats] == [3, 1, 0]
    assert (game.hand(0), game.hand_size(1), game.hand_size(2)) == (hand, 11 + 1, 11 + 2)
    assert game.state.tally.cards_boxed == 4


@pytest.mark.parametrize("bonus", [[3, 2, 2], [3, 2, 1, 2], [3, 2, 1, 1, 2]])
def test_g17_the_bonus_goes_by_rank(bonus):
    others = len(bonus) - 1
    game = position(pawns=[0] * len(bonus), hands=["gold 3"] * len(bonus), lying={3: 1}, camp_refill=0)
    game.play("gold 3", *["camp"] * others, *["box 0"] * others)
    assert [game.hand_size(seat) - (seat > 0) for seat in range(len(bonus))] == bonus


def test_g17_no_more_is_due_than_the_piles_hold():
    cards = deck_of(2)
    cards["bronze"]["refill"] = 0
    game = position(hands=["bronze 1", "", ""], lying={1: 1}, cards=cards, camp_refill=0)
    assert game.play("bronze 1", *CAMP).choices() == ["box 0", "box 1", "box 2"]
    assert game.play("box 2").choices() == ["box 0"]


def test_g18_an_empty_deck_is_made_anew_from_the_discards():
    game = position(hands=[""] * 3, discards="bronze 1 1 1 1 1 1", cards=deck_of(7)).play("camp", *CAMP)
    assert (game.state.deck_size, game.state.discard_size, game.state.tally.reshuffles) == (1, 0, 1)


def test_g18_with_both_piles_empty_no_card_is_drawn():
    game = position(hands=[""] * 3, cards=deck_of(3)).play("camp", *CAMP)
    assert ([game.hand_size(seat) for seat in range(3)], game.state.tally.reshuffles) == ([2, 1, 0], 0)


def test_g19_the_round_is_finished_and_the_goal_chip_settles_once():
    game = near_the_beach().play("gold 4", "bronze 1", "camp")
    assert (game.pawns(), game.state.over) == ([6, 3, 1], False)
    game.play("box 3", "box 2")
    assert (game.state.over, game.state.tally.truncated, game.scores()) == (True, False, [7, 2, 0])


def test_g19_a_later_arrival_on_the_beach_is_ahead():
    game = near_the_beach().play("gold 3 4", "gold 4", "camp")
    assert (game.order(), game.asked(), game.state.tally.bumps) == ([1, 0, 2], (1, "box"), 0)


def test_g20_the_score_is_chips_plus_boxed_cards_as_in_a_recorded_game():
    game = near_the_beach(chips=[[3, 3, 1], [3, 3, 2], [3]], boxed=[7, 9, 15], bonus=NO_BONUS)
    game.play("gold 4", *CAMP, "box 0", "box 0")
    assert (game.scores(), game.winners()) == ([18, 17, 18], [0])


def test_g20_a_tie_goes_to_the_pawn_ahead():
    game = near_the_beach([3, 1, 2], boxed=[0, 5, 5]).play("gold 4", *CAMP, "box 0", "box 0")
    assert (game.scores(), game.winners()) == ([4, 5, 5], [2])


def test_g20_a_handicap_is_added():
    game = near_the_beach(handicap=[-1, 6]).play("gold 4", *CAMP, "box 0", "box 0")
    assert (game.scores(), game.winners()) == ([3, 6, 0], [1])


def test_g21_a_game_stops_after_max_rounds_and_is_truncated():
    game = position(chips=[[], [2]], max_rounds=2).play("camp", *CAMP)
    assert not game.state.over
    tally = game.play("camp", *CAMP).state.tally
    assert (game.state.over, tally.truncated, tally.rounds, game.winners()) == (True, True, 2, [1])


def test_g21_reaching_the_beach_in_the_last_round_is_a_proper_end():
    game = near_the_beach(max_rounds=1).play("gold 4", *CAMP, "box 0", "box 0")
    assert (game.state.over, game.state.tally.truncated) == (True, False)


def test_g22_a_player_sees_their_hand_and_what_is_public():
    view = position(
        pawns=[0, 4, 2], hands=["bronze 2 2"], chips=[[], [3]], boxed=[0, 2], discards="gold 4"
    ).view()
    assert view.hand[:6].tolist() == [0, 2, 0, 0, 0, 0]
    assert view.discards[:6].tolist() == [0, 0, 0, 0, 0, 1]
    other = view.seats[1]
    assert (other.space, other.hand_size, other.chip_points, other.boxed) == (4, 9, 3, 2)


def test_g22_a_player_sees_neither_another_hand_nor_a_secret_play():
    games = [
        position(hands=["gold 4 4", HAND], key=1).play("gold 4 4"),
        position(hands=["bronze 1 2", HAND], key=2).play("camp"),
    ]
    assert as_data(games[0].view()) == as_data(games[1].view())
    assert Counter(games[0].choices()) == Counter(games[1].choices())
