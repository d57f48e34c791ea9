"""Piles and decks against plain lists."""

from collections import Counter

import pytest
from hypothesis import given, settings, strategies as st
from support.pig import GAMES

import meeplecarlo as mc
from meeplecarlo.sim.errors import Misuse
from meeplecarlo.sim.kernels.chance import Rng
from meeplecarlo.sim.onefile.cards import cards_layout

CARDS = (0, 2, 2, 2, 5, 5, 7)
ACTIONS = st.tuples(
    st.sampled_from(["add", "remove", "draw", "insert", "take"]), st.integers(-1, 8), st.integers(0, 3)
)


@pytest.mark.parametrize("ordered", [False, True])
@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(ACTIONS, max_size=25))
def test_a_place_reads_as_the_list_that_the_same_steps_make(ordered, actions):
    place, model, rng = cards_layout(CARDS, ordered)(), [], Rng()
    for action, card, index in actions:
        has_room = model.count(card) < CARDS.count(card)
        try:
            if action == "draw":
                drawn = place.draw(rng)
                assert drawn == model[0] or not ordered
                model.remove(drawn)
            elif action == "remove":
                place.remove(card)
                model.remove(card)
            elif action == "take":
                (other := cards_layout(CARDS, ordered)()).take_all(place)
                assert (list(other), len(place)) == (model, 0)
                place.take_all(other)
            else:
                index *= action == "insert" and ordered
                place.insert(index, card) if index else place.add(card)
                assert has_room and index <= len(model)
                model.insert(index, card)
        except Misuse:
            assert {"draw": not model, "remove": card not in model}.get(
                action, not has_room or index > len(model)
            )
        model = model if ordered else sorted(model)
        assert list(place) == model == [place[each] for each in range(len(place))]
        assert (place.count(card), card in place) == (model.count(card), card in model)
        assert not model or place[-1] == model[-1]


def test_every_order_of_a_shuffle_and_every_card_of_a_pile_is_as_likely():
    rng, orders, drawn = Rng(), Counter(), Counter()
    for _ in range(1200):
        deck, pile = cards_layout((1, 2, 3), True)(), cards_layout((1, 1, 1, 2), False)()
        for card in (1, 2, 3):
            deck.add(card)
        deck.shuffle(rng)
        pile.add(1, 3)
        pile.add(2)
        orders[tuple(deck)] += 1
        drawn[pile.draw(rng)] += 1
    assert len(orders) == 6 and all(count == pytest.approx(200, abs=52) for count in orders.values())
    assert drawn[2] == pytest.approx(300, abs=60)


def test_a_field_of_a_view_can_be_printed():
    banked = mc.replay(GAMES / "pig.py", seed=1).decisions[-1].view.banked
    assert f"{banked}" == repr(banked) == str(list(banked))
