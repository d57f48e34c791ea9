"""Whose turn it is and when the next comes, and how many moves it has."""

from __future__ import annotations

from ...kernels.kernel import inline
from .state import View


@inline
def next_seat(view: View, seat: int, steps: int) -> int:
    """Clockwise, or the other way if `steps` is negative. It is less than a whole round."""
    seat += steps
    return seat - view.players * (seat >= view.players) + view.players * (seat < 0)


@inline
def placer(view: View, seat: int, steps: int) -> int:
    """S3: the seat that comes so many steps after this one in the set-up order."""
    return next_seat(view, seat, steps * view.settings.setup_step)


@inline
def _place_in_round(view: View, rounds_done: int, seat: int) -> int:
    """Also the seat that has a place, since running backwards twice changes nothing."""
    return view.players - 1 - seat if view.settings.snake and rounds_done & 1 else seat


@inline
def mover_of(view: View, turn: int) -> int:
    rounds_done, place = divmod(turn - 1, view.players)
    return _place_in_round(view, rounds_done, place)


@inline
def turns_until(view: View, seat: int) -> int:
    """From this turn to the seat's next: 1 if it follows at once. The set-up counts as if it were a round."""
    if not (view.settings.snake and view.turn):
        return seat - view.mover + view.players * (seat <= view.mover)
    rounds_done, now = divmod(view.turn - 1, view.players)
    place = _place_in_round(view, rounds_done, seat)
    return place - now if place > now else 2 * view.players - 1 - place - now


@inline
def turn_moves(view: View) -> int:
    """S7: the moves that this turn has in all."""
    is_first = 0 < view.turn <= view.players
    moves: int = view.settings.first_turn_moves[view.mover] if is_first else view.settings.moves
    return moves
