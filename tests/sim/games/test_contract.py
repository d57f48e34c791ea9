"""What every game owes the engine: a view hides what it should, and a sample agrees with its view."""

import random
from collections import Counter
from functools import cache

import numpy as np
import pytest
from scipy.stats import chisquare
from support import gisborne, gisborne_referee, survive, survive_referee
from support.pig import GAMES as GAMES_FOLDER, PIG
from support.structs import as_data, snapshot

import meeplecarlo as mc
from meeplecarlo.sim.engine.game import all_games
from meeplecarlo.sim.engine.loop import Table, ask, seat_bot
from meeplecarlo.sim.engine.playthrough import Playthrough, deal
from meeplecarlo.sim.engine.registry import extra
from meeplecarlo.sim.engine.scoring import open_books
from meeplecarlo.sim.games.survive import state as island
from meeplecarlo.sim.kernels.chance import Rng
from meeplecarlo.sim.kernels.structs import bytes_of
from meeplecarlo.sim.onefile.game import Refereeing
from meeplecarlo.sim.onefile.layouts import layouts_of
from meeplecarlo.sim.policies.bots import Bots
from meeplecarlo.sim.policies.branches import SHOW

# A game with hidden things has a referee, who checks a state's books and changes those things by hand.
REFEREES = {"gisborne": gisborne_referee.Referee, "survive": survive_referee.Referee}
# Settings under which the rarer decisions come up.
SETTINGS = {
    "survive": {
        "boat_seats": 1,
        "range": {"shark": 6},
        "die": {"shark": 6},
        "backs": {"beach": {"dolphin": 1, "wind": 1, "whale": 1, "boat": 3, "repel_shark": 4}},
    }
}
GAMES = [*all_games(), PIG]

every_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
with_secrets = pytest.mark.parametrize(
    "game", [game for game in GAMES if game.name in REFEREES], ids=lambda game: game.name
)


def settings_of(game):
    return game.settings_type(**SETTINGS.get(game.name, {}))


def resumed(game, state):
    """A copy of the state, to be played on."""
    return Playthrough(game, settings_of(game), game.state(bytes_of(state).copy()))


def steps(playing, rng):
    """Play at random to the end, pausing before each choice."""
    while not playing.state.over:
        yield playing.state
        playing.apply(rng.choice(playing.options()))


@cache
def moments(game):
    """A few states of each kind of decision, for the fewest players and the most. Traits are halfway."""
    rng, settings, chosen = random.Random(1), settings_of(game), []
    for players in {settings.min_players, settings.max_players}:
        found = {}
        for key in range(4):
            playing = deal(game, settings, players, key)
            for seat in range(players):
                game.equip(playing.state, seat, [(p.low + p.high) / 2 for p in game.traits.values()])
            for state in steps(playing, rng):
                found.setdefault(state.decision, []).append(bytes_of(state).copy())
            if len(found) == len(game.decisions):
                break
        chosen += [game.state(one) for some in found.values() for one in rng.sample(some, min(3, len(some)))]
    assert {state.decision for state in chosen} == set(range(len(game.decisions)))
    return chosen


def known(playing):
    """All that a policy is handed, byte for byte."""
    return bytes_of(playing.view()).tobytes(), bytes_of(playing.options()).tobytes()


def stream(seed):
    rng = Rng()
    rng.state = seed
    return rng


def sampled(playing, seed, into=None):
    game, settings = playing.game, playing.settings
    state = into or game.new_state(settings, playing.state.players)
    game.sample(playing.view(), state, stream(seed))
    return Playthrough(game, settings, state)


@with_secrets
def test_what_a_seat_cannot_know_changes_neither_its_view_nor_its_options(game):
    for seed, state in enumerate(moments(game)):
        real, other = resumed(game, state), resumed(game, state)
        REFEREES[game.name].disguise(other.state, random.Random(seed))
        REFEREES[game.name].check_state(other.state)
        assert bytes_of(other.state).tobytes() != bytes_of(real.state).tobytes()
        assert known(other) == known(real)


@every_game
def test_a_sample_is_valid_and_gives_the_view_and_options_back(game):
    for seed, state in enumerate(moments(game)):
        real = resumed(game, state)
        sample = sampled(real, seed)
        if game.name in REFEREES:
            REFEREES[game.name].check_state(sample.state)
        assert known(sample) == known(real)
    assert as_data(sample.view()) == as_data(real.view())


