"""The engine and the statistics, on a game whose answers are known."""

import pytest
from scipy.stats import binom
from support.pig import EXACT, PIG, first_player_chance

import meeplecarlo as mc

RUNS = 400


def play(first, second, **options):
    return mc.simulate(
        PIG, policies=[f"hold:at={first}", f"hold:at={second}"], workers=1, **options
    ).to_dict()


def holds(figure, exact):
    return figure["low"] <= exact <= figure["high"]


def assert_about_95_percent(hits):
    least, most = binom.interval(0.999, RUNS, 0.95)
    assert least <= hits <= most


@pytest.mark.parametrize(("first", "second"), EXACT)
def test_the_exact_table_is_reproduced(first, second):
    exact = EXACT[first, second]
    assert first_player_chance(first, second) == pytest.approx(exact, abs=1e-6)
    share = play(first, second, games=400_000, seed=1, fixed_seats=True)["seats"][0]["win_share"]
    assert share["estimate"] == pytest.approx(exact, abs=4 * (exact * (1 - exact) / 400_000) ** 0.5)


@pytest.mark.parametrize("games", [20, 200])
def test_intervals_hold_the_exact_value_with_fixed_seats(games):
    runs = (play(25, 20, games=games, seed=seed, fixed_seats=True) for seed in range(RUNS))
    assert_about_95_percent(sum(holds(run["seats"][0]["win_share"], EXACT[25, 20]) for run in runs))


@pytest.mark.parametrize("amount", [{"games": 400}, {"precision": "2%"}])
def test_intervals_hold_the_exact_value_with_rotated_seats(amount):
    runs = [play(10, 20, seed=seed, **amount) for seed in range(RUNS)]
    policy, seat = (EXACT[10, 20] + 1 - EXACT[20, 10]) / 2, (EXACT[10, 20] + EXACT[20, 10]) / 2
    assert_about_95_percent(sum(holds(run["policies"][0]["win_share"], policy) for run in runs))
    assert_about_95_percent(sum(holds(run["seats"][0]["win_share"], seat) for run in runs))
    assert_about_95_percent(sum(holds(run["seat_gap"], 2 * seat - 1) for run in runs))


def test_a_precision_is_reached_and_not_much_overshot():
    run = play(10, 20, seed=1, precision=0.002)
    widths = [row["win_share"]["high"] - row["win_share"]["low"] for row in run["seats"] + run["policies"]]
    assert 0.0036 < max(widths) <= 0.004


def test_search_learns_what_its_policy_does_not_know():
    search = "search:caution=0:policy=[hold:at=6]"
    run = mc.simulate(PIG, policies=[search, "hold:at=6"], games=300, seed=1)
    assert run.policies["win_share_low"][0] > 0.5
