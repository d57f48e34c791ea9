"""What is known of the tiles and chips that are still face down. A thread keeps it until they change."""

from __future__ import annotations

from typing import Final

from ....kernels.kernel import clear, inline, kernel, struct_at
from ....kernels.lanes import bits_of, lanes
from ....kernels.structs import Array, Bool, Float, Int, Int8, List, Struct
from ..helpers import mean_card, spaces_to_go
from ..limits import MAX_CHIPS, MAX_TILES
from ..state import View

_FLAGS: Final = 24  # that are compared at once; it divides both limits
_STEPS: Final = 20  # past the last laid space, for which a guess is kept


class Guess(Struct):
    """Of one space, summed over the tiles that may come next."""

    known = Bool()
    rivers = Int()  # tiles on which one is crossed by then
    shortcuts = Int()
    terrains = Int()  # a byte counts each kind


class Unlaid(Struct):
    # All that the rest follows from, besides the settings.
    space_count = Int()
    tiles_to_come = Int()
    laid = Array(Int, MAX_TILES // _FLAGS)
    seen = Array(Int, MAX_CHIPS // _FLAGS)

    stride = Float()  # the mean value of a card
    per_space = Float()
    beach = Int()  # its space, as far as that can be told
    new_chip = Float()  # the mean of the stack, or 0
    tile_count = Int()
    tiles = Array(Int8, MAX_TILES)  # those that may come next
    wet = Float()  # the share of them that has a river
    rivers = Int()  # on them all
    wolves = Int()
    guess_count = Int()
    guesses = List(Guess, _STEPS + 1, length="guess_count")


@inline
def unlaid_of(view: View, workspace: int) -> Unlaid:
    unlaid = struct_at(workspace, Unlaid)
    changes = (unlaid.space_count ^ view.space_count) | (unlaid.tiles_to_come ^ view.tiles_to_come)
    for part in range((view.settings.tile_count - 3) // _FLAGS + 1):
        laid = bits_of(lanes(view.tile_laid, 1 + part * _FLAGS, _FLAGS))
        changes, unlaid.laid[part] = changes | (laid ^ unlaid.laid[part]), laid
    for part in range((view.settings.chip_count - 1) // _FLAGS + 1):
        seen = bits_of(lanes(view.chip_seen, part * _FLAGS, _FLAGS))
        changes, unlaid.seen[part] = changes | (seen ^ unlaid.seen[part]), seen
    if changes:
        _count_again(view, unlaid)
    return unlaid


@kernel
def _count_again(view: View, unlaid: Unlaid) -> None:
    rules, stride = view.settings, mean_card(view)
    unlaid.space_count, unlaid.tiles_to_come = view.space_count, view.tiles_to_come
    unlaid.stride, unlaid.per_space, unlaid.beach = stride, 1.0 / stride, int(spaces_to_go(view, 0) + 0.5)
    count = wet = rivers = wolves = stacked = 0
    for index in range(1, rules.tile_count - 1 if view.tiles_to_come > 1 else 0):
        tile, unseen = rules.tiles[index], not view.tile_laid[index]
        unlaid.tiles[count] = index
        count, wet, rivers = count + unseen, wet + unseen * (tile.rivers > 0), rivers + unseen * tile.rivers
        wolves += unseen * tile.wolves
    unlaid.tile_count, unlaid.wet, unlaid.rivers, unlaid.wolves = count, wet / max(count, 1), rivers, wolves
    for chip in range(rules.chip_count):
        stacked += rules.chips[chip] * (not view.chip_seen[chip])
    unlaid.new_chip = stacked / max(view.chips_in_stack, 1)
    unlaid.guess_count = _STEPS + 1
    clear(unlaid.guesses)


@inline
def guess_space(view: View, unlaid: Unlaid, space: int) -> Guess:
    """It holds until the next guess."""
    rules, step = view.settings, space - view.space_count
    guess = unlaid.guesses[min(step, _STEPS)]
    if guess.known:
        return guess
    rivers = shortcuts = terrains = 0
    for index in range(unlaid.tile_count):
        tile, place, crossed = rules.tiles[unlaid.tiles[index]], step, 0
        if place >= tile.length:  # the tile after it is taken to be like it
            place, crossed = place % tile.length, tile.rivers
        layout = rules.layouts[tile.first + place]
        rivers, shortcuts = rivers + (crossed + layout.rivers > 0), shortcuts + layout.shortcut
        terrains += 1 << 8 * layout.terrain
    guess.known, guess.rivers, guess.shortcuts, guess.terrains = step < _STEPS, rivers, shortcuts, terrains
    return guess


@inline
def tiles_with(guess: Guess, terrain: int) -> int:
    return guess.terrains >> 8 * terrain & 255
