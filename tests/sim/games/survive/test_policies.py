"""The strategies of the library. Called from Python, their code checks every index."""

import math
import random
from collections import Counter

import pytest
from hypothesis import given, strategies as st
from support.following import examples
from support.survive import dealt, position
from support.survive_extremes import EXTREMES
from support.survive_referee import games

from meeplecarlo.sim.engine.game import find_game
from meeplecarlo.sim.engine.loop import Mind
from meeplecarlo.sim.engine.playthrough import deal
from meeplecarlo.sim.games.survive import state as s
from meeplecarlo.sim.games.survive.game import GAME
from meeplecarlo.sim.games.survive.policies import (
    PLANS,
    expert,
    hunting,
    moving,
    placing,
    player,
    ranking,
    tiles,
)
from meeplecarlo.sim.games.survive.settings import PRESETS, SurviveSettings
from meeplecarlo.sim.play.match import Match
from meeplecarlo.sim.policies.bots import entry_of, params_layout

LIBRARY = {policy.name: policy for policy in (*PLANS, expert)}
OPEN_SEA = """
x . . . . . .
 . . . . . .
  f f f f f f
 f f f f f f
  m m m m m m
"""
MIRROR = """
x . . . . . . . x
 . . . . . . . .
      f f f
"""


def choose(policy, view, options, seed=0):
    params, rng = params_layout(find_game("survive"), policy.strategy)(), Mind().rng
    for name, value in {**policy.strategy.constants, **policy.params}.items():
        setattr(params, name, value)
    rng.state = seed
    return options[policy.strategy.function(view, options, params, rng)]


def choice(name, game, seed=0):
    return game.words(choose(LIBRARY[name], game.view(), game.options(), seed))


def turn(name, game):
    """The moves of a whole turn."""
    made = []
    while game.state.decision == s.MOVE:
        option = choose(LIBRARY[name], game.view(), game.options())
        made.append(game.words(option))
        game.apply(option)
    return made


def win_share(subject, rival, players=4, games=240, **settings):
    lineup = (GAME.policies[subject], *[GAME.policies[rival]] * (players - 1))
    tallies = Match(GAME, SurviveSettings(**settings), lineup, seed=5).play(0, games)
    won = tallies["won"][:, :players]
    return (won / won.sum(axis=1, keepdims=True))[tallies["entrant"][:, :players] == 0].mean()


def test_expert_rows_in_and_lands_its_best():
    game = position(["1 aboard A3, 6 aboard A3", "1 on C1"])
    assert turn("expert", game) == ["row A3 A2", "row A2 A1", "land A1"]
    assert "6 safe" in game.explorers(0)


def test_expert_does_not_swim_into_a_shark():
    assert "swim A3 A2" not in turn("expert", position(["6 in A3", "1 on C1"], sharks="A2"))


def test_expert_sets_a_shark_on_a_rival_and_not_on_itself():
    game = position(["6 in A2", "6 in A6"], sharks="A4", decision="creature", roll="shark")
    assert choice("expert", game) == "A4 A6"


def test_expert_hunts_by_open_values_and_else_by_the_order_of_placing():
    def prey(**more):
        game = position(
            ["1 on C1", "1 in A2, 6 in A4"], sharks="A3", decision="creature", roll="shark", **more
        )
        return choice("expert", game)

    assert (prey(), prey(open_values=True)) == ("A3 A2", "A3 A4")


def test_expert_fears_no_rivals_roll_between_two_turns_of_its_own():
    def move(order):
        more = {"seat": 1, "sharks": "A1", "roll": "shark", "moves": 1, "range": {"shark": 1}}
        return choice("expert", position(["1 on C1", "6 in A3"], turn_order=order, **more))

    assert move("snake") == "swim A3 A2" != move("clockwise")


def test_expert_plays_a_second_tile_where_it_may():
    game = position(["6 in A7", "1 on C1"], hands=[["dolphin"] * 2], decision="tile", tiles_per_turn=2)
    while game.state.decision != s.MOVE:
        game.play(choice("expert", game))
    assert game.explorers(0) == "6 in A1"


