"""S6 to S16, mostly on `CHANNEL`: the sea A1 (an exit) to A7, the beaches B1 to B6, and C1 to C5 behind."""

import pytest
from support.survive import position

# B3 is an inland sea, and so are A4 and C4.
LAGOON = """
 . b b .
x b . b
 . b b .
"""
OPEN_SEA = """
x . . . .
 . . . .
  b b b b
"""


def test_s6_a_turn_is_a_tile_then_moves_then_a_sinking_then_the_die():
    game, asked = position(["1 on C1", "1 on C2"], decision="tile"), []
    for choice in ("pass", "pass", "B1", "pass"):
        asked.append(game.asked())
        game.play(choice)
    assert [*asked, game.asked()] == [(0, "tile"), (0, "move"), (0, "sink"), (0, "creature"), (1, "tile")]


def test_s6_only_kinds_with_a_legal_use_are_offered_each_once():
    hand = ["dolphin", "dolphin", "wind", "move_shark", "move_whale", "repel_shark"]
    game = position(["1 in A4", ""], sharks="A7", hands=[hand], decision="tile")
    assert game.choices() == ["dolphin", "move_shark", "pass"]


def test_s6_a_dolphin_carries_an_own_swimmer_and_costs_no_move_or_swim():
    game = position(["1 in A4", "1 in A6"], hands=[["dolphin", "dolphin"]], decision="tile").play("dolphin")
    assert game.choices() == ["A4 A1", "A4 A2", "A4 A3", "A4 A5", "A4 A6", "A4 A7"]
    game.play("A4 A1")
    assert (game.asked(), game.state.moves_left, game.hand(0)) == ((0, "move"), 3, ["beach dolphin"])
    assert (game.play("land A1").explorers(0), game.state.tally.tiles_played) == ("1 safe", 1)


def test_s6_wind_moves_a_controlled_boat_with_its_crew():
    game = position(["1 aboard A5", "1 aboard A7"], hands=[["wind"]], decision="tile").play("wind")
    assert game.choices() == ["A5 A2", "A5 A3", "A5 A4", "A5 A6"]
    assert game.play("A5 A2").explorers(0) == "1 aboard A2"


@pytest.mark.parametrize("kind", ["serpent", "shark", "whale"])
def test_s6_a_creature_is_sent_to_any_sea_hex_without_a_piece(kind):
    creatures = {"serpents": "A4", "sharks": "A4", "whales": "A4", f"{kind}s": "A7"}
    game = position(["", "1 in A2"], boats="A3", hands=[[f"move_{kind}"]], decision="tile", **creatures)
    assert game.play(f"move_{kind}").choices() == ["A7 A1", "A7 A5", "A7 A6"]
    assert game.play("A7 A1").creatures(kind) == "A1"


def test_s6_of_equal_tiles_that_of_the_lowest_terrain_is_played():
    game = position(["1 in A4", ""], hands=[["mountain dolphin", "forest dolphin"]], decision="tile")
    assert game.play("dolphin").hand(0) == ["mountain dolphin"]


def test_s7_a_player_makes_up_to_three_moves_and_may_stop():
    game = position(["1 on B1", ""]).play("walk B1 B2", "walk B2 B3")
    assert game.asked() == (0, "move")
    assert game.play("walk B3 B4").asked() == (0, "sink")
    assert position(["1 on B1", ""]).play("pass").asked() == (0, "sink")


def test_s7_a_player_with_nobody_on_the_board_skips_the_moves():
    assert position(["1 safe", "1 on B1"], boats="A4", decision="tile").play("pass").asked() == (0, "sink")


def test_s7_whoever_lands_their_last_explorer_may_still_row():
    assert position(["1 aboard A1", ""]).play("land A1").choices() == ["pass", "row A1 A2"]


def test_s7_from_a_tile_one_walks_embarks_or_dives():
    game = position(["1 on B1", "1 on B2, 2 on B2, 3 aboard A2"])
    assert game.choices() == ["dive B1 A1", "dive B1 A2", "embark B1 A2", "pass", "walk B1 B2", "walk B1 C1"]
    assert position(["1 on B1", ""], boats="A2", land_to_boat=False).choices("embark") == []


