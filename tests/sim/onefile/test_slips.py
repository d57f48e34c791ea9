"""A designer's mistakes: each is named with its line, and is never laid to a policy."""

import shlex
from pathlib import Path

import pytest
from support.command_line import run_here
from support.pig import GAMES, HOLD
from typer.testing import CliRunner

import meeplecarlo as mc
from meeplecarlo.cli import app

FILE = Path(__file__).parents[2] / "support" / "slips.py"
SOURCE = FILE.read_text(encoding="utf-8")
IN_PLAY = {
    1: "setup indexed out of bounds: index 2",
    2: "options added no move",
    3: "options gave 0 numbers with a move whose sentence has blanks for 1",
    4: "the index -1 is negative",
    5: "apply indexed out of bounds: index 12",
    6: "apply drew from an empty deck",
    7: "apply removed a 3 from a pile that holds none",
    8: "apply added one 1 too many",
    9: "which is above its high of 99",
    10: "apply left steps at 10,000,100,000, which is above its high",
    11: "apply changed slip, which the rules may only read",
    12: "apply divided by zero",
    13: "apply never leaves this loop",
    14: "apply raised ValueError: not yet written",
    15: "a game had not ended after 10,000 moves",
    16: "apply left seat at 2, but seats count from 0 to 1",
    17: "must return a whole number",
}


def line_with(text, source=SOURCE):
    return next(number for number, line in enumerate(source.splitlines(), start=1) if line.endswith(text))


def slip_of(number, **options):
    with pytest.raises(mc.GameError) as caught:
        mc.simulate(
            FILE,
            **{"policies": "random"} | options,
            settings={"slip": number},
            players=2,
            games=50,
            seed=1,
            workers=1,
        )
    return caught.value


@pytest.mark.parametrize("number", IN_PLAY)
def test_a_slip_in_play_has_its_line_its_cause_and_a_command_that_meets_it_again(number):
    first, *_, last = str(error := slip_of(number)).split("\n")
    assert f"slips.py, line {line_with(f'# slip {number}')}: " in first
    assert IN_PLAY[number] in first
    assert last.endswith(f"--number {error.game_number}")
    if number != 15:  # ten thousand moves take long to tell
        again = CliRunner().invoke(app, shlex.split(last.partition(": meeplecarlo ")[2])).exception
        assert str(again).split("\n")[0] == first


def test_a_slip_that_only_a_playout_meets_is_the_rules_own():
    assert mc.simulate(FILE, settings={"slip": 18}, policies="walker", games=50).to_dict()["games"] == 50
    message = str(slip_of(18, policies="search:playouts=8:policy=random:caution=5,walker"))
    assert f"line {line_with('# slip 18')}: apply indexed out of bounds" in message
    assert "That was in a game that a bot imagined" in message
    assert "the policy" not in message


def test_a_slip_outside_any_numbered_game_offers_the_command_with_its_seed(monkeypatch):
    words = ["worth", str(FILE), "--set", "slip=6"]
    monkeypatch.setattr("secrets.randbelow", lambda bound: 42)
    *_, last = run_here(*words, status=2).stderr.splitlines()
    assert shlex.split(last.removeprefix("To meet it again: ")) == ["meeplecarlo", *words, "--seed", "42"]


def test_players_who_stall_a_game_that_could_end_are_only_stopped():
    never = mc.heuristic(GAMES / "pig.py")(lambda view, move, params: move.kind == HOLD)
    assert mc.simulate(GAMES / "pig.py", policies=never, games=3, seed=1).to_dict()["truncated"] == 3


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("game.steps = game.steps / 2", "it stores a fraction"),
        ("game.place[0] = 0.5", "it stores a fraction"),
        ("game.steps = game.place", "it stores an array where a whole number belongs"),
        ("game.place = 0", '"place" holds several numbers'),
        ("game.stepps = 1", 'game has no field "stepps". Did you mean "steps"?'),
        ("game.steps = 'one'", "it stores str where a whole number belongs"),
        ("game.deck.pop()", 'Deck has no field "pop". It has: count'),
        ("game.played.draw()", "draw has the wrong arguments"),
        ("game.deck.draw(3)", "draw has the wrong arguments"),
        ("game.track.flat[30] = 1", "the indexes of flat cannot be checked"),
        ("game.steps = len(STEPS * 2)", "compiled code would take a global list for an array"),
        ("game.played._size = 99", "it writes to something read-only"),
    ],
)
def test_a_type_error_is_one_short_message(line, cause, tmp_path):
    (file := tmp_path / "slips.py").write_text(
        source := SOURCE.replace("game.steps += 1", line), encoding="utf-8"
    )
    with pytest.raises(mc.GameError) as caught:
        mc.simulate(file, policies="random", games=1)
    first, quoted = str(caught.value).split("\n")
    assert f"line {line_with(line, source)}: apply does not compile: {cause}" in first
    assert (quoted.strip(), "compiled=False" in first) == (line, False)


def test_options_may_not_change_the_game(tmp_path):
    source = SOURCE.replace("    moves.add(STEP)", "    game.deck.draw()")
    (file := tmp_path / "slips.py").write_text(source, encoding="utf-8")
    with pytest.raises(
        mc.GameError, match=r"options does not compile: .* Only setup, apply and sample may change"
    ):
        mc.simulate(file, policies="random", games=1)


def test_a_fault_of_the_files_own_bot_is_a_policys(tmp_path):
    source = SOURCE.replace("return move.kind == STEP", "return view.hand[5]")
    (file := tmp_path / "slips.py").write_text(source, encoding="utf-8")
    with pytest.raises(
        mc.PolicyError, match=f'line {line_with("hand[5]", source)}: .* "walker" read card 5 of a pile of 1'
    ):
        mc.simulate(file, games=1)


def test_the_cache_tells_apart_what_a_stored_runs_signature_need_not(tmp_path):
    """Some Pythons keep a call's keywords out of its instructions."""
    helper = "def worth(points=0, nothing=0):\n    return points\n\n\ndef score"
    scores = []
    for keyword in ("points", "nothing"):
        source = SOURCE.replace("def score", helper).replace(
            "    return game.place[seat]\n", f"    return worth({keyword}=3)\n"
        )
        (file := tmp_path / "slips.py").write_text(source, encoding="utf-8")
        scores += mc.simulate(file, policies="random", games=2).policies["score"].to_list()
    assert scores == [3, 0]


def test_a_game_that_is_over_when_it_is_set_up_keeps_its_counters():
    run = mc.simulate(FILE, settings={"slip": 19}, policies="random", games=2)
    assert dict(run.counters.select("counter", "mean").iter_rows()) == {"turns": 0, "steps": 7}
