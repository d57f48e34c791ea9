"""A user's policy that looks ahead. That it learns nothing hidden is in the games' contract."""

import pytest
from support.pig import GAMES, HOLD, PIG
from support.policies import fault_of, marked_line, play

import meeplecarlo as mc
from meeplecarlo.sim.kernels.structs import bytes_of


def looking(function, game="gisborne", compiled=False):
    return mc.policy(game, uses={"base": "random"}, futures=2, compiled=compiled)(function)


def every_way(view, options, params, rng):
    root, future = params.futures[0], params.futures[1]
    root.imagine(mc.random_below(rng, 100))
    root.apply(options[len(options) - 1])
    future.copy(root)
    future.play(params.base, until=view.seat)
    seen = future.seen_by().round + future.seen_by(0).hand[0] + len(future.options())
    if len(root.options()):
        root.apply(root.options()[0])
    root.play(params.base)
    return int(seen + root.score(1) + 12 * root.win_share(view.seat)) % len(options)


def test_compiled_and_plain_python_look_alike():
    assert play(looking(every_way, compiled=True), 1) == play(looking(every_way), 1)


def test_a_future_begins_as_the_seat_sees_it_and_follows_the_rules():
    def checks(view, options, params, rng):
        future, twin = params.futures
        future.imagine(7)
        assert bytes_of(future.seen_by()).tobytes() == bytes_of(view).tobytes()
        assert bytes_of(future.options()).tobytes() == bytes_of(options).tobytes()
        twin.copy(future)
        future.apply(next(option for option in options if option.kind == HOLD))
        assert future.score(view.seat) == twin.score(view.seat) + view.at_stake
        assert future.seen_by(view.seat).at_stake == 0 or not future.options()
        future.play(params.base, view.seat)
        assert future.seen_by().seat == view.seat or not future.options()
        ends = []
        for key in (7, 7, *range(9)):
            twin.imagine(key)
            twin.play(params.base)
            ends.append((twin.score(0), twin.score(1)))
            assert twin.win_share(int(ends[-1][1] > ends[-1][0])) == 1 and not twin.options()
        assert ends[0] == ends[1] and (len(set(ends)) > 1 or view.at_stake + future.score(view.seat) > 90)
        return int(view.at_stake > 19)

    assert mc.simulate(PIG, policies=[looking(checks, PIG.name), "hold"], games=2, seed=1).to_dict()[
        "decisions"
    ]


def left_by_the_last_seat(view, options, params, rng):
    if view.seat == 0:
        params.futures[0].imagine(1)
    return params.futures[0].seen_by(0).hand[0] * 0  # here


@pytest.mark.parametrize("compiled", [True, False])
def test_what_one_seat_imagined_is_closed_to_the_next(compiled):
    message = str(fault_of(looking(left_by_the_last_seat, compiled=compiled)))
    assert f"line {marked_line(left_by_the_last_seat)}" in message and "a future that is empty" in message


@pytest.mark.parametrize(
    ("slip", "words"),
    [
        (lambda future, options: future.apply(0), "Write apply(options[index])"),
        (lambda future, options: [future.apply(options[len(options) - 1]) for _ in range(99)], "not legal"),
        (lambda future, options: future.play("expert"), "Name one in uses"),
        (lambda future, options: future.seen_by(4), "the seat 4"),
        (lambda future, options: future.score(-1), "the seat -1"),
        (lambda future, options: future.win_share(0), "not over"),
    ],
)
def test_a_future_refuses_what_the_rules_would_not_check(slip, words):
    def careless(view, options, params, rng):
        params.futures[0].imagine(1)
        slip(params.futures[0], options)

    assert words in str(fault_of(looking(careless)))


def test_a_slip_of_the_rules_in_a_future_is_not_the_policys(tmp_path):
    source = (GAMES / "kuhn.py").read_text(encoding="utf-8")
    slip = source.replace("game.stake[seat] += 1", "game.stake[seat] += 2")
    (file := tmp_path / "kuhn.py").write_text(slip, encoding="utf-8")

    def dreams_of_a_bet(view, options, params, rng):
        params.futures[0].imagine(1)
        params.futures[0].apply(options[1])
        return 0

    with pytest.raises(mc.GameError, match="stake"):
        mc.simulate(file, policies=looking(dreams_of_a_bet, file), games=1, seed=1)