def test_expert_does_not_feed_its_own_to_a_shark_that_is_sure_to_be_rolled():
    game = position(
        ["6 in A3", "1 on C1"], sharks="A4", decision="creature", roll="shark", range={"shark": 9}
    )
    assert choice("expert", game) != "A4 A3"


def test_expert_sinks_the_tile_of_a_rival():
    game = position(["6 on B1, 5 on B2, 4 on B4", "6 on B3"], decision="sink")
    assert choice("expert", game) == "B3"


def test_expert_takes_a_dolphin_home():
    game = position(["6 in A4", "1 on C1"], hands=[["dolphin"]], decision="tile")
    assert choice("expert", game) == "dolphin"
    assert choice("expert", game.play("dolphin")) == "A4 A1"


def test_expert_repels_an_attack():
    game = position(
        ["1 on C1", "6 in A3"], sharks="A4", hands=[[], ["repel_shark"]], decision="creature", roll="shark"
    )
    assert choice("expert", game.play("A4 A3")) == "repel"


def test_expert_gives_the_seat_in_a_new_boat_to_its_best():
    explorers = ["1 on B2, 6 on B2", "6 on B2"]
    game = position(explorers, backs={"B2": "boat"}, decision="sink", boat_seats=1).play("B2")
    assert choose(expert, game.view(), game.options()).piece == 1


def test_a_forgotten_value_is_worked_out_from_the_rest():
    game = position(["1 aboard A1, 6 aboard A1", "1 on C1"], moves=1)
    game.state.remembered[0, 1] = s.UNKNOWN
    turn("expert", game)
    assert game.explorers(0) == "1 aboard A1, 6 safe"


def shore(own, rival="1 on E1", **more):
    return position([own, rival], board=OPEN_SEA, **more)


def test_captain_fills_its_boat_and_shuns_a_shared_one():
    assert turn("captain", shore("6 on C3, 5 on C3, 4 on C3", boats="B3")) == ["embark C3 B3"] * 3
    assert choice("expert", shore("6 on C3", "6 aboard B3")) == "embark C3 B3"
    assert "embark C3 B3" not in turn("captain", shore("6 on C3", "6 aboard B3"))


def test_passenger_joins_a_rival_and_never_takes_the_majority():
    made = turn("passenger", shore("6 on C3, 5 on C3", "6 aboard B4", boats="B3"))
    assert made[0] == "embark C3 B4"
    assert made.count("embark C3 B4") == 1


def test_swimmer_dives_past_a_free_boat():
    assert choice("expert", shore("6 on C3", boats="B3")) == "embark C3 B3"
    assert turn("swimmer", shore("6 on C3", boats="B3"))[0].startswith("dive")


def test_highlander_waits_until_the_island_has_shrunk():
    assert not any(
        made.startswith(("embark", "dive")) for made in turn("highlander", shore("6 on C3", boats="B3"))
    )
    late = shore("6 on C1", boats="B1", sunk="C6 C5 C4 C3 D6 D5 D4 D3 D2")
    assert "embark C1 B1" in turn("highlander", late)


def test_ferry_rows_back_for_more():
    game = shore("6 safe, 1 on C2", boats="A1")
    assert [made.split()[0] for made in turn("ferry", game)] == ["row", "row", "embark"]


def test_ferry_runs_one_boat_at_a_time():
    assert "embark C5 B5" not in turn("ferry", shore("1 aboard A7, 6 on C5", boats="B5"))


def test_hunter_gives_up_its_best_to_take_a_rival():
    fair = dict.fromkeys(s.CREATURES, 2)
    game = position(["6 in A3", "1 in A3, 1 on C1"], sharks="A4", decision="creature", roll="shark", die=fair)
    assert choice("hunter", game) == "A4 A3"
    assert choice("expert", game) != "A4 A3"


def test_decoy_sends_the_cheap_one_first():
    game = shore("6 on C3, 1 on C3", boats="B3")
    turn("decoy", game)
    assert game.explorers(0).startswith("6 on")
    assert "1 on" not in game.explorers(0)
    assert (choice("decoy", dealt()), choice("expert", dealt())) == ("1", "6")


