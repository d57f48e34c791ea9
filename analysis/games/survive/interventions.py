"""The interventions of Survive."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Final

from ....sim.games.survive import interventions as can
from ....sim.games.survive.board import TILE, parse_board
from ....sim.games.survive.helpers import is_kept
from ....sim.games.survive.settings import SurviveSettings
from ....sim.games.survive.state import BACKS, NOWHERE, TERRAINS
from ....sim.play.match import Match
from ...worth.interventions import Group, Intervention

_GAMES, _GAMES_FOR_A_MAP = 6_000, 1_600
TILES: Final = Group("tiles", "a tile in the starting hand", _GAMES, alternatives=True)
HABITS: Final = Group("habits", "a fixed habit of play", _GAMES)
_WAIT_ROUNDS: Final = 2
_FIRST: Final = (can.GO_FIRST, 0)
_FREE: Final = (can.BEST_ON_HEX, NOWHERE)


def _tiles(settings: SurviveSettings) -> Iterator[Intervention]:
    for back, name in enumerate(BACKS):
        if is_kept(back) and any(getattr(terrain, name) for _, terrain in settings.backs):
            short = name.replace("_", "-")
            yield Intervention(
                f"extra_{name}", f"an extra {short} tile", TILES, short, gift=(can.EXTRA_TILE, back)
            )


def _habits() -> Iterator[Intervention]:
    bans = {
        "never_swim": ("never swimming by choice", can.NO_SWIMMING, 0),
        "never_share": ("never joining a rival in a boat", can.NO_SHARING, 0),
        "never_majority": ("never outnumbering a rival in a boat", can.NO_MAJORITY, 0),
        "never_move_creatures": ("never moving a creature", can.NO_CREATURES, 0),
        "never_play_tiles": ("never playing a tile", can.NO_TILES, 0),
        "wait": (f"not leaving land in the first {_WAIT_ROUNDS} rounds", can.WAIT, _WAIT_ROUNDS),
    }
    for name, (words, ban, value) in bans.items():
        yield Intervention(name, words, HABITS, ban=(ban, value))
    yield Intervention("forget_values", "forgetting its own values", HABITS, params={"recall": 0})


def _terrain(settings: SurviveSettings, best: str) -> Iterator[Intervention]:
    group = Group("terrain", f"{best} on each terrain", _GAMES, alternatives=True)
    free = Intervention("own_terrain", "its own choice of terrain", ban=_FREE)
    for name, backs in settings.backs:
        if backs.total():
            ban = (can.BEST_ON_TERRAIN, TERRAINS.index(name))
            yield Intervention(f"on_{name}", f"{best} on a {name}", group, name, ban, control=free)


def _places(settings: SurviveSettings, players: int, best: str) -> Iterator[Intervention]:
    """The subject begins the set-up, here and in the controls, so that the place is sure to be free."""
    board = parse_board(settings.board)
    hexes = Group("hexes", f"{best} on each hex", _GAMES_FOR_A_MAP, alternatives=True, on_board=True)
    free = Intervention("own_hex", "its own choice of hex", ban=_FREE, gift=_FIRST)
    for index, name in enumerate(board.names):
        if board.letters[index] == TILE:
            ban = (can.BEST_ON_HEX, index + 1)
            yield Intervention(f"hex_{name}", f"{best} on {name}", hexes, name, ban, _FIRST, control=free)
    berths = Group(
        "berths", "the first boat at each berth", _GAMES_FOR_A_MAP, alternatives=True, on_board=True
    )
    free = Intervention("own_berth", "its own choice of berth", gift=_FIRST)
    for index in board.berths() if settings.boats[players][0] else ():
        name, ban = board.names[index], (can.FIRST_BOAT_AT, index + 1)
        yield Intervention(
            f"berth_{name}", f"the first boat at {name}", berths, name, ban, _FIRST, control=free
        )


def interventions(match: Match) -> list[Intervention]:
    settings, players = match.settings, match.players
    assert isinstance(settings, SurviveSettings)
    best = f"the {max(settings.own_values(players))}"
    return [*_tiles(settings), *_habits(), *_terrain(settings, best), *_places(settings, players, best)]
