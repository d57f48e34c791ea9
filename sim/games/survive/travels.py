"""S10: the hexes that a creature, or a piece that a tile carries, can get to."""

from __future__ import annotations

from typing import Final

from ...kernels.kernel import inline
from ...kernels.lanes import lanes, put_each
from ...kernels.structs import Records
from .pieces import holds
from .state import ACT, SIDES, Hex, Option, State

Piece = tuple[int, int, int]  # an option's value, piece and origin

# A short search keeps the hexes that it has met as the bits of one word, a window on the board.
_WINDOW_REACH: Final = 3
_AROUND, _ITSELF = 0b11_00000_101_00000_11, 1 << 8  # a hex's neighbours in a window, from its place on
_MIDDLE: Final = 16  # the place of the origin, which leaves room for two steps upwards


def window_place(row: int, column: int) -> int:
    """Numbers a hex so that all within `_WINDOW_REACH` of any one differ, and their bits fit in a word."""
    return (15 * row + column) >> 1


@inline
def _meet_in_window(window: int, place: int) -> tuple[int, int]:
    """Of the hex at this place: the sides that have been met, and the window with all of them met."""
    near = window >> place
    return near & 3 | near >> 5 & 4 | near >> 6 & 8 | near >> 11 & 48, window | _AROUND << place


@inline
def _meet_on_board(state: State, here: Hex) -> int:
    """The same for a longer reach, which is slower."""
    met, visit = 0, state.visit
    for side in range(SIDES):
        to = here.neighbours[side]
        met += (state.visited[to] == visit) << side
        state.visited[to] = visit
    return met


@inline
def _open_sides(here: Hex, is_boat: bool) -> int:
    return here.sea_sides & ~(here.boat_sides * is_boat)


@inline
def list_travels(
    state: State, options: Records[Option], count: int, piece: Piece, reach: int, stops: int, is_boat: bool
) -> int:
    """A breadth-first search, whose queue is the options that it has found.

    A piece may not pass through a hex with any of the contents `stops`: it would attack or be attacked there.
    """
    (value, index, origin), head, start = piece, count, state.hexes[piece[2]]
    common = (ACT, value, index, origin)
    count = put_each(
        options, count, common, lanes(start.neighbours), _open_sides(start, is_boat) * (reach > 0)
    )
    corner, window = state.settings.window_places[origin] - _MIDDLE, (_AROUND | _ITSELF) << _MIDDLE
    if reach > _WINDOW_REACH:
        state.visit += 1
        state.visited[origin] = state.visit
        _meet_on_board(state, start)
    ring_end, rings = count, reach - 1
    while (head < ring_end) & (rings > 0):
        at = options[head].target
        if not holds(state, at, stops):
            here = state.hexes[at]
            if reach > _WINDOW_REACH:
                met = _meet_on_board(state, here)
            else:
                met, window = _meet_in_window(window, state.settings.window_places[at] - corner)
            count = put_each(
                options, count, common, lanes(here.neighbours), _open_sides(here, is_boat) & ~met
            )
        head += 1
        rings -= head == ring_end
        ring_end = count if head == ring_end else ring_end
    return count
