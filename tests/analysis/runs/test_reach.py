from support.pig import GAMES, PIG

from meeplecarlo.analysis.runs.reach import player_for, within_reach
from meeplecarlo.sim.engine.game import find_game


def test_default_sizes_shrink_only_where_a_slow_default_policy_plays(caplog):
    """A game of two has 24 decisions, each with 64 playouts of about 12 moves: 10,851 games are in reach."""
    game = find_game(GAMES / "goofspiel.py")
    table, search, random = (game, game.settings_type(), 2), game.policies["search"], game.policies["random"]
    assert within_reach(20_000, *table, [random]) == 20_000
    assert within_reach(5_000, *table, [search]) == 5_000
    assert within_reach(20_000, PIG, PIG.settings_type(), 2, [PIG.policies["search"]]) == 20_000
    assert not caplog.records
    assert within_reach(20_000, *table, [random, search]) == 11_000
    assert within_reach(20_000, *table, [search], matches=10) == 1_100
    assert [player_for(playouts, *table).name for playouts in (10_000, 12_000)] == ["search", "random"]
