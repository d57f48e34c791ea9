import tomllib
from contextlib import suppress

import numpy as np
import pytest
import tomlkit
from hypothesis import given, reject, settings, strategies as st

from meeplecarlo.analysis.inputs import (
    format_toml,
    format_value,
    parse_document,
    parse_games,
    parse_precision,
    parse_seed,
    parse_value,
    split_outside_brackets,
)
from meeplecarlo.sim.errors import InputError

seeded = settings(derandomize=True, deadline=None, database=None)
TEXT = st.text(max_size=8)
VALUES = st.recursive(
    st.booleans() | st.integers(-(2**63), 2**63 - 1) | st.floats(allow_nan=False) | TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner, max_size=3),
    max_leaves=8,
)


@pytest.mark.parametrize(
    ("typed", "games"),
    [
        *(("1e6", 10**6), ("1_000_000", 10**6), ("1,000,000", 10**6), ("500k", 500_000), ("2M", 2 * 10**6)),
        *(("1.1 K", 1100), ("\uff11\uff10\u4e07", 10**5), (7, 7), (1e12, 10**12), (np.int64(5), 5)),
    ],
)
def test_games(typed, games):
    assert parse_games(typed) == games


@pytest.mark.parametrize("typed", ["", "0", "-5", "1.5", "1.000", "1,5k", "1e13", "1e999", "nan", 0.5, True])
def test_wrong_games(typed):
    with pytest.raises(InputError, match="number of games"):
        parse_games(typed)


@pytest.mark.parametrize("typed", ["0.005", "0.5%", "\u00b10.5 %", "0,5\uff05", "5e-3", ".005", 0.005])
def test_precision(typed):
    assert parse_precision(typed) == 0.005


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("1", '"1%"'), ("0", "above 0"), ("50%", "below"), ("x", "such as"), ("1e-200", "more games")],
)
def test_wrong_precision(typed, cause):
    with pytest.raises(InputError, match=cause):
        parse_precision(typed)


def test_seeds():
    assert [parse_seed(seed) for seed in ("0", "007", "0xff", str(2**63 - 1), 5)] == [0, 7, 255, 2**63 - 1, 5]
    for wrong in ("-1", str(2**63), "1.5", "abc"):
        with pytest.raises(InputError, match="seed"):
            parse_seed(wrong)


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        *(("6", 6), ("0.5", 0.5), ("True", True), ("highest", "highest"), ('"6"', "6"), ("[]", [])),
        ("1, 2,3", [1, 2, 3]),
        ("\uff11\u3001\uff12", [1, 2]),
        ("..M|..,>.<", ["..M|..", ">.<"]),
        ("[0,1],[1,1]", [[0, 1], [1, 1]]),
        ("{ shark = 1, kind = big }", {"shark": 1, "kind": "big"}),
        ("x # .", "x # ."),
        (" x #\n. .", " x #\n. ."),
        (r'"C:\new\bots.py"', r"C:\new\bots.py"),
        (r'".\tuned.toml"', r".\tuned.toml"),
        (r'"bots\expert.py:mine"', r"bots\expert.py:mine"),
    ],
)
def test_values(typed, value):
    assert repr(parse_value(typed)) == repr(value)


def test_splitting_leaves_brackets_and_quotes_whole():
    parts = ["a:w=[1,2]", "b:label='x,y'", "O'Hara", "{p=1,q=2}", ""]
    assert split_outside_brackets(", ".join(parts), ",") == parts


@seeded
@given(VALUES)
def test_a_formatted_value_is_one_line_that_reads_back(value):
    text = format_value(value)
    assert text.isprintable()
    assert repr(parse_value(text)) == repr(tomllib.loads(f"v = {format_toml(value)}")["v"]) == repr(value)


@seeded
@given(st.dictionaries(TEXT, VALUES, max_size=4))
def test_strict_toml_reads_as_it_does_in_tomllib(data):
    text = tomlkit.dumps(data)
    try:
        expected = tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        reject()  # tomlkit writes some TOML 1.1
    assert parse_document(text, "a.toml").data == expected


DIGITS = "[0-9](_?[0-9]){0,25}"
WHOLE = f"[+-]?(0|[1-9](_?{DIGITS})?)"


@seeded
@given(
    st.from_regex(rf"{WHOLE}(\.{DIGITS})?([eE][+-]?{DIGITS})?", fullmatch=True)
    | st.from_regex(
        "0x[0-9a-fA-F](_?[0-9a-fA-F]){0,15}|0o[0-7](_?[0-7]){0,20}|0b1(_[01]){62}", fullmatch=True
    )
)
def test_every_toml_number_is_read(word):
    expected = tomllib.loads(f"v = {word}")["v"]
    assert repr(parse_document(f"v = {word}", "a.toml").data["v"]) == repr(expected)
    with suppress(InputError):
        assert parse_seed(word) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("written", "value"),
    [
        *(("1e1_0", 1e10), ("5e-0_1", 0.5), ("2E0003", 2000.0), ("1e-99999999999999999999999", 0.0)),
        *((r'"\x4d\e\xE9"', "M\x1b\u00e9"), (r'"\\x4d\\\x4d"', r"\x4d\M"), (r"'\x4d\e'", r"\x4d\e")),
        *((r'".\x4d."', ".M."), (r'"..\u004d."', "..M."), (r'".\n # x"', ".\n # x")),
        *((r'"A:\"b\""', 'A:"b"'), (r'"C:\u005cbots.py"', r"C:\bots.py"), ('""".\\\n  M."""', ".M.")),
        *(("'''it's, [x'''", "it's, [x"), ('"""a", b"""', 'a", b'), ("''''a,b''''", "'a,b'")),
        (r'{ "\x61" = 1, }', {"a": 1}),
        ("{\n  a = 1, # one\n  b = 2,\n}", {"a": 1, "b": 2}),
    ],
)
def test_rarer_toml_is_read_in_a_file_and_in_an_option(written, value):
    assert repr(parse_document(f"v = {written}", "a.toml").data["v"]) == repr(value)
    assert repr(parse_value(written)) == repr(value)


@seeded
@given(st.text("0123456789.,_-+e%kMx \u0663\uff11", max_size=12) | st.text())
def test_any_text_is_a_number_or_a_message(text):
    for parse, kind in ((parse_games, int), (parse_seed, int), (parse_precision, float)):
        with suppress(InputError):
            assert type(parse(text)) is kind
