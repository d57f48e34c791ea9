import itertools
import threading

import pytest

import meeplecarlo as mc


def test_it_counts_the_decisions_that_reach_the_policy():
    kinds = []

    @mc.heuristic("gisborne", handles="box", fallback="random", compiled=False)
    def boxer(view, option, params):
        kinds.append((view.players, view.decision))
        return option.cards

    check = mc.check_policy(boxer, games=3, seed=1)
    assert check.faults == []
    assert set(kinds) == {(players, mc.gisborne.BOX) for players in (3, 4, 5)}
    assert check.decisions["played_by"].to_list() == ["random", "random", "boxer"]
    assert check.decisions["count"].min() > 0


def test_strength_is_what_simulate_measures():
    row = mc.check_policy("sprinter", game="gisborne", players=3, games=300, seed=5).strength.row(
        1, named=True
    )
    run = mc.simulate("gisborne", policies="sprinter,random", players=3, games=300, seed=5, workers=1)
    assert row["opponent"] == "random"
    for column in ("win_share", "win_share_low", "win_share_high"):
        assert row[column] == pytest.approx(run.policies[column][0])


def test_the_count_of_decisions_is_the_engines():
    from support.policies import table_of

    from meeplecarlo.sim.engine.game import find_game
    from meeplecarlo.sim.play.census import Census

    match = table_of(find_game("survive").policies["random"])
    census = Census(match)
    tallies = match.play(0, 20, room=census.room)
    assert sum(census.counts().values()) == tallies["decisions"].sum()
    assert tallies.tobytes() == match.play(0, 20).tobytes()


def test_it_finds_a_fault_that_needs_one_player_count():
    @mc.heuristic("gisborne", compiled=False)
    def four_seats(view, option, params):
        return view.seats[3].space + option.distance

    (fault,) = mc.check_policy(four_seats, games=1, seed=1).to_dict()["faults"]
    assert "out of bounds" in fault["message"]
    assert "--players 3" in fault["command"] and fault["command"].endswith("--number 1")


def test_it_finds_a_policy_that_cannot_be_replayed():
    calls = itertools.count()
    drifter = mc.policy("gisborne", compiled=False)(lambda v, options, p, rng: next(calls) % len(options))
    (fault,) = mc.check_policy(drifter, players=3, games=3, seed=1).faults
    assert "cannot be replayed" in fault


def test_it_says_which_kinds_never_came_up():
    check = mc.check_policy("random", game="gisborne", players=3, games=3, seed=1, settings={"max_rounds": 1})
    assert any('"discard"' in finding and "unchecked" in finding for finding in check.findings)


def test_workers_share_one_tables_games():
    meeting, met = threading.Barrier(2), set()

    @mc.heuristic("gisborne", handles="box", fallback="random", compiled=False)
    def waiter(view, option, params):
        if threading.get_ident() not in met:
            meeting.wait(60)
            met.add(threading.get_ident())
        return option.cards

    assert mc.check_policy(waiter, players=3, games=12, seed=1, workers=2).faults == []
    assert len(met) == 2


def test_only_the_speed_depends_on_the_workers():
    one, three = (
        mc.check_policy("sprinter", game="gisborne", games=200, seed=1, workers=count).to_dict()
        for count in (1, 3)
    )
    assert one | {"speed": None} == three | {"speed": None}
