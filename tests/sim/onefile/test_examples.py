"""The example games against exact answers. `tests/test_pig.py` has Pig's."""

from collections import Counter
from itertools import permutations

import numpy as np
import pytest
from support.games import CIRCLE
from support.pig import GAMES
from support.stepping import steps

import meeplecarlo as mc
from meeplecarlo.analysis.runs.matches import read_match

MANY = 200_000


def random_games(name, games=MANY, **table):
    return read_match(GAMES / f"{name}.py", policies="random", seed=1, **table).play(0, games)


def assert_mean(values, exact):
    assert abs(values.mean() - exact) < 4 * values.std() / len(values) ** 0.5


def test_pig_fits_on_a_page():
    assert len((GAMES / "pig.py").read_text(encoding="utf-8").splitlines()) <= 60


def test_random_play_of_kuhn_poker_gains_the_first_seat_an_eighth_of_a_chip():
    games = random_games("kuhn")
    assert_mean(games["score"][:, 0], 0.125)
    assert_mean(games["decisions"], 2.25)
    assert not games["score"].sum(axis=1).any()


def test_random_goofspiel_has_the_scores_of_all_orders_of_bids():
    cards, exact = (1, 2, 3), Counter()
    for first in permutations(cards):
        for second in permutations(cards):
            rounds = list(zip(cards, first, second, strict=True))
            exact[sum(p for p, a, b in rounds if a > b), sum(p for p, a, b in rounds if b > a)] += 1 / 36
    games = random_games("goofspiel", players=2, settings={"cards": 3})
    assert set(map(tuple, games["score"][:, :2].tolist())) == set(exact)
    for scores, chance in exact.items():
        assert_mean(np.all(games["score"][:, :2] == scores, axis=1), chance)
    assert set(games["turns"]) == {3}
    assert_mean(games["unclaimed"], 1)


def test_no_seat_sees_a_simultaneous_choice_before_it_has_made_its_own():
    game = mc.replay(GAMES / "goofspiel.py", policies="random", players=2, settings={"cards": 3}, seed=1)
    first, second = (game.decision(number).view for number in (1, 2))
    assert (first.seat, second.seat) == (0, 1)
    assert [list(hand) for hand in second.hand] == [[1, 2, 3]] * 2
    assert second.bid.tolist() == [0, 0]
    assert "Turn 1: all seats at once" in game.story and "Turn 4" not in game.story


def test_no_thanks_scores_chips_less_the_lowest_card_of_each_run():
    match = read_match(GAMES / "no_thanks.py", policies="counter,random", players=5, seed=1)
    for number in range(3):
        *_, (state, _) = steps(match, number)
        taken = [sorted(pile) for pile in state.taken]
        runs = [
            [card for index, card in enumerate(pile) if not index or pile[index - 1] < card - 1]
            for pile in taken
        ]
        assert state.tally.score[:5].tolist() == [
            chips - sum(own) for chips, own in zip(state.chips, runs, strict=True)
        ]
        assert (sum(map(len, taken)), sum(state.chips)) == (24, 55)


def test_the_bot_of_no_thanks_is_its_default_and_beats_random_play():
    assert mc.simulate(GAMES / "no_thanks.py", games=1).policies["policy"].to_list() == ["counter"]
    run = mc.simulate(GAMES / "no_thanks.py", policies="counter,random", games=400, seed=1)
    assert run.policies["win_share_low"][0] > 0.9


def test_a_view_has_the_seats_own_card_and_not_where_the_others_lie():
    game = mc.replay(GAMES / "kuhn.py", policies="random", seed=1)
    view = game.decision(2).view
    assert f"hand of seat 2: {('jack', 'queen', 'king')[view.hand[0] - 1]}" in game.story
    assert sorted([*view.hand, *view.unseen]) == [1, 2, 3]
    assert (len(view.hand), view.deck_size, view.hand_sizes.tolist()) == (1, 1, [1, 1])
    with pytest.raises(AttributeError):
        _ = view.deck


def test_a_game_with_no_bot_is_played_by_a_search_that_cannot_see_the_rivals_card():
    """Against random play, betting is always best, and wins whenever the rival gives up or holds less."""
    run = mc.simulate(GAMES / "kuhn.py", policies="search,random", games=4000, seed=1, fixed_seats=True)
    assert mc.simulate(GAMES / "kuhn.py", games=1).policies["policy"].to_list() == ["search"]
    assert run.seats["win_share"][0] == pytest.approx(0.75, abs=0.03)
    # With the middle card, a search that saw the other would never lose two chips to the highest.
    assert run.games.collect().filter(seat=1, score=-2).height / 4000 == pytest.approx(0.25, abs=0.03)


def test_where_all_moves_are_of_one_kind_worth_bans_each_number():
    """The rival always throws sign 0, which only sign 1 beats."""
    changes = mc.worth(CIRCLE, policies="random,throw", games=3000, seed=1).changes
    shares = dict(changes.select("intervention", "win_share").iter_rows())
    assert shares == pytest.approx(
        {"never_throw_0": 0.5, "never_throw_1": 0.25, "never_throw_2": 0.75}, abs=0.03
    )


def test_a_network_is_not_predictable_where_all_choose_at_once():
    bot = mc.train(CIRCLE, against="random", games=200, seed=1).policy
    games = mc.simulate(CIRCLE, policies=bot, games=300, seed=1).games.collect()
    assert set(games.filter(seat=1)["win"]) == {0, 0.5, 1}
