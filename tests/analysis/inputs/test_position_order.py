import random
import re
import tomllib
from functools import cache

import pytest
from hypothesis import HealthCheck, example, given, settings, strategies as st

import meeplecarlo as mc
from meeplecarlo.analysis.inputs import format_toml
from meeplecarlo.sim.engine.registry import GAME_NAMES

IN_ORDER = {"order", "attacks"}  # and Gisborne's tiles, which are the course
HEADED = {"creatures", "seen", "hand", "discards", "played", "tiles"}  # as in "shark G1 G5"


def shuffled(value, key, game, chance):
    """Keys, entries, and the phrases and words within a text."""
    if key in IN_ORDER or key == "settings" or (game, key) == ("gisborne", "tiles"):
        return value
    if isinstance(value, dict):
        return {
            name: shuffled(value[name], name, game, chance) for name in chance.sample([*value], len(value))
        }
    if isinstance(value, list):
        return [shuffled(entry, key, game, chance) for entry in chance.sample(value, len(value))]
    if not isinstance(value, str) or key in ("explorers", "playing"):
        return value
    phrases = [re.split(" +", phrase.strip()) for phrase in re.split("[,+]", value.replace("\n", " "))]
    phrases = [[*p[: key in HEADED], *chance.sample(rest := p[key in HEADED :], len(rest))] for p in phrases]
    return ", ".join(map(" ".join, chance.sample(phrases, len(phrases))))


@cache
def decisions_of(game):
    return mc.replay(game, seed=1, number=3).decisions


@pytest.mark.usefixtures("kept_beliefs")
@settings(
    max_examples=12,
    deadline=None,
    derandomize=True,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(st.sampled_from(GAME_NAMES), st.floats(0, 0.999), st.randoms(use_true_random=True))
@example("survive", 0.4, random.Random(1))
def test_shuffling_every_list_leaves_the_advice_the_same(game, progress, chance):
    text = decisions_of(game)[int(progress * len(decisions_of(game)))].position()
    keys = shuffled(tomllib.loads(text), "", game, chance)
    other = "\n".join(f"{key} = {format_toml(value)}" for key, value in keys.items())
    first, second = (mc.advise(each, policies="expert", games=6, seed=1).to_dict() for each in (text, other))
    assert first == second
