import contextlib
from pathlib import Path

import pytest
from hypothesis import given, settings, strategies as st

import meeplecarlo as mc
from meeplecarlo.analysis.inputs.lineup import read_policies, read_policy, write_policy
from meeplecarlo.sim.engine.game import find_game

GAME = find_game("gisborne")
FORMATS = Path(__file__).parents[2] / "formats"
TUNED = """format = 1
game = "gisborne"
policy = "search"  # très fort

[params]
playouts = 120
caution = 0.5
"""
BOT = """import meeplecarlo as mc

@mc.heuristic("gisborne")
def far(view, option, params):
    return option.distance
"""


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("SPRINTER", "sprinter"),
        (" random : Noise = ０.５ ", "random:noise=0.5"),  # noqa: RUF001
        ("random:label=<b>$x$[red]", "<b>$x$[red]"),
        ("random:label=+SUM(A1)", "+SUM(A1)"),
        ('random:label="a, b: c.py"', "a, b: c.py"),
        ("random:label=007", "007"),
        ("search:policy=[sprinter:noise=0.1]:playouts=1e3", "search:playouts=1000:policy=sprinter:noise=0.1"),
    ],
)
def test_a_policy_is_read_and_written_back(text, label):
    (policy,) = read_policies(GAME, text)
    assert policy.label == label
    assert [each.label for each in read_policies(GAME, write_policy(policy))] == [label]


def test_policies_share_a_row_only_if_they_are_written_alike():
    labels = [each.label for each in read_policies(GAME, "random,Random,sprinter:label=random")]
    assert labels == ["random", "random", "random (2)"]


def test_paths_may_hold_spaces_accents_and_colons(tmp_path):
    folder = tmp_path / "C: mes bots é"
    folder.mkdir()
    (folder / "bots.py").write_text(BOT, encoding="utf-8")
    policy = read_policy(GAME, f"{folder / 'bots.py'}:far:noise=0.1")
    assert policy.label == "far:noise=0.1"
    assert read_policy(GAME, write_policy(policy)).strategy is policy.strategy


@pytest.mark.parametrize(
    "content",
    [
        TUNED.encode(),
        TUNED.encode("utf-8-sig"),
        TUNED.replace("\n", "\r\n").encode(),
        TUNED.encode("utf-16"),
        TUNED.encode("cp1252"),
        TUNED.replace("très fort", "とても強い").encode("cp932"),
        TUNED.replace('"search"', "\u201csearch\u201d").encode(),
        TUNED.replace("120", '"120"').encode(),
        TUNED.replace("120", "\uff11\uff12\uff10").encode(),
        TUNED.upper().encode(),
        TUNED.split("\n", 2)[2].encode(),
        TUNED.replace("\n", "\n    ").encode(),
    ],
)
def test_a_tuned_file_is_read_as_people_save_it(tmp_path, content):
    (tmp_path / "mine.toml").write_bytes(content)
    policy = read_policy(GAME, str(tmp_path / "mine.toml"))
    assert (policy.name, policy.label, policy.changes) == (
        "search",
        "mine",
        {"playouts": 120, "caution": 0.5},
    )


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("playouts", "playout", 'mine.toml, line 6: .*Did you mean "playouts"'),
        ("0.5", "50", "mine.toml, line 7: .*from 0 to 5"),
        ('"search"', '"serch"', 'mine.toml, line 3: .*Did you mean "search"'),
        ('"search"', '"mine.toml"', "nested more than"),
        ("gisborne", "island", "line 2: this file is for Survive"),
        ("format = 1", "format = 2", "Upgrade meeplecarlo"),
    ],
)
def test_a_mistake_in_a_tuned_file_is_named(tmp_path, old, new, message):
    (tmp_path / "mine.toml").write_text(TUNED.replace(old, new), encoding="utf-8")
    with pytest.raises(mc.InputError, match=message):
        read_policy(GAME, str(tmp_path / "mine.toml"))


def test_changes_to_a_tuned_file_are_written_after_its_name(tmp_path):
    (tmp_path / "mine.toml").write_text(TUNED, encoding="utf-8")
    text = f"{tmp_path / 'mine.toml'}:caution=2.0"
    assert write_policy(read_policy(GAME, text)) == text


def test_the_kept_tuned_file_opens():
    policy = read_policy(GAME, str(FORMATS / "gisborne-tuned-1.toml"))
    assert (policy.name, policy.params["playouts"], policy.changes["policy"].name) == (
        "search",
        120,
        "sprinter",
    )


PIECES = [
    "random",
    "search",
    "policy",
    "label",
    "noise",
    "x.py",
    "x.toml",
    "self",
    "nan",
    "1e999",
    "~",
    *":=,[]'\"\\\0",
]


@settings(max_examples=500, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=9).map("".join))
def test_no_text_gives_a_traceback_as_a_policys_name(text):
    with contextlib.suppress(mc.InputError):
        assert all(isinstance(policy, mc.Policy) for policy in read_policies(GAME, text))
