"""What lies on a stretch of the laid course, as a bit for each space."""

from __future__ import annotations

from typing import Final

from ....kernels.kernel import address_of, inline, struct_at
from ....kernels.lanes import bits_of, lanes
from ....kernels.structs import Array, Int, Struct, fields_of
from ..state import BEACH, VILLAGE, Space, View

STRETCH: Final = 8
_TERRAIN, _CHIP, _SHORTCUT, _RIVERS = (
    (256**field.dtype.itemsize // 2 - 1) << 8 * field.offset
    for field in map(fields_of(Space).__getitem__, ("terrain", "chip", "shortcut", "rivers"))
)


class _Words(Struct):
    """Spaces, each of which is one word."""

    values = Array(Int, 1 + STRETCH)


@inline
def marks_from(view: View, first: int, sight: int) -> tuple[int, int, int, int]:
    """Chips, entrances, rivers' far banks and villages, on up to 60 spaces. The first is not the jetty."""
    count = max(min(view.space_count - first, sight), 0)
    chips = entrances = banks = villages = 0
    for step in range(0, count, STRETCH):
        words = struct_at(address_of(view.spaces[first + step - 1]), _Words).values
        spaces, before, laid = lanes(words, 1, STRETCH), lanes(words, 0, STRETCH), (1 << count - step) - 1
        chips |= (bits_of((spaces & _CHIP != 0) & (spaces & _TERRAIN != BEACH)) & laid) << step
        entrances |= (bits_of(spaces & _SHORTCUT != 0) & laid) << step
        banks |= (bits_of(spaces & _RIVERS > before & _RIVERS) & laid) << step
        villages |= (bits_of(spaces & _TERRAIN == VILLAGE) & laid) << step
    return chips, entrances, banks, villages
