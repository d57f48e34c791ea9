from pathlib import Path

import numpy as np
import pytest
from support.calibration import calibrate, sums
from support.command_line import run_here, run_json

import meeplecarlo as mc
from meeplecarlo.analysis.runs.playouts import Playouts

EXAMPLES = Path(__file__).parents[3] / "examples" / "positions"
pytestmark = pytest.mark.usefixtures("kept_beliefs")

# The beach is space 20. Whoever takes its chip wins, and the front pawn moves first.
BEFORE_THE_BEACH = """
game = "gisborne"
you = 1
hand = "bronze 1, silver 2, gold 3"
tiles = ["..M..", "goal"]
seat.1 = { space = 17 }
seat.2 = { space = 16, cards = 9 }
seat.3 = { space = 15, cards = 9 }
settings.course = { tiles = ["..M.."], removed = 0 }
"""


def last_mountain(explorers, more=""):
    """The volcano is the last tile. No rival has more than 6 points, and C1 is an exit."""
    return f"""
    game = "survive"
    you = 4
    mountain = "G4"
    {more}
    seat.1.explorers = "safe"
    seat.2.explorers = "safe"
    seat.3.explorers = "safe"
    seat.4.explorers = "{explorers}"
    """


def advise(position, **options):
    return mc.advise(position, **{"games": 200, "seed": 1, "workers": 1} | options)


def test_it_finds_the_one_play_that_wins_on_the_spot():
    advice = advise(BEFORE_THE_BEACH)
    assert advice.best == "gold 3"
    assert advice.options["win_share"][0] == 1
    assert advice.options["clearly_worse"].to_list() == [False, True, True, True]
    assert "clearly best" in advice.findings[1]


@pytest.mark.parametrize("policies", ["expert", "random"])
def test_it_lands_the_6_when_only_mountains_are_left(policies):
    position = last_mountain("1 safe, 2 boat C1, 6 boat C1", 'decision = "move"\nmoves_left = 1')
    advice = advise(position, policies=policies)
    assert (advice.best, advice.options["win_share"][0]) == ("land the 6 from C1", 1)
    assert advice.options["clearly_worse"][1:].all()


def test_it_advises_a_whole_turn():
    advice = advise(last_mountain("1 safe, 6 boat C3"), policies="random")
    assert (
        advice.best == "row the boat from C3 to C2, then row the boat from C2 to C1, then land the 6 from C1"
    )


def test_it_advises_a_tile_with_the_moves_after_it():
    advice = advise(last_mountain("1 safe, 6 C4", 'seat.4.tiles = "beach dolphin"')).to_dict()
    assert advice["options"][0]["steps"][0] == "play the dolphin tile"
    assert "land the 6 from C1" in advice["options"][0]["steps"]
    assert advice["best"]["win_share"]["estimate"] == 1


def test_plans_with_the_same_effect_are_one_option():
    # Two equal swimmers in a corner with three neighbours, each of whom may swim once: staying, 3 ways
    # to move one, and 6 to move both. Told apart by piece and order there would be 25.
    advice = advise(last_mountain("1 A1, 1 A1"), games=4).to_dict()
    assert (advice["options_tried"], advice["all_tried"]) == (10, True)


def test_it_says_when_options_cannot_be_told_apart_and_against_whom():
    advice = advise(last_mountain("1 safe, 6 safe, 2 A1"), policies="expert,random")
    assert "cannot be told apart from options 2, 3 and 4" in advice.findings[1]
    assert advice.findings[-1] == "The figures hold if you play on as expert, against random."
    assert advice.to_dict()["policies"] == ["random", "random", "random", "expert"]


def four_points_against_one_explorer():
    position = last_mountain("4 safe").replace('seat.2.explorers = "safe"', "seat.2 = {}")
    return position.replace('seat.3.explorers = "safe"', "seat.3 = {}")


