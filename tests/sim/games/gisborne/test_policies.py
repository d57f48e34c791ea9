import math
import runpy
from functools import cache
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given, strategies as st
from support.following import examples
from support.gisborne import position
from support.gisborne_extremes import EXTREMES
from support.gisborne_referee import games
from support.structs import as_data

from meeplecarlo.sim.engine.game import find_game
from meeplecarlo.sim.engine.loop import Mind
from meeplecarlo.sim.engine.playthrough import deal
from meeplecarlo.sim.games.gisborne.game import GAME
from meeplecarlo.sim.games.gisborne.policies import PLANS, common, plays
from meeplecarlo.sim.games.gisborne.policies.unlaid import Unlaid, guess_space, unlaid_of
from meeplecarlo.sim.games.gisborne.settings import GisborneSettings
from meeplecarlo.sim.kernels.kernel import address_of
from meeplecarlo.sim.play.match import Match
from meeplecarlo.sim.policies.bots import params_layout

NAMED = [plan.name for plan in PLANS]
ALL = [*NAMED, "expert"]
SEED = 31


def ask(policy, view, options, seed=0):
    """In plain Python, which checks every index."""
    params, rng = params_layout(find_game("gisborne"), policy.strategy)(), Mind().rng
    for name, value in policy.params.items():
        setattr(params, name, value)
    rng.state, params.workspace = seed, address_of(_kept := Unlaid())
    return policy.strategy.function(view, options, params, rng)


def choice(name, game, seed=0):
    return game.choices()[ask(GAME.policies[name], game.view(), game.options(), seed)]


def play(lineup, count, **settings):
    policies = tuple(GAME.policies[name] for name in lineup)
    return Match(GAME, GisborneSettings(**settings), policies, SEED).play(0, count)


def win_share(name, rivals, players=4, count=1200, **settings):
    tallies = play([name] + [rivals] * (players - 1), count, **settings)
    return (tallies["won"] * (tallies["entrant"] == 0)).sum() / count


def settlement(**given):
    """Seat 0 leads, has just taken a chip, and is due three cards."""
    return position(pawns=[9, 3, 2], lying={10: 1}, **given).play("bronze 1", "camp", "camp")


@pytest.mark.parametrize("name", ALL)
def test_it_takes_a_chip_that_is_there_for_the_taking(name):
    hand = "bronze 1 1 2 2 + silver 2 2 2 2 2 2 2 2 2 2 2 2"
    game = position(
        pawns=[10, 12, 11] if name == "sweeper" else [10, 2, 1], hands=[hand, "", ""], lying={13: 9}
    )
    assert game.option(choice(name, game)).distance == 3


@pytest.mark.parametrize("name", [name for name in ALL if name != "camper"])
def test_it_keeps_clear_of_a_wolf(name):
    game = position("....W" + "." * 20, [3, 4, 2], hands=["bronze 2"], chips=[[9]])
    assert choice(name, game) == "camp"


@pytest.mark.parametrize("name", ALL)
def test_it_ends_the_game_when_that_wins(name):
    game = position("." * 9, [9, 8, 7], hands=["gold 4 4"], chips=[[3, 3]], tiles=[])
    assert choice(name, game) == "gold 4 4"


@pytest.mark.parametrize("name", ALL)
def test_it_boxes_everything_in_the_last_round(name):
    game = position("." * 9, [9, 2, 1], hands=["gold 4 4"], tiles=[]).play("gold 4 4", "camp", "camp")
    assert choice(name, game) == "box 3"


@pytest.mark.parametrize("name", ALL)
def test_it_gives_a_river_its_worst_card(name):
    game = position("..|" + "." * 20, [2, 1, 0], hands=["bronze 1 + silver 2 + gold 4 4 4"])
    assert choice(name, game.play("silver 2", "camp", "camp")) == "discard bronze 1"


def test_an_early_bonus_is_kept_by_keeper_and_expert_and_boxed_by_boxer():
    assert [choice(name, settlement()) for name in ("keeper", "expert", "boxer")] == ["box 0"] * 2 + ["box 3"]


def test_each_plan_decides_a_position_its_own_way():
    game = position(pawns=[5, 9, 8], hands=["bronze 1 + silver 3 3 + gold 4 4 4"], lying={11: 1})
    assert choice("walker", game) in ("bronze 1", "camp")
    assert choice("flyer", game) == "gold 4 4 4"
    assert choice("sniper", game) == "silver 3 3"
    assert choice("camper", game) == "camp"


def test_sweeper_passes_a_chip_that_all_others_have_left():
    game = position(pawns=[1, 20, 21], hands=["silver 2 2"], lying={4: 3})
    assert choice("sweeper", game) == "silver 2 2"


@pytest.mark.parametrize("name", ALL)
def test_ties_break_at_random(name):
    alike = {"values": [2], "counts": [30], "refill": 1}
    cards = {"bronze": alike, "silver": alike, "gold": alike}
    game = position(
        "..|" + "." * 20, [2, 1, 0], hands=["bronze 2 2 + silver 2 2 + gold 2", "", ""], cards=cards
    )
    game.play("gold 2", "camp", "camp")
    assert {choice(name, game, seed) for seed in range(20)} == {"discard bronze 2", "discard silver 2"}


@cache
def behaviour(name):
    script = runpy.run_path(str(Path(__file__).parents[4] / "benchmarks" / "gisborne_strategies.py"))
    return {column: share.estimate for column, share in script["behaviour_of"](name, 16).items()}


