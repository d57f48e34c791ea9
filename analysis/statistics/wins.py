"""From games to win shares, and from games to deals."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .moments import Floats


def win_shares(won: NDArray[Any], players: int) -> Floats:
    """From a tally's `won`, whose last axis is the seats: those who win together share the win."""
    seats = np.moveaxis(won, -1, 0)[:players].astype(np.float64, order="C")  # a short last axis sums slowly
    shares: Floats = np.moveaxis(seats / seats.sum(axis=0), 0, -1)
    return shares


def by_deal(by_game: NDArray[Any], rotations: int) -> Floats:
    """The average over each deal's games, which are the first axis."""
    averages: Floats = by_game.reshape(-1, rotations, *by_game.shape[1:]).mean(axis=1)
    return averages


def of_subject(by_seat: NDArray[Any], tallies: NDArray[np.void], rotations: int) -> Floats:
    """For each deal, the average of (games x seats) at the one seat of the line-up's first policy."""
    return by_deal(by_seat[tallies["entrant"][:, : by_seat.shape[1]] == 0], rotations)
