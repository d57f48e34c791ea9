import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.following import check_compiled, examples, follow
from support.survive_referee import GAME, Referee, games

from meeplecarlo.sim.survive import limits
from meeplecarlo.sim.survive.settings import PRESETS, SurviveSettings
from meeplecarlo.sim.survive.state import BACKS

seeds = st.integers(0, 2**63 - 1)


def largest_board(letters):
    """These hexes, then sea up to the limit."""
    letters = letters.ljust(limits.MAX_HEXES, ".")
    return "\n".join(" " * (row % 2) + " ".join(letters[row * 50 :][:50]) for row in range(30))


def beaches(**backs):
    none = dict.fromkeys(BACKS, 0)
    return {"beach": none | backs, "forest": none, "mountain": none}


CROWDED = {
    "board": largest_board("X" * limits.MAX_SERPENTS + "#." * limits.MAX_TILES),
    "range": {"serpent": 0, "shark": 0, "whale": 0},
    "boats": {4: [limits.MAX_SETUP_BOATS // 4] * 4},
    "values": [1],
    "moves": 0,
}
EXTREMES = {
    "the most creatures": (4, CROWDED | {"backs": beaches(shark=limits.MAX_TILES)}),
    "the most boats": (4, CROWDED | {"backs": beaches(boat=limits.MAX_TILES)}),
    "the most explorers": (
        4,
        {
            "board": largest_board("x" * 50 + "#" * 140),
            "values": [limits.MAX_VALUE] * limits.MAX_OWN_EXPLORERS,
            "backs": beaches(boat=120, whale=10, volcano=10),
            "boat_seats": limits.MAX_BOAT_SEATS,
        },
    ),
    "the longest travels": (
        2,
        {
            "board": largest_board("x" + "." * 720 + "S" * 10 + "####"),
            "values": [1],
            "boats": {2: [2, 2]},
            "backs": beaches(move_serpent=2, wind=2),
            "range": {"serpent": limits.MAX_RANGE, "wind": limits.MAX_RANGE},
            "die": {"shark": 0, "whale": 0},
        },
    ),
}


@examples(80)
@given(games(), seeds)
def test_the_engine_agrees_with_its_twin_at_every_step(game, seed):
    follow(Referee, *game, seed)


@pytest.mark.parametrize(("players", "preset"), [(2, "default"), (6, "default"), (4, "rulebook")])
def test_the_presets_agree_with_the_twin(players, preset):
    assert follow(Referee, SurviveSettings(**PRESETS[preset]), players, seed=players).tally.turns >= 33


@examples(30)
@given(games(), seeds)
def test_the_compiled_engine_plays_as_python_does(game, seed):
    check_compiled(GAME, *game, seed)


@pytest.mark.parametrize("name", EXTREMES)
def test_the_extremes_that_the_settings_accept_can_be_played(name):
    players, given = EXTREMES[name]
    check_compiled(GAME, SurviveSettings(**given), players, seed=1, games=1)
