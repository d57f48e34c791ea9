"""What every game owes the engine: a view hides what it should, and a sample agrees with its view."""

import random
from collections import Counter
from functools import cache

import numpy as np
import pytest
from scipy.stats import chisquare
from support import gisborne, gisborne_referee, survive, survive_referee
from support.pig import PIG
from support.structs import as_data, snapshot

from meeplecarlo.sim.engine.game import all_games
from meeplecarlo.sim.engine.playthrough import Playthrough, deal
from meeplecarlo.sim.engine.scoring import open_books
from meeplecarlo.sim.games.survive import state as island
from meeplecarlo.sim.kernels.chance import Rng
from meeplecarlo.sim.kernels.structs import bytes_of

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


@pytest.mark.parametrize(
    "game", [game for game in GAMES if game.name in REFEREES], ids=lambda game: game.name
)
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