@pytest.mark.parametrize(
    ("given", "left", "right"),
    [
        ({"explorers": ["6 aboard A5", "1 on C2"]}, "row A5 A4", "row A5 A6"),
        ({"explorers": ["6 in A5", "1 on C2"]}, "swim A5 A4", "swim A5 A6"),
        ({"explorers": ["6 on C2", "1 on C1, 1 on C3"], "decision": "sink"}, None, None),
    ],
    ids=["row", "swim", "sink"],
)
def test_mirror_images_are_chosen_equally_often(given, left, right):
    game = position(board=MIRROR, **given)
    if left is None:  # rivals placed earlier count for more, unless that trust is off
        policy, left, right = expert.with_params(order=0), "C1", "C3"
    else:
        policy = expert
    view, options = game.view(), game.options()
    made = Counter(game.words(choose(policy, view, options, seed)) for seed in range(200))
    assert set(made) == {left, right}
    assert 70 < made[left] < 130


def test_seats_placed_alike_are_attacked_equally_often():
    game = position(
        ["1 on C1", "6 on B2", "6 on B2", "6 on B2"], backs={"B2": "boat"}, decision="sink", boat_seats=1
    )
    view, options = game.play("B2").view(), game.options()
    made = Counter(game.words(choose(expert, view, options, seed)) for seed in range(300))
    assert len(made) == 3
    assert min(made.values()) > 70


def play_checked(settings, players, seed, most_steps=400):
    """Any strategy, with parameters at their bounds, poor recall, and only some of the options."""
    luck, game = random.Random(seed), deal(GAME, settings, players, seed)
    game.state.recall[:players] = [luck.choice([0, 0.5, 1]) for _ in range(players)]
    seats = []
    for policy in luck.choices(list(LIBRARY.values()), k=players):
        ends = {name: luck.choice([p.low, p.default, p.high]) for name, p in policy.strategy.params.items()}
        seats.append(policy.with_params(**ends))
    scores = []

    def consider(leader, rng, index, score):
        scores.append(score)
        ranking.consider(leader, rng, index, score)

    with pytest.MonkeyPatch.context() as patch:
        for module in (hunting, moving, placing, player, tiles):
            patch.setattr(module, "consider", consider)
        for _ in range(most_steps):
            if game.state.over:
                break
            view, options = game.view(), game.options()
            setting_up = view.decision in (s.PICK, s.PLACE, s.MOOR)
            kept = luck.sample(
                range(len(options)), min(len(options), luck.choice([2, 5] if setting_up else [2, 30]))
            )
            offered = [options[index] for index in sorted(kept)]
            game.apply(choose(seats[view.seat], view, offered, seed) if len(offered) > 1 else offered[0])
    assert all(map(math.isfinite, scores))


@examples(25)
@given(games(), st.integers(0, 2**63 - 1))
def test_any_settings_are_played_within_bounds(game, seed):
    play_checked(*game, seed)


@pytest.mark.parametrize("name", EXTREMES)
def test_the_extremes_are_played_within_bounds(name):
    players, given = EXTREMES[name]
    play_checked(SurviveSettings(**given), players, seed=1, most_steps=600)


def test_all_strategies_share_one_compiled_function():
    assert len({entry_of(GAME, policy.strategy).address for policy in LIBRARY.values()}) == 1


@pytest.mark.parametrize("players", range(2, 7))
def test_expert_beats_beeline_at_every_player_count(players):
    assert win_share("expert", "beeline", players) > 0.9


@pytest.mark.parametrize(
    "settings",
    [
        PRESETS["rulebook"],
        {"moves": 5, "boat_seats": 2},
        {"land_to_boat": False, "finish_round": True},
        {"turn_order": "snake", "open_values": True, "first_turn_moves": [0, 1, 5], "tiles_per_turn": 3},
    ],
    ids=["rulebook", "more moves", "no embarking", "snake and open"],
)
def test_expert_beats_beeline_under_house_rules(settings):
    assert win_share("expert", "beeline", **settings) > 0.85


@pytest.mark.parametrize("name", [plan.name for plan in PLANS])
def test_each_plan_beats_beeline_and_not_expert(name):
    assert win_share(name, "beeline") > 0.75
    assert win_share("expert", name, games=600) > 0.22
