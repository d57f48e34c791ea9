"""Pieces laid out in rows, so that the steps from a hex to several of them are worked out at once.

A list of pieces is a list of batches. Lanes past its last piece are zeros.
"""

from __future__ import annotations

from typing import Any, Final

from ....kernels.kernel import clear, inline
from ....kernels.lanes import Lanes, lanes
from ....kernels.structs import Array, Int16, Records, Struct
from ..helpers import steps_across

WIDE: Final = 16  # lanes of whole numbers
NARROW: Final = 8  # where fractions are worked out too


class WideBatch(Struct):
    rows = Array(Int16, WIDE)
    columns = Array(Int16, WIDE)


class NarrowBatch(Struct):
    rows = Array(Int16, NARROW)
    columns = Array(Int16, NARROW)


@inline
def batches_for(pieces: int, width: int) -> int:
    return (pieces + width - 1) // width


@inline
def enter(batches: Records[Any], index: int, row: int, column: int) -> tuple[Any, int]:
    """Put the piece with the next index in its batch, and give that and its lane."""
    number, lane = divmod(index, len(batches[0].rows))
    batch = batches[number]
    if lane == 0:
        clear(batch)
    batch.rows[lane], batch.columns[lane] = row, column
    return batch, lane


@inline
def steps_to(batch: Any, row: int, column: int) -> Lanes:
    return steps_across(lanes(batch.rows) - row, lanes(batch.columns) - column)
