from pathlib import Path

import pytest
from support.saving import SAVED

import meeplecarlo as mc
from meeplecarlo.analysis.inputs.lineup import read_policies, read_policy, write_policy
from meeplecarlo.sim.engine.game import find_game

GAME = find_game("gisborne")
FORMATS = Path(__file__).parents[2] / "formats"
SAMPLE = (FORMATS / "gisborne-playbook-1.toml").read_text(encoding="utf-8")
TIPS = [
    ("finish", {"points": 7}),
    ("take_a_shortcut", {}),
    ("go_far_for_points", {"draw": 4, "village": 3, "point": 2}),
    ("fill_by_tiles", {"cards": 5}),
    ("discard_lowest", {}),
]
OWN = '''
import meeplecarlo as mc

@mc.heuristic("gisborne", params={"cards": mc.Param(2, 1, 5, whole=True)}, handles=["play"], compiled=False)
def exactly(view, option, params):
    """Play exactly {cards card}."""
    return option.cards == params.cards
'''


@pytest.fixture(autouse=True)
def inside(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def tips_in(content, name="mine.toml"):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return [(tip.name, tip.params) for tip in read_policy(GAME, name).strategy.tips]


@pytest.mark.parametrize(("game", "scores"), [("gisborne", [17, 9, 3, 8]), ("survive", [21, 0, 0, 0])])
def test_format_1_opens_and_plays_as_it_did(game, scores):
    lineup = [FORMATS / f"{game}-playbook-1.toml", "random"]
    assert mc.replay(game, policies=lineup, fixed_seats=True, seed=1).scores == scores


@pytest.mark.parametrize("way", SAVED)
def test_a_file_as_people_save_it_gives_the_same_tips(way):
    assert tips_in(SAVED[way](SAMPLE)) == TIPS


@pytest.mark.parametrize(
    "text",
    [
        'tips = [{ tip = "finish", points = 7 }, "take_a_shortcut"]',
        'Tips = [{ Tip = "Finish", Points = "7" }, { tip = "take a shortcut" }]',
        '[[tips]]\npoints = 7.0\ntip = "finish"\n[[tips]]\ntip = "take-a-shortcut"',
    ],
)
def test_other_spellings_give_the_same_tips(text):
    assert tips_in(text) == TIPS[:2]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            "take_a_shortcut",
            "take_shortcut",
            'line 6: unknown Gisborne tip "take_shortcut". Did you mean "take_a_',
        ),
        ("cards = 5", "card = 5", 'line 8: unknown number of fill_by_tiles "card". Did you mean "cards"'),
        ("cards = 5", "cards = 0", 'line 8: .*"cards" must be a number from 1 to 1000, not 0'),
        ("cards = 5", "cards = 2.5", 'line 8: .*"cards" must be a whole number'),
        ("cards = 5", "cards = true", 'line 8: .*"cards" must be a number'),
        ("cards = 5", "cards = [5]", 'line 8: .*"cards" must be a number'),
        ("cards = 5", "cards = 5, Cards = 6", 'line 8: "cards" is set twice'),
        ('lowest" }', 'lowest", noise = 1 }', 'line 9: the tip "discard_lowest" has no numbers'),
        ('tip = "discard_lowest"', "cards = 1", "line 9: each tip is written as"),
        ("format = 1", "format = 2", "line 1: this file has format 2"),
        ('"gisborne"', '"survive"', "line 2: this file is for Survive"),
        ("format = 1", "policy = 1", 'line 1: a playbook has the keys .* and not "policy"'),
    ],
)
def test_a_mistake_is_named_at_its_line(old, new, message):
    with pytest.raises(mc.InputError, match=f"^mine.toml, {message}"):
        tips_in(SAMPLE.replace(old, new))


def test_tune_sends_a_playbook_to_its_own_search():
    tips_in(SAMPLE)
    with pytest.raises(mc.InputError, match=r'"mine" has no parameters.*give it to playbook as --start'):
        mc.tune("gisborne", "mine.toml")


def test_it_is_labelled_by_its_file_and_never_passes_for_the_shipped_one():
    Path("card").mkdir()
    for name in ("playbook.toml", "card/playbook.toml", "mine.toml"):
        tips_in(SAMPLE, name)
    found = read_policies(GAME, "playbook,playbook.toml,card/playbook.toml,mine.toml,mine.toml")
    assert [each.label for each in found] == ["playbook", "playbook (file)", "card", "mine", "mine"]
    assert write_policy(read_policy(GAME, "mine.toml:noise=0.5")) == "mine.toml:noise=0.5"


def test_a_stored_run_holds_its_tips_and_asks_for_trust_in_a_users_own():
    Path("own.py").write_text(OWN)
    tips_in('tips = [{ tip = "own.py:exactly", cards = 3 }, { tip = "go_far_and_draw", spaces = 2 }]')
    run = mc.simulate("gisborne", policies="mine.toml,sprinter", games=8, seed=1, out="run")
    stored = run.games.collect().filter(game=2)["score"].to_list()
    tips_in('tips = [{ tip = "own.py:exactly", cards = 3 }, { tip = "go_far_and_draw", spaces = 3 }]')
    with pytest.raises(mc.InputError, match="another experiment"):
        mc.simulate("gisborne", policies="mine.toml,sprinter", games=16, out="run")
    Path("mine.toml").unlink()
    with pytest.raises(mc.InputError, match="--trust"):
        mc.replay("run", number=2)
    again = mc.replay("run", number=2, trust=True)
    assert (again.scores, again.command) == (stored, "meeplecarlo replay run --number 2 --trust")
    Path("own.py").write_text(OWN.replace("==", "<="))
    with pytest.raises(mc.InputError, match="has changed"):
        mc.replay("run", number=2, trust=True)


def test_a_run_of_the_shipped_playbook_replays_after_the_list_has_changed(monkeypatch):
    run = mc.simulate("gisborne", policies="playbook,sprinter", games=4, seed=1, out="run")
    monkeypatch.setitem(GAME.policies, "playbook", read_policy(GAME, FORMATS / "gisborne-playbook-1.toml"))
    assert mc.replay("run", number=2).scores == run.games.collect().filter(game=2)["score"].to_list()
