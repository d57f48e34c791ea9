import pytest
from support.survive import dealt, position

from meeplecarlo import survive as h
from meeplecarlo.sim.games.survive import state as s

LAGOON = """
 . b b .
x b . b
 . b b .
"""


def test_distance_is_that_of_a_search_over_land_and_sea():
    view = dealt().view()
    for origin in (1, 60, len(view.hexes) - 1):
        steps, queue = {origin: 0}, [origin]
        for at in queue:
            for beside in set(view.hexes[at].neighbours) - {s.NOWHERE} - set(steps):
                steps[beside] = steps[at] + 1
                queue.append(beside)
        assert {at: h.distance(view, origin, at) for at in steps} == steps


def test_exit_distance_counts_steps():
    game = position()
    assert [h.exit_distance(game.view(), game.at(name)) for name in ("A1", "A4", "C1")] == [0, 3, 2]


def test_threats_add_the_faces_of_the_creatures_in_reach():
    game = position(serpents="A1", sharks="A4", whales="A7", die={"serpent": 1, "shark": 2, "whale": 5})
    view, row = game.view(), [game.at(f"A{number}") for number in range(1, 8)]
    assert [8 * h.swimmer_threat(view, at) for at in row] == [8, 3, 2, 8, 2, 2, 0]
    assert [8 * h.boat_threat(view, at) for at in row] == [8, 1, 0, 5, 5, 5, 8]


def test_nothing_reaches_out_of_an_inland_sea():
    game = position(board=LAGOON, sharks="B3")
    assert h.distance(game.view(), game.at("B3"), game.at("B1")) == 2
    assert not h.in_reach(game.view(), s.SHARK, game.at("B1"))


def test_the_chances_of_the_backs_allow_for_other_hands():
    game = position(backs={"B1": "shark", "B2": "dolphin"}, hands=[[], ["dolphin"]])
    chances = [h.back_chance(game.view(), s.BEACH, back) for back in range(s.BACK_COUNT)]
    assert sum(chances) == pytest.approx(1)
    assert chances[s.NEW_SHARK] == pytest.approx(1 / 6)
    assert chances[s.DOLPHIN] == pytest.approx(5 / 6 * 2 / 6)


def test_sinkings_left_is_the_mean_length_of_a_game():
    assert h.sinkings_left(dealt().view()) == (33 + 40) / 2
    assert h.sinkings_left(position().view()) == 11


def test_a_forgotten_value_is_the_mean_of_those_not_accounted_for():
    game = position(["6 on B1, 1 on B2, 2 on B3", "6 on B4"])
    game.state.remembered[0, 1] = game.state.remembered[0, 2] = s.UNKNOWN
    assert [h.expected_value(game.view(), explorer) for explorer in range(4)] == [6, 1.5, 1.5, 3]


def test_no_back_is_not_taken_for_the_last_back():
    view = position(backs={"B1": "blank"}).view()
    assert h.back_chance(view, s.BEACH, s.BACK_COUNT - 1) > 0
    assert h.in_hand(view, s.NONE) == h.unseen_backs(view, s.BEACH, s.NONE) == 0
    assert h.back_chance(view, s.BEACH, s.NONE) == 0


def test_the_distance_by_sea_goes_round_the_land():
    board = """
x . . . .
 b b b b .
. . . b .
 b b b b .
"""
    game = position(board=board, explorers=("", ""))
    view, at = game.view(), game.at
    steps = [h.sea_distance(view, *map(at, pair.split())) for pair in ("A1 A5", "A1 D5", "B1 C3", "B1 B1")]
    assert steps == [4, 7, 2, 0]
    assert h.sea_distance(view, at("D5"), h.NOWHERE) == 7 > h.exit_distance(view, at("D5"))
    for one, other in (
        (at("C1"), at("A1")),
        (at("C1"), h.NOWHERE),
        (at("A1"), at("B1")),
        (0, at("A1")),
    ):
        assert h.sea_distance(view, one, other) == h.NONE
