"""Each tip does what its sentence says. Seat 0 is to choose, and usually holds `HAND`."""

import pytest
from support.gisborne import position
from support.tips import ALL, But, check, tip_named

from meeplecarlo.sim.games.gisborne.game import GAME
from meeplecarlo.sim.games.gisborne.state import BOX, DISCARD, PLAY
from meeplecarlo.sim.games.gisborne.tips import TIPS

HAND = "bronze 1 2 + silver 3 + gold 4 4"
CAMP, B1, B2, B12, S3, G4, G44 = (
    "camp",
    "bronze 1",
    "bronze 2",
    "bronze 1 2",
    "silver 3",
    "gold 4",
    "gold 4 4",
)
KEEP, BOX_ALL = ["box 0"], ["box 3"]
PLAIN = "." * 30

ON_A_VILLAGE = {"course": "V" + PLAIN, "pawns": (1, 0, 0)}
FIVE_AHEAD = {"pawns": (6, 1, 0)}
RIVER_AT_11 = {"course": "." * 10 + "|" + PLAIN}
BEACH_AT_4 = {"course": "M", "tiles": [], "goal": ".."}
TWO_UNLAID = {"tiles": ["...M"]}
A_CHIP = {"chips": [[1]]}

# Ten tiles are unlaid. Camp and bronze draw 2, silver 1 and gold none. The longest play goes 8.
PLAYS = [
    ("land_on_a_chip:points=2", {"lying": {2: 2, 4: 1}}, [B2]),
    ("land_on_a_chip:points=1", {"lying": {2: 2, 4: 1}}, [B2, G4]),
    ("land_on_a_chip:points=1", BEACH_AT_4, ALL),
    ("chip_on_the_way:points=2:spaces=4", {"lying": {2: 3, 4: 2, 8: 1}}, [G4]),
    ("chip_on_the_way:points=2:spaces=3", {"lying": {2: 3, 4: 2, 8: 1}}, ALL),
    ("go_far_for_chips:draw=4:point=2", {"lying": {2: 1}}, [B2]),
    ("go_far_for_chips:draw=1:point=2", {"lying": {2: 2}}, [B2, G44]),
    ("go_far_for_prizes:draw=4:prize=3", {"course": "V" + PLAIN}, [B1]),
    ("go_far_for_prizes:draw=4:prize=1", {"lying": {2: 3}}, [B2, B12]),
    ("go_far_for_prizes:draw=4:prize=1", {"course": ">.<" + PLAIN}, [B1]),
    ("go_far_for_points:draw=4:village=4:point=2", {"course": "V" + PLAIN, "lying": {2: 1}}, [B1]),
    ("go_far_for_points:draw=4:village=4:point=3", {"course": "V" + PLAIN, "lying": {2: 1}}, [B1, B2]),
    ("hurry:tiles=9:draw=2", {}, ALL),
    ("hurry:tiles=10:draw=2", {}, [G44]),
    ("hurry:tiles=10:draw=2", {"lying": {3: 1}}, [B12]),
    ("chip_in_the_lead:spaces=3", {"pawns": (0, 1, 0), "lying": {3: 1, 4: 1}}, [G4]),
    ("village_on_the_way:spaces=4", {"course": "..VV" + PLAIN}, [G4]),
    ("village_on_the_way:spaces=5", {"course": "..VV" + PLAIN}, [B12, S3, G4]),
    ("stop_short_of_a_chip:points=3", {"lying": {3: 3}}, But(G4, G44)),
    ("stop_short_of_a_chip:points=3", {"lying": {3: 2}}, ALL),
    ("sweep", {"pawns": (0, 6, 7), "lying": {4: 1}}, [G4, G44]),
    ("sweep", {"pawns": (0, 3, 7), "lying": {4: 1}}, ALL),
    ("take_a_shortcut", {"course": ".>..<" + PLAIN}, [B2]),
    ("avoid_swamps", {"course": "WS" + PLAIN} | A_CHIP, But(B2)),
    ("avoid_wolves", {"course": "WS" + PLAIN} | A_CHIP, But(B1)),
    ("avoid_wolves", {"course": "WS" + PLAIN}, ALL),
    ("avoid_hazards", {"course": "WS" + PLAIN} | A_CHIP, But(B1, B2)),
    ("avoid_hazards", {"course": "WS" + PLAIN}, But(B2)),
    ("pick_your_ground", {"course": "WS>.<" + PLAIN} | A_CHIP, [B12, S3]),
    ("pick_your_ground", {"course": "WS" + PLAIN} | A_CHIP, But(B1, B2)),
    ("land_on_a_village:cards=4", {"course": "..V" + PLAIN}, [S3]),
    ("land_on_a_village:cards=3", {"course": "..V" + PLAIN}, [B12, S3]),
    ("mind_the_river:cards=1", {"course": "..|" + PLAIN}, But(S3, G4)),
    ("mind_the_river:cards=2", {"course": "..|" + PLAIN}, ALL),
    ("break_away:spaces=5", {"pawns": (0, 3, 0)}, [G44]),
    ("break_away:spaces=1", {"pawns": (0, 3, 0)}, [G4, G44]),
    ("explore", {"course": "..M"}, [G4, G44]),
    ("finish:points=6", BEACH_AT_4 | {"boxed": (0, 6, 0)}, [G4, G44]),
    ("finish:points=6", BEACH_AT_4 | {"boxed": (0, 5, 0), "chips": [[], [2]]}, But(G4, G44)),
    ("go_far", {}, [G44]),
    ("go_far", {"course": "..>.....<" + PLAIN}, [B12, S3]),
    ("go_far_and_draw:spaces=3", {}, [B12]),
    ("go_far_and_draw:spaces=2", {}, [G44]),
    ("whole_colour", {}, [CAMP, B12, S3, G44]),
    ("whole_colour", {"max_play": 1}, ALL),
    ("whole_colour", ON_A_VILLAGE, [CAMP, HAND]),
    ("draw_early:spaces=3", {}, [B12]),
    ("draw_early:spaces=2", {}, [G44]),
    ("draw_early:spaces=3", TWO_UNLAID, [G44]),
    ("spend_before_a_river:spaces=11", RIVER_AT_11, [G44]),
    ("spend_before_a_river:spaces=10", RIVER_AT_11, ALL),
    ("spend_before_a_river:spaces=11", RIVER_AT_11 | {"river_limit": 6}, ALL),
    ("most_cards", {}, [B12, G44]),
    ("fast_in_bunches:cards=2", {}, But(S3, G4)),
    ("fly:cards=2", {}, [G4, G44]),
    ("fly:cards=3", {}, ALL),
    ("walk:cards=2", {}, [B1, B2, B12]),
    ("walk:cards=3", {}, ALL),
    ("walk_when_ahead:spaces=5", FIVE_AHEAD, [B1, B2, B12]),
    ("walk_when_ahead:spaces=6", FIVE_AHEAD, ALL),
    ("save_gold:tiles=9", {}, But(G4, G44)),
    ("save_gold:tiles=10", {}, ALL),
    ("keep_a_hand:cards=5", {}, But(G4, G44)),
    ("keep_a_hand:cards=6", {}, [CAMP, B1, B2]),
    ("spend_a_big_hand:cards=5", {}, [G44]),
    ("spend_a_big_hand:cards=6", {}, ALL),
    ("camp_when_short:cards=5", {}, [CAMP]),
    ("camp_when_short:cards=4", {}, ALL),
    ("camp_when_slow:spaces=8", {}, [CAMP]),
    ("camp_when_slow:spaces=7", {}, ALL),
    ("camp_when_slow:spaces=4", {"course": "S" + PLAIN, "pawns": (1, 0, 0)}, [CAMP]),
    ("camp_when_slow:spaces=11", ON_A_VILLAGE | {"max_play": 3}, [CAMP]),
    ("camp_when_slow:spaces=10", ON_A_VILLAGE | {"max_play": 3}, ALL),
    ("no_short_moves:spaces=3", {}, But(B1, B2)),
    ("never_camp", {}, But(CAMP)),
    ("dash_from_a_village", ON_A_VILLAGE, [HAND]),
    ("dash_from_a_village", {}, ALL),
    ("wade_out", {"course": "S" + PLAIN, "pawns": (1, 0, 0)}, [B2]),
    ("wade_out", {}, ALL),
    ("sprint:tiles=2", TWO_UNLAID, [G44]),
    ("sprint:tiles=1", TWO_UNLAID, ALL),
]
# Three cards are due. Each rival holds nine.
BOXES = [
    ("keep_all", {}, KEEP),
    ("box_all", {}, BOX_ALL),
    ("box_late:tiles=2", TWO_UNLAID, BOX_ALL),
    ("box_late:tiles=1", TWO_UNLAID, KEEP),
    ("box_when_ahead:spaces=5", FIVE_AHEAD, BOX_ALL),
    ("box_when_ahead:spaces=6", FIVE_AHEAD, ALL),
    ("box_when_strong:spaces=6:card=2", {"pawns": (15, 1, 0)}, BOX_ALL),
    ("box_when_strong:spaces=7:card=2", {"pawns": (15, 1, 0)}, ALL),
    ("fill_your_hand:cards=7", {}, ["box 1"]),
    ("fill_your_hand:cards=4", {}, BOX_ALL),
    ("fill_by_tiles:cards=3", TWO_UNLAID, ["box 2"]),
    ("fill_by_tiles:cards=3", {}, KEEP),
    ("fill_unless_ahead:cards=3:spaces=6", TWO_UNLAID | FIVE_AHEAD, ["box 2"]),
    ("fill_unless_ahead:cards=3:spaces=5", TWO_UNLAID | FIVE_AHEAD, BOX_ALL),
    ("outdraw_the_table:cards=3", {"hands": [HAND, B1, G44]}, BOX_ALL),
    ("outdraw_the_table:cards=4", {"hands": [HAND, B1, G44]}, ALL),
    ("answer_a_boxer:cards=6", {"boxed": (1, 7, 0)}, BOX_ALL),
    ("answer_a_boxer:cards=7", {"boxed": (1, 7, 0)}, ALL),
    ("keep_when_behind", {"pawns": (1, 2, 0)}, KEEP),
    ("keep_when_behind", {"pawns": (2, 1, 0)}, ALL),
    ("keep_when_behind", {"pawns": (1, 2, 0), "max_rounds": 1}, ALL),
    ("box_before_a_river:spaces=11:cards=5", RIVER_AT_11, BOX_ALL),
    ("box_before_a_river:spaces=10:cards=5", RIVER_AT_11, ALL),
    ("box_before_a_river:spaces=11:cards=6", RIVER_AT_11, ALL),
]
DISCARDS = [
    ("discard_lowest", {}, [f"discard {B1}"]),
    ("discard_odd_colour", {}, [f"discard {S3}"]),
    ("discard_odd_colour", {"hands": ["bronze 1 1 2 + gold 3 4"]}, ["discard gold 3"]),
    ("discard_for_a_chip", {"lying": {8: 1}}, But(f"discard {G4}")),
]
CASES = [
    pytest.param(decision, *case, id=case[0])
    for decision, cases in ((PLAY, PLAYS), (BOX, BOXES), (DISCARD, DISCARDS))
    for case in cases
]


@pytest.mark.parametrize(("decision", "tip", "table", "expected"), CASES)
def test_a_tip_does_what_it_says(decision, tip, table, expected):
    game = position(**{"hands": [HAND]} | table)
    game.state.decision, game.state.due = decision, 3
    check(game, game.choices(), tip_named(GAME, TIPS.library, tip), expected)


def test_every_tip_has_a_case_in_which_it_narrows():
    narrowing = {
        tip.partition(":")[0] for tip, _, expected in (*PLAYS, *BOXES, *DISCARDS) if expected is not ALL
    }
    assert narrowing == set(TIPS.library)