@every_game
def test_a_sample_depends_on_the_view_alone_and_plays_to_the_end_without_touching_it(game):
    """One sample goes into a new state. The other, from a bare copy of the view, into one that was used."""
    used = {state.players: resumed(game, state).state for state in moments(game)}
    for seed, state in enumerate(moments(game)[::7]):
        real = resumed(game, state)
        view, fresh, again = snapshot(real.view(), game.view), sampled(real, seed), used[state.players]
        before = bytes_of(real.state).tobytes()
        game.sample(view, again, stream(seed))
        open_books(again, fresh.state.lead.handicap)
        assert not np.shares_memory(bytes_of(fresh.state), bytes_of(real.state))
        again, rng = Playthrough(game, real.settings, again), random.Random(seed)
        while not fresh.state.over:
            options = fresh.options()
            assert known(again) == (bytes_of(fresh.view()).tobytes(), bytes_of(options).tobytes())
            option = rng.choice(options)
            fresh.apply(option)
            again.apply(option)
        if game.name in REFEREES:
            REFEREES[game.name].check_state(fresh.state)
        assert as_data(again.state.tally) == as_data(fresh.state.tally)
        assert bytes_of(real.state).tobytes() == before


def spying(game, told):
    """A policy that tells all that its tools show it."""

    @mc.policy(
        game.name, uses={"base": "expert", "quick": "random"}, futures=1, features=True, compiled=False
    )
    def spy(view, options, params, rng):
        future, seats = params.futures[0], range(view.players)
        told.append(
            [
                params.base.choose(),
                *(each.tobytes() for each in (params.base.scores(), *params.features.read())),
            ]
        )
        for key in range(2):
            future.imagine(key)
            seen = [bytes_of(future.seen_by(seat)).tobytes() for seat in seats]
            future.apply(options[key])
            future.play(params.quick, view.seat)
            seen += [bytes_of(each).tobytes() for each in (future.seen_by(), future.options())]
            future.play(params.quick)
            told[-1].append((*seen, *map(future.score, seats)))
        return 0

    return spy


@with_secrets
def test_what_a_seat_cannot_know_changes_nothing_that_a_policys_tools_show(game):
    """One bot has seen every earlier state, and the other is new."""
    told, used = [], {}
    spy = spying(game, told)
    for seed, state in enumerate(moments(game)):
        real, other = resumed(game, state), resumed(game, state)
        REFEREES[game.name].disguise(other.state, random.Random(seed))
        if len(real.options()) > 1:
            fresh, table = Bots(game, real.settings, state), Table()
            table.players = state.players
            if state.players not in used:
                used[state.players] = fresh.address(spy), fresh
            for playing, bot in ((real, used[state.players][0]), (other, fresh.address(spy))):
                seat_bot(table, state.seat, bot, seed)
                assert ask(table.minds[state.seat], playing.view(), playing.options()) == 0
            assert told[-1] == told[-2]
    assert any(first[:2] != second[:2] for *_, first, second in told)  # hidden things are drawn


@with_secrets
def test_what_a_seat_cannot_know_changes_nothing_that_the_environment_shows(game):
    envs = [mc.env(game, settings=SETTINGS.get(game.name), render_mode="ansi") for _ in range(2)]
    rng, kinds = random.Random(1), set()
    for env in envs:
        env.reset(seed=1)
    while envs[0]._table.count:
        states, shown = [env._table.state for env in envs], []
        REFEREES[game.name].disguise(states[1], rng)
        assert bytes_of(states[0]).tobytes() != bytes_of(states[1]).tobytes()
        for env in envs:
            env._table._go_on(SHOW, states[0].seat)  # it looks at the state anew
            env._select()
            observed = [part.tobytes() for agent in env.agents for part in env.observe(agent).values()]
            shown.append((observed, env.infos, env.rewards, states[0].decision in kinds or env.render()))
        assert shown[0] == shown[1]
        kinds.add(states[0].decision)
        bytes_of(states[1])[:] = bytes_of(states[0])
        action = rng.randrange(envs[0]._table.count)
        for env in envs:
            env.step(action)
    assert len(kinds) > 2