def test_s7_from_the_water_one_swims_or_boards_in_the_same_hex():
    game = position(["1 in A3", "1 aboard A3, 2 aboard A4"])
    assert game.choices() == ["board A3", "pass", "swim A3 A2", "swim A3 A4"]
    assert game.play("swim A3 A4").explorers(0) == "1 in A4"


def test_s7_from_a_boat_one_jumps_or_rows_and_transfers_only_if_allowed():
    explorers = ["1 aboard A3", "1 aboard A4"]
    assert position(explorers).choices() == ["jump A3", "pass", "row A3 A2"]
    assert position(explorers, boat_to_boat=True).play("transfer A3 A4").explorers(0) == "1 aboard A4"


def test_s7_a_full_boat_takes_nobody():
    explorers = ["1 on B3, 2 in A3, 3 aboard A2", "1 aboard A3, 2 aboard A3, 3 aboard A3"]
    for seats, offered in ((3, 0), (4, 1)):
        game = position(explorers, boat_to_boat=True, boat_seats=seats)
        assert [len(game.choices(move)) for move in ("embark", "board", "transfer")] == [offered] * 3


@pytest.mark.parametrize(
    ("explorer", "swim"),
    [
        ("1 on B3", "dive B3 A3"),
        ("1 in A4", "swim A4 A3"),
        ("1 in A3", "board A3"),
        ("1 aboard A3", "jump A3"),
    ],
)
def test_s7_an_explorer_swims_once_a_turn(explorer, swim):
    assert position([explorer, ""], boats="A3").play(swim).choices() == ["pass", "row A3 A2", "row A3 A4"]


def test_s7_each_explorer_has_its_own_swim_and_a_new_one_next_turn():
    game = position(["1 in A4, 2 in A6", ""]).play("swim A4 A3")
    assert game.choices("swim") == ["swim A6 A5", "swim A6 A7"]
    game.play("pass", "B1", "pass").play("pass", "B6", "pass").play("pass")
    assert "swim A3 A2" in game.choices()


def test_s7_walking_embarking_and_rowing_are_not_swims():
    game = position(["1 on B3", ""], boats="A2", moves=4).play("walk B3 B2", "embark B2 A2", "row A2 A1")
    assert (game.play("land A1").explorers(0), game.boats(), game.state.tally.saved) == ("1 safe", "A1", 1)


@pytest.mark.parametrize(("is_swim", "landings"), [(True, []), (False, ["land A1"])])
def test_s7_an_explorer_who_swims_into_an_exit_cannot_land_in_that_turn(is_swim, landings):
    assert position(["1 in A2", ""], landing_is_swim=is_swim).play("swim A2 A1").choices("land") == landings


def test_s7_a_climb_leads_from_an_inland_sea_to_a_tile_and_is_a_swim():
    game = position(["1 in B3", ""], board=LAGOON)
    assert game.choices("climb") == [f"climb B3 {tile}" for tile in ("A2", "A3", "B2", "B4", "C2", "C3")]
    game.play("climb B3 B2")
    assert (game.explorers(0), game.choices("dive"), game.state.tally.climbs) == ("1 on B2", [], 1)
    assert position(["1 in B3", ""], board=LAGOON, climb_back=False).choices() == ["pass"]


def test_s8_a_sea_is_inland_until_a_path_of_sea_joins_it_to_an_exit():
    assert position(["1 in B3", ""], board=LAGOON, sunk="B4").choices("climb")
    assert not position(["1 in B3", ""], board=LAGOON, sunk="B2").choices("climb")


def test_s8_sea_at_the_edge_of_the_board_can_be_inland():
    assert position(["1 in A4", ""], board=LAGOON).choices("climb") == ["climb A4 A3", "climb A4 B4"]


@pytest.mark.parametrize(
    ("crews", "controllers"),
    [((0, 0, 0), [0, 1, 2]), ((1, 0, 0), [0]), ((1, 1, 0), [0, 1]), ((1, 2, 0), [1]), ((1, 1, 1), [0, 1, 2])],
)
def test_s9_those_with_the_most_aboard_control_a_boat(crews, controllers):
    explorers = [", ".join(["2 on C1", *["1 aboard A4"] * crew]) for crew in crews]
    rowing = [seat for seat in range(3) if position(explorers, boats="A4", seat=seat).choices("row")]
    assert rowing == controllers


