"""Each reason is true of its option, and rests on nothing hidden."""

from pathlib import Path

import pytest

import meeplecarlo as mc
from meeplecarlo.analysis.advise.planner import Planner
from meeplecarlo.analysis.inputs.positions import read_position
from meeplecarlo.sim.engine.loop import Control
from meeplecarlo.sim.engine.registry import GAME_NAMES
from meeplecarlo.sim.play.plans import PlanRoom

EXAMPLES = Path(__file__).parents[3] / "examples" / "positions"


def planner_of(text, key=0, most=400):
    found = read_position(text)
    seats = (found.game.policies["expert"],) * found.state.players
    return Planner(found, PlanRoom(found.game, found.settings, seats, Control()), key, most)


def reasons(text):
    planner = planner_of(text)
    told = [planner.tell([plan])[0] for plan in planner.candidates().plans]
    return {each.words: each.reasons for each in told}


RACE = """
game = "gisborne"
you = 1
hand = "bronze 1 1 2 2, silver 3, gold 4 4"
tiles = ["W..M..W..", "...|..M...", ".>..M..<."]
chips = { 12 = 3 }
seat.1 = { space = 8, chips = [1] }
seat.2 = { space = 14, cards = 3 }
seat.3 = { space = 16, cards = 3 }
"""


@pytest.mark.parametrize(
    ("changes", "option", "reason"),
    [
        ({}, "gold 4", "lands on the 3 chip"),
        ({}, "bronze 1", "loses your 1 chip to the wolf"),
        (
            {"chips = [1]": "chips = [2]", "12 = 3": "12 = 1", "space = 8": "space = 11"},
            "gold 4",
            "loses your 1 chip to the wolf",
        ),
        ({}, "silver 3", "stops 1 short of the 3 chip"),
        ({}, "bronze 1 2 2", "is last past the 3 chip and so takes it"),
        ({"space = 14": "space = 7"}, "bronze 1 2 2", "passes the 3 chip"),
        ({}, "camp", "draws 2 for a hand of 9"),
        ({"space = 8": "space = 18", "12 = 3": "23 = 3"}, "silver 3", "gives up 3 cards at the river"),
        ({"space = 8": "space = 24", "12 = 3": "23 = 3"}, "gold 4", "takes the shortcut for 6 spaces more"),
        (
            {"you = 1": 'you = 1\ndecision = "box"', "space = 8": "space = 17", "12 = 3": "23 = 3"},
            "box 2",
            "banks 2 points",
        ),
    ],
)
def test_in_gisborne(changes, option, reason):
    text = RACE
    for old, new in changes.items():
        text = text.replace(old, new)
    assert reason in reasons(text)[option]


ISLAND = (EXAMPLES / "survive.toml").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("keys", "option", "reason"),
    [
        ("", "embark the 6 from E4 into the boat at E3", "gets your 6 into a boat that you control"),
        ("", "dive the 4 from F3 into F2", "leaves your 4 and 1 in a shark's reach"),
        ("", "swim the 1 from G2 to F2", "leaves your 1 in a shark's reach"),
        ('decision = "sink"', "sink E5", "drops one of seat 4's into the sea"),
        ('decision = "sink"', "sink D4", "drops nobody into the sea"),
    ],
)
def test_in_survive(keys, option, reason):
    found = reasons(ISLAND.replace("you = 2", "you = 2\n" + (keys or 'decision = "move"\nmoves_left = 1')))
    assert reason in found[option]


def test_a_creature_is_told_by_whom_it_attacks_and_spares():
    text = ISLAND.replace(" J6 J7", " J6").replace(
        "you = 2", 'you = 2\ndecision = "creature"\nrolled = "whale"'
    )
    assert reasons(text)["move the whale from J2 to H3"][0] == "capsizes two of seat 3's"
    found = reasons(text.replace('"whale"', '"shark"').replace("G1 G5", "G1"))
    assert found["move the shark from G1 to E1"] == ["puts nobody new in danger"]
    assert (
        "gets your 1 out of a shark's reach"
        in reasons(text.replace('"whale"', '"shark"').replace("G1 G5", "E1"))["move the shark from E1 to C1"]
    )
    assert "move the shark from G1 to G2" not in found


@pytest.mark.parametrize("game", GAME_NAMES)
def test_no_reason_turns_on_what_was_sampled(game):
    for decision in mc.replay(game, seed=2).decisions[::14]:
        one, other = (planner_of(decision.position(), key, most=4) for key in (1, 2))
        plans = one.candidates().plans
        assert [each.reasons for each in one.tell(plans)] == [each.reasons for each in other.tell(plans)]
