"""The order on the jetty, and extra cards."""

from collections import Counter

import pytest
from scipy.stats import chisquare
from support.gisborne import dealt, position

import meeplecarlo as mc
from meeplecarlo.analysis.inputs import resolve_settings
from meeplecarlo.sim.games.gisborne.game import GAME
from meeplecarlo.sim.games.gisborne.policies.common import moves_earlier
from meeplecarlo.sim.play.match import Match

UNLIKELY = 1e-3


def test_g3_a_random_order_is_any_with_equal_chance_and_leaves_the_deal_alone():
    games = [dealt(key=key, jetty_order="random") for key in range(180)]
    orders = Counter(tuple(game.order()) for game in games)
    assert len(orders) == 6
    assert chisquare(list(orders.values())).pvalue > UNLIKELY
    assert games[7].state.hands.tolist() == dealt(key=7).state.hands.tolist()


def test_g3_a_random_order_lasts_while_the_pawns_camp():
    game = dealt(5, jetty_order="random")
    assert list(range(5)) != game.order() == game.play(*["camp"] * 10).order()


def test_g3_with_shortest_the_least_distance_is_ahead_on_the_jetty_and_nowhere_else():
    game = position(pawns=(0, 0, 0, 1), jetty_order="shortest")
    game.play("gold 3", "bronze 1", "camp", "gold 4")
    assert game.state.turn_order[:4].tolist() == [3, 2, 1, 0]
    assert game.pawns() == [3, 1, 0, 5]


def test_g3_with_shortest_equal_plays_go_by_a_fresh_lot():
    """The later mover is bumped ahead. `position` ranks the pawns by seat."""
    games = [position(jetty_order="shortest", key=key) for key in range(60)]
    ends = Counter(tuple(game.play("gold 3", "silver 3", "bronze 1").pawns()) for game in games)
    assert set(ends) == {(3, 4, 1), (4, 3, 1)}
    assert chisquare(list(ends.values())).pvalue > UNLIKELY


def test_strategies_do_not_trust_a_rank_that_the_reveal_will_change():
    chances = {
        order: [moves_earlier(position(pawns=(0, 0, 2), jetty_order=order).view(), seat) for seat in (1, 2)]
        for order in ("random", "shortest")
    }
    assert chances == {"random": [0, 1], "shortest": [0.5, 1]}


@pytest.mark.parametrize(("order", "alike"), [("seat", False), ("random", True), ("shortest", True)])
def test_only_the_order_on_the_jetty_sets_the_seats_apart(order, alike):
    match = Match(GAME, GAME.settings_type(jetty_order=order), (GAME.policies["expert"],) * 4, seed=1)
    wins = match.play(0, 8_000)["won"][:, :4].sum(axis=0)
    assert (chisquare(wins).pvalue > UNLIKELY) == alike


def test_g4_extra_cards_come_on_top_of_the_usual_deal():
    usual, game = dealt(), dealt(extra_cards=[2, 1])
    added = game.state.hands - usual.state.hands
    assert (added.sum(axis=1)[:3].tolist(), added.min()) == ([2, 1, 0], 0)
    assert [game.hand_size(seat) for seat in range(3)] == [7, 6, 5]


@pytest.mark.parametrize(("order", "how"), [("random", "by lot"), ("shortest", "shortest play first")])
def test_a_replay_tells_the_order_on_the_jetty(order, how):
    story = mc.replay("gisborne", policies="sprinter", settings={"jetty_order": order}, seed=1).story
    told, *turns = story.partition(f"The order on the jetty, {how}: seats ")[2].splitlines()
    movers = [line[len("Seat ")] for line in turns if " plays " in line][:4]
    assert told == "{}, {}, {} and {}.".format(*movers)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("extra_cards=[0,-1]", "extra_cards.*-1"),
        ("extra_cards=[0,0,0,0,0,0]", "extra_cards.*5"),
        ("extra_cards=[0,0,0,0,1]", "has 1 for seat 5, but there are 4 players"),
        ("extra_cards=[0,96]", "gives seat 2 a starting hand of 101 cards"),
        ("extra_cards=[52,51]", "adds up to 103, but the deck has only 102 left"),
    ],
)
def test_extra_cards_that_do_not_fit_are_refused(change, cause):
    with pytest.raises(mc.InputError, match=cause):
        resolve_settings(GAME, changes=[change], players=4)
