import pickle
from collections import Counter
from types import SimpleNamespace

import pytest
from support.gisborne import position
from support.tips import allowed, tip_named

import meeplecarlo as mc
from meeplecarlo.sim.engine.game import find_game
from meeplecarlo.sim.engine.loop import Mind, ask
from meeplecarlo.sim.engine.registry import GAME_NAMES, extra
from meeplecarlo.sim.games.gisborne.game import GAME
from meeplecarlo.sim.games.gisborne.tips import TIPS
from meeplecarlo.sim.play.match import Match, Rerun
from meeplecarlo.sim.policies.bots import Bots
from meeplecarlo.sim.policies.playbook import allowed_by, book_of
from meeplecarlo.sim.policies.tips import Tips, checked_tip, headings_of, kinds_of, sentence

HAND = "bronze 1 2 + silver 3 + gold 4 4"


def tips(*written):
    return [tip_named(GAME, TIPS.library, each) for each in written]


def choices(*written):
    game = position(hands=[HAND])
    return [game.choices()[index] for index in allowed(game, tips(*written))]


def test_each_tip_chooses_among_what_the_earlier_ones_left():
    assert choices("walk:cards=1", "go_far") == ["bronze 1 2"]
    assert choices("go_far", "walk:cards=1") == ["gold 4 4"]


def test_a_tip_that_nothing_follows_or_of_another_decision_is_skipped():
    assert choices("take_a_shortcut", "box_all", "most_cards") == ["bronze 1 2", "gold 4 4"]


def test_chance_picks_evenly_among_those_left():
    game, book = position(hands=[HAND]), book_of(GAME, tips("walk:cards=1"))
    bots, mind, words = Bots(GAME, game.settings, game.state), Mind(), game.choices()
    mind.bot, view, options = bots.address(book), game.view(), game.options()
    picked = Counter(words[ask(mind, view, options)] for _ in range(300))
    assert picked.keys() == {"bronze 1", "bronze 2", "bronze 1 2"}
    assert min(picked.values()) > 70


def test_with_no_tips_it_is_random():
    played = [
        mc.simulate("gisborne", policies=policy.with_params(label="x"), games=50, seed=1).counters
        for policy in (book_of(GAME, []), GAME.policies["random"])
    ]
    assert played[0].equals(played[1])


def test_a_sentence_is_made_of_the_tips_own_numbers():
    one, four = tips("camp_when_short:cards=1", "camp_when_short:cards=4")
    assert sentence(one) == "Camp if you hold 1 card or fewer."
    assert sentence(four) == "Camp if you hold 4 cards or fewer."


@pytest.mark.parametrize("name", GAME_NAMES)
def test_a_library_has_forty_sentences_over_every_kind_of_decision(name):
    game, library = find_game(name), extra(find_game(name), Tips).library
    assert len({sentence(checked_tip(tip)) for tip in library.values()}) == len(library) >= 40
    assert {kind for tip in library.values() for kind in kinds_of(game, tip)} == set(game.decisions)
    assert [key for key, tip in library.items() if len(headings_of(game, tip)) != 1] == []
    assert [key for key, tip in library.items() if ". " in sentence(tip)] == []


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        ("gisborne", {"course": {"tiles": ["V>|.M<SW"] * 3, "removed": 0}}),
        ("survive", {"boat_to_boat": True, "values": [1, 3, 6]}),
    ],
)
def test_every_tip_narrows_alike_compiled_and_with_every_index_checked(name, changes):
    game, library = find_game(name), extra(find_game(name), Tips).library.values()
    lineup = (game.policies["expert"].with_params(noise=0.3, **dict.fromkeys(game.traits, 0.7)),) * 3
    rerun = Rerun(Match(game, game.settings_type(**changes), lineup, 1), 0)
    bots, narrowed, turns = Bots(game, rerun.settings, rerun.state), set(), Counter()
    books = {tip: bots.address(book_of(game, [tip])) for tip in library}

    def choose(options):
        view, kind = rerun.view(), game.decisions[rerun.state.decision]
        turns[kind] += 1
        for tip in library if 1 < len(options) < 100 and turns[kind] % 4 == 1 else ():
            if kind in kinds_of(game, tip):
                scores = [
                    tip.strategy.function(view, option, SimpleNamespace(**tip.params)) for option in options
                ]
                best = [index for index, score in enumerate(scores) if score == max(scores)]
                assert allowed_by(books[tip], view, options) == best, tip.name
                narrowed.update([tip] * (len(best) < len(options)))
        return rerun.choose(options)

    rerun.begin()
    list(rerun.steps(choose))
    assert len(narrowed) > len(library) / 3


@pytest.mark.parametrize(("name", "games", "least"), [("gisborne", 4000, 0.36), ("survive", 2000, 0.25)])
def test_the_shipped_playbook_is_short_and_beats_careless_players(name, games, least):
    assert len(find_game(name).policies["playbook"].strategy.tips) <= extra(find_game(name), Tips).most
    run = mc.simulate(name, policies="playbook,expert:noise=0.25", games=games, seed=1)
    assert run.policies["win_share_low"][0] > least


def test_the_shipped_playbook_travels_by_name():
    shipped = GAME.policies["playbook"]
    assert pickle.loads(pickle.dumps(shipped)).strategy is shipped.strategy