def test_in_a_games_file_an_agent_observes_its_own_card_and_no_other():
    env, seen = mc.env(GAMES_FOLDER / "kuhn.py"), {}
    for seed in range(40):
        env.reset(seed=seed)
        hands = layouts_of(extra(env._table.game, Refereeing).declared).game(bytes_of(env._table.state)).hand
        cards = [hand[0] for hand in hands]
        env.step(0)
        for seat, agent in enumerate(env.agents):
            seen.setdefault((seat, cards[seat]), {})[cards[1 - seat]] = env.observe(agent)[
                "observation"
            ].tobytes()
    assert [(len(each), len(set(each.values()))) for each in seen.values()] == [(2, 1)] * 6
    assert len({numbers for each in seen.values() for numbers in each.values()}) == 6


def test_gisborne_no_secret_play_shows_before_the_reveal():
    seen = set()
    for choice in range(len(gisborne.dealt().options())):
        game = gisborne.dealt()
        game.apply(game.options()[choice])
        seen.add(known(game))
    assert (choice > 2, len(seen)) == (True, 1)


def test_survive_a_rivals_pick_does_not_show():
    assert len({known(survive.dealt(setup_start="first").play(value, "D4")) for value in "1246"}) == 1


def test_survive_a_forgotten_value_shows_only_by_what_is_left_to_pick():
    seen = set()
    for first, second in ("16", "61"):
        game = survive.dealt(2, setup_start="first")
        game.game.equip(game.state, 0, [0.0])
        seen.add(known(game.play(first, "D4", "1", "D5", second, "D6", "1", "D7")))
    assert len(seen) == 1


def check_frequencies(playing, **expected):
    """Each keyword is (what to read from a sample, the weight of each outcome)."""
    state, counts = playing.game.new_state(playing.settings, playing.state.players), {}
    for seed in range(600):
        playing.game.sample(playing.view(), state, stream(seed))
        for name, (read, _) in expected.items():
            counts.setdefault(name, Counter())[read(state)] += 1
    for name, (_, weights) in expected.items():
        assert set(counts[name]) == set(weights), name
        due = [600 * weight / sum(weights.values()) for weight in weights.values()]
        assert chisquare([counts[name][outcome] for outcome in weights], due).pvalue > 0.001, name


def test_gisborne_samples_draw_unseen_cards_tiles_and_chips_in_proportion():
    cards = {"bronze": {"counts": [6, 3]}, "silver": {"counts": [4, 0]}, "gold": {"counts": [1, 2]}}
    hands, more = ["bronze 1 + gold 3", "gold 4", ""], {"tiles": ["MV", "MS", "MS"], "stack": [1, 1, 3]}
    game = gisborne.position("M", [1, 0, 0], hands=hands, boxed=[1], discards="silver 2", cards=cards, **more)
    unseen = {0: 5, 1: 3, 2: 3, 5: 2}

    def next_tile(state):
        gisborne.Position(game.game, game.settings, state).play("bronze 1", "camp", "camp")
        return state.spaces[3].terrain, state.seats[0].chip_points

    check_frequencies(
        game,
        hand=(lambda state: int(state.hands[1].argmax()), unseen),
        box=(lambda state: int(state.boxes.argmax()), unseen),
        tile_and_chip=(next_tile, {(2, 1): 2, (2, 3): 1, (3, 1): 4, (3, 3): 2}),
    )


def test_survive_samples_draw_unseen_backs_and_values_in_proportion():
    game = survive.position(
        ["1 on B1, 1 on B2, 2 on B3, 6 on B4", "6 safe"],
        backs={"B1": "shark", "B2": "shark", "B3": "wind", "B4": "wind", "C4": "volcano"},
        hands=[["wind"], ["dolphin"]],
    )
    game.state.remembered[0][1:4] = island.UNKNOWN
    # The rival holds one of five tiles that can be kept, so each is on B6 with chance 4/5 * 1/6.
    beach = {island.NEW_SHARK: 10, island.WIND: 8, island.REPEL_WHALE: 8, island.DOLPHIN: 4}
    check_frequencies(
        game,
        rival_value=(lambda state: state.true_value[4], {1: 2, 2: 1, 6: 1}),
        own_forgotten_value=(lambda state: state.true_value[3], {1: 1, 2: 1, 6: 1}),
        rival_tile=(
            lambda state: int(state.hands[1, island.BEACH].argmax()),
            {island.WIND: 2, island.REPEL_WHALE: 2, island.DOLPHIN: 1},
        ),
        beach=(lambda state: state.back[game.at("B6")], beach),
        volcano=(lambda state: state.back[game.at("C5")] == island.VOLCANO, {True: 1, False: 1}),
    )
