from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st
from support.saving import JAPANESE, SAVED

from meeplecarlo.analysis.inputs import changed_settings, format_value, read_text, resolve_settings
from meeplecarlo.sim.errors import InputError
from meeplecarlo.sim.games.gisborne import settings as gisborne
from meeplecarlo.sim.games.survive import settings as survive

GISBORNE = SimpleNamespace(
    name="gisborne", title="Gisborne", settings_type=gisborne.GisborneSettings, presets=gisborne.PRESETS
)
SURVIVE = SimpleNamespace(
    name="survive", title="Survive", settings_type=survive.SurviveSettings, presets=survive.PRESETS
)
GAMES = [GISBORNE, SURVIVE]
FORMATS = Path(__file__).parents[2] / "formats"

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=250)


def resolve(game, **given):
    return resolve_settings(game, others=GAMES, **given)


def sample(game):
    return FORMATS / f"{game.name}-rules-1.toml"


@pytest.fixture(scope="module")
def save(tmp_path_factory):
    path = tmp_path_factory.mktemp("my r\u00e8gles") / "house.toml"

    def write(content):
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


def refusal(game, **given):
    with pytest.raises(InputError) as error:
        resolve(game, **given)
    return str(error.value)


def test_format_1_of_gisborne_rules():
    assert changed_settings(resolve(GISBORNE, rules=sample(GISBORNE))) == {
        "start_hand": 6, "max_play": 4, "camp_refill": 3, "village_refill": 2, "swamp_divisor": 3,
        "river_limit": 6, "wolf_takes": "highest", "passed_chip_settles": False, "max_rounds": 150,
        "handicap": [0, 1, -2], "cards.bronze.values": [1, 2, 3], "cards.bronze.counts": [20, 20, 5],
        "cards.bronze.refill": 3, "cards.silver.values": [3], "cards.silver.counts": [30],
        "cards.silver.refill": 2, "cards.gold.values": [], "cards.gold.counts": [], "cards.gold.refill": 1,
        "chips.start": 2, "chips.goal": 5,
        "chips.stack": [1, 2, 3], "bonus.3": [4, 2, 1], "course.start": "..M.", "course.goal": "|...",
        "course.removed": 0, "course.tiles": [".V.M.S", ">.M.<W", "..|M."],
    }  # fmt: skip


def test_format_1_of_survive_rules():
    rules = resolve(SURVIVE, rules=sample(SURVIVE))
    assert {key: value for key, value in changed_settings(rules).items() if "backs" not in key} == {
        "values": [1, 2, 5], "two_player_colours": 1, "moves": 4, "boat_seats": 2, "setup_start": "first",
        "boat_order": "clockwise", "climb_back": False, "land_to_boat": False, "boat_to_boat": True,
        "landing_is_swim": False, "finish_round": True, "handicap": [0, 1], "drop.4": [1], "boats.2": [1, 2],
        "board": " X . . . . .\n. # # # # # .\n . # # S # # .\n. # # # # # .\n . . . . . x\n",
        "range.serpent": 2, "range.shark": 3, "range.whale": 4, "range.dolphin": 2, "range.wind": 1,
        "die.serpent": 1, "die.shark": 3, "die.whale": 0,
    }  # fmt: skip
    assert [terrain.total() for _, terrain in rules.backs] == [4, 4, 6]


@pytest.mark.parametrize("form", SAVED)
@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
def test_a_file_reads_the_same_however_it_was_saved(save, game, form):
    text = sample(game).read_text(encoding="utf-8")
    assert resolve(game, rules=save(SAVED[form](text))) == resolve(game, rules=sample(game))


@pytest.mark.parametrize(
    ("comment", "encoding"),
    [
        *(
            (JAPANESE, name)
            for name in (
                "utf-8",
                "utf-8-sig",
                "utf-16",
                "utf-16-le",
                "utf-16-be",
                "utf-32",
                "cp932",
                "euc_jp",
            )
        ),
        *(("\uff14", name) for name in ("cp932", "euc_jp")),
        ("\u201ca\u201d \u2013 caf\u00e9", "cp1252"),
        ("Gr\u00f6\u00dfe der W\u00fcrfel", "cp1252"),
    ],
)
@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
def test_a_whole_file_reads_in_each_documented_encoding(save, game, comment, encoding):
    text = f"# {comment}\n" + sample(game).read_text(encoding="utf-8")
    assert read_text(save(text.encode(encoding))) == text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [(JAPANESE, "cp932"), (JAPANESE, "euc_jp"), ("G\u00e9n\u00e9ral \u201ca\u201d]", "cp1252")],
)
def test_legacy_text_keeps_its_letters(save, text, encoding):
    assert read_text(save(text.encode(encoding))) == text


