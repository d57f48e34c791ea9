import pytest

from meeplecarlo.sim.engine.policy import built_in_policy
from meeplecarlo.sim.errors import InputError
from meeplecarlo.sim.names import choose, printable, quoted


@pytest.mark.parametrize("typed", ["map_hunter", "Map-Hunter", " MAP HUNTER ", "\uff4dap_hunter", "Hunter"])
def test_a_name_is_found_in_any_spelling(typed):
    assert choose(typed, ["random", "map_hunter"], "policy", {"hunter": "map_hunter"}) == "map_hunter"


def test_the_exact_spelling_wins():
    assert [choose(name, ["bot", "Bot"], "policy") for name in ("bot", "Bot")] == ["bot", "Bot"]


def test_an_unknown_name_gets_the_nearest_or_the_list():
    with pytest.raises(InputError, match=r'^unknown game "survve"\. Did you mean "survive"\?$'):
        choose("survve", ["gisborne", "survive"], "game")
    with pytest.raises(InputError, match=r"Choose from: gisborne, survive\.$"):
        choose("chess", ["gisborne", "survive"], "game")


def test_quoted_text_cannot_steer_or_flood_a_terminal():
    assert quoted("a\x1b[2J\n") == '"a\\x1b[2J\\n"'
    assert len(quoted("x" * 10_000)) < 100


@pytest.mark.parametrize(
    "label",
    [
        "Mr\u00a0Big",
        "\u901f\u3044\u3000\u99ac",
        "\U0001f469\u200d\U0001f680",
        "\u0645\u06cc\u200c\u0631\u0648\u0645",
        "\U0001fa77",
        "\U0001f3f4\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f",
    ],
)
def test_ordinary_writing_is_a_label_and_is_shown_as_it_is(label):
    assert printable(f"\x1b{label}\n") == f"\\x1b{label}\\n"
    assert built_in_policy("gisborne", "random").with_params(label=label).label == label


@pytest.mark.parametrize(
    "character", "\x00\t\x1b\x85\u2028\u202e\u2066\u200f\u200b\U000e0067\ud800", ids=ascii
)
def test_what_steers_or_hides_is_escaped_and_is_no_label(character):
    assert printable(f"a{character}").isascii() and printable(character).startswith("\\")
    with pytest.raises(InputError, match="a label is"):
        built_in_policy("gisborne", "random").with_params(label=f"a{character}")


def test_a_label_shows_something():
    with pytest.raises(InputError, match=r"\\xa0\\u200d"):
        built_in_policy("gisborne", "random").with_params(label="\u00a0\u200d")
