"""Rows of detail about games, written by an observer that is shown each choice before it is applied.

The engine calls the observer by its address. So a game that is not recorded pays one test for each step,
and the observer can neither reach a view nor change the state.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ..kernels.structs import Int, Int32, Struct


class Row(Struct):
    game = Int32()  # its number, from 0


class Journal(Struct):
    observer = Int()
    rows = Int()  # their address
    room = Int()
    count = Int()  # the rows written
    game = Int()  # the number of the game under way


@dataclass(frozen=True)
class Recorder:
    """What a game supplies to have its details recorded."""

    row: type[Row]
    journal: type[Journal]  # with whatever the observer must keep from one step to the next
    # A kernel of (state, option, journal). Its last call of a game, with `state.over`, has no real option.
    observe: Callable[[Any, Any, Any], int]
    most_rows: Callable[[Any, int], int]  # (settings, players): in one game
