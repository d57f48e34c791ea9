"""Writes the settings into a state, with the tables that the rules work from."""

from __future__ import annotations

from ...engine.settings import by_seat
from .board import SERPENTS, STEPS, TILE, Board, parse_board
from .pieces import open_to_the_sea
from .settings import SurviveSettings
from .state import (
    BACKS,
    BEACH,
    CREATURES,
    IS_COAST,
    IS_LAND,
    NONE,
    NOWHERE,
    SEA,
    SERPENT,
    SIDES,
    TERRAINS,
    UNKNOWN,
    Rules,
    State,
)
from .travels import window_place

_SAME_NAME = (
    "moves",
    "boat_seats",
    "climb_back",
    "land_to_boat",
    "boat_to_boat",
    "landing_is_swim",
    "finish_round",
    "open_values",
    "tiles_per_turn",
    "volcanoes",
)


def prepare(state: State, settings: SurviveSettings, players: int) -> None:
    rules = state.settings
    for name in _SAME_NAME:
        setattr(rules, name, getattr(settings, name))
    rules.random_start = settings.setup_start == "random"
    rules.setup_step = -1 if settings.setup_start == "last" else 1
    rules.snake = settings.turn_order == "snake"
    rules.first_turn_moves[:players] = by_seat(settings.first_turn_moves, players, settings.moves)
    rules.tie_by_seat = {"later_seat": 1, "earlier_seat": -1}.get(settings.ties, 0)
    rules.tie_by_saved = settings.ties == "most_saved"
    rules.dolphin_range, rules.wind_range = settings.range.dolphin, settings.range.wind
    rules.range[:] = [getattr(settings.range, name) for name in CREATURES]
    rules.die[:] = [getattr(settings.die, name) for name in CREATURES]
    rules.handicap[:players] = state.lead.handicap[:players]
    for terrain, backs in settings.backs:
        rules.backs[TERRAINS.index(terrain)] = [getattr(backs, name) for name in BACKS]
    values = settings.own_values(players)
    rules.own_explorers, rules.value_total = len(values), sum(values)
    rules.values[: len(values)] = values
    order = _boat_order(settings.boats[players], snake=settings.boat_order == "snake")
    rules.boat_count = len(order)
    rules.boat_order[: len(order)] = order
    _add_board(rules, parse_board(settings.board))
    for at, here in enumerate(rules.empty_board):
        if here.terrain == SEA and here.exit_distance == 0:
            open_to_the_sea(rules.empty_board, at, state.pile)
    state.hex_count, state.explorer_count = rules.hex_count, players * len(values)
    state.value[:] = UNKNOWN  # `show` stops at the last explorer


def _boat_order(boats: tuple[int, ...], snake: bool) -> list[int]:
    """S5: each pass gives a boat to every set-up position that still has one."""
    order = []
    for done in range(max(boats)):
        this_pass = [position for position, count in enumerate(boats) if count > done]
        order += this_pass[::-1] if snake and done % 2 else this_pass
    return order


def _add_board(rules: Rules, board: Board) -> None:
    """A state numbers the hexes from 1, a `Board` from 0."""
    rules.hex_count = len(board.letters) + 1
    rules.empty_board[NOWHERE].boat, rules.empty_board[NOWHERE].exit_distance = NONE, rules.hex_count
    numbers = {cell: index + 1 for index, cell in enumerate(board.cells)}
    clear_distance = board.clear_exit_distance()
    for index, (letter, (row, column)) in enumerate(zip(board.letters, board.cells, strict=True)):
        here = rules.empty_board[index + 1]
        here.terrain, here.inland = (BEACH, False) if letter == TILE else (SEA, True)
        here.boat, here.exit_distance = NONE, board.exit_distance[index]
        here.row, here.column, here.clear_exit_distance = row, column, clear_distance[index]
        neighbours = [numbers.get((row + down, column + right), NOWHERE) for down, right in STEPS]
        here.neighbours[:] = neighbours
        sides = [(1 << side, board.letters[at - 1]) for side, at in enumerate(neighbours) if at != NOWHERE]
        here.sea_sides = sum(bit for bit, beside in sides if beside != TILE)
        here.land_sides = sum(bit for bit, beside in sides if beside == TILE)
        nearer = (at != NOWHERE and board.exit_distance[at - 1] < here.exit_distance for at in neighbours)
        rules.nearer_sides[index + 1] = sum(is_nearer << side for side, is_nearer in enumerate(nearer))
        rules.window_places[index + 1] = window_place(row, column)
        here.creatures[SERPENT] = letter in SERPENTS
        marks = IS_LAND * (letter == TILE) | IS_COAST * (here.sea_sides > 0)
        rules.empty_contents[index + 1] = here.terrain | marks
    island = [index + 1 for index, letter in enumerate(board.letters) if letter == TILE]
    berths = [index + 1 for index in board.berths()]
    exits = [index + 1 for index, steps in enumerate(board.exit_distance) if steps == 0]
    rules.exit_count, rules.exits[: len(exits)] = len(exits), exits
    rules.tile_count, rules.berth_count = len(island), len(berths)
    rules.island[: len(island)], rules.berths[: len(berths)] = island, berths


def most_options(settings: SurviveSettings, players: int) -> int:
    """Every piece of one sort with every hex, or every move; and room for the sides tried and dropped."""
    letters = parse_board(settings.board).letters
    backs = {name: sum(getattr(terrain, name) for _, terrain in settings.backs) for name in BACKS}
    explorers, boats = len(settings.own_values(players)), sum(settings.boats[players]) + backs["boat"]
    pieces = max(explorers, boats, sum(map(letters.count, SERPENTS)), backs["shark"], backs["whale"])
    return max(pieces * len(letters), (explorers + boats) * (2 * SIDES + 2), len(BACKS)) + 2 * SIDES


def bounds(settings: SurviveSettings, players: int) -> dict[str, tuple[int, int]]:
    values, tiles = settings.own_values(players), parse_board(settings.board).letters.count(TILE)
    fates = ("saved", "lost_serpent", "lost_shark", "lost_whirlpool", "lost_volcano")
    return {
        "score": (0, sum(values)),
        "turns": (1, tiles + (players - 1) * settings.finish_round),
        **dict.fromkeys(fates, (0, players * len(values))),
        **dict.fromkeys(("tiles_played", "repels"), (0, tiles)),
    }
