import json
import shlex
from collections import Counter
from pathlib import Path

import pytest
from support.pig import GAMES
from typer.testing import CliRunner

import meeplecarlo as mc
from meeplecarlo.cli import app
from meeplecarlo.sim.engine.game import find_game
from meeplecarlo.sim.engine.guide import Guide
from meeplecarlo.sim.engine.playthrough import deal
from meeplecarlo.sim.engine.registry import extra
from meeplecarlo.sim.kernels.chance import Rng
from meeplecarlo.sim.kernels.structs import bytes_of
from meeplecarlo.sim.onefile.game import Refereeing
from meeplecarlo.sim.onefile.layouts import layouts_of

SUPPORT = Path(__file__).parents[2] / "support"
BLUFF = SUPPORT / "bluff.py"


def edited(source, folder, old, new):
    text = source.read_text(encoding="utf-8")
    assert old in text
    (file := folder / source.name).write_text(text.replace(old, new), encoding="utf-8")
    return file


def test_a_sound_game_passes_at_every_count_and_at_each_end_of_a_setting():
    check = mc.check_game(BLUFF, games=100, seed=1)
    assert (check.faults, len(check.findings)) == ([], 1)
    assert check.played.select("players", "changes", "games").rows() == [
        (players, changes, 100) for changes in ("", "long=true") for players in (2, 3)
    ]
    assert check.played["watched_moves"].min() >= 150


def test_what_is_hidden_is_imagined_evenly_among_all_that_fits():
    game, rng = find_game(BLUFF), Rng()
    view, state = deal(game, game.settings_type(), 2, 1).view(), game.new_state(game.settings_type(), 2)
    whole, seen = layouts_of(extra(game, Refereeing).declared).game(bytes_of(state)), Counter()
    for _ in range(400):
        game.sample(view, state, rng)
        assert (list(whole.hand[0]), whole.dice[0].tolist()) == (list(view.hand), view.dice.tolist())
        seen.update([("card", whole.hand[1][0]), ("top", whole.deck[0]), ("die", whole.dice[1, 0])])
    for card in range(1, 5):
        expected = 400 * view.unseen.count(card) / 11
        assert [seen["card", card], seen["top", card]] == pytest.approx([expected] * 2, abs=36)
    assert [seen["die", pips] > 90 for pips in range(1, 7)] == [
        pips % 2 != view.even[1] for pips in range(1, 7)
    ]


def test_a_tie_goes_by_the_files_tie_break_and_its_length_is_its_own_count():
    games = mc.simulate(BLUFF, policies="random", players=2, games=200, seed=1).games.collect()
    (first, second) = (games.filter(seat=seat) for seat in (1, 2))
    level = first["score"] == second["score"]
    assert level.any() and set(second.filter(level)["win"]) == {1}
    assert set(games["rounds"]) == {2} and "turns" not in games
    number = first.filter(level)["game"][0]
    assert (
        "a tie goes to the later seat."
        in mc.replay(BLUFF, policies="random", players=2, seed=1, number=number).story
    )


@pytest.mark.parametrize(
    ("flaw", "message", "choices"),
    [
        ("leak", "the moves that options gives Seat 1 depend on what that seat cannot see", []),
        ("burn", "apply lets chance add cards to deck or hand, or lose some", ["Seat 1: drop"]),
        ("meddle", "sample changed rounds, which Seat 1 can see", []),
        ("forget", "That was in a game as a bot imagines it", []),
    ],
)
def test_each_breach_of_the_contract_is_found_in_the_shortest_game(flaw, message, choices, tmp_path):
    check = mc.check_game(edited(BLUFF, tmp_path, 'FLAW = ""', f'FLAW = "{flaw}"'), games=100, seed=1)
    (fault,) = check.to_dict()["faults"]
    assert message in fault["message"]
    assert fault["choices"] == choices


def test_a_fault_at_an_extreme_setting_is_shrunk_and_its_command_plays_those_choices(tmp_path):
    """The seat must draw twice and then show, which takes three rounds."""
    file = edited(BLUFF, tmp_path, 'FLAW = ""', 'FLAW = "cheat"')
    result = CliRunner().invoke(app, ["check-game", str(file), "--games", "100", "--seed", "1", "--json"])
    (fault,) = json.loads(result.stdout)["faults"]
    assert result.exit_code == 2
    assert "invariants failed an assertion: no card is lost." in fault["message"]
    assert len(fault["choices"]) == 5 and fault["choices"][-1].startswith("Seat 1: show")
    assert "--players 2 --policies random --set long=true" in fault["command"]
    story = CliRunner().invoke(app, shlex.split(fault["command"])[1:], catch_exceptions=False).stdout
    assert all(f"{choice}. [{number}]" in story for number, choice in enumerate(fault["choices"], start=1))
    assert "The record ends here" in story