@pytest.mark.parametrize(
    ("line", "key", "value"),
    [
        ("river-limit = 6", "river_limit", 6),
        ("River Limit=6", "river_limit", 6),
        ('river_limit = "6"', "river_limit", 6),
        ("river_limit = 6.0", "river_limit", 6),
        ("river_limit\u3000\uff1d\u3000\uff16", "river_limit", 6),
        ('max_rounds = "1,000"', "max_rounds", 1000),
        ("passed_chip_settles = False", "passed_chip_settles", False),
        ("passed_chip_settles = no", "passed_chip_settles", False),
        ("wolf_takes = Highest", "wolf_takes", "highest"),
        ("wolf_takes = \u2018latest\u2019", "wolf_takes", "latest"),
        ("handicap = 2", "handicap", [2]),
        ("handicap = 0, \u22121", "handicap", [0, -1]),
        ('handicap = "0,1"', "handicap", [0, 1]),
        ("BONUS.\uff13 = 1,1,1", "bonus.3", [1, 1, 1]),
        ("Cards.Gold = { Refill = 1 }", "cards.gold.refill", 1),
        ('course.goal = "\u2026W"', "course.goal", "...W"),
        ("course.tiles = ..M..", "course.tiles", ["..M.."]),
    ],
)
def test_a_line_means_the_same_in_a_file_and_in_set(save, line, key, value):
    assert changed_settings(resolve(GISBORNE, rules=save(line))) == {key: value}
    assert changed_settings(resolve(GISBORNE, changes=[line])) == {key: value}


def test_island_means_survive(save):
    assert resolve(SURVIVE, rules=save('Game = "Island"\nmoves = 2')).moves == 2


def test_layers_apply_in_order_and_only_the_result_must_be_playable(save):
    result = resolve(
        SURVIVE,
        base=survive.SurviveSettings(moves=5, boat_seats=4),
        preset="RuleBook",
        rules=save("moves = 4\nclimb_back = true\nvalues = [1, 2]\n[backs.beach]\nshark = 4"),
        changes=["backs.beach.whale=2", "values=6", "moves=1", "moves=2"],
    )
    assert (result.boat_seats, result.boat_to_boat, result.climb_back, result.moves) == (4, True, True, 2)
    assert (result.values, result.boats[2], result.boats[3]) == ((6,), (2, 2), (2, 2, 2))
    assert (result.backs.beach.shark, result.backs.beach.whale, result.backs.beach.wind) == (4, 2, 2)


def test_a_dict_may_be_dotted_or_nested_and_hold_numpy_values():
    changes = {"cards.gold.refill": np.int64(1), "cards": {"silver.refill": 0}, "bonus": {3: np.arange(3)}}
    assert changed_settings(resolve(GISBORNE, changes=changes)) == {
        "cards.silver.refill": 0,
        "cards.gold.refill": 1,
        "bonus.3": [0, 1, 2],
    }


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
def test_changes_and_dumps_read_back(game):
    rules = resolve(game, rules=sample(game))
    typed = [f"{key}={format_value(value)}" for key, value in changed_settings(rules).items()]
    assert resolve(game, changes=typed) == resolve(game, changes=rules.model_dump(mode="json")) == rules


