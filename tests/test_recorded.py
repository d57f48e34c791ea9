"""A change of behaviour shows here as a diff. If it is meant, run this file to record it anew."""

import json
from pathlib import Path

import pytest

import meeplecarlo as mc
from meeplecarlo.analysis.runs.signatures import engine_signature, policy_signature
from meeplecarlo.sim.engine.game import find_game
from meeplecarlo.sim.engine.registry import GAME_NAMES, extra
from meeplecarlo.sim.policies.tips import Tips

RECORDED = Path(__file__).parent / "recorded"
LINEUPS = {"gisborne": "sprinter,random", "survive": "beeline,beeline,random,beeline"}


def told(name):
    return mc.replay(name, policies=LINEUPS[name], seed=1).story + "\n"


def signed(name):
    game = find_game(name)
    table = (game, game.settings_type(), 4)
    policies = {label: policy_signature(*table, policy) for label, policy in sorted(game.policies.items())}
    tips = {
        label: policy_signature(*table, tip)
        for label, tip in sorted(extra(find_game(name), Tips).library.items())
    }
    return {"engine": engine_signature(*table), "policies": policies, "tips": tips}


@pytest.mark.parametrize("name", GAME_NAMES)
def test_the_recorded_game_is_played_again(name):
    assert told(name) == (RECORDED / f"{name}-game.txt").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", GAME_NAMES)
def test_the_engine_and_every_policy_keep_their_signatures(name):
    assert signed(name) == json.loads((RECORDED / f"{name}-signatures.json").read_text(encoding="utf-8"))


def test_a_signature_notices_a_small_change():
    game = find_game("gisborne")
    usual, changed, sprinter = (
        game.settings_type(),
        game.settings_type(river_limit=5),
        game.policies["sprinter"],
    )
    assert engine_signature(game, usual, 4) != engine_signature(game, changed, 4)
    noisy = sprinter.with_params(noise=0.01)
    assert policy_signature(game, usual, 4, sprinter) != policy_signature(game, usual, 4, noisy)


if __name__ == "__main__":
    for name in GAME_NAMES:
        (RECORDED / f"{name}-game.txt").write_text(told(name), encoding="utf-8")
        (RECORDED / f"{name}-signatures.json").write_text(json.dumps(signed(name), indent=2) + "\n", "utf-8")
