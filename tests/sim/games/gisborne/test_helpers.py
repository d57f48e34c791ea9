import pytest
from support.gisborne import dealt, position

import meeplecarlo as mc
from meeplecarlo import gisborne as helpers
from meeplecarlo.sim.games.gisborne.helpers import (
    UNLAID,
    chip_at,
    crosses_river,
    landing,
    mean_card,
    next_chip,
    spaces_to_go,
    terrain_at,
    wolf_loss,
)
from meeplecarlo.sim.games.gisborne.state import BEACH, PLAY, SWAMP, WOLF


@pytest.mark.parametrize(
    ("course", "start", "tiles", "goal", "play", "space"),
    [
        ("......M", 1, None, "..", "silver 2 3", 6),
        ("..>...<M", 1, None, "..", "bronze 2", 7),
        ("S.....M", 1, None, "..", "silver 2 3", 3),
        ("S.....M", 1, None, "..", "bronze 1", 1),
        ("......M", 2, None, "..", "camp", 2),
        ("..M", 3, ["........"], "..", "gold 4", 7),
        ("..M", 3, [], ".>..<.", "bronze 2", 8),
        ("..M", 3, [], "..", "gold 3 4", 6),
    ],
)
def test_landing_is_where_the_rules_put_the_pawn(course, start, tiles, goal, play, space):
    game = position(course, [start, 0, 0], tiles=tiles, goal=goal)
    assert landing(game.view(), game.option(play)) == space
    assert game.play(play, "camp", "camp").pawns()[0] == space


def test_a_tile_that_is_face_down_shows_nothing():
    view = position(".S.M", [1, 0, 0], lying={4: 2}).view()
    assert [terrain_at(view, space) for space in (2, 5, 500)] == [SWAMP, UNLAID, UNLAID]
    assert [chip_at(view, space) for space in (3, 4, 5)] == [0, 2, 0]
    assert [next_chip(view, space) for space in (3, 4)] == [4, -1]


def test_the_goal_tile_is_known_once_it_is_next():
    view = position("...M", [1, 0, 0], tiles=[], goal=".W.").view()
    assert [terrain_at(view, space) for space in (6, 8, 50)] == [WOLF, BEACH, BEACH]
    assert (chip_at(view, 8), next_chip(view, 1), next_chip(view, 8)) == (4, 8, -1)
    assert spaces_to_go(view, 1) == 7


def test_spaces_to_go_averages_the_unseen_tiles():
    course = {"start": "...M", "goal": "..", "tiles": ["..", "....", "." * 9], "removed": 1}
    assert spaces_to_go(dealt(course=course).view(), 1) == 3 + 2 * 5 + 2 + 1


def test_crosses_river_counts_from_the_pawn():
    view = position(".|..|.M|", [2, 0, 0]).view()
    assert [crosses_river(view, space) for space in (2, 3, 4, 9)] == [False, False, True, True]


def test_wolf_loss_follows_the_setting():
    for takes, loss in {"lowest": 1, "highest": 3, "latest": 2}.items():
        view = position(chips=[[3, 1, 2]], wolf_takes=takes).view()
        assert (wolf_loss(view, 0), wolf_loss(view, 1)) == (loss, 0)


def test_mean_card_of_the_standard_deck():
    assert mean_card(position().view()) == pytest.approx((75 + 100 + 112) / 122)


def test_a_users_policy_gets_the_same_answers_compiled_as_in_python():
    def asks_all(view, option, params):
        space = landing(view, option) if view.decision == PLAY else 0
        worth = chip_at(view, space) + terrain_at(view, space) + next_chip(view, space) % 3
        worth += crosses_river(view, space) * helpers.unseen_cards(view, 0) % 2
        worth += option.cards * (wolf_loss(view, view.seat) + helpers.points(view, view.seat) % 2)
        return worth - spaces_to_go(view, space) / mean_card(view)

    def scores(compiled):
        policy = mc.heuristic("gisborne", compiled=compiled)(asks_all)
        run = mc.simulate("gisborne", policies=[policy, "sprinter"], games=8, seed=1, workers=1)
        return run.games.collect()["score"].to_list()

    assert scores(compiled=True) == scores(compiled=False)
