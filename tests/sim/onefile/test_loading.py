"""What a game's file may hold. Nothing here is compiled."""

import sys

import pytest
from support.pig import GAMES

import meeplecarlo as mc
from meeplecarlo.sim.engine.game import find_game

KUHN = (GAMES / "kuhn.py").read_text(encoding="utf-8")
CHOICES = 'choices = mc.Number("Passes and bets so far.")'


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("class State", "class Table", "this is not a game: it has no class State"),
        ("PLAYERS = 2", "", "say how many can play"),
        (
            "PLAYERS = 2",
            "PLAYERS = range(2, 10)",
            "line 10: the most of PLAYERS must be a whole number from 2 to 6, not 9",
        ),
        ("PLAYERS = 2", "PLAYERS = 2, 4", "say how many can play"),
        ('mc.moves("pass", "bet")', "0, 1", "name all kinds of move in one line"),
        ('"bet")', '"bet {2 chips}")', 'line 11: "2 chips" cannot be read as move.NAME'),
        ("def setup(", "def set_up(", 'line 24: "set_up" must be called setup'),
        ("def score(game, seat)", "def score(game)", '"score" must be a function of (game, seat)'),
        ("    moves.add(BET)", "    yield BET", '"options" must be a plain function'),
        (CHOICES, "choices = 0", 'line 20: the field "choices" must be an mc.Setting'),
        (CHOICES, "seat = mc.Number()", 'line 20: the field "seat" has a name that meeplecarlo uses'),
        (CHOICES, "deck_size = mc.Number()", '"deck_size" has a name that meeplecarlo uses'),
        (CHOICES, "score = mc.Number(counted=True)", "results have a figure of that name"),
        (CHOICES, 'die = mc.Number(seen_by="nobody")', "Give it a low and a high, or write sample"),
        (CHOICES, 'die = mc.Number(seen_by="owner")', 'line 20: what is seen_by="owner" needs per_seat=True'),
        (CHOICES, 'die = mc.Number(seen_by="noone")', 'unknown value of seen_by "noone"'),
        (CHOICES, "goal = mc.Setting(5)", "line 20: the low of a Setting(default, low, high, doc) must be"),
        (CHOICES, "goal = mc.Setting(0.5, 0, 1)", "the default of a Setting must be a whole number"),
        (CHOICES, "bag = mc.Pile(10)", "a Pile first takes all the cards that it can hold"),
        (CHOICES, 'bag = mc.Pile([4], seen_by="nobody")', 'the field "bag" holds other cards than "deck"'),
        (
            "CARDS = 1",
            'LEVERS = {"Longer.": {"goal": 3}}\nCARDS = 1',
            'LEVERS has the unknown setting "goal"',
        ),
        ("CARDS = 1", "TIPS = [len]\nCARDS = 1", "TIPS must list functions of this file"),
        (
            "def score",
            "mc.simulate(__file__)\n\n\ndef score",
            "the file names itself while it is loaded",
        ),
    ],
)
def test_a_file_that_is_no_game_gets_one_message(old, new, message, tmp_path):
    assert old in KUHN
    (file := tmp_path / "mine.py").write_text(KUHN.replace(old, new), encoding="utf-8")
    with pytest.raises(mc.InputError) as caught:
        find_game(file)
    assert str(caught.value).startswith(str(file))
    assert message in str(caught.value)


def test_a_game_is_named_after_its_file_unless_that_name_is_taken(tmp_path):
    for name in ("My Game-2.py", "Survive.py"):
        (tmp_path / name).write_text(KUHN.replace('TITLE = "Kuhn poker"', ""), encoding="utf-8")
    game = find_game(tmp_path / "My Game-2.py")
    assert (game.name, game.title) == ("my_game_2", "My Game 2")
    with pytest.raises(mc.InputError, match='there is a game called "survive" already'):
        find_game(tmp_path / "Survive.py")


def test_a_name_without_its_ending_offers_the_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "unheard.py").write_text(KUHN, encoding="utf-8")
    with pytest.raises(mc.InputError, match=r'Did you mean "unheard\.py"'):
        mc.simulate("unheard")


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8-sig", "\r\n"), ("utf-16", "\n")])
def test_comments_and_the_way_of_saving_leave_the_signature_alone_but_a_rule_does_not(
    encoding, newline, tmp_path
):
    usual, file = find_game(GAMES / "kuhn.py").source, tmp_path / "mine.py"
    file.write_text(
        f"# Caf\u00e9 rules\n{KUHN}".replace("in the pot", "staked"), encoding=encoding, newline=newline
    )
    assert find_game(file).source.signature == usual.signature
    file.write_text(KUHN.replace("game.choices > 1", "game.choices > 2"), encoding=encoding, newline=newline)
    assert find_game(file).source.signature != usual.signature


def test_a_sibling_with_the_name_of_a_standard_module_is_part_of_the_rules(tmp_path, monkeypatch):
    monkeypatch.delitem(sys.modules, "wave", raising=False)
    signatures = set()
    (tmp_path / "mine.py").write_text(
        "import wave\n" + KUHN.replace("choices > 1", "choices > wave.LEAST"), encoding="utf-8"
    )
    for least in (1, 2):
        (tmp_path / "wave.py").write_text(f"LEAST = {least}", encoding="utf-8")
        signatures.add(find_game(tmp_path / "mine.py").source.signature)
    assert len(signatures) == 2
