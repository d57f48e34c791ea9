import re
import tomllib
from pathlib import Path

import pytest
from support.command_line import run_here, run_json
from support.saving import SAVED

import meeplecarlo as mc

FORMATS = Path(__file__).parents[2] / "formats"
KEPT = (FORMATS / "gisborne-record-1.toml").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("gisborne", {"policies": "search:playouts=8,sprinter", "number": 7, "settings": ["river_limit=2"]}),
        ("survive", {"policies": "beeline:recall=0.5:label='a \"b\"',random", "players": 2, "number": 4}),
    ],
)
def test_a_record_tells_the_same_story_and_writes_itself_again(game, options):
    original = mc.replay(game, seed=3, **options)
    again = mc.replay(record := original.record())
    assert (again.story, again.record()) == (original.story, record)
    assert again.decision(20).labels == original.decision(20).labels
    assert len(record) < 1500 and tomllib.loads(record)["format"] == 1


@pytest.mark.parametrize(("game", "scores"), [("gisborne", [11, 12, 18]), ("survive", [10, 23, 0])])
def test_format_1(game, scores):
    assert mc.replay(FORMATS / f"{game}-record-1.toml").scores == scores


@pytest.mark.parametrize("form", SAVED)
def test_a_record_reads_the_same_however_it_was_saved(form, tmp_path):
    saved = SAVED[form](KEPT)
    (file := tmp_path / "game.toml").write_bytes(saved if isinstance(saved, bytes) else saved.encode())
    assert mc.replay(file).record().split("label")[0] == KEPT.split("label")[0]  # a label stays as typed


def test_a_users_policy_is_only_a_label_and_its_file_is_never_run(tmp_path):
    (tmp_path / "bots.py").write_text(
        "import meeplecarlo as mc\nopen(__file__ + '.ran', 'w').close()\n"
        "@mc.policy('gisborne', compiled=False)\n"
        "def expert(view, options, params, rng):\n    return len(options) - 1\n"
    )
    words = (
        "--policies",
        f"{tmp_path / 'bots.py'}:expert,sprinter",
        "--seed",
        1,
        "--out",
        tmp_path / "game.toml",
    )
    written = run_json("replay", "gisborne", *words)
    (tmp_path / "bots.py.ran").unlink()
    assert {"label": "expert"} in tomllib.loads((tmp_path / "game.toml").read_text())["seat"].values()
    assert run_json("replay", tmp_path / "game.toml")["events"] == written["events"]
    assert (
        "stands in for expert" in mc.review(tmp_path / "game.toml", seat="sprinter", playouts=4).findings[-1]
    )
    for policy in (f"{tmp_path / 'bots.py'}:expert", f"search:policy=[{tmp_path / 'bots.py'}:expert]"):
        with pytest.raises(mc.InputError, match='"policy" must be a built-in one'):
            mc.replay(KEPT.replace('"sprinter"', repr(policy), 1))
    assert not (tmp_path / "bots.py.ran").exists()


def test_a_record_may_end_before_its_game(tmp_path):
    (file := tmp_path / "game.toml").write_text(
        re.sub(r'choices = "+[^"]*"+\nscores.*', "choices = [1, 0]", KEPT)
    )
    assert "The record ends here, at decision 3." in run_here("replay", file).stdout
    assert mc.replay(file).decision(3).position().startswith("# Decision 3")
    assert "seat 3 made no choice" in run_here("review", file, "--seat", 3, status=2).stderr


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("format = 1", "format = 2", "Upgrade meeplecarlo"),
        ("seed = 1", "seed = 2", "its seed or settings were changed"),
        ("seed = 1\n", "", '"seed" is missing'),
        ('choices = """\n', 'choices = """\n999 ', "line 7: decision 1 has the options 0 to"),
        ('choices = """\n', 'choices = """\ncamp ', '"choices" holds whole numbers from 0, not "camp"'),
        ('"""\nscores', ' 0"""\nscores', "the game ends after"),
        ("scores = [", "scores = [1", "the choices end in the scores"),
        ("[seat.2]", "[seat.5]", "each player needs a table"),
        ('"sprinter"', '"sprnter"', 'Did you mean "sprinter"?'),
        ("[seat.2]", "[seat.2]\ntraits.recall = 1", 'has no trait "recall"'),
        ("choices", "choises", "this is not a record"),
    ],
)
def test_a_damaged_record_is_named(right, wrong, message):
    assert right in KEPT
    with pytest.raises(mc.InputError, match=re.escape(message)):
        mc.replay(KEPT.replace(right, wrong, 1))


def test_a_record_takes_no_line_up_and_is_no_position():
    with pytest.raises(mc.InputError, match=r"is a record of one game\. Leave out --players"):
        mc.replay(KEPT, players=3)
    with pytest.raises(mc.InputError, match="this is a record"):
        mc.advise(KEPT)
