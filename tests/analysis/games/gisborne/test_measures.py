from collections import Counter

import polars as pl
import pytest
from support.stepping import drama, leader_share, steps

import meeplecarlo as mc
from meeplecarlo.analysis.runs.matches import read_match
from meeplecarlo.sim.games.gisborne.rules import score
from meeplecarlo.sim.games.gisborne.state import Event

GAMES = 12
TABLE = {"policies": "sprinter,random", "players": 3, "seed": 5, "settings": {"handicap": [0, 2]}}
COLOURS = ("bronze", "silver", "gold", "mixed", "camp")


def recount(number):
    found = {"plays": [], "boxes": [], "points": [], "spaces": [], "hands": []}

    def hear(state, event, seat, second, third):
        if event in (Event.ROUND, Event.END):
            found["points"].append([score(state, each) for each in range(3)])  # the handicap is no lead
            found["spaces"].append([each.space for each in state.seats])
            values = [kind.value for kind in state.settings.kinds]
            found["hands"].append([int(state.hands[each][: len(values)] @ values) for each in range(3)])
        elif event in (Event.MOVE, Event.CAMP):
            play = state.seats[seat].last_play
            found["plays"].append((state.round, seat + 1, COLOURS[play.colour], play.cards, play.distance))
        elif event == Event.BONUS and state.seats[seat].rank < 2:
            found["boxes"].append((state.round, seat + 1, state.seats[seat].rank + 1, second + third, second))

    *_, (state, _) = steps(read_match("gisborne", **TABLE), number, hear)
    return found | {"wins": state.tally.won[:3].tolist()}


@pytest.fixture(scope="module")
def run():
    return mc.simulate("gisborne", games=GAMES, workers=1, **TABLE)


@pytest.fixture(scope="module")
def games():
    return [recount(number) for number in range(GAMES)]


def test_the_rows_are_the_plays_and_settlements_that_were_told(run, games):
    for number, game in enumerate(games, start=1):
        plays, boxes = (run.details[name].filter(game=number) for name in ("plays", "settlements"))
        assert plays.select("round", "seat", "colour", "cards", "distance").rows() == sorted(game["plays"])
        assert boxes.select("round", "seat", "rank", "due", "cards").rows() == game["boxes"]
        assert plays["hand_total"].to_list() == [total for hands in game["hands"][:-1] for total in hands]


def test_lead_changes_and_comebacks_match_a_recount(run, games):
    expected = [drama(game["points"][1:], [game["wins"].index(1)]) for game in games]
    assert run.games.filter(seat=1).select("lead_changes", "comeback").collect().rows() == expected
    assert any(changes for changes, _ in expected)


@pytest.mark.parametrize(("lead", "key"), [("points", "points"), ("front pawn", "spaces")])
def test_the_leader_at_each_stage_matches_a_recount(run, games, lead, key):
    expected = [
        sum(leader_share(game[key][(len(game[key]) - 1) * stage // 10], game["wins"]) for game in games)
        / GAMES
        for stage in range(1, 10)
    ]
    assert run.measures["leaders"].filter(lead=lead)["win_share"].to_list() == pytest.approx(expected)


def test_the_best_start_is_the_highest_opening_hand(run, games):
    expected = sum(leader_share(game["hands"][0], game["wins"]) for game in games) / GAMES
    assert run.measures["starts"].filter(start="best")["win_share"].item() == pytest.approx(expected)


def test_the_tables_add_up_to_the_counters_and_scores(run, games):
    colours, counters = run.measures["colours"], dict(run.counters.select("counter", "mean").rows())
    counted = colours.group_by("colour").agg((pl.col("share") * pl.col("out_of")).sum().round())
    assert +Counter(dict(counted.rows())) == Counter(play[2] for game in games for play in game["plays"])
    boxing = run.measures["boxing_by_rank"]
    assert (boxing["share"] * boxing["out_of"]).sum() == pytest.approx(counters["cards_boxed"] * GAMES)
    sources = run.measures["points"]
    scores = run.games.select(pl.col("score").sum()).collect().item()
    assert (sources["points"] * sources["count"]).sum() == pytest.approx(scores - 2 * GAMES)


@pytest.mark.parametrize("settings", [{"max_rounds": 1, "start_hand": 0}, {"max_rounds": 3}])
def test_games_with_next_to_nothing_in_them_still_have_every_table(run, settings):
    short = mc.simulate("gisborne", policies="random", games=1, seed=1, settings=settings, workers=1)
    assert short.measures.keys() == run.measures.keys()
