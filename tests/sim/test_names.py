import pytest

from meeplecarlo.sim.errors import InputError
from meeplecarlo.sim.names import choose, quoted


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