@pytest.mark.parametrize(
    ("explorer", "tile", "obstacle", "reached"),
    [
        ("1 in A1", "dolphin", {"sharks": "A3"}, "A2 A3"),
        ("1 in A1", "dolphin", {"serpents": "A3"}, "A2 A3"),
        ("1 in A1", "dolphin", {"whales": "A3", "boats": "A2"}, "A2 A3 A4"),
        ("1 aboard A1", "wind", {"whales": "A3"}, "A2 A3"),
        ("1 aboard A1", "wind", {"serpents": "A3"}, "A2 A3"),
        ("1 aboard A1", "wind", {"sharks": "A3"}, "A2 A3 A4"),
        ("1 aboard A1", "wind", {"boats": "A3"}, "A2"),
        ("", "wind", {"boats": "A1", "whales": "A2", "serpents": "A3"}, "A2 A3 A4"),
    ],
)
def test_s10_a_traveller_may_end_in_danger_but_not_pass_it(explorer, tile, obstacle, reached):
    game = position([explorer, ""], hands=[[tile]], decision="tile", **obstacle).play(tile)
    assert game.choices("A1") == [f"A1 {to}" for to in reached.split()]


@pytest.mark.parametrize(
    ("kind", "victim", "passes"),
    [
        *(("shark", "1 in A2", False), ("shark", "1 aboard A2", True)),
        *(("whale", "1 in A2", True), ("whale", "1 aboard A2", False)),
        *(("serpent", "1 in A2", False), ("serpent", "1 aboard A2", False)),
        *(("whale", "", True), ("serpent", "", True)),
    ],
)
def test_s10_a_creature_may_end_on_its_prey_but_not_pass_it(kind, victim, passes):
    more = {f"{kind}s": "A1", "range": {kind: 2}}
    game = position(["", victim], boats="A2", decision="creature", roll=kind, **more)
    assert game.choices("A1") == ["A1 A2", "A1 A3"][: 1 + passes]


def test_s10_a_longer_way_round_counts_if_it_is_in_range():
    for reach in (2, 3):
        more = {"sharks": "A1", "range": {"shark": reach}}
        game = position(["", "1 in A2"], board=OPEN_SEA, decision="creature", roll="shark", **more)
        assert ("A1 A3" in game.choices()) == (reach == 3)


def test_s11_a_serpent_takes_swimmers_and_an_occupied_boat_of_any_colour():
    game = position(["1 in A3", "1 aboard A3"], serpents="A2", decision="creature", roll="serpent").play(
        "A2 A3"
    )
    assert (game.explorers(0), game.explorers(1), game.boats()) == ("1 lost", "1 lost", "")
    assert game.state.tally.lost_serpent == 2


def test_s11_a_whale_turns_passengers_into_swimmers():
    game = position(["1 aboard A3", "2 aboard A3"], whales="A2").play("row A3 A2")
    assert (game.explorers(0), game.explorers(1), game.boats()) == ("1 in A2", "2 in A2", "")
    assert game.state.tally.capsized == 1


def test_s11_a_whale_in_a_sharks_hex_feeds_the_shark():
    game = position(
        ["1 aboard A3", "2 aboard A3"], sharks="A3", whales="A5", decision="creature", roll="whale"
    )
    game.play("A5 A3")
    assert (game.explorers(0), game.explorers(1), game.state.tally.lost_shark) == ("1 lost", "2 lost", 2)


def test_s11_the_serpent_comes_before_the_whale_and_the_shark():
    tally = (
        position(["1 aboard A3", ""], serpents="A2", whales="A2", sharks="A2").play("row A3 A2").state.tally
    )
    assert (tally.lost_serpent, tally.capsized, tally.lost_shark) == (1, 0, 0)


@pytest.mark.parametrize(
    ("explorer", "move", "creature", "after"),
    [
        ("1 on B3", "dive B3 A3", "sharks", "1 lost"),
        ("1 on B3", "embark B3 A3", "sharks", "1 aboard A3"),
        ("1 on B3", "embark B3 A3", "whales", "1 in A3"),
        ("1 on B3", "embark B3 A3", "serpents", "1 lost"),
        ("1 aboard A3", "jump A3", "sharks", "1 lost"),
        ("1 in A3", "board A3", "whales", "1 in A3"),
        ("1 in A4", "swim A4 A3", "whales", "1 in A3"),
        ("1 aboard A4", "transfer A4 A3", "serpents", "1 lost"),
    ],
)
def test_s11_every_arrival_and_change_between_boat_and_water_is_met(explorer, move, creature, after):
    game = position([explorer, ""], boats="A3", boat_to_boat=True, **{creature: "A3"})
    assert game.play(move).explorers(0) == after