def test_a_slip_is_shrunk_and_shown(tmp_path):
    file = edited(SUPPORT / "slips.py", tmp_path, "mc.Setting(0, 0, 30)", "mc.Setting(0, 0, 18)")
    shown = CliRunner().invoke(app, ["check-game", str(file), "--games", "20", "--seed", "1"]).stdout
    assert "game.track[2, 0] = 1" in shown
    assert "It comes after 3 choices:\n  Seat 1: step\n  Seat 2: " in shown


def test_a_new_game_runs_as_it_is_and_overwrites_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "meeplecarlo check-game mygame.py" in CliRunner().invoke(app, ["new-game"]).stdout
    better = "\n@mc.heuristic\ndef dawdler(view, move, params):\n    return -move.steps\n"
    Path("mygame.py").write_text(
        text := Path("mygame.py").read_text(encoding="utf-8") + better, encoding="utf-8"
    )
    check = mc.check_game("mygame.py", games=100, seed=1)
    assert check.faults == []
    assert "hasty beats dawdler" in check.findings[-1]
    for words, message in (
        (["new-game"], "exists already"),
        (["new-game", "--out", "survive.py"], "another name"),
    ):
        assert message in str(CliRunner().invoke(app, words).exception)
    assert [file.read_text(encoding="utf-8") for file in Path().iterdir()] == [text]


def test_a_variable_that_was_never_set_is_found_by_plain_python(tmp_path):
    unset = (
        "    if game.seat == 1:\n        bonus = 0\n    game.rounds += bonus\n    game.seat = (game.seat + 1)"
    )
    check = mc.check_game(
        edited(BLUFF, tmp_path, "    game.seat = (game.seat + 1)", unset), games=100, seed=1
    )
    assert "apply raised UnboundLocalError" in check.faults[0]


def test_a_card_that_a_move_discards_into_nothing_gets_a_warning(tmp_path):
    file = edited(BLUFF, tmp_path, "game.shown.add(", "BURNS and game.shown.add(")
    file = edited(file, tmp_path, "assert BURNS or", "assert True or")
    check = mc.check_game(file, games=40, players=2, seed=1)
    assert check.faults == []
    assert check.findings[1].startswith("A move takes a card from deck or hand that no open field then shows")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            "    elif BURNS and game.deck:",
            "    elif move.card and game.deck:",
            'reads move.card, but the move "drop" has no',
        ),
        ("% 2 == 0) == game.even)", "% 2 == 0) != game.even)", "sample refuses the real game"),
    ],
)
def test_what_would_only_give_wrong_figures_is_a_fault(old, new, message, tmp_path):
    assert message in mc.check_game(edited(BLUFF, tmp_path, old, new), games=100, seed=1).faults[0]


def test_a_seat_that_never_chooses_and_a_misspelt_name_get_a_warning(tmp_path):
    file = edited(GAMES / "pig.py", tmp_path, "game.seat, game.at_stake = 1", "seat, game.at_stake = 1")
    file = edited(file, tmp_path, "PLAYERS", "LEVER = {}\nPLAYERS").rename(tmp_path / "selfish.py")
    check = mc.check_game(file, games=20, seed=1)
    assert check.findings[1:] == [
        'Nothing reads "LEVER". Did you mean LEVERS?',
        "With 2 players, seat 2 never chose. Does apply set game.seat?",
    ]


def test_a_chart_of_chances_keeps_each_seats_hand_and_deals_the_deck_anew():
    game, rng = find_game(BLUFF), Rng()
    state, tops = deal(game, game.settings_type(), 3, 1).state, set()
    whole = layouts_of(extra(game, Refereeing).declared).game(bytes_of(state))
    before = [sorted(place) for place in (*whole.hand, *whole.purse, *whole.bag, whole.deck)]
    for _ in range(20):
        extra(game, Guide).redraw(state, rng)
        assert [sorted(place) for place in (*whole.hand, *whole.purse, *whole.bag, whole.deck)] == before
        tops.add(whole.deck[0])
    assert tops == set(whole.deck)