@pytest.mark.parametrize(
    ("name", "column", "unlike"),
    [
        ("walker", "Bronze", "flyer"),
        ("walker", "Big hand", "flyer"),
        ("flyer", "Bursts", "walker"),
        ("sniper", "Lands on a chip", "expert"),
        ("boxer", "Boxed", "keeper"),
        ("keeper", "First", "boxer"),
        ("camper", "Camps", "keeper"),
        ("sweeper", "Last", "keeper"),
        ("sweeper", "Passed chips", "keeper"),
    ],
)
def test_a_strategy_does_what_its_name_says(name, column, unlike):
    assert behaviour(name)[column] > 1.2 * behaviour(unlike)[column]


@pytest.mark.parametrize("players", [3, 4, 5])
def test_expert_is_above_par_against_every_plan(players):
    for name in NAMED:
        assert win_share("expert", name, players, count=600) > 1 / players + 0.04, name


def test_expert_crushes_the_reference_policies():
    assert win_share("expert", "sprinter") > 0.96
    assert win_share("expert", "random") > 0.98


@pytest.mark.parametrize("name", [name for name in NAMED if name != "sweeper"])
def test_a_plan_beats_sprinter(name):
    assert win_share(name, "sprinter", count=400) > 0.6


def scaled_cards(factor):
    values = {"bronze": (1, 2), "silver": (2, 3), "gold": (3, 4)}
    return {colour: {"values": [factor * value for value in pair]} for colour, pair in values.items()}


HOUSE_RULES = {
    "standard": {},
    "rich camps": {"camp_refill": 6, "river_limit": 40},
    "poor camps": {"camp_refill": 1, "cards": {"bronze": {"refill": 0}, "silver": {"refill": 0}}},
    "single cards": {"max_play": 1},
    "fast cards": {"cards": scaled_cards(3)},
    "deep swamps": {"swamp_divisor": 4},
    "harsh rivers": {"river_limit": 1},
    "no bonus": {"bonus": {4: [0, 0, 0, 0]}},
    "a bonus for trailing": {"bonus": {4: [0, 1, 3, 5]}},
    "a hopeless leader": {"handicap": [-100, -100, -100, 100]},
    "a long course": {"course": {"tiles": ["..V..M..S.", "W..M..|..."] * 12}},
}


@pytest.mark.parametrize("rules", HOUSE_RULES)
def test_no_table_stalls(rules):
    for name in ALL:
        assert not play([name] * 4, 100, **HOUSE_RULES[rules])["truncated"].any(), name


@pytest.mark.parametrize("rules", [rules for rules in HOUSE_RULES if rules != "a hopeless leader"])
def test_expert_stays_strong_under_house_rules(rules):
    assert win_share("expert", "sprinter", count=200, **HOUSE_RULES[rules]) > 0.45


def corner(policy, rng):
    """The policy with each parameter at one of its bounds."""
    bounds = policy.strategy.params.items()
    return policy.with_params(**{name: (param.low, param.high)[rng.integers(2)] for name, param in bounds})


def consider_if_finite(best, index, worth, rng):
    assert math.isfinite(worth)
    common.consider(best, index, worth, rng)


def check_in_python(settings, players, seed, steps):
    """Python checks every index and division. Each turn asks an expert and one other strategy."""
    game, rng = deal(GAME, settings, players, seed), np.random.default_rng(seed)
    policies = [GAME.policies[name] for name in ALL]
    policies += [corner(policy, rng) for policy in policies]
    experts = [policy for policy in policies if policy.name == "expert"]

    while steps and not game.state.over:
        options = game.options()
        index = 0
        if len(options) > 1:
            steps -= 1
            for policy in (policies[rng.integers(len(policies))], experts[rng.integers(2)]):
                with (
                    patch.dict(policy.strategy.function.__globals__, consider=consider_if_finite),
                    patch.object(plays, "consider", consider_if_finite),
                ):
                    index = ask(policy, game.view(), options)
                assert type(index) is int and 0 <= index < len(options)
        game.apply(options[index if rng.random() < 0.7 else rng.integers(len(options))])


@examples(40)
@given(games(), st.integers(0, 2**32))
def test_any_accepted_settings_are_safe(game, seed):
    check_in_python(*game, seed, steps=25)


@pytest.mark.parametrize("name", EXTREMES)
def test_the_extremes_are_safe(name):
    check_in_python(GisborneSettings(**EXTREMES[name]), 5, seed=1, steps=6)


def test_what_is_kept_of_the_unlaid_tiles_is_never_stale():
    """Games take turns, as in a search, and some differ only in the tile or the chip that was drawn."""

    def known(view, unlaid):
        unlaid_of(view, address_of(unlaid))
        steps = range(25 if unlaid.tile_count else 0)
        guesses = [as_data(guess_space(view, unlaid, view.space_count + step)) for step in steps]
        return unlaid.beach, unlaid.new_chip, unlaid.wet, unlaid.wolves, guesses

    playing, kept, seen = [deal(GAME, GisborneSettings(), 3, seed) for seed in range(6)], Unlaid(), set()
    for step in range(60):
        for game in (game for game in playing if not game.state.over):
            game.apply(max(game.options(), key=lambda option: option.distance))
            if step % 4 == 0:
                found = known(game.view(), kept)
                assert found == known(game.view(), Unlaid())
                seen.add(found[:2])
    assert len(seen) > len(playing)