def test_a_chance_that_can_be_worked_out_is_within_its_interval(monkeypatch):
    # Drawn evenly, 7 of the rival's 10 values lose, 1 ties and 2 win.
    monkeypatch.setattr(Playouts, "fit_belief", lambda playouts: None)
    advice = advise(four_points_against_one_explorer(), games=4000).to_dict()
    share = advice["best"]["win_share"]
    assert share["low"] < 0.75 < share["high"] < share["low"] + 0.03
    assert share != advice["options"][0]["win_share"]  # measured again, on other samples
    assert advice["findings"][0].startswith("You have no real choice")


def test_what_is_believed_of_a_safe_explorer_follows_the_rivals_named():
    def chance(rival):
        return advise(four_points_against_one_explorer(), policies=["expert", rival], games=1000).options

    careful, careless = chance("expert"), chance("expert:recall=0")
    assert careful["win_share_high"][0] < 0.5 < careless["win_share_low"][0]


@pytest.mark.parametrize(("game", "games", "playouts"), [("gisborne", 40, 100), ("survive", 30, 30)])
def test_the_chances_add_up_and_come_true(game, games, playouts):
    rows = calibrate(game, "expert", 3, games, playouts, seed=1, workers=1)
    total = np.concatenate([sums(rows, stage) for stage in range(3)])
    assert total.mean() == pytest.approx(1, abs=0.05)
    for part in (rows[rows["given"] < 0.4], rows[rows["given"] >= 0.4]):
        assert part["given"].mean() == pytest.approx(part["won"].mean(), abs=0.06)
    if game == "survive":
        assert sums(rows, 1, "evenly").mean() > 1.4


def test_master_plays_on_where_time_allows_and_else_it_says_why():
    def played_on(position, **options):
        advice = advise(position, games=2, **options)
        return set(advice.to_dict()["policies"]), advice.findings[-1]

    assert played_on(EXAMPLES / "survive.toml")[0] == {"master"}
    early, other = played_on(EXAMPLES / "survive-set-up.toml"), played_on(BEFORE_THE_BEACH)
    assert early[0] == other[0] == {"expert"}
    assert "master would take too long" in early[1] and "has not learned these settings" in other[1]


def test_the_short_list_has_no_option_that_throws_an_explorer_away():
    position = last_mountain("1 safe, 6 A3", 'creatures = "serpent B1 C11 G6 K1 L10, shark A2 A4 B4"')
    advice = advise(position).to_dict()
    assert {each["option"] for each in advice["options"]} == {"stop", "swim the 6 from A3 to B5"}
    assert advice["options_tried"] == 3  # the three ways to lose it come to the same


def test_a_seed_gives_the_same_advice_with_any_workers(monkeypatch):
    def given(**options):
        return advise(EXAMPLES / "gisborne.toml", games=300, **options).to_dict()

    one = given()
    assert one["options"] != given(seed=2)["options"]
    monkeypatch.undo()  # so that the belief is fitted anew
    assert one == given(workers=2)


def test_a_policy_that_fails_in_a_playout_is_named():
    @mc.policy("gisborne", compiled=False)
    def broken(view, options, params, rng):
        return 1 // 0

    with pytest.raises(mc.PolicyError, match=r'of a playout, the policy "broken" divided by zero'):
        advise(BEFORE_THE_BEACH, policies=["expert", broken])


@pytest.mark.parametrize("example", sorted(EXAMPLES.glob("*.toml")), ids=lambda path: path.stem)
def test_the_examples_get_advice_in_80_columns(example, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    text = run_here("advise", example, "--games", 20, "--seed", 1).stdout
    assert "Best found: " in text
    assert max(map(len, text.splitlines()[:-1])) <= 80


def test_the_command_gives_json_and_names_mistakes(tmp_path):
    (file := tmp_path / "mine.toml").write_text(BEFORE_THE_BEACH)
    assert run_json("advise", file, "--games", 50)["best"]["option"] == "gold 3"
    file.write_text(BEFORE_THE_BEACH.replace("16", "17"))
    assert "mine.toml, line 7: two pawns are on space 17" in run_here("advise", file, status=2).stderr
