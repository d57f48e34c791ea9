"""`expert` is the fixed yardstick. These digests are of its first release's games: never record them anew."""

import hashlib

import pytest

import meeplecarlo as mc

TABLES = [
    ("gisborne", 3, {}, "ed29b38adc33"),
    ("gisborne", 4, {}, "661f8e18859d"),
    ("gisborne", 5, {}, "b484bea446b3"),
    ("gisborne", 4, {"max_play": 3, "camp_refill": 4}, "118f9156c0e2"),
    ("gisborne", 4, {"max_rounds": 12, "wolf_takes": "highest", "river_limit": 2}, "5f1ecc9b3747"),
    ("survive", 2, {}, "60f978d13808"),
    ("survive", 3, {}, "edc906fa2875"),
    ("survive", 4, {}, "0009c475de3e"),
    ("survive", 5, {}, "0e30c889578e"),
    ("survive", 6, {}, "fa0c6c434e3f"),
    ("survive", 4, {"climb_back": False, "boat_to_boat": True, "boat_order": "clockwise"}, "89c778ffff1f"),
    ("survive", 5, {"finish_round": True, "moves": 4, "boat_seats": 2}, "604dc806a94a"),
]


@pytest.mark.parametrize(("game", "players", "settings", "digest"), TABLES)
def test_expert_plays_the_games_that_it_always_has(game, players, settings, digest):
    run = mc.simulate(game, policies="expert", players=players, settings=settings, games=300, seed=1)
    scores = run.games.collect()["score"].to_list()
    assert hashlib.sha256(repr(scores).encode()).hexdigest()[:12] == digest