def test_s11_an_empty_boat_is_never_attacked():
    game = position(["1 on B2", ""], boats="A3", serpents="A2", whales="A2").play("row A3 A2", "dive B2 A2")
    assert (game.boats(), game.explorers(0)) == ("A2", "1 lost")


def test_s12_the_lowest_terrain_sinks_first_and_its_explorers_swim():
    game = position(["1 on B2", "2 on B2"], decision="sink")
    assert game.choices() == ["B1", "B2", "B3", "B4", "B5", "B6"]
    assert (game.play("B2").explorers(0), game.explorers(1)) == ("1 in B2", "2 in B2")
    assert position(sunk="B1 B2 B3 B4 B5 B6", decision="sink").choices() == ["C1", "C2", "C3"]


def test_s12_the_tile_must_be_beside_the_sea_inland_or_not():
    assert position(board="x b f b f b .", decision="sink").choices() == ["A2", "A6"]


def test_s12_a_landlocked_last_beach_sinks_before_any_forest():
    assert position(board="x f b f .", decision="sink").choices() == ["A3"]


def sinking(back, explorers=("1 on B3", ""), **more):
    return position(explorers, backs={"B3": back}, decision="sink", **more).play("B3")


def test_s13_a_new_shark_takes_the_swimmers_and_cannot_be_repelled():
    game = sinking("shark", ["", "1 on B3"], hands=[[], ["repel_shark"]])
    assert (game.creatures("shark"), game.explorers(1), game.asked()) == ("B3", "1 lost", (0, "creature"))


def test_s13_a_new_whale_leaves_swimmers_alone():
    game = sinking("whale")
    assert (game.creatures("whale"), game.explorers(0)) == ("B3", "1 in B3")


def test_s13_swimmers_board_a_new_boat():
    game = sinking("boat", ["1 on B3, 2 on B3", "3 on B3"])
    assert (game.explorers(0), game.explorers(1)) == ("1 aboard B3, 2 aboard B3", "3 aboard B3")
    assert game.asked() == (0, "creature")


def test_s13_the_player_picks_who_boards_a_crowded_boat():
    game = sinking("boat", ["1 on B3, 2 on B3", "3 on B3, 4 on B3"])
    assert (game.asked(), game.choices()) == ((0, "rescue"), ["seat 0", "seat 0", "seat 1", "seat 1"])
    game.play("seat 1", "seat 0 (2)", "seat 1")
    assert (game.explorers(0), game.asked()) == ("1 in B3, 2 aboard B3", (0, "creature"))


def test_s13_a_whirlpool_clears_its_hex_and_the_sea_around_but_no_tile():
    explorers = ["1 on B3, 2 on B2, 3 in A5", "1 aboard A3"]
    game = sinking("whirlpool", explorers, boats="A2 A4", serpents="A4 A7", sharks="A3", whales="A4")
    assert (game.explorers(0), game.explorers(1)) == ("1 lost, 2 on B2, 3 in A5", "1 lost")
    assert [game.boats(), *map(game.creatures, ("serpent", "shark", "whale"))] == ["A2", "A7", "", ""]
    assert game.state.tally.lost_whirlpool == 2


@pytest.mark.parametrize(
    "back", ["dolphin", "wind", "move_serpent", "move_shark", "move_whale", "repel_shark", "repel_whale"]
)
def test_s13_any_other_back_goes_unseen_to_the_hand(back):
    game = sinking(back)
    assert (game.hand(0), game.state.seen.sum()) == ([f"beach {back}"], 0)


@pytest.mark.parametrize(("kind", "reached"), [("serpent", "A2"), ("shark", "A2 A3"), ("whale", "A2 A3 A4")])
def test_s14_a_creature_of_the_kind_rolled_may_travel_up_to_its_range(kind, reached):
    game = position(
        serpents="A1", sharks="A1", whales="A1", board="x . . . . b b", decision="sink", roll=kind
    )
    assert game.play("A6").choices() == [*(f"A1 {to}" for to in reached.split()), "pass"]
    assert (game.play("A1 A2").creatures(kind), game.asked()) == ("A2", (1, "tile"))


