from functools import cache

import pytest
from pydantic import ValidationError

from meeplecarlo.sim.errors import InputError
from meeplecarlo.sim.games.survive.board import parse_board
from meeplecarlo.sim.games.survive.settings import SurviveSettings, explorer_room


def test_the_default_board_has_the_published_counts():
    board = parse_board(SurviveSettings().board)
    counts = [sum(map(board.letters.count, letters)) for letters in ("#", "SX", "xX")]
    assert (len(board.letters), counts, len(board.berths())) == (133, [40, 5, 8], 28)
    assert board.letters[board.hex_named("g6")] == "S"
    assert (board.names[0], board.names[-1]) == ("A1", "M7")


def test_a_small_board_in_full():
    board = parse_board("\n    x . .\n     . #  \n  ")
    assert board.letters == "x...#"
    assert board.cells == ((0, 0), (0, 2), (0, 4), (1, 1), (1, 3))
    assert board.neighbours == ((1, 3), (0, 2, 3, 4), (1, 4), (0, 1, 4), (1, 2, 3))
    assert board.names == ("A1", "A2", "A3", "B1", "B2")
    assert board.exit_distance == (0, 1, 2, 1, 2)
    with pytest.raises(InputError, match="Row B runs from B1 to B2"):
        board.hex_named("B3")


def test_rows_past_z_have_two_letters():
    assert parse_board("x\n #\n" + ".\n .\n" * 13).names[-3:] == ("Z1", "AA1", "AB1")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (". .\n. # x\n . .", "row 1 of the board is off the hex grid"),
        ("x #\n\n. .", "row 3 .* one piece"),
        ("x #\n\t. .", "row 2 .* tab"),
        ("x #\n\u3000. .", "full-width"),
        ("x # s", 'unknown character "s"'),
        (". #", "no exit"),
        ("x .", "has 0"),
        ("x" + " #" * 401, "has 401"),
        ("x #" + " S" * 101, "101 serpents"),
        ("x #" + " ." * 1499, "1,501 hexes"),
    ],
    ids=lambda text: text[:20],
)
def test_a_board_that_cannot_be_played_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_board(text)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"backs": {"beach": {"volcano": 1}}}, "has 41"),
        ({"die": {"serpent": 0, "shark": 0, "whale": 0}}, "one face"),
        ({"values": []}, "values"),
    ],
)
def test_what_cannot_be_played_is_refused(changes, cause):
    with pytest.raises(ValidationError, match=cause):
        SurviveSettings(**changes)


@pytest.mark.parametrize(
    ("players", "explorers", "boats"), [(2, 40, 8), (3, 30, 6), (4, 40, 8), (5, 40, 8), (6, 42, 8)]
)
def test_s2_explorers_and_boats_by_player_count(players, explorers, boats):
    settings = SurviveSettings()
    settings.check_players(players)
    assert (players * len(settings.own_values(players)), sum(settings.boats[players])) == (explorers, boats)


@pytest.mark.parametrize(
    ("changes", "fits", "refused", "cause"),
    [
        ({"values": [1, 2]}, 4, 5, "no 3 to leave out"),
        ({"values": [1, 3]}, 4, 5, "without an explorer"),
        ({"values": [1] * 18}, 3, 4, "place for only 70"),
        ({"two_player_colours": 7}, 3, 2, "70 explorers each"),
        ({"boats": {2: [14, 14], 3: [14, 14, 1]}}, 2, 3, "room for 28"),
        ({"boats": {3: [1]}}, 2, 3, "each of the 3 players"),
    ],
)
def test_settings_may_fit_some_player_counts_only(changes, fits, refused, cause):
    settings = SurviveSettings(**changes)
    settings.check_players(fits)
    with pytest.raises(InputError, match=cause):
        settings.check_players(refused)


def placing_can_dead_end(tiles, players, explorers):
    @cache
    def search(placed, alone):
        if placed >= explorers:
            return False
        hosts = [colour for colour, count in enumerate(alone) if count and colour != placed % players]
        after = (tuple(n - (colour == host) for colour, n in enumerate(alone)) for host in hosts)
        return not hosts or any(search(placed + 1, rest) for rest in after)

    return search(tiles, tuple(len(range(colour, tiles, players)) for colour in range(players)))


@pytest.mark.parametrize("players", range(2, 7))
def test_s4_no_choices_dead_end_within_the_room(players):
    for tiles in range(1, 19):
        explorers = explorer_room(tiles, players) // players * players
        assert not placing_can_dead_end(tiles, players, explorers)


def test_s4_two_to_a_tile_would_be_too_many_for_three_players():
    assert placing_can_dead_end(tiles=3, players=3, explorers=6)
