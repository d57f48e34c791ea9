"""Each tip does what its sentence says. Seat 0 is to choose.

On the usual board, row A is a channel with an exit at A1, so An is n - 1 steps from it. Bn is the beach
beside An and the next, and Cn lies behind it: forest, but for the mountains C4 and C5.
"""

import pytest
from support.survive import dealt, position
from support.tips import ALL, But, check, tip_named

from meeplecarlo.sim.games.survive.game import GAME
from meeplecarlo.sim.games.survive.tips import TIPS

HIGH_SHORE = {"board": "x . . . . . .\n b b f b m b\n  f f f m m"}
TWO_EXITS = {"board": "x . . . . . x\n b b b b b b\n  f f f m m"}
# Rows A and B are sea, with the exit at A1. Row C is the shore.
WIDE = {"board": "x . . . . . .\n . . . . . .\n  b b b b b"}
BEACHES, HEIGHTS = [f"B{n}" for n in range(1, 7)], [f"C{n}" for n in range(1, 6)]

# The tip; the seats' explorers, with | between them; the rest of the position; the choices that it allows.
PLACES = [
    ("place_near_an_exit:steps=3", "5 unplaced", {}, ["C1"]),
    ("place_near_an_exit:steps=1", "5 unplaced", {}, ["B1", "C1"]),
    ("place_near_an_exit:steps=3", "5 unplaced", TWO_EXITS | {"serpents": "A1"}, ["C5"]),
    ("place_on_a_high_coast", "5 unplaced", {}, ["C1"]),
    ("place_on_a_high_coast", "5 unplaced", HIGH_SHORE, ["B3"]),
    ("place_on_the_coast", "5 unplaced", {}, ["B1"]),
    ("place_on_the_coast", "5 unplaced", HIGH_SHORE, ["B3"]),
    ("place_on_a_cape:sides=1", "5 unplaced", {}, BEACHES),
    ("place_on_a_cape:sides=3", "5 unplaced", {}, HEIGHTS),
    ("best_on_mountains:value=5", "5 unplaced", {}, ["C4", "C5"]),
    ("best_on_mountains:value=6", "5 unplaced", {}, ALL),
    ("spread_out:value=4:steps=3", "4 on B1, 3 on B6, 5 unplaced", {}, ["B4", "B5", "C3", "C4", "C5"]),
]
MOORINGS = [
    ("moor_by_your_best", "6 on B4, 2 on B1", {}, ["A4"]),
    ("moor_by_your_best", "6 on B4, 2 on B1", {"boats": "A5"}, ["A1"]),
    ("moor_away_from_rivals:points=2", "3 on B4, 2 on B1 | 1 on B3, 1 on B5", {}, ["A1", "A2"]),
    ("moor_away_from_rivals:points=1", "3 on B4, 2 on B1 | 1 on B3", {}, ["A5"]),
    ("moor_with_a_head_start:points=2", "6 on B4, 2 on B1", {}, ["A1"]),
    ("moor_with_a_head_start:points=1", "6 on B4, 2 on B1", {}, ["A4"]),
    ("moor_near_an_exit", "6 on B4", {}, ["A1"]),
]
RIDES, SHARK_TILE = {"hands": [["dolphin", "wind"]]}, {"hands": [["move_shark"]]}
TILES = [
    ("ride:points=2", "2 in A6, 5 aboard A7", RIDES, ["wind"]),
    ("ride:points=2", "2 in A6, 5 aboard A1", RIDES, ["dolphin"]),
    ("ride:points=6", "2 in A6, 5 aboard A7", RIDES, ["pass"]),
    ("ride", "5 aboard A7, 2 aboard A3", RIDES | {"then": "wind"}, ["A7 A4"]),
    ("ride", "5 aboard A7", RIDES | {"then": "wind", "whales": "A4"}, ["A7 A5"]),
    ("ride", "6 in A1, 5 in A5, 2 in A4", RIDES | {"then": "dolphin"}, ["A5 A2"]),
    *(
        (tip, "3 on B1", SHARK_TILE | {"sharks": "A2"}, ["move_shark"])
        for tip in ("banish", "set_on_rivals", "block_a_rival", "block_an_exit")
    ),
    ("banish", "3 on B1", SHARK_TILE | {"sharks": "A2 A7", "then": "move_shark"}, ["A2 A6"]),
    (
        "set_on_rivals",
        "3 in A1 | 1 in A2, 2 in A4",
        SHARK_TILE | {"sharks": "A7", "then": "move_shark"},
        ["A7 A5", "A7 A6"],
    ),
    ("block_a_rival", "3 on B6 | 1 in A4", SHARK_TILE | {"sharks": "A1 A7", "then": "move_shark"}, ["A7 A3"]),
    (
        "block_an_exit",
        "3 on B5",
        SHARK_TILE | TWO_EXITS | {"sharks": "A2 A5", "then": "move_shark"},
        ["A5 A1"],
    ),
    ("keep_your_tiles", "2 in A6, 5 aboard A7", RIDES, ["pass"]),
    ("save_the_dolphin:tiles=2", "2 in A6, 5 aboard A7", RIDES | {"turn": 2}, But("dolphin")),
    ("save_the_dolphin:tiles=2", "2 in A6, 5 aboard A7", RIDES | {"turn": 3}, ALL),
]
SHARED_BOAT = "2 aboard A4 | 1 aboard A4"
MOVES = [
    ("land:value=1", "2 in A1, 5 in A3", {}, ["land A1"]),
    ("land:value=3", "2 in A1, 5 in A3", {}, ALL),
    ("advance_your_best", "4 in A3, 3 aboard A6, 2 aboard A6", {}, ["row A6 A5"]),
    ("advance_your_best", "4 in A3, 3 aboard A6, 2 aboard A6", {"whales": "A5"}, ["swim A3 A2"]),
    ("advance_your_best", "4 on B3", {"boats": "A4"}, ["walk B3 B2", "dive B3 A3", "embark B3 A4"]),
    ("advance_your_best", "4 in A1, 3 in A3", {}, ["land A1"]),
    ("advance_your_best", "4 in A3", TWO_EXITS | {"serpents": "A1"}, ["swim A3 A4"]),
    ("advance_near_and_dear:points=1", "6 in A6, 2 in A3", {}, ["swim A6 A5"]),
    ("advance_near_and_dear:points=2", "6 in A6, 2 in A3", {}, ["swim A3 A2"]),
    ("advance_the_nearest:points=2", "6 in A6, 2 in A4, 1 in A2", {}, ["swim A4 A3"]),
    ("advance_the_nearest:points=2", "2 in A4, 3 aboard A4", {}, ["row A4 A3"]),
    ("dash_home:value=1", "2 aboard A3, 6 aboard A5", {}, ["row A3 A2"]),
    ("dash_home:value=1", "2 aboard A3, 6 aboard A5", {"moves_left": 2}, ALL),
    ("dash_home:value=1", "2 on B2, 6 in A2", {"boats": "A2"}, ["embark B2 A2"]),
    ("dash_home:value=1", "2 on B2, 6 in A2", {"boats": "A2", "landing_is_swim": False}, ["board A2"]),
    ("dash_home:value=3", "2 aboard A3", {}, ALL),
    ("end_out_of_reach:points=2", "2 aboard A4", {"serpents": "A2", "moves_left": 1}, But("row A4 A3")),
    ("end_out_of_reach:points=3", "2 aboard A4", {"serpents": "A2", "moves_left": 1}, ALL),
    ("end_out_of_reach:points=2", "2 aboard A4", {"serpents": "A2"}, ALL),
    ("flee:points=3", "3 in A3, 4 in A6", {"serpents": "A2"}, ["swim A3 A4"]),
    ("flee:points=3", "3 in A3", {"serpents": "A2", "sharks": "A4"}, ALL),
    ("let_them_row:points=3", SHARED_BOAT, {}, But("row A4 A3", "row A4 A5")),
    ("let_them_row:points=2", SHARED_BOAT, {}, ALL),
    ("land_or_board:value=2", "3 in A1, 4 in A5", {"boats": "A5"}, ["board A5"]),
    ("land_or_board:value=2", "5 in A1, 4 in A5", {"boats": "A5"}, ["land A1"]),
    ("advance_a_treasure:value=4", "4 in A3, 3 aboard A6, 2 aboard A6", {}, ["swim A3 A2"]),
    ("advance_a_treasure:value=5", "4 in A3, 3 aboard A6, 2 aboard A6", {}, ALL),
    ("dive_last", "4 on B3", {}, But("dive B3 A3", "dive B3 A4")),
    ("go_by_boat:points=2", "6 in A3, 2 aboard A6", {}, ["row A6 A5"]),
    ("go_by_boat:points=3", "6 in A3, 2 aboard A6", {}, ALL),
    ("board:value=3", "3 on B3, 4 on B4", {"boats": "A4"}, ["embark B4 A4"]),
    ("board:value=3", "3 on B3, 4 on B4", {"boats": "A4", "whales": "A4"}, ALL),
    ("board:value=5", "3 on B3, 4 on B4", {"boats": "A4"}, ALL),
    ("board_to_control:value=2", "3 on B3 | 1 aboard A3, 2 aboard A3, 3 aboard A4", {}, ["embark B3 A4"]),
    ("hitch_a_ride:value=2", "3 on B3 | 1 aboard A4", {"boats": "A3"}, ["embark B3 A4"]),
    ("claim_a_boat", "3 on B3, 2 on B2 | 1 aboard A4", {"boats": "A3"}, ["embark B3 A3"]),
    ("walk_to_a_boat:value=4:steps=1", "4 on B3, 3 on C5", {"boats": "A5"}, ["walk B3 B4"]),
    ("walk_to_a_boat:value=4:steps=1", "4 on B2", {"boats": "A5"}, ALL),
    ("fetch_a_boat:value=4:steps=2", "4 on B2, 3 on B4, 6 on B6", {"boats": "A4"}, ["row A4 A3"]),
    ("fetch_a_boat:value=5:steps=2", "4 on B2, 3 on B4, 6 on B6", {"boats": "A4"}, ALL),
    ("swim:value=3", "3 in A3, 4 in A6, 6 on B1", {}, ["swim A6 A5"]),
    (
        "keep_out_of_jaws",
        "3 in A3, 2 aboard A6",
        {"sharks": "A2 A7", "whales": "A4 A5"},
        But("swim A3 A2", "row A6 A5"),
    ),
    ("shun_serpents:points=3", "3 in A4, 2 on B2", {"serpents": "A2"}, But("swim A4 A3")),
    ("shun_sharks:value=3", "3 in A4, 2 on B2", {"sharks": "A1"}, But("swim A4 A3")),
    ("safest_way", "3 in A4, 2 aboard A7", {"sharks": "A1", "whales": "A3"}, But("swim A4 A3", "row A7 A6")),
    ("dive_only_near:steps=2", "4 on B3", {}, But("dive B3 A4")),
    ("stay_dry:tiles=10", "4 on B3", {}, But("dive B3 A3", "dive B3 A4")),
    ("stay_dry:tiles=11", "4 on B3", {}, ALL),
    ("give_up_the_hopeless:tiles=4", "3 in A3, 6 in A4", {}, But("swim A4 A3", "swim A4 A5")),
    ("give_up_the_cheap:value=2", "2 in A7, 3 in A3, 1 aboard A5", {}, But("swim A7 A6")),
    ("go_round:points=3", "3 aboard A3", WIDE | {"whales": "A2"}, ["row A3 B2"]),
    ("go_round:points=3", "3 aboard A3", WIDE, ALL),
    ("strand_rivals", "3 on C1 | 2 on C3", WIDE | {"boats": "B3"}, ["row B3 A3", "row B3 A4"]),
    ("never_jump", "2 aboard A4", {}, But("jump A4")),
    ("stop", "2 aboard A4", {}, ["pass"]),
]
CROWD = "1 on B1 | 1 on B1, 1 on B1, 1 on B1, 2 on B3, 3 on B5, 4 on B5"
SINKINGS = [
    ("sink_rivals", CROWD, {}, ["B5"]),
    ("sink_the_leaders", CROWD, {}, ["B3"]),
    ("sink_far_away:value=3", "3 on C1, 2 on B6", {}, ["B6"]),
    ("sink_away_from_the_afloat", "3 in A1, 2 on B6", {}, ["B5"]),
]
RESCUES = [("rescue_your_best", "2 in A3, 3 in A3 | 6 in A3", {"focus": "A3"}, ["seat 0 (3)"])]
SHARK, SERPENT = {"roll": "shark", "sharks": "A4"}, {"roll": "serpent", "serpents": "A4"}
SWIMMERS = "1 in A6 | 1 in A3, 1 in A5, 2 in A5"
CREATURES = [
    ("catch_most", SWIMMERS, SHARK, ["A4 A5"]),
    ("catch_most", "1 in A5 | 1 in A5, 2 in A5", SHARK, But("A4 A5")),
    ("catch_most", "1 on B1 | 1 in A3, 1 aboard A5, 2 aboard A5", SHARK, ["A4 A3"]),
    ("catch_most", "1 on B1 | 1 in A3, 1 aboard A5, 2 aboard A5", SERPENT, ["A4 A5"]),
    ("catch_near_an_exit:steps=3", SWIMMERS, SHARK, ["A4 A3"]),
    ("catch_near_an_exit:steps=4", SWIMMERS, SHARK, ["A4 A5"]),
    ("catch_the_nearest_home", SWIMMERS, SHARK, ["A4 A3"]),
    ("catch_the_leader", "1 on B1 | 1 in A3, 2 in A3 | 1 in A5, 2 safe", SHARK, ["A4 A5"]),
    ("lead_it_away:points=3", "3 in A6, 2 on B1", SHARK, ["A4 A3", "A4 A2"]),
    ("lead_it_away:points=4", "3 in A6, 2 on B1", SHARK, ALL),
    ("never_near_your_own", "3 in A7, 2 aboard A1", SHARK, But("A4 A5", "A4 A6")),
    ("drive_it_off:value=3", "3 on B2, 2 in A7", SHARK | {"sharks": "A3 A6"}, ["A3 A5"]),
    ("guard_the_afloat:value=2", "3 on B2, 2 in A7", SHARK | {"sharks": "A3 A6"}, ["A6 A4"]),
    ("guard_the_afloat:value=3", "3 on B2, 2 in A7", SHARK | {"sharks": "A3 A6"}, ALL),
    ("stalk", "1 on B1 | 1 in A2, 2 in A6, 3 aboard A6", SERPENT, ["A4 A5"]),
    ("stalk", "1 in A6 | 1 in A2, 2 in A6, 3 aboard A6", SERPENT, ["A4 A3"]),
    ("leave_it", SWIMMERS, SHARK, ["pass"]),
]
REPELS = [("repel", "1 in A3", {"focus": "A3"}, ["repel"])]
PICKS = [("highest_first", ["6"]), ("lowest_first", ["1"])]
BY_DECISION = {
    "place": PLACES,
    "moor": MOORINGS,
    "tile": TILES,
    "move": MOVES,
    "sink": SINKINGS,
    "rescue": RESCUES,
    "creature": CREATURES,
    "repel": REPELS,
}
CASES = [pytest.param(kind, *case, id=case[0]) for kind, cases in BY_DECISION.items() for case in cases]


def built(decision, explorers, then=None, focus=None, turn=None, moves_left=None, **table):
    game = position([*explorers.split("|"), ""], decision=decision, **table)
    state = game.state
    state.turn, state.moves_left = turn or state.turn, moves_left or state.moves_left
    state.focus = game.at(focus) if focus else 0
    return game.play(then) if then else game


@pytest.mark.parametrize(("decision", "tip", "explorers", "table", "expected"), CASES)
def test_a_tip_does_what_it_says(decision, tip, explorers, table, expected):
    game = built(decision, explorers, **table)
    words = [game.words(option) + f" ({option.value})" * (decision == "rescue") for option in game.options()]
    check(game, words, tip_named(GAME, TIPS.library, tip), expected)


@pytest.mark.parametrize(("tip", "expected"), PICKS)
def test_a_tip_picks_as_it_says(tip, expected):
    game = dealt()
    check(game, list(map(game.words, game.options())), TIPS.library[tip], expected)


def test_every_tip_has_a_case_in_which_it_narrows():
    cases = [*PICKS, *(case for cases in BY_DECISION.values() for case in cases)]
    assert {case[0].partition(":")[0] for case in cases if case[-1] is not ALL} == set(TIPS.library)