def test_s14_without_such_a_creature_nothing_moves():
    assert position(sharks="A4", decision="creature", roll="whale").choices() == ["pass"]


def test_s14_the_die_shows_only_the_faces_that_it_has():
    games = (position(decision="sink", die={"shark": 0}, key=key).play("B1") for key in range(20))
    assert {game.state.rolled for game in games} == {0, 2}


def attack(kind, explorers, hands, **more):
    game = position(explorers, hands=hands, decision="creature", roll=kind, **{f"{kind}s": "A4"}, **more)
    return game.play("A4 A3")


def test_s15_a_repelled_shark_leaves_the_game_with_the_tile():
    game = attack("shark", ["1 in A3", "2 in A3"], [[], ["repel_shark"]])
    assert (game.asked(), game.choices()) == ((1, "repel"), ["pass", "repel"])
    game.play("repel")
    assert (game.explorers(0), game.explorers(1), game.hand(1)) == ("1 in A3", "2 in A3", [])
    assert (game.creatures("shark"), game.state.tally.repels, game.asked()) == ("", 1, (1, "tile"))


def test_s15_the_others_are_asked_in_order_of_play_and_the_mover_never():
    game = attack("shark", ["1 in A3"] * 3, [["repel_shark"]] * 3, seat=1)
    assert game.asked() == (2, "repel")
    assert game.play("pass").asked() == (0, "repel")
    assert (game.play("pass").asked(), game.state.tally.lost_shark) == ((2, "tile"), 3)


def test_s15_it_takes_the_matching_tile_and_a_swimmer_there():
    game = attack("shark", ["", "1 in A3", "1 aboard A3"], [[], ["repel_whale"], ["repel_shark"]])
    assert (game.asked(), game.explorers(1)) == ((1, "tile"), "1 lost")


def test_s15_only_who_controls_the_boat_may_repel_a_whale():
    game = attack("whale", ["", "1 aboard A3", "1 aboard A3, 2 aboard A3"], [["repel_whale"]] * 3)
    assert game.asked() == (2, "repel")
    assert (game.play("repel").boats(), game.creatures("whale")) == ("A3", "")


def test_s15_nobody_is_asked_about_an_empty_boat_or_a_serpent():
    hands = [[], ["repel_shark", "repel_whale"]]
    assert attack("whale", ["", "1 in A3"], hands, boats="A3").asked() == (1, "tile")
    assert attack("serpent", ["", "1 in A3"], hands).asked() == (1, "tile")


def test_s16_the_volcano_ends_the_game_and_only_the_safe_score():
    game = sinking("volcano", ["1 safe, 2 safe, 6 aboard A1", "4 safe, 5 on C1"])
    assert (game.state.over, game.scores(), game.winners()) == (True, [3, 4], [1])
    assert game.state.tally.lost_volcano == 2


def test_s16_the_last_tile_ends_the_game_once_its_back_has_taken_effect():
    game = position(["1 on A2", ""], board="x b", backs={"A2": "shark"}, decision="sink").play("A2")
    assert (game.state.over, game.state.tally.lost_shark, game.state.tally.lost_volcano) == (True, 1, 0)


def test_s16_the_game_goes_on_without_explorers():
    assert not position(["1 safe", "1 lost"], decision="sink").play("B1", "pass").state.over


def test_s16_tied_players_share_the_win():
    assert sinking("volcano", ["3 safe", "1 safe, 2 safe", "2 safe"]).winners() == [0, 1]


def test_s16_a_handicap_is_added():
    assert sinking("volcano", ["3 safe", "1 safe"], handicap=[-1, 2]).scores() == [2, 3]


def test_s16_with_finish_round_the_seats_a_turn_short_play_a_tile_and_move():
    explorers, hands = ["1 in A1", "1 in A1", "1 in A3"], [[], [], ["dolphin"]]
    game = sinking("volcano", explorers, hands=hands, seat=1, finish_round=True)
    assert game.asked() == (2, "tile")
    game.play("dolphin", "A3 A1", "land A1", "pass")
    assert (game.state.over, game.scores(), game.state.tally.turns) == (True, [0, 0, 1], 3)
    assert sinking("volcano", explorers, seat=2, finish_round=True).state.over