@pytest.mark.parametrize(
    ("game", "text", "message"),
    [
        (GISBORNE, "\n\nriver_limt = 6", '3: unknown setting "river_limt". Did you mean "river_limit"?'),
        (GISBORNE, "[chips]\ngaol = 6", '2: unknown setting "chips.gaol". Did you mean "chips.goal"?'),
        (GISBORNE, "removed = 0", '1: unknown setting "removed". Did you mean "course.removed"?'),
        (GISBORNE, "[chips]\nmax_play = 3", "move it above the first [table] line."),
        (GISBORNE, "max_play = 0", '1: "max_play" must be at least 1, not 0.'),
        (GISBORNE, "max_play = true", '1: "max_play" must be a whole number, not "true".'),
        (GISBORNE, "max_rounds = 1.000", '1: "max_rounds" must be a whole number, not "1.000".'),
        (GISBORNE, "chips.stack = 1,000", '1: entry 2 of "chips.stack" must be a whole number, not "000".'),
        (GISBORNE, "chips.stack = [\n1,\n101]", '3: entry 2 of "chips.stack" must be at most 100, not 101.'),
        (GISBORNE, "wolf_takes = higest", 'not "higest". Did you mean "highest"?'),
        (GISBORNE, "[bonus]\n6 = [1]", '2: a key of "bonus" must be at most 5, not 6.'),
        (GISBORNE, "max_play = 3\nmax_play = 4", '2: "max_play" is set twice, first on line 1.'),
        (GISBORNE, "chips.goal = 3\nChips.GOAL = 4", '2: "chips.goal" is set twice, first on line 1.'),
        (GISBORNE, "max_play: 3", '1: expected "=" after "max_play", but found ": 3".'),
        (GISBORNE, "\nhandicap = [1,\n", '2: a closing "]" is missing.'),
        (GISBORNE, '\nwolf_takes = "latest\n', '2: a closing " is missing.'),
        (
            GISBORNE,
            '[course]\ntiles = [\n".",\n".>."]',
            '4: in entry 2 of "course.tiles", the tile ".>." has',
        ),
        (GISBORNE, "[cards.gold]\n\ncounts = [1]", '3: in "cards.gold", each value needs one count'),
        (GISBORNE, 'game = "survive"', "1: this file is for Survive, not Gisborne."),
        (GISBORNE, "handicap = []\nmoves = 4", "2: this seems to be for Survive, not Gisborne"),
        (GISBORNE, "game = gisbourne", '1: unknown game "gisbourne". Did you mean "gisborne"?'),
        (
            GISBORNE,
            "format = 2\nnew = 1",
            "1: this file has format 2, but this release reads up to format 1.",
        ),
        (GISBORNE, "a = " + "[" * 5000, "1: lists and tables are nested deeper than the limit of 16."),
        (GISBORNE, "a." * 5000 + "a = 1", "1: lists and tables are nested deeper than the limit of 16."),
        (GISBORNE, "a = [" + "1," * 30_000, "1: there are more values than the limit of 20,000."),
        (GISBORNE, "max_play = __import__('os')", '1: "max_play" must be a whole number'),
        (
            SURVIVE,
            '\nboard = """\n\nx . .\n. #\n"""',
            '5: in "board", row 2 of the board is off the hex grid',
        ),
        (SURVIVE, '\nboard = "x #"', '2: "board" has 1 island tiles (#), but "backs" has 40'),
    ],
    ids=lambda part: part[:30] if isinstance(part, str) else part.name,
)
def test_a_mistake_in_a_file_is_named_with_its_line(save, game, text, message):
    found = refusal(game, rules=save(text))
    assert found.startswith(f"{save(text)}, line ")
    assert (f"line {message}" if message[0].isdigit() else message) in found


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        (["moves"], "--set moves: expected KEY=VALUE."),
        (["moves="], "--set moves=: a value is missing."),
        (["moves=2", "range.shark=31"], '--set range.shark=31: "range.shark" must be at most 30, not 31.'),
        (["range.shark=1.000"], '--set range.shark=1.000: "range.shark" must be a whole number'),
        (["moves.x=1"], '--set moves.x=1: "moves" is not a table, so it has no "x".'),
        (["range=1"], '--set range=1: "range" must be a table with the keys serpent, shark'),
        (["river_limit=6"], "--set river_limit=6: this seems to be for Gisborne, not Survive"),
        ({"moves": None}, '"moves" must be a whole number, not nothing.'),
    ],
)
def test_a_mistake_in_a_change_names_that_change(changes, message):
    assert refusal(SURVIVE, rules=sample(SURVIVE), changes=changes).startswith(message)


def test_a_file_that_cannot_be_read(save):
    path = save(b"#" * 1_000_001)
    assert "larger than the limit of 1,000,000 bytes" in refusal(SURVIVE, rules=path)
    assert "not a text file" in refusal(SURVIVE, rules=save(b"PK\3\4\0\0" + b"zip" * 20))
    assert 'no such file. Did you mean "house.toml"?' in refusal(SURVIVE, rules=path.with_name("house"))
    assert "the file is empty" in refusal(SURVIVE, rules=save("\r\n"))
    assert "it is a folder" in refusal(SURVIVE, rules=path.parent)


KEYS = st.sampled_from(
    ["format", "game", "cards.gold", "cards.gold.counts", "bonus.3", "drop.2", "course.tiles", "backs.beach"]
    + [key for game in GAMES for key in game.settings_type.model_fields]
)
NOISE = st.lists(
    KEYS
    | st.sampled_from(
        [*"[]{}=,.#\\'\"\n -\u201c\u2026", '"""', "[[", "]]", "1", "1e999", "nan", "True", "x #", "M"]
    )
    | st.integers().map(str)
    | st.text(max_size=2),
    max_size=6,
).map("".join)
LINES = st.builds("{} = {}".format, KEYS, NOISE) | st.builds("[{}]".format, KEYS) | NOISE


def settings_or_one_message(game, **given):
    try:
        result = resolve(game, **given)
    except InputError as error:
        assert str(error).isprintable()
        return
    assert result == game.settings_type(**result.model_dump(mode="json"))
    with suppress(InputError):
        result.check_players(4)


@seeded
@given(st.sampled_from(GAMES), st.lists(LINES, max_size=3).map("\n".join) | st.binary())
def test_any_file_gives_settings_or_one_message(save, game, content):
    settings_or_one_message(game, rules=save(content))


@seeded
@given(st.sampled_from(GAMES), st.integers(0, 800), st.integers(0, 5), NOISE)
def test_any_slip_in_a_good_file_gives_settings_or_one_message(save, game, at, deleted, typed):
    text = sample(game).read_text(encoding="utf-8")
    settings_or_one_message(game, rules=save(text[:at] + typed + text[at + deleted :]))


@seeded
@given(st.sampled_from(GAMES), st.lists(LINES, min_size=1, max_size=2))
def test_any_set_gives_settings_or_one_message(game, changes):
    settings_or_one_message(game, changes=changes)
